"""Each system's mean."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from multigist.evaluation.stats.grid import Array
from multigist.evaluation.stats.resampling import Resampling, mean_intervals, means
from multigist.records.results import SystemMean


def system_means(
    systems: Sequence[str], columns: Mapping[str, Array], resampling: Resampling
) -> tuple[SystemMean, ...]:
    values = np.vstack(list(columns.values()))
    topics = np.count_nonzero(~np.isnan(values), axis=1)
    figures = (figure.tolist() for figure in (means(values), *mean_intervals(values, resampling), topics))
    return tuple(
        SystemMean(system, metric, mean, low, high, count)
        for (metric, system), mean, low, high, count in zip(product(columns, systems), *figures, strict=True)
        if count
    )
