"""P-values adjusted for the number of tests. Each formula takes them in rising order."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from multigist.evaluation.stats.grid import Array
from multigist.evaluation.stats.resampling import Resampling
from multigist.records.note import Note

CORRECTIONS: dict[str, Callable[[Array], Array]] = {
    "holm": lambda p: np.maximum.accumulate(p * np.arange(len(p), 0, -1)),
    "bonferroni": lambda p: p * len(p),
    "fdr": lambda p: np.minimum.accumulate((p * len(p) / np.arange(1, len(p) + 1))[::-1])[::-1],
    "none": lambda p: p,
}


def adjusted(p: ArrayLike, correction: str) -> Array:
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
