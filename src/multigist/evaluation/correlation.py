"""A metric against a rating: the coefficients, at three levels (Deutsch, Dror and Roth 2021).

A bootstrap or a permutation only changes how often each point counts, so the points are sorted once and
all the rounds are sums over arrays. For a coefficient, `x` and `z` are (groups, points), `weights` is
(groups, points, rounds), and the result is (groups, rounds): NaN where either side is constant.
For a level, `x` and `z` are (systems, topics), and only summaries that have both values count.
"""

from collections.abc import Callable
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multigist.evaluation.grid import ratio
from multigist.evaluation.resampling import Resampling, draw, means, weighted_means
from multigist.text.arrays import Floats

Weights = NDArray[np.floating]
Coefficient = Callable[[Floats, Floats, Weights], Floats]
# x, z, the coefficient, and how often each system and each topic counts in each round
Level = Callable[[Floats, Floats, Coefficient, Weights, Weights], Floats]
Ranks = NDArray[np.intp]

FEW_POINTS = 80  # up to here a matrix of all pairs is quicker than splitting again; timed on 2,500 points
ROUNDING = 1e-12  # a variance below this share of the mean square is rounding error
RESAMPLED = ("both", "systems", "topics")
SINGLE_PRECISION_POINTS = 5792  # their pairs number under 2 ** 24, which a float32 counts exactly


def pearson(x: Floats, z: Floats, weights: Weights) -> Floats:
    x, z = x - x.mean(axis=1, keepdims=True), z - z.mean(axis=1, keepdims=True)
    terms = np.stack([np.ones_like(x), x, z, x * x, z * z, x * z], axis=1)
    n, sx, sz, sxx, szz, sxz = (terms @ weights).swapaxes(0, 1)
    spread_x, spread_z = n * sxx - sx * sx, n * szz - sz * sz
    varied = (spread_x > ROUNDING * n * sxx) & (spread_z > ROUNDING * n * szz)
    return _normalized(n * sxz - sx * sz, spread_x * varied, spread_z * varied)


def spearman(x: Floats, z: Floats, weights: Weights) -> Floats:
    def centred_ranks(values: Floats) -> Weights:
        """Twice the distance of each point's mid-rank from the mean rank."""
        ranks = _ranks(values)
        weight_below = _weight_below(ranks, weights)
        centred = weight_below(ranks)
        centred += weight_below(ranks + 1)
        centred -= weights.sum(axis=1, keepdims=True)
        return centred

    a, b = centred_ranks(x), centred_ranks(z)
    return _normalized(_dot(weights, a, b), _dot(weights, a, a), _dot(weights, b, b))


class Pairs(NamedTuple):
    """Counts of pairs of points, by group and round."""

    untied: tuple[Floats, Floats]  # on one side, and on the other
    concordant: Floats
    discordant: Floats
    untied_either: Floats
    levels: Floats  # the number of distinct values, on the side that has fewer


def kendall(x: Floats, z: Floats, weights: Weights) -> Floats:
    """Tau-b."""
    pairs = _pairs(x, z, weights)
    return _normalized(pairs.concordant - pairs.discordant, *pairs.untied)


def kendall_c(x: Floats, z: Floats, weights: Weights) -> Floats:
    """Stuart's tau-c, which can reach 1 against a rating of few grades."""
    pairs, n = _pairs(x, z, weights), weights.sum(axis=1, dtype=float)
    return ratio(2 * (pairs.concordant - pairs.discordant) * pairs.levels, n * n * (pairs.levels - 1))


def accuracy(x: Floats, z: Floats, weights: Weights) -> Floats:
    """The share of pairs that both sides order alike or both tie (Kocmi et al. 2021)."""
    pairs, n = _pairs(x, z, weights), weights.sum(axis=1, dtype=float)
    # A point that is drawn twice is no pair with itself.
    return 1 - ratio(pairs.untied_either - pairs.concordant, (n * n - _dot(weights, weights)) / 2)


