"""Which of today's stories the earlier exports told."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from multigist.stories.feed import Feed
from multigist.stories.linkage import matches
from multigist.stories.reprints import reprints
from multigist.stories.vectors import widened
from multigist.text.arrays import Bools


class Continuity(NamedTuple):
    earlier: dict[int, list[int]]  # for each story that continues, the earlier feed's stories
    unseen: Bools  # for each article, whether its text is not in the earlier feed


def continuity(feed: Feed, before: Feed) -> Continuity:
    """`before` was sorted with the terms of `feed`."""
    ours = feed.groups._replace(mean=widened(feed.groups.mean, before.groups.mean.shape[1]))
    pairs = set(matches(ours, before.groups))
    size = len(before.documents)
    original = reprints([each.text for each in (*before.documents, *feed.documents)]).original[size:]
    copied = original < size
    pairs.update(zip(feed.story[copied].tolist(), before.story[original[copied]].tolist(), strict=True))
    earlier = defaultdict(list)
    for story, other in sorted(pairs):
        earlier[story].append(other)
    # A copy is not enough to count as seen: a wire story is often sent again with one figure changed.
    seen = {each.text for each in before.documents}
    return Continuity(dict(earlier), np.array([each.text not in seen for each in feed.documents]))
