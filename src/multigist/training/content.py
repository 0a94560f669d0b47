"""The mix of recalls in `content`, from rated summaries."""

from collections.abc import Mapping, Sequence

import numpy as np

from multigist.metrics import content
from multigist.metrics.metric import Options
from multigist.metrics.weights import Weights
from multigist.records.errors import InputError
from multigist.records.topic import Summary, Topic
from multigist.training.rated import Examples, rated_examples, ridge

_PENALTY = 0.3  # keeps every recall in the mix; best of 0 to 0.3 on REALSumm, by topic


def examples(
    topics: Mapping[str, Topic], summaries: Sequence[Summary], rating: str | None, options: Options
) -> Examples:
    return rated_examples(content.METRIC, content.features, topics, summaries, rating, options)


def fit(found: Examples, semantic: object = False) -> Weights:
    """The weights are shares, so a summary that repeats its only reference scores 1."""
    weights = ridge(found, _PENALTY, np.ones(found.features.shape[1]))
    if not weights.any():
        raise InputError("the rating does not rise with what summaries share with their references")
    return Weights(content.feature_names(semantic), weights / weights.sum())
