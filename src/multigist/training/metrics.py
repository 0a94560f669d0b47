"""The weights of `content`, `pyramid-auto` and `simetrix`, from summaries that were judged."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from multigist.evaluation.grid import grouped
from multigist.metrics import content, pyramid, simetrix
from multigist.metrics.fitted import Weights
from multigist.metrics.metric import Case, Metric, Options, check_needs
from multigist.records.errors import InputError, OptionError
from multigist.records.topic import Summary, Topic
from multigist.text.arrays import Bools, Floats, Ints, sums
from multigist.training.fitting import logistic_regression

FEWEST = 10  # examples
_CONTENT_PENALTY = 0.3  # keeps every recall in the mix; best of 0 to 0.3 on REALSumm, by topic
_SIMETRIX_PENALTY = 0.01  # enough to steady the two JS divergences, which are almost one feature


class Examples(NamedTuple):
    features: Floats
    target: Floats
    topic: Ints

    def where(self, kept: Bools) -> "Examples":
        return Examples(self.features[kept], self.target[kept], self.topic[kept])


def cases(
    metric: Metric, topics: Mapping[str, Topic], summaries: Sequence[Summary], options: Options
) -> Iterator[Case]:
    for id, rows in sorted(grouped(summaries, lambda row: row.topic).items()):
        check_needs(metric, topics[id], rows)
        yield Case.of(topics[id], rows, {**metric.options, **options})


def rated_examples(
    metric: Metric,
    features: Callable[[Case], Floats],
    topics: Mapping[str, Topic],
    summaries: Sequence[Summary],
    rating: str | None,
    options: Options,
) -> Examples:
    """An example for each summary that has the rating and some words. One rating alone need not be named."""
    names = sorted({name for row in summaries for name in row.ratings})
    if not names:
        raise InputError('no summary has "ratings" to learn from')
    if rating is None and len(names) == 1:
        rating = names[0]
    if rating is None or rating not in names:
        raise OptionError(f"choose the rating to predict with --rating: {', '.join(names)}")
    rated = [row for row in summaries if rating in row.ratings]
    by_topic = [
        (features(case), np.array([row.ratings[rating] for row in case.summaries], float))
        for case in cases(metric, topics, rated, options)
    ]
    found = joined(by_topic)
    return found.where(np.isfinite(found.features.sum(axis=1)))


def joined(by_topic: Sequence[tuple[Floats, Floats]]) -> Examples:
    features, targets = zip(*by_topic, strict=True)
    topic = np.arange(len(targets)).repeat(list(map(len, targets)))
    return Examples(np.concatenate(features), np.concatenate(targets), topic)


def ridge(examples: Examples, penalty: float, signs: Floats | None = None) -> Floats:
    """Least squares weights, each held to its sign if `signs` is given.

    Topics differ in how hard they are, so most of a topic's mean is taken off: the more, the more
    summaries it has. The penalty is a share of a feature's variance.
    """
    from scipy.optimize import nnls

    if len(examples.target) < FEWEST:
        raise InputError(f"training needs {FEWEST} rated summaries with words or more")
    if not np.ptp(examples.target):
        raise InputError("all the summaries have the same rating, which leaves nothing to learn")
    table = np.column_stack([examples.features, examples.target])
    table -= table.mean(axis=0)
    sizes = np.bincount(examples.topic)[examples.topic, None]
    totals = np.column_stack([sums(examples.topic, column, 0) for column in table.T])
    table -= (1 - 1 / sizes) * totals[examples.topic] / sizes
    spread = table[:, :-1].std(axis=0).round(12)
    scale = np.where(spread, spread, np.inf) * (1 if signs is None else signs)
    design = np.vstack([table[:, :-1] / scale, np.sqrt(penalty * len(table)) * np.eye(len(scale))])
    target = np.append(table[:, -1], np.zeros(len(scale)))
    weights = np.linalg.lstsq(design, target)[0] if signs is None else nnls(design, target)[0]
    return weights / scale


def content_examples(
    topics: Mapping[str, Topic], summaries: Sequence[Summary], rating: str | None, options: Options
) -> Examples:
    return rated_examples(content.METRIC, content.features, topics, summaries, rating, options)


def fit_content(found: Examples, semantic: object = False) -> Weights:
    """The weights are shares, so a summary that repeats its only reference scores 1."""
    weights = ridge(found, _CONTENT_PENALTY, np.ones(found.features.shape[1]))
    if not weights.any():
        raise InputError("the rating does not rise with what summaries share with their references")
    return Weights(content.feature_names(semantic), weights / weights.sum())


def unit_examples(topics: Mapping[str, Topic], summaries: Sequence[Summary], options: Options) -> Examples:
    """An example for each unit and each labelled summary that has words."""
    labelled, by_topic = [row for row in summaries if row.units_present is not None], []
    for case in cases(pyramid.AUTO, topics, labelled, options):
        units = np.arange(len(case.topic.units))
        found = [
            (evidence.features, np.isin(units, row.units_present or ()).astype(float))
            for row, evidence in zip(case.summaries, pyramid.evidence(case), strict=True)
            if evidence
        ]
        if found:
            by_topic.append(joined(found)[:2])
    if not by_topic:
        raise InputError('no summary has both words and "units_present" to learn from')
    return joined(by_topic)


def fit_pyramid_auto(found: Examples, semantic: object = False) -> Weights:
    if min(found.target.sum(), (1 - found.target).sum()) < FEWEST:
        raise InputError(f"training needs {FEWEST} units labelled present and {FEWEST} absent, or more")
    model = logistic_regression().fit(found.features, found.target)
    return Weights(pyramid.feature_names(semantic), model.coef_[0], float(model.intercept_[0]))


def simetrix_examples(
    topics: Mapping[str, Topic], summaries: Sequence[Summary], rating: str | None, options: Options
) -> Examples:
    return rated_examples(simetrix.METRIC, simetrix.features, topics, summaries, rating, options)


def fit_simetrix(found: Examples, keep_directions: bool = False) -> Weights:
    """`keep_directions` lets no feature count against its own direction, which carries over better."""
    signs = np.array([1.0 if metric.higher_is_better else -1.0 for metric in simetrix.FEATURES] + [1, 1])
    weights = ridge(found, _SIMETRIX_PENALTY, signs if keep_directions else None)
    span = np.ptp(found.target)
    bias = found.target.mean() - found.features.mean(axis=0) @ weights - found.target.min()
    return Weights(simetrix.NAMES, weights / span, float(bias / span))
