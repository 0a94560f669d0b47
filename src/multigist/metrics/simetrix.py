"""`simetrix`: a regression over the ten features of SIMetrix (Louis and Nenkova 2009).

It predicts a rating, with the lowest and highest ones that it was fitted to as 0 and 1.
"""

import numpy as np

from multigist.metrics import divergence, overlap
from multigist.metrics.metric import Case, TopicMetric
from multigist.metrics.texts import TEXT_OPTIONS
from multigist.metrics.weights import load_weights, logistic
from multigist.text.arrays import Floats

FEATURES = (*divergence.FEATURES, *overlap.FEATURES)
NAMES = tuple(metric.name for metric in FEATURES)


def features(case: Case) -> Floats:
    """A row for each summary, which holds NaN if the summary has no content word."""
    values = np.array([metric.formula(case) for metric in FEATURES], np.float64).T
    worst = np.array([metric.worst for metric in FEATURES])
    return np.where(np.isnan(values) & ~np.isnan(values[:, :1]), worst, values)


def squeezed(prediction: Floats) -> Floats:
    """Next to no change in the middle of the scale; beyond its ends, summaries still keep their order."""
    return logistic(4 * prediction - 2)


def simetrix(case: Case) -> Floats:
    return squeezed(load_weights("simetrix", NAMES, case.options)(features(case)))


METRIC = TopicMetric("simetrix", simetrix, ("documents",), options=TEXT_OPTIONS)