COEFFICIENTS: dict[str, Coefficient] = {
    "pearson": pearson,
    "spearman": spearman,
    "kendall": kendall,
    "kendall-c": kendall_c,
    "accuracy": accuracy,
}


def _pairs(x: Floats, z: Floats, weights: Weights) -> Pairs:
    """Knight (1966): with the points in order of x, the discordant pairs are the inversions of z."""
    a, b = sorted((_ranks(x), _ranks(z)), key=np.max, reverse=True)  # few levels make inversions cheap
    both = _ranks(a * (b.max() + 1) + b)
    group = np.arange(len(x))[:, None]
    first_of_tie = np.full((len(x), a.max() + 2), both.max() + 1)
    np.minimum.at(first_of_tie, (group, a), both)
    weight_below = _weight_below(both, weights)
    below_a, untied_either = weight_below(first_of_tie), _dot(weights, weight_below(both))
    del weight_below  # its memory serves the next step
    order = group, np.argsort(both)
    discordant, _, below_b = _inversions(b[order], weights[order])
    steps = [(below, np.diff(below, axis=1)) for below in (below_a, below_b)]
    untied_a, untied_b = (_dot(below[:, :-1], step) for below, step in steps)
    levels = np.minimum(*(np.count_nonzero(step, axis=1) for _, step in steps))
    concordant = untied_a + untied_b - untied_either - discordant
    return Pairs((untied_a, untied_b), concordant, discordant, untied_either, levels)


def _inversions(ranks: Ranks, weights: Weights) -> tuple[Floats, Ranks, Weights]:
    """By merging: the inverted pairs, the ranks that occur, and the weight below each and then in all."""
    levels = np.unique(ranks)
    edges = np.append(levels, levels[-1] + 1)
    if ranks.shape[1] <= FEW_POINTS:
        inverted = np.triu(ranks[:, :, None] > ranks[:, None, :]).astype(weights.dtype)
        lower = (ranks[:, None, :] < edges[:, None]).astype(weights.dtype)
        return _dot(weights, inverted @ weights), levels, lower @ weights
    half = ranks.shape[1] // 2
    in_left, left_levels, left = _inversions(ranks[:, :half], weights[:, :half])
    in_right, right_levels, right = _inversions(ranks[:, half:], weights[:, half:])
    across = _dot(np.diff(left, axis=1), right[:, np.searchsorted(right_levels, left_levels)])
    below = left[:, np.searchsorted(left_levels, edges)]
    below += right[:, np.searchsorted(right_levels, edges)]
    return in_left + in_right + across, levels, below


def _weight_below(ranks: Ranks, weights: Weights) -> Callable[[Ranks], Weights]:
    """A function that gives, for any ranks, the weight of the group's points that rank below each."""
    groups, points = ranks.shape
    group, order = np.arange(groups)[:, None], np.argsort(ranks)
    totals = weights[group, np.hstack([order[:, :1], order])]
    totals[:, 0] = 0
    # A running sum in blocks: numpy's cumsum is four times slower along a middle axis.
    step = isqrt(points)
    for offset in range(1, step):
        totals[:, offset::step] += totals[:, offset - 1 : -1 : step]
    for start in range(step, points + 1, step):
        totals[:, start : start + step] += totals[:, start - 1 : start].copy()
    apart = group << 32  # one search then serves every group
    ordered = (ranks[group, order] + apart).ravel()
    return lambda wanted: totals[group, np.searchsorted(ordered, wanted + apart) - group * points]


def _ranks(values: NDArray[np.number]) -> Ranks:
    """How many distinct values of its group lie below each."""
    order = np.arange(len(values))[:, None], np.argsort(values)
    ranks, ordered = np.empty(values.shape, np.intp), values[order]
    ranks[order] = np.cumsum(np.diff(ordered, prepend=ordered[:, :1]) != 0, axis=1)
    return ranks


