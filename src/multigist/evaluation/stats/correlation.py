"""A metric against a rating, at three levels (Deutsch, Dror and Roth 2021).

`x` and `z` are (systems, topics). Only summaries that have both values count.
"""

from collections.abc import Callable

import numpy as np

from multigist.evaluation.stats.coefficients import Coefficient, Weights
from multigist.evaluation.stats.grid import Array, ratio
from multigist.evaluation.stats.resampling import Resampling, draw, means, weighted_means

# x, z, the coefficient, and how often each system and each topic counts in each round
Level = Callable[[Array, Array, Coefficient, Weights, Weights], Array]

RESAMPLED = ("both", "systems", "topics")
SINGLE_PRECISION_POINTS = 5792  # their pairs number under 2 ** 24, which a float32 counts exactly


def system_level(x: Array, z: Array, coefficient: Coefficient, systems: Weights, topics: Weights) -> Array:
    """Between the systems' means."""
    return of_means(weighted_means(x, topics), weighted_means(z, topics), coefficient, systems)


def topic_level(x: Array, z: Array, coefficient: Coefficient, systems: Weights, topics: Weights) -> Array:
    """Within each topic, then averaged over the topics where it is defined."""
    return mean_of_defined(in_groups(x.T, z.T, coefficient, systems[None]), topics)


def global_level(x: Array, z: Array, coefficient: Coefficient, systems: Weights, topics: Weights) -> Array:
    """Over all summaries at once."""
    precision = systems.dtype if x.size <= SINGLE_PRECISION_POINTS else np.dtype(float)
    weights = (systems.astype(precision)[:, None] * topics).reshape(1, x.size, -1)
    return np.ravel(in_groups(x.reshape(1, -1), z.reshape(1, -1), coefficient, weights))


LEVELS: dict[str, Level] = {"system": system_level, "topic": topic_level, "global": global_level}


def correlation(x: Array, z: Array, level: str, coefficient: Coefficient) -> tuple[float, int]:
    """The coefficient, and the number of systems, topics or summaries behind it."""
    x, z = paired(x, z)
    systems, topics = (np.ones((size, 1)) for size in x.shape)
    if not x.size:
        return np.nan, 0
    if level == "topic":
        each = in_groups(x.T, z.T, coefficient, systems[None])
        return float(mean_of_defined(each, topics)[0]), int(np.count_nonzero(~np.isnan(each)))
    value = float(LEVELS[level](x, z, coefficient, systems, topics)[0])
    return value, len(x) if level == "system" else int(np.count_nonzero(~np.isnan(x)))


def bootstrap(
    x: Array, z: Array, level: str, coefficient: Coefficient, resample: str, resampling: Resampling
) -> Array:
    """The coefficient in each round of drawing systems, topics or both."""
    x, z = paired(x, z)
    generators = resampling.generator(1), resampling.generator(0)
    samples = [np.empty(0)]
    for rounds in resampling.batches(len(x) ** 2 + x.shape[1] if level == "system" else x.size):
        systems, topics = (
            draw(generator, size, rounds)
            if resample in ("both", axis)
            else np.ones((size, rounds), np.float32)
            for axis, generator, size in zip(("systems", "topics"), generators, x.shape, strict=True)
        )
        samples.append(LEVELS[level](x, z, coefficient, *map(np.ascontiguousarray, (systems, topics))))
    return np.concatenate(samples)


def paired(*grids: Array) -> list[Array]:
    """The summaries that have every value, without the systems and topics that then have none."""
    given = ~np.isnan(grids).any(axis=0)
    kept = np.ix_(np.any(given, axis=1), np.any(given, axis=0))
    return [np.where(given, grid, np.nan)[kept] for grid in grids]


def in_groups(x: Array, z: Array, coefficient: Coefficient, weights: Weights) -> Array:
    """The coefficient of each row. A point without a value gets no weight."""
    absent = np.isnan(x)
    if absent.any():
        x, z = (np.where(absent, np.nan_to_num(means(values))[:, None], values) for values in (x, z))
        weights = weights * ~absent[:, :, None]
    return coefficient(x, z, np.broadcast_to(weights, (*x.shape, weights.shape[2])))


def of_means(x: Array, z: Array, coefficient: Coefficient, systems: Weights) -> Array:
    """The coefficient of each round's means, given as (systems, rounds)."""
    return in_groups(_settled(x.T), _settled(z.T), coefficient, systems.T[:, :, None])[:, 0]


def mean_of_defined(values: Array, weights: Weights) -> Array:
    return ratio(np.sum(np.nan_to_num(values) * weights, axis=0), np.sum(~np.isnan(values) * weights, axis=0))


def _settled(values: Array) -> Array:
    """Means that differ only by the order in which they were summed must tie: drop their last bits."""
    fraction, exponent = np.frexp(values)
    return np.asarray(np.ldexp(np.round(np.ldexp(fraction, 44)), exponent - 44))
