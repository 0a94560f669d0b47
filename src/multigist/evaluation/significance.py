"""Whether one metric follows a rating more closely than another, and whether two systems differ."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from multigist.evaluation.correlation import (
    Coefficient,
    correlation,
    global_level,
    in_groups,
    mean_of_defined,
    of_means,
    paired,
    pearson,
    spearman,
)
from multigist.evaluation.grid import ratio
from multigist.evaluation.resampling import BATCH_VALUES, TIE, Resampling, means
from multigist.records.note import Note
from multigist.text.arrays import Floats

FEWEST_TOPICS = 5  # for a jackknife


def williams(x: Floats, y: Floats, z: Floats, level: str, coefficient: Coefficient) -> float:
    """Two-sided, for metrics and a rating that all point one way.

    Williams's test is for one correlation of independent points. So at topic level it is Student's t-test
    of the topics' coefficients, and at global level a difference must also pass a jackknife over topics.
    """
    x, y, z = paired(x, y, z)
    if level == "topic" and x.size:
        ours, theirs = (in_groups(each.T, z.T, coefficient, np.ones((1, len(z), 1))) for each in (x, y))
        return float(paired_t((ours - theirs).T.round(12), Resampling())[0])
    n = len(x) if level == "system" else int(np.count_nonzero(~np.isnan(x)))
    tested = pearson if coefficient is pearson else spearman  # on counts of pairs it finds next to nothing
    p = _williams(n, *(correlation(*pair, level, tested)[0] for pair in ((x, z), (y, z), (x, y))))
    if level == "global" and len(x) > 1 and x.shape[1] >= FEWEST_TOPICS and p < 1:
        return max(p, _jackknife(x, y, z, coefficient))
    return p


def _williams(n: int, a: float, b: float, between: float) -> float:
    """Williams (1959), as Graham and Baldwin (2014) apply it."""
    from scipy.special import stdtr

    if n <= 3:
        return np.nan
    if abs(a - b) < TIE:
        return 1.0
    determinant = 1 - a * a - b * b - between * between + 2 * a * b * between
    spread = 2 * (n - 1) / (n - 3) * determinant + ((a + b) / 2) ** 2 * (1 - between) ** 3
    if not spread > 0:
        return np.nan
    return float(2 * stdtr(n - 3, -abs(a - b) * np.sqrt((n - 1) * (1 + between) / spread)))


def _jackknife(x: Floats, y: Floats, z: Floats, coefficient: Coefficient) -> float:
    """The t-test of Tukey's pseudovalues, leaving out each topic in turn, or each group of very many."""
    systems, topics = x.shape
    groups = min(topics, max(FEWEST_TOPICS, BATCH_VALUES // x.size))
    kept = np.arange(topics)[:, None] % groups != np.arange(groups + 1)  # the last column keeps them all
    ours, theirs = (global_level(each, z, coefficient, np.ones((systems, 1)), kept * 1.0) for each in (x, y))
    gaps = ours - theirs
    return float(paired_t(groups * gaps[-1] - (groups - 1) * gaps[None, :-1], Resampling())[0])


def permutation(
    x: Floats,
    y: Floats,
    z: Floats,
    level: str,
    coefficient: Coefficient,
    resample: str,
    resampling: Resampling,
) -> float:
    """Two-sided: exchange the two standardised metrics for whole systems, or for whole topics.

    To hold for both, a difference must pass both tests. Exchanging both at once would average away what
    each system or topic has of its own, and find differences far too often.
    """
    if resample == "both":
        return max(permutation(x, y, z, level, coefficient, one, resampling) for one in ("systems", "topics"))
    x, y, z = paired(x, y, z)
    observed = correlation(x, z, level, coefficient)[0] - correlation(y, z, level, coefficient)[0]
    if np.isnan(observed) or not resampling.rounds:
        return np.nan
    x, y = ((each - np.nanmean(each)) / (np.nanstd(each) or 1) for each in (x, y))
    shape = (len(x), 1) if resample == "systems" else (1, x.shape[1])
    generator, extreme = resampling.generator(), 0
    for rounds in resampling.batches(2 * x.size):
        coins = generator.integers(2, size=(*shape, rounds))
        swapped = np.broadcast_to(coins, (*x.shape, rounds)).astype(float)
        one, other = (mixed(*pair, z, level, coefficient, swapped) for pair in ((x, y), (y, x)))
        extreme += int(np.count_nonzero(np.abs(one - other) >= abs(observed) - TIE))
    return (extreme + 1) / (resampling.rounds + 1)


def mixed(x: Floats, y: Floats, z: Floats, level: str, coefficient: Coefficient, swapped: Floats) -> Floats:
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


def paired_t(differences: Floats, resampling: Resampling) -> Floats:
    """Student's paired t-test of each row of differences, two-sided."""
    from scipy.special import stdtr

    n, mean = np.count_nonzero(~np.isnan(differences), axis=1), means(differences)
    error = np.sqrt(ratio(np.nansum((differences - mean[:, None]) ** 2, axis=1), n * (n - 1)))
    # Equal differences, as two topics rated 4 against 3, would give p = 0: only their signs are evidence.
    by_signs = np.where(mean == 0, 1.0, 0.5 ** (n - 1.0))
    return np.where(error <= TIE * np.abs(mean), by_signs, 2 * stdtr(n - 1, -ratio(np.abs(mean), error)))


def sign_flips(differences: Floats, resampling: Resampling) -> Floats:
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


def wilcoxon(differences: Floats, resampling: Resampling) -> Floats:
    """The signed-rank test of each row, two-sided."""
    from scipy.stats import wilcoxon

    rows = (row[~np.isnan(row)] for row in differences)
    return np.array([wilcoxon(row).pvalue if row.any() else 1.0 if row.size else np.nan for row in rows])


PAIRED_TESTS: dict[str, Callable[[Floats, Resampling], Floats]] = {
    "t": paired_t,
    "permutation": sign_flips,
    "wilcoxon": wilcoxon,
}


# P-values adjusted for the number of tests. Each formula takes them in rising order.
CORRECTIONS: dict[str, Callable[[Floats], Floats]] = {
    "holm": lambda p: np.maximum.accumulate(p * np.arange(len(p), 0, -1)),
    "bonferroni": lambda p: p * len(p),
    "fdr": lambda p: np.minimum.accumulate((p * len(p) / np.arange(1, len(p) + 1))[::-1])[::-1],
    "none": lambda p: p,
}


def adjusted(p: ArrayLike, correction: str) -> Floats:
    """A test that could not be made stays NaN and does not count."""
    result = np.array(p, float)
    order = np.argsort(result)[: np.count_nonzero(~np.isnan(result))]
    result[order] = np.minimum(CORRECTIONS[correction](result[order]), 1)
    return result


def too_few_rounds(tests: int, correction: str, resampling: Resampling) -> list[Note]:
    """A permutation test's p is at least 1 / (rounds + 1), which a correction may put out of reach."""
    needed = round((tests if correction in ("holm", "bonferroni") else 1) / resampling.alpha)
    if resampling.rounds >= needed:
        return []
    cause = f"with {resampling.rounds:,} rounds no permutation test can be significant"
    return [Note("few-rounds", f"{cause}; that takes {needed:,} or more")]
