"""Each row's nearest rows, in time that grows with the number of rows and not with its square."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from multigist.stories.vectors import heaviest, row_of_entries
from multigist.text.arrays import Floats, Ints

# Reports of one story share some of their heaviest senses, so only those are searched. With these numbers,
# pair F1 on mixed clusters is that of comparing every pair.
_SEARCHED = 20  # senses of a row
_POSTINGS = 40  # rows for a sense: those in which it is heaviest
_LEAST = 0.03  # that the searched senses add to the cosine of a likely neighbour
_COMPARED = 5  # likely neighbours, in full
_AT_A_TIME = 1000  # rows


def neighbours(
    ours: csr_array, theirs: csr_array, itself: Ints | None = None
) -> Iterator[tuple[Ints, Ints, Floats]]:
    """Our row, their row and the product of the two, in parts. `itself` is each row's number in theirs."""
    postings, searched = heaviest(theirs.T.tocsr(), _POSTINGS), heaviest(ours, _SEARCHED)
    for start in range(0, ours.shape[0], _AT_A_TIME):
        likely = searched[start : start + _AT_A_TIME] @ postings
        likely.data *= likely.data >= _LEAST
        likely.eliminate_zeros()
        likely = heaviest(likely, _COMPARED + 1)
        row, other = start + row_of_entries(likely), likely.indices.astype(np.int64)
        if itself is not None:
            row, other = row[other != itself[row]], other[other != itself[row]]
        if len(row):
            yield row, other, ours[row].multiply(theirs[other]).sum(axis=1)
