"""Reverse-mode differentiation of the few operations that the network uses, and Adam."""

from collections.abc import Callable, Iterable
from itertools import count
from operator import attrgetter
from typing import Any

import numpy as np
from scipy.sparse import csc_array

from multigist.text.arrays import Ints
from multigist.text.semantic import Vectors

Step = tuple["Traced | Vectors", Callable[[Vectors], Vectors]]

_DENSE = 25_000  # cells; a smaller matrix is multiplied in less time than a sparse one takes to make
_clock = count()


class Traced:
    """An array that remembers its inputs, each with the function that carries a gradient back to it."""

    def __init__(self, value: Vectors, *steps: Step) -> None:
        self.value, self.shape = value, value.shape
        self.steps = [(source, back) for source, back in steps if isinstance(source, Traced)]
        self.made = next(_clock)

    def __add__(self, other: "Traced") -> "Traced":
        """`other` has the same shape, or is one row."""
        spread = other.shape != self.shape
        return Traced(
            self.value + other.value,
            (self, lambda slope: slope),
            (other, lambda slope: slope.sum(0, keepdims=True) if spread else slope),
        )

    def __mul__(self, factors: Vectors) -> "Traced":
        return Traced(self.value * factors, (self, lambda slope: slope * factors))

    def __matmul__(self, other: "Traced") -> "Traced":
        return _product(self, other)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, left: Any, right: Any) -> "Traced":
        """`array @ traced`, `np.maximum(traced, array)` and `np.add.reduceat(traced, rising starts)`."""
        if ufunc is np.add and method == "reduceat":
            sizes = np.diff(right, append=self.shape[0])
            return Traced(np.add.reduceat(self.value, right), (self, lambda slope: slope.repeat(sizes, 0)))
        if ufunc is np.matmul:
            return _product(left, right)
        if ufunc is np.maximum:
            return Traced(np.maximum(self.value, right), (self, lambda slope: slope * (self.value > right)))
        raise TypeError(f"no gradient is known for {ufunc.__name__}")

    @property
    def T(self) -> "Traced":  # noqa: N802
        return Traced(self.value.T, (self, lambda slope: slope.T))

    def reshape(self, *shape: int) -> "Traced":
        return Traced(self.value.reshape(shape), (self, lambda slope: slope.reshape(self.shape)))

    def take(self, rows: Ints, axis: int) -> "Traced":
        flat = np.ravel(rows)

        def back(slope: Vectors) -> Vectors:
            summed: Vectors = _spread(flat, self.shape[0]) @ slope.reshape(len(flat), -1)
            return summed

        return Traced(self.value.take(rows, axis), (self, back))

    def max(self, axis: int) -> "Traced":
        best = self.value.max(axis)

        def back(slope: Vectors) -> Vectors:
            winners: Vectors = (self.value == best).astype(slope.dtype)
            winners *= slope / winners.sum(axis)
            return winners

        return Traced(best, (self, back))


def _spread(rows: Ints, size: int) -> Any:
    """A column for each of `rows`, with a one in that row."""
    if size * len(rows) < _DENSE:
        return (np.arange(size)[:, None] == rows).astype(np.float32)
    ends = np.arange(len(rows) + 1, dtype=np.int32)
    return csc_array((np.ones(len(rows), np.float32), rows.astype(np.int32), ends), (size, len(rows)))


def _product(left: Traced | Vectors, right: Traced) -> Traced:
    values = left.value if isinstance(left, Traced) else left
    return Traced(
        values @ right.value,
        (left, lambda slope: slope @ right.value.T),
        (right, lambda slope: values.T @ slope),
    )


def gradients(outputs: Iterable[tuple[Traced, Vectors]]) -> dict[Traced, Vectors]:
    """Given the loss's gradient at each output, its gradient at each array that has no inputs."""
    waiting, found = dict(outputs), {}
    while waiting:
        latest = max(waiting, key=attrgetter("made"))
        slope = waiting.pop(latest)
        if not latest.steps:
            found[latest] = slope
        for source, back in latest.steps:
            waiting[source] = waiting[source] + back(slope) if source in waiting else back(slope)
    return found


class Adam:
    """Kingma and Ba (2015), with decoupled decay. Only the rows that are given move."""

    def __init__(self, values: Vectors, decay: float) -> None:
        self.values, self._decay, self._steps = values, decay, 0
        self._mean, self._square = np.zeros_like(values), np.zeros_like(values)

    def step(self, slope: Vectors, rate: float, rows: Ints | slice = slice(None)) -> None:
        self._steps += 1
        self._mean[rows] = mean = 0.9 * self._mean[rows] + 0.1 * slope
        self._square[rows] = square = 0.995 * self._square[rows] + 0.005 * slope * slope + 1e-12
        unbiased = (1 - 0.995**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        self.values[rows] -= rate * (
            unbiased * mean / (np.sqrt(square) + 1e-4) + self._decay * self.values[rows]
        )
