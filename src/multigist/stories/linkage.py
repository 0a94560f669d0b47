"""Average linkage in a fixed number of rounds, with no matrix of all pairs.

After Monath et al. (2021), "Scalable hierarchical agglomerative clustering": at each of a falling series of
levels, every group joins its nearest neighbour if that is near enough. The mean cosine between the
articles of two groups is the product of their mean vectors, so a group is one row.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from multigist.stories.vectors import heaviest, row_of_entries, squares, summed
from multigist.text.arrays import Floats, Ints, run_starts

# The least mean cosine between reports of one story; set on the web and ECB+ clusters mixed together.
SAME_STORY = 0.16
# Two quakes share many words, but each one's reports share more. So groups join only when they are this
# near, beside how near each is within itself.
_APART = 0.9
_LOOSEST = 0.12  # what a lone article counts as
_TIGHTEST = 0.55  # rewrites of one wire story are nearer than this, and must not shut the other reports out
_DOUBT = 1.5  # a few articles may be near by chance: as if there were this many more that were not
_LARGE = 20  # articles; past it, a tight group is more likely one angle of a big story, and gives way
_NEARLY = 0.99  # a group waits a round when its neighbour is joining a nearer one
_LEVELS = (*np.geomspace(0.6, SAME_STORY, 12), SAME_STORY)
_MEAN_SENSES = 300  # kept of a group's mean; the rest are words of single articles
_LAST_ROUNDS = 8  # without waiting, so that a story of thousands comes together too
_CROWDING, _FEW = 0.05, 20  # of earlier stories; set on the web clusters among Wikinews, over five days
# Likeness fades between these numbers of days apart: a crawler's date may be months late, but a yearly
# event must not join last year's.
_GRACE, HORIZON = 120, 300
UNDATED = (0, 10**7)  # a first and a last day that are apart from no other

# Reports of one story share some of their heaviest senses, so only those are searched. With these numbers,
# pair F1 on mixed clusters is within 0.01 of comparing every pair.
_SEARCHED = 14  # senses of a row
_POSTINGS = 25  # rows for a sense: those in which it is heaviest
_LEAST = 0.03  # that the searched senses add to the cosine of a likely neighbour
_COMPARED = 3  # likely neighbours, in full
_AT_A_TIME = 1000  # rows


class Groups(NamedTuple):
    mean: csr_array
    tightness: Floats  # the mean cosine within each, as far as it can be trusted
    days: Ints  # two columns: the first and the last, as ordinals

    def take(self, rows: Ints) -> "Groups":
        return Groups(self.mean[rows], self.tightness[rows], self.days[rows])


def groups_of(vectors: csr_array, days: Ints, label: Ints) -> Groups:
    """`vectors` are of unit length, or empty."""
    size = np.bincount(label)
    mean = summed(vectors, label, 1 / size[label])
    return Groups(heaviest(mean, _MEAN_SENSES), tightness(mean, size), spanning(days, label))


def tightness(mean: csr_array, size: Ints) -> Floats:
    within: Floats = (squares(mean) * size - 1) / (size - 1 + _DOUBT) * (_LARGE / size).clip(0, 1) ** 0.3
    return within.clip(_LOOSEST, _TIGHTEST)


def spanning(days: Ints, label: Ints) -> Ints:
    """For each label, the first and the last day of its dated rows."""
    dated = days[:, 0] > 0
    first, last = np.full((2, label.max(initial=-1) + 1), np.array(UNDATED)[::-1, None])
    np.minimum.at(first, label[dated], days[dated, 0])
    np.maximum.at(last, label[dated], days[dated, 1])
    return np.sort(np.column_stack([first, last]))


def link(vectors: csr_array, days: Ints) -> Ints:
    """A label for each row, from 0 up."""
    label = np.arange(vectors.shape[0])
    # Joining takes a mean, so no group comes nearer to another than its nearest member was.
    reach = _nearest(Groups(vectors, np.zeros(len(label)), days), label)[1]
    rows = (reach >= SAME_STORY).nonzero()[0]
    if len(rows):
        label[rows] = len(label) + _rounds(vectors[rows], days[rows], reach[rows])
    return np.unique(label, return_inverse=True)[1]


def matches(ours: Groups, theirs: Groups) -> Iterator[tuple[int, int]]:
    """The pairs of groups that tell one story.

    Among thousands of earlier stories one is always on a like subject, so the more there are, the nearer
    the two groups' directions must be. That asks most of lone articles, whose means are longest.
    """
    chance = SAME_STORY + _CROWDING * np.log1p(len(theirs.days) / _FEW)
    our_length, their_length = np.sqrt(squares(ours.mean)), np.sqrt(squares(theirs.mean))
    for row, other, near in _neighbours(ours, theirs):
        same = near >= _needed(ours.tightness[row], theirs.tightness[other]).clip(SAME_STORY)
        same &= near >= chance * our_length[row] * their_length[other]
        yield from zip(row[same].tolist(), other[same].tolist(), strict=True)


def _rounds(vectors: csr_array, days: Ints, reach: Floats) -> Ints:
    label = np.arange(len(reach))
    for turn, level in enumerate([*_LEVELS, *[SAME_STORY] * _LAST_ROUNDS]):
        asked = (reach >= level).nonzero()[0]
        if not len(asked):
            continue
        groups = groups_of(vectors, days, label)
        other, reach[asked] = _nearest(groups, asked)
        joins = reach[asked] >= _needed(groups.tightness[asked], groups.tightness[other]).clip(level)
        if turn < len(_LEVELS):
            busy = np.zeros(len(reach))
            busy[asked[joins]] = reach[asked[joins]]
            joins &= reach[asked] >= _NEARLY * busy[other]
        elif not joins.any():
            break
        links = coo_array((np.ones(joins.sum()), (asked[joins], other[joins])), shape=(len(reach),) * 2)
        count, joined = connected_components(links, directed=False)
        label, before, reach = joined[label], reach, np.zeros(count)
        np.maximum.at(reach, joined, before)
    return label


def _needed(ours: Floats, theirs: Floats) -> Floats:
    return _APART * np.sqrt(ours * theirs)


def _nearest(groups: Groups, asked: Ints) -> tuple[Ints, Floats]:
    """For each asked row, the nearest other row and how near it is."""
    other, nearness = np.zeros(len(asked), np.int64), np.zeros(len(asked))
    for row, found, near in _neighbours(groups.take(asked), groups, asked):
        order = np.lexsort((-near, row))
        best = order[run_starts(row[order])]
        other[row[best]], nearness[row[best]] = found[best], near[best]
    return other, nearness


def _neighbours(
    ours: Groups, theirs: Groups, itself: Ints | None = None
) -> Iterator[tuple[Ints, Ints, Floats]]:
    """Our row, their row and how near the two are, in parts, in time that grows in step with the rows.

    `itself` is each row's number in theirs.
    """

    def fading(row: Ints, other: Ints) -> Floats:
        gap = np.maximum(ours.days[row, 0] - theirs.days[other, 1], theirs.days[other, 0] - ours.days[row, 1])
        share: Floats = ((HORIZON - gap) / (HORIZON - _GRACE)).clip(0, 1)
        return share

    postings, searched = heaviest(theirs.mean.T.tocsr(), _POSTINGS), heaviest(ours.mean, _SEARCHED)
    for start in range(0, len(ours.days), _AT_A_TIME):
        likely = searched[start : start + _AT_A_TIME] @ postings
        likely.data *= likely.data >= _LEAST
        likely.eliminate_zeros()
        likely.data *= fading(start + row_of_entries(likely), likely.indices)
        likely = heaviest(likely, _COMPARED + 1)
        row, other = start + row_of_entries(likely), likely.indices.astype(np.int64)
        if itself is not None:
            row, other = row[other != itself[row]], other[other != itself[row]]
        if len(row):
            yield row, other, ours.mean[row].multiply(theirs.mean[other]).sum(axis=1) * fading(row, other)
