"""Summaries that people judged, as examples for the fitted metrics."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from multigist.metrics.chunk import check_needs, texts_in
from multigist.metrics.metric import Case, Metric, Options
from multigist.records.errors import InputError, OptionError
from multigist.records.topic import Summary, Topic
from multigist.text.arrays import Bools, Floats, Ints, sums

FEWEST = 10  # examples


class Examples(NamedTuple):
    features: Floats
    target: Floats
    topic: Ints

    def where(self, kept: Bools) -> "Examples":
        return Examples(self.features[kept], self.target[kept], self.topic[kept])


def cases(
    metric: Metric, topics: Mapping[str, Topic], summaries: Sequence[Summary], options: Options
) -> Iterator[Case]:
    by_topic: dict[str, list[Summary]] = {}
    for row in summaries:
        by_topic.setdefault(row.topic, []).append(row)
    for id, rows in sorted(by_topic.items()):
        check_needs(metric, topics[id], rows)
        yield Case(topics[id], rows, texts_in(topics[id], rows), {**metric.options, **options})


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
    found = joined(
        [
            (features(case), np.array([row.ratings[rating] for row in case.summaries], float))
            for case in cases(metric, topics, rated, options)
        ]
    )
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
    table -= (1 - sizes**-0.5) * totals[examples.topic] / sizes
    spread = table[:, :-1].std(axis=0).round(12)
    scale = np.where(spread, spread, np.inf) * (1 if signs is None else signs)
    design = np.vstack([table[:, :-1] / scale, np.sqrt(penalty * len(table)) * np.eye(len(scale))])
    target = np.append(table[:, -1], np.zeros(len(scale)))
    weights = np.linalg.lstsq(design, target)[0] if signs is None else nnls(design, target)[0]
    return weights / scale
