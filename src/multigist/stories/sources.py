"""What a feed holds more than once (copies, and outlets' standing notices), and its independent sources."""

from collections.abc import Sequence
from itertools import chain, compress
from typing import NamedTuple
from urllib.parse import urlsplit

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from multigist.records.document import Document
from multigist.text.arrays import Bools, Ints, intern, run_starts, sums

_COMPARED = 3000  # characters of each article
_COPIED_SHARE = 0.6  # as within a brief: outlets add a paragraph or two to a wire story
_SHORTEST = 25  # letters; shorter pieces, such as "said Mr" or "U", recur by chance
_STANDING = 3  # articles that a notice is in, at least
# What changes when an article is reprinted: spaces, line ends, and the style of quotation marks and dashes.
_STYLE = " \t\r\n\u00a0\"'`,-“”‘’–—".encode()


class Reprints(NamedTuple):
    original: Ints  # for each article, the first of its copies
    own_text: list[str]  # its first part, without standing notices


def reprints(texts: Sequence[str]) -> Reprints:
    """Compares the pieces between full stops, which is far quicker than finding sentences."""
    size, texts = len(texts), [text[:_COMPARED] for text in texts]
    split = [text.encode(errors="replace").translate(None, _STYLE).lower().split(b".") for text in texts]
    counts = np.fromiter(map(len, split), np.int64, size)
    piece, distinct = intern(list(chain.from_iterable(split)))  # type: ignore[arg-type]
    article = np.arange(size).repeat(counts)
    length = np.fromiter(map(len, distinct), np.int64, len(distinct))[piece]
    short = length < _SHORTEST
    length[short & (sums(article, ~short, size) > 0)[article]] = 0
    standing = _standing(article, piece, length)
    first = counts.cumsum() - counts
    for each in np.unique(article[standing]).tolist():
        own = ~standing[first[each] : first[each] + counts[each]]
        texts[each] = ".".join(compress(texts[each].split("."), own.tolist()))
    return Reprints(_originals(article, piece, length * ~standing), texts)


def _standing(article: Ints, piece: Ints, length: Ints) -> Bools:
    """Pieces that recur in articles which otherwise have little in common."""
    holders = np.bincount(np.unique(piece << 32 | article) >> 32)
    recurring = holders[piece] >= _STANDING
    alike = sums(article, length * recurring, 0) > _COPIED_SHARE * sums(article, length, 0)
    among_unlike = sums(piece, ~alike[article], 0)
    found: Bools = ((among_unlike >= _STANDING) & (2 * among_unlike > holders))[piece] & (length > 0)
    return found


def _originals(article: Ints, piece: Ints, length: Ints) -> Ints:
    """An article is a copy of an earlier one when they share most of the shorter."""
    total = sums(article, length, 0)
    source = article[np.unique(piece, return_index=True)[1]][piece]
    taken = (source != article) & (length > 0)
    pairs, pair = np.unique(article[taken] << 32 | source[taken], return_inverse=True)
    shared = sums(pair, length[taken], len(pairs))
    order = np.lexsort((-shared, pairs >> 32))
    best = order[run_starts(pairs[order] >> 32)]
    copy, first = pairs[best] >> 32, pairs[best] & 0xFFFFFFFF
    # A one-line item that a roundup quotes does not make the roundup its copy.
    shorter = np.minimum(total[copy], np.maximum(total[first], total[copy] / 2))
    mostly = shared[best] > _COPIED_SHARE * shorter
    original = np.arange(len(total))
    for later, earlier in zip(copy[mostly].tolist(), first[mostly].tolist(), strict=True):
        original[later] = original[earlier]
    return original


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
