"""Whether one metric follows a rating more closely than another, and whether two systems differ."""

from collections.abc import Callable

import numpy as np

from multigist.evaluation.stats.coefficients import Coefficient
from multigist.evaluation.stats.correlation import correlation, in_groups, mean_of_defined, of_means, paired
from multigist.evaluation.stats.grid import Array, ratio
from multigist.evaluation.stats.resampling import TIE, Resampling, means


def williams(x: Array, y: Array, z: Array, level: str, coefficient: Coefficient) -> float:
    """Williams (1959), as Graham and Baldwin (2014) apply it: two-sided, on the correlations' sizes."""
    from scipy.special import stdtr

    x, y, z = paired(x, y, z)
    given = ~np.isnan(x)
    n = int({"system": len(x), "topic": given.sum(axis=0).max(initial=0), "global": given.sum()}[level])
    a, b, between = (abs(correlation(*pair, level, coefficient)[0]) for pair in ((x, z), (y, z), (x, y)))
    if n <= 3:
        return np.nan
    if abs(a - b) < TIE:
        return 1.0
    determinant = 1 - a * a - b * b - between * between + 2 * a * b * between
    spread = 2 * (n - 1) / (n - 3) * determinant + ((a + b) / 2) ** 2 * (1 - between) ** 3
    if not spread > 0:
        return np.nan
    return float(2 * stdtr(n - 3, -abs(a - b) * np.sqrt((n - 1) * (1 + between) / spread)))


def permutation(
    x: Array, y: Array, z: Array, level: str, coefficient: Coefficient, resample: str, resampling: Resampling
) -> float:
    """Two-sided: exchange the two standardised metrics for whole systems, whole topics, or both in turn."""
    x, y, z = paired(x, y, z)
    x, y = (_standardized(metric, correlation(metric, z, level, coefficient)[0]) for metric in (x, y))
    observed = correlation(x, z, level, coefficient)[0] - correlation(y, z, level, coefficient)[0]
    if np.isnan(observed) or not resampling.rounds:
        return np.nan
    generators, extreme = (resampling.generator(1), resampling.generator(0)), 0
    for rounds in resampling.batches(2 * x.size):
        systems, topics = (
            (generator.random((rounds, size)).T > 0.5) & (resample in ("both", axis))
            for axis, generator, size in zip(("systems", "topics"), generators, x.shape, strict=True)
        )
        swapped = (systems[:, None] ^ topics).astype(float)
        differences = mixed(x, y, z, level, coefficient, swapped) - mixed(
            y, x, z, level, coefficient, swapped
        )
        extreme += int(np.count_nonzero(np.abs(differences) >= abs(observed) - TIE))
    return (extreme + 1) / (resampling.rounds + 1)


def mixed(x: Array, y: Array, z: Array, level: str, coefficient: Coefficient, swapped: Array) -> Array:
    """Each round's correlation with z of x, with y in its place where (system, topic, round) is 1."""
    rounds = swapped.shape[2]
    if level == "system":
        share = np.nan_to_num(y - x) / np.count_nonzero(~np.isnan(x), axis=1, keepdims=True)
        mixture = means(x)[:, None] + np.einsum("st,str->sr", share, swapped)
        return of_means(mixture, np.tile(means(z)[:, None], rounds), coefficient, np.ones_like(mixture))
    # Both metrics' points are there, and of each pair one has the weight 1.
    points, ratings, weights = np.vstack([x, y]), np.vstack([z, z]), np.vstack([1 - swapped, swapped])
    if level == "topic":
        each = in_groups(points.T, ratings.T, coefficient, weights.swapaxes(0, 1))
        return mean_of_defined(each, np.ones_like(each))
    flat = weights.reshape(1, -1, rounds)
    return np.ravel(in_groups(points.reshape(1, -1), ratings.reshape(1, -1), coefficient, flat))


def _standardized(values: Array, direction: float) -> Array:
    if np.isnan(direction):
        return values
    return np.asarray(np.copysign(1, direction) * (values - np.nanmean(values)) / np.nanstd(values))


def paired_t(differences: Array, resampling: Resampling) -> Array:
    """Student's paired t-test of each row of differences, two-sided."""
    from scipy.special import stdtr

    n, mean = np.count_nonzero(~np.isnan(differences), axis=1), means(differences)
    error = np.sqrt(ratio(np.nansum((differences - mean[:, None]) ** 2, axis=1), n * (n - 1)))
    # Equal differences, as two topics rated 4 against 3, would give p = 0: only their signs are evidence.
    by_signs = np.where(mean == 0, 1.0, 0.5 ** (n - 1.0))
    return np.where(error <= TIE * np.abs(mean), by_signs, 2 * stdtr(n - 1, -ratio(np.abs(mean), error)))


def sign_flips(differences: Array, resampling: Resampling) -> Array:
    """The paired permutation test of each row, two-sided. It is exact when the rounds cover every flip."""
    given, values = ~np.isnan(differences), np.nan_to_num(differences)
    topics = values.shape[1]
    observed = np.abs(values.sum(axis=1, keepdims=True)) - TIE * np.abs(values).sum(axis=1, keepdims=True)
    if 2**topics <= resampling.rounds:
        flips = np.arange(2**topics) >> np.arange(topics)[:, None] & 1
        p = np.mean(np.abs(values @ (1.0 - 2 * flips)) >= observed, axis=1)
    else:
        generator, extreme = resampling.generator(2), np.ones(len(values))
        for rounds in resampling.batches(max(values.shape)):
            signs = 1.0 - 2 * generator.integers(2, size=(rounds, topics)).T
            extreme += np.count_nonzero(np.abs(values @ signs) >= observed, axis=1)
        p = extreme / (resampling.rounds + 1)
    return np.where(given.any(axis=1), p, np.nan)


def wilcoxon(differences: Array, resampling: Resampling) -> Array:
    """The signed-rank test of each row, two-sided."""
    from scipy.stats import wilcoxon

    rows = (row[~np.isnan(row)] for row in differences)
    return np.array([wilcoxon(row).pvalue if row.any() else 1.0 if row.size else np.nan for row in rows])


PAIRED_TESTS: dict[str, Callable[[Array, Resampling], Array]] = {
    "t": paired_t,
    "permutation": sign_flips,
    "wilcoxon": wilcoxon,
}