def _dot(*factors: Weights) -> Floats:
    return np.asarray(np.einsum(",".join(["gpr"] * len(factors)) + "->gr", *factors), float)


def _normalized(together: Floats, spread_x: Floats, spread_z: Floats) -> Floats:
    return np.clip(ratio(together, np.sqrt(spread_x * spread_z)), -1, 1)


def system_level(x: Floats, z: Floats, coefficient: Coefficient, systems: Weights, topics: Weights) -> Floats:
    """Between the systems' means."""
    return of_means(weighted_means(x, topics), weighted_means(z, topics), coefficient, systems)


def topic_level(x: Floats, z: Floats, coefficient: Coefficient, systems: Weights, topics: Weights) -> Floats:
    """Within each topic, then averaged over the topics where it is defined."""
    return mean_of_defined(in_groups(x.T, z.T, coefficient, systems[None]), topics)


def global_level(x: Floats, z: Floats, coefficient: Coefficient, systems: Weights, topics: Weights) -> Floats:
    """Over all summaries at once."""
    precision = systems.dtype if x.size <= SINGLE_PRECISION_POINTS else np.dtype(float)
    weights = (systems.astype(precision)[:, None] * topics).reshape(1, x.size, -1)
    return np.ravel(in_groups(x.reshape(1, -1), z.reshape(1, -1), coefficient, weights))


LEVELS: dict[str, Level] = {"system": system_level, "topic": topic_level, "global": global_level}


def correlation(x: Floats, z: Floats, level: str, coefficient: Coefficient) -> tuple[float, int]:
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
    x: Floats, z: Floats, level: str, coefficient: Coefficient, resample: str, resampling: Resampling
) -> Floats:
    """The coefficient in each round of drawing systems, topics or both."""
    x, z = paired(x, z)
    of_systems, of_topics = resampling.generator(1), resampling.generator(0)
    samples = [np.empty(0)]
    for rounds in resampling.batches(len(x) ** 2 + x.shape[1] if level == "system" else x.size):
        systems, topics = (np.ones((size, rounds), np.float32) for size in x.shape)
        if resample != "topics":
            systems = draw(of_systems, len(systems), rounds)
        if resample != "systems":
            topics = draw(of_topics, len(topics), rounds)
        samples.append(LEVELS[level](x, z, coefficient, *map(np.ascontiguousarray, (systems, topics))))
    return np.concatenate(samples)


def paired(*grids: Floats) -> list[Floats]:
    """The summaries that have every value, without the systems and topics that then have none."""
    given = ~np.isnan(grids).any(axis=0)
    kept = np.ix_(np.any(given, axis=1), np.any(given, axis=0))
    return [np.where(given, grid, np.nan)[kept] for grid in grids]


def in_groups(x: Floats, z: Floats, coefficient: Coefficient, weights: Weights) -> Floats:
    """The coefficient of each row. A point without a value gets no weight."""
    absent = np.isnan(x)
    if absent.any():
        x, z = (np.where(absent, np.nan_to_num(means(values))[:, None], values) for values in (x, z))
        weights = weights * ~absent[:, :, None]
    return coefficient(x, z, np.broadcast_to(weights, (*x.shape, weights.shape[2])))


def of_means(x: Floats, z: Floats, coefficient: Coefficient, systems: Weights) -> Floats:
    """The coefficient of each round's means, given as (systems, rounds)."""
    return in_groups(_rounded(x.T), _rounded(z.T), coefficient, systems.T[:, :, None])[:, 0]


def mean_of_defined(values: Floats, weights: Weights) -> Floats:
    return ratio(np.sum(np.nan_to_num(values) * weights, axis=0), np.sum(~np.isnan(values) * weights, axis=0))


def _rounded(values: Floats) -> Floats:
    """Means that differ only by the order in which they were summed must tie: drop their last bits."""
    fraction, exponent = np.frexp(values)
    return np.asarray(np.ldexp(np.round(np.ldexp(fraction, 44)), exponent - 44))
