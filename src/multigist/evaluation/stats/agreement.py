"""Agreement between raters: Krippendorff's alpha, which allows any number of raters and gaps."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from multigist.evaluation.stats.grid import Array, judgements
from multigist.records.results import Agreement
from multigist.records.topic import Score


def agreement(rows: Sequence[Score]) -> tuple[Agreement, ...]:
    """For each rating that two raters gave to one summary."""
    if len({row.rater for row in rows}) < 2:
        return ()
    numbers: dict[tuple[str, str], int] = {}
    cells = np.array([numbers.setdefault((row.topic, row.system), len(numbers)) for row in rows])
    found = []
    for name, (summaries, values) in judgements(rows, cells, "ratings").items():
        twice = np.bincount(summaries)[summaries] > 1
        if not twice.any():
            continue
        summaries, values = np.unique(summaries[twice], return_inverse=True)[1], values[twice]
        _, level, counts = np.unique(values, return_inverse=True, return_counts=True)
        midranks = (np.cumsum(counts) - counts / 2)[level]  # the ordinal distance is that of mid-ranks
        sizes, alike = (
            np.bincount(summaries),
            np.unique(summaries * len(counts) + level, return_counts=True)[1],
        )
        exact = float(alike @ (alike - 1) / (sizes @ (sizes - 1)))
        raters = len({row.rater for row in rows if name in row.ratings})
        found.append(
            Agreement(name, alpha(summaries, values), alpha(summaries, midranks), exact, raters, len(sizes))
        )
    return tuple(found)


def alpha(summaries: NDArray[np.intp], values: Array) -> float:
    """One less the squared distance between ratings of one summary, over that between any two ratings."""
    if np.ptp(values) == 0:
        return np.nan
    sizes = np.bincount(summaries)
    deviations = values - (np.bincount(summaries, values) / sizes)[summaries]
    within = np.sum(np.bincount(summaries, deviations**2) * sizes / (sizes - 1)) / len(values)
    return float(1 - within / np.var(values, ddof=1))
