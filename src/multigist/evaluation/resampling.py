"""Means, and seeded resampling. A resample is a column of weights: how often each item was drawn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from numbers import Integral, Real

import numpy as np
from numpy.typing import NDArray

from multigist.evaluation.grid import ratio
from multigist.records.errors import OptionError
from multigist.records.results import SystemMean
from multigist.text.arrays import Floats

MAX_ROUNDS = 1_000_000
BATCH_VALUES = 4_000_000  # in one array of a batch of rounds; this bounds the memory
_COUNTED_TOGETHER = 16_000  # draws; so few stay in the processor's cache
TIE = 1e-12  # a resampled statistic this near to the observed one differs only by rounding


@dataclass(frozen=True)
class Resampling:
    rounds: int = 1000
    confidence: float = 0.95
    seed: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.rounds, Integral) or not 0 <= self.rounds <= MAX_ROUNDS:
            raise OptionError(f"rounds must be a whole number from 0 to {MAX_ROUNDS:,}, not {self.rounds!r}")
        if not (isinstance(self.confidence, Real) and 0 < self.confidence < 1):
            raise OptionError(f"confidence must lie between 0 and 1, such as 0.95, not {self.confidence!r}")
        if not isinstance(self.seed, Integral) or self.seed < 0:
            raise OptionError(f"seed must be a whole number, 0 or more, not {self.seed!r}")

    def __str__(self) -> str:
        return f"rounds:{self.rounds}|confidence:{self.confidence}|seed:{self.seed}"

    @property
    def alpha(self) -> float:
        """A p-value below this is significant."""
        return round(1 - self.confidence, 12)

    def generator(self, stream: int = 0) -> np.random.Generator:
        """Each figure starts afresh, so that it does not depend on which others were asked for."""
        return np.random.default_rng([self.seed, stream])

    def batches(self, values_a_round: int) -> Iterator[int]:
        size = max(1, BATCH_VALUES // max(1, values_a_round))
        return (min(size, self.rounds - start) for start in range(0, self.rounds, size))

    def interval(self, samples: Floats) -> tuple[Floats, Floats]:
        """Percentiles along the last axis, interpolated as numpy does, of the samples that are defined."""
        ordered = np.sort(np.concatenate([samples, np.full((*samples.shape[:-1], 1), np.nan)], -1))
        last = np.maximum(np.count_nonzero(~np.isnan(samples), axis=-1, keepdims=True) - 1, 0)
        tail = (1 - self.confidence) / 2
        places = last * np.array([tail, 1 - tail])
        below = np.take_along_axis(ordered, np.floor(places).astype(int), -1)
        above = np.take_along_axis(ordered, np.ceil(places).astype(int), -1)
        ends = below + (above - below) * (places % 1)
        return ends[..., 0], ends[..., 1]


def draw(generator: np.random.Generator, items: int, rounds: int) -> NDArray[np.float32]:
    """Weights (items, rounds) of drawing `items` times with replacement."""
    drawn = generator.integers(items, size=(rounds, items), dtype=np.int32)
    weights = np.empty((rounds, items), np.float32)
    step = _COUNTED_TOGETHER // items + 1
    for start in range(0, rounds, step):
        part = drawn[start : start + step]
        cells = part + items * np.arange(len(part))[:, None]
        weights[start : start + step] = np.bincount(cells.ravel(), minlength=part.size).reshape(part.shape)
    return weights.T


def weighted_means(values: Floats, weights: NDArray[np.floating]) -> Floats:
    """Each row's mean under each column of weights, leaving NaN out."""
    given = ~np.isnan(values)
    return ratio(np.where(given, values, 0) @ weights, weights.sum(0) if given.all() else given @ weights)


def means(values: Floats) -> Floats:
    return ratio(np.nansum(values, axis=-1), np.count_nonzero(~np.isnan(values), axis=-1))


def mean_intervals(values: Floats, resampling: Resampling) -> tuple[Floats, Floats]:
    """The interval of each row's mean, drawing columns. One value gives no interval."""
    generator, topics = resampling.generator(), values.shape[1]
    samples = [weighted_means(values, draw(generator, topics, size)) for size in resampling.batches(topics)]
    low, high = resampling.interval(np.hstack([values[:, :0], *samples]))
    alone = np.count_nonzero(~np.isnan(values), axis=1) < 2
    return np.where(alone, np.nan, low), np.where(alone, np.nan, high)


def system_means(
    systems: Sequence[str], columns: Mapping[str, Floats], resampling: Resampling
) -> tuple[SystemMean, ...]:
    values = np.vstack(list(columns.values()))
    topics = np.count_nonzero(~np.isnan(values), axis=1)
    figures = (figure.tolist() for figure in (means(values), *mean_intervals(values, resampling), topics))
    return tuple(
        SystemMean(system, metric, mean, low, high, count)
        for (metric, system), mean, low, high, count in zip(product(columns, systems), *figures, strict=True)
        if count
    )
