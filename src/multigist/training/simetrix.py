"""The regression of `simetrix`, from rated summaries."""

from collections.abc import Mapping, Sequence

import numpy as np

from multigist.metrics import simetrix
from multigist.metrics.metric import Options
from multigist.metrics.weights import Weights
from multigist.records.topic import Summary, Topic
from multigist.training.rated import Examples, rated_examples, ridge

_PENALTY = 0.01  # enough to steady the two JS divergences, which are almost one feature


def examples(
    topics: Mapping[str, Topic], summaries: Sequence[Summary], rating: str | None, options: Options
) -> Examples:
    return rated_examples(simetrix.METRIC, simetrix.features, topics, summaries, rating, options)


def fit(found: Examples, keep_directions: bool = False) -> Weights:
    """`keep_directions` lets no feature count against its own direction, which carries over better."""
    signs = np.array([1.0 if metric.higher_is_better else -1.0 for metric in simetrix.FEATURES])
    weights = ridge(found, _PENALTY, signs if keep_directions else None)
    span = np.ptp(found.target)
    bias = found.target.mean() - found.features.mean(axis=0) @ weights - found.target.min()
    return Weights(simetrix.NAMES, weights / span, float(bias / span))
