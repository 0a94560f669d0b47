"""Array types, and the one sparse structure that the formulas share."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count, repeat
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Scalar = TypeVar("Scalar", bound=np.generic)


def intern(strings: Collection[str], known: Iterable[str] = ()) -> tuple[Ints, list[str]]:
    """An id for each string, and the distinct strings in order of id. `known` ones come first."""
    fresh = count()
    ids = defaultdict(fresh.__next__, zip(known, fresh, strict=False))
    return np.fromiter(map(ids.__getitem__, strings), np.int64, len(strings)), list(ids)


def rows_in(table: Mapping[str, int], strings: Collection[str]) -> Ints:
    """Each string's row, or 0 for one that the table lacks."""
    return np.fromiter(map(table.get, strings, repeat(0)), np.int64, len(strings))


def numbered(strings: Iterable[str]) -> dict[str, int]:
    """A table for `rows_in`."""
    return dict(zip(strings, count(1)))


def padded(values: NDArray[Scalar], last: float) -> NDArray[Scalar]:
    """`np.append` for one value, at a third of its cost."""
    longer = np.empty(len(values) + 1, values.dtype)
    longer[:-1], longer[-1] = values, last
    return longer


def run_starts(values: NDArray[Any]) -> Bools:
    """Which values differ from the one before."""
    starts = np.empty(len(values), bool)
    starts[:1] = True
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def ranges(starts: Ints, ends: Ints) -> Ints:
    """`arange(start, end)` for each pair, joined."""
    sizes = ends - starts
    shifts = (ends - sizes.cumsum()).repeat(sizes)
    numbers: Ints = shifts + np.arange(len(shifts))
    return numbers


def ranges_with_rows(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """As `ranges`, and for each value the number of its range."""
    return ranges(starts, ends), np.arange(len(starts)).repeat(ends - starts)


def sums(groups: Ints, values: NDArray[Any], size: int) -> Floats:
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


@dataclass(frozen=True)
class Bags:
    """A sparse count matrix: row `row[k]` holds `item[k]`, `count[k]` times. Sorted by row, then item."""

    row: Ints
    item: Ints
    count: Ints
    size: int

    @classmethod
    def of(cls, rows: Ints, items: Ints, size: int) -> "Bags":
        keys = rows << 32 | items
        keys.sort()
        bounds = padded(run_starts(keys), True).nonzero()[0]
        keys = keys[bounds[:-1]]
        return cls(keys >> 32, keys & 0xFFFFFFFF, bounds[1:] - bounds[:-1], size)

    @cached_property
    def offsets(self) -> Ints:
        return self.row.searchsorted(np.arange(self.size + 1))

    def __getitem__(self, row: int) -> Ints:
        return self.item[self.offsets[row] : self.offsets[row + 1]]

    def total(self, weights: NDArray[Any]) -> Floats:
        """For each row, the weight of its distinct items."""
        return sums(self.row, weights[self.item], self.size)

    def take(self, rows: Ints) -> "Bags":
        """These rows, numbered from 0."""
        starts, ends = self.offsets[rows], self.offsets[rows + 1]
        entries = ranges(starts, ends)
        return Bags(
            np.arange(len(rows)).repeat(ends - starts), self.item[entries], self.count[entries], len(rows)
        )

    def shared(self) -> tuple[Ints, Floats]:
        """The items that several rows hold, and a dense 0/1 matrix of the rows by those items."""
        several = np.bincount(self.item) > 1
        items, entries = several.nonzero()[0], several[self.item]
        holds = np.zeros((self.size, len(items)))
        holds[self.row[entries], items.searchsorted(self.item[entries])] = 1
        return items, holds
