"""How many independent sources carry each story."""

from collections.abc import Sequence
from urllib.parse import urlsplit

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from multigist.records.document import Document
from multigist.text.arrays import Ints, intern


def outlets(documents: Sequence[Document]) -> Ints:
    """A number for each article's outlet: its source, or else its site. One with neither stands alone."""
    names = ["".join((each.source or "").casefold().removeprefix("the ").split()) for each in documents]
    sites = [_site(each.url) if each.url else "" for each in documents]
    named = {site: name for site, name in zip(sites, names, strict=True) if site and name}
    pairs = enumerate(zip(names, sites, strict=True))
    return intern([name or named.get(site, site) or f" {index}" for index, (name, site) in pairs])[0]


def independent(story: Ints, outlet: Ints, original: Ints, stories: int) -> Ints:
    """For each story, the most articles of which no two share an outlet or are copies of one text."""
    if not len(story):
        return np.zeros(stories, np.int64)
    desks, desk = np.unique(story << 32 | outlet, return_inverse=True)
    text = maximum_bipartite_matching(csr_array((np.ones(len(desk)), (desk, original))), perm_type="column")
    return np.bincount(desks[text >= 0] >> 32, minlength=stories)


def _site(url: str) -> str:
    try:
        host = urlsplit(url).hostname or ""
    except ValueError:
        return ""
    first, _, rest = host.partition(".")
    return rest if first in ("www", "m", "amp", "mobile", "edition") and "." in rest else host
