"""Pearson's r, Spearman's rho and Kendall's tau-b of points that count any whole number of times.

A bootstrap or a permutation only changes how often each point counts, so the points are sorted once and
all the rounds are sums over arrays. `x` and `z` are (groups, points), `weights` is (groups, points,
rounds), and the result is (groups, rounds): NaN where either side is constant.
"""

from collections.abc import Callable
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from multigist.stats.grid import Array, ratio

Weights = NDArray[np.floating]
Coefficient = Callable[[Array, Array, Weights], Array]
Ranks = NDArray[np.intp]

FEW_POINTS = 200  # up to here a matrix of all pairs is quicker than splitting again; timed on 2,500 points
ROUNDING = 1e-12  # a variance below this share of the mean square is rounding error


def pearson(x: Array, z: Array, weights: Weights) -> Array:
    x, z = x - x.mean(axis=1, keepdims=True), z - z.mean(axis=1, keepdims=True)
    terms = np.stack([np.ones_like(x), x, z, x * x, z * z, x * z], axis=1)
    n, sx, sz, sxx, szz, sxz = (terms @ weights).swapaxes(0, 1)
    spread_x, spread_z = n * sxx - sx * sx, n * szz - sz * sz
    varied = (spread_x > ROUNDING * n * sxx) & (spread_z > ROUNDING * n * szz)
    return _normalized(n * sxz - sx * sz, spread_x * varied, spread_z * varied)


def spearman(x: Array, z: Array, weights: Weights) -> Array:
    def centred_ranks(values: Array) -> Weights:
        """Twice the distance of each point's mid-rank from the mean rank."""
        ranks = _ranks(values)
        lighter = _lighter(ranks, weights)
        centred = lighter(ranks)
        centred += lighter(ranks + 1)
        centred -= weights.sum(axis=1, keepdims=True)
        return centred

    a, b = centred_ranks(x), centred_ranks(z)
    return _normalized(_dot(weights, a, b), _dot(weights, a, a), _dot(weights, b, b))


def kendall(x: Array, z: Array, weights: Weights) -> Array:
    """Knight (1966): with the points in order of x, the discordant pairs are the inversions of z."""
    a, b = _ranks(x), _ranks(z)
    both = _ranks(a * (b.max() + 1) + b)
    first_of_tie = np.full(a.max() + 1, both.max())
    np.minimum.at(first_of_tie, a, both)
    untied_x, untied_either = _pairs_below(both, weights, first_of_tie[a], both)
    (untied_z,) = _pairs_below(b, weights, b)
    order = np.arange(len(x))[:, None], np.argsort(both)
    discordant = _inversions(b[order], weights[order])
    return _normalized(untied_x + untied_z - untied_either - 2 * discordant, untied_x, untied_z)


COEFFICIENTS: dict[str, Coefficient] = {"pearson": pearson, "spearman": spearman, "kendall": kendall}


def _pairs_below(ranks: Ranks, weights: Weights, *bounds: Ranks) -> list[Array]:
    """For each set of bounds, the pairs of a point and another that ranks below the first one's bound."""
    lighter = _lighter(ranks, weights)
    return [_dot(weights, lighter(bound)) for bound in bounds]


def _inversions(ranks: Ranks, weights: Weights) -> Array:
    if ranks.shape[1] <= FEW_POINTS:
        inverted = np.triu(ranks[:, :, None] > ranks[:, None, :])
        return _dot(weights, inverted.astype(weights.dtype) @ weights)
    half = ranks.shape[1] // 2
    left, right = np.s_[:, :half], np.s_[:, half:]
    across = _dot(weights[left], _lighter(ranks[right], weights[right])(ranks[left]))
    return across + _inversions(ranks[left], weights[left]) + _inversions(ranks[right], weights[right])


def _lighter(ranks: Ranks, weights: Weights) -> Callable[[Ranks], Weights]:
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
    return np.unique(values, return_inverse=True)[1].reshape(values.shape)


def _dot(*factors: Weights) -> Array:
    return np.asarray(np.einsum(",".join(["gpr"] * len(factors)) + "->gr", *factors), float)


def _normalized(together: Array, spread_x: Array, spread_z: Array) -> Array:
    return np.clip(ratio(together, np.sqrt(spread_x * spread_z)), -1, 1)
