"""The chance that a unit is present, from people's unit labels."""

from collections.abc import Mapping, Sequence

import numpy as np

from multigist.metrics import pyramid_auto
from multigist.metrics.metric import Options
from multigist.metrics.weights import Weights
from multigist.records.errors import InputError
from multigist.records.topic import Summary, Topic
from multigist.training.rated import FEWEST, Examples, cases, joined


def examples(topics: Mapping[str, Topic], summaries: Sequence[Summary], options: Options) -> Examples:
    """An example for each unit and each labelled summary that has words."""
    labelled, by_topic = [row for row in summaries if row.units_present is not None], []
    for case in cases(pyramid_auto.METRIC, topics, labelled, options):
        units = np.arange(len(case.topic.units))
        found = [
            (evidence.features, np.isin(units, row.units_present or ()).astype(float))
            for row, evidence in zip(case.summaries, pyramid_auto.evidence(case), strict=True)
            if evidence
        ]
        if found:
            by_topic.append(joined(found)[:2])
    if not by_topic:
        raise InputError('no summary has both words and "units_present" to learn from')
    return joined(by_topic)


def fit(found: Examples, semantic: object = False) -> Weights:
    from sklearn.linear_model import LogisticRegression

    if min(found.target.sum(), (1 - found.target).sum()) < FEWEST:
        raise InputError(f"training needs {FEWEST} units labelled present and {FEWEST} absent, or more")
    model = LogisticRegression(solver="newton-cholesky").fit(found.features, found.target)
    return Weights(pyramid_auto.feature_names(semantic), model.coef_[0], float(model.intercept_[0]))
