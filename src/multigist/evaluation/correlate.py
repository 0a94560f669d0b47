"""How closely metrics follow human ratings, and how far the raters agree."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from math import isnan, nan
from typing import NamedTuple

import numpy as np

from multigist.evaluation.correlation import COEFFICIENTS, LEVELS, RESAMPLED, bootstrap, correlation, paired
from multigist.evaluation.grid import (
    Grid,
    Names,
    has_pairs,
    judgements,
    lower_is_better_among,
    missing_notes,
    one_of,
    some_of,
)
from multigist.evaluation.resampling import Resampling
from multigist.evaluation.significance import (
    CORRECTIONS,
    adjusted,
    permutation,
    too_few_rounds,
    williams,
)
from multigist.readers.datasets.rows import Source
from multigist.readers.datasets.scores import read_scores
from multigist.records import __version__
from multigist.records.errors import InputError, OptionError
from multigist.records.note import Note, counted, listed
from multigist.records.results import Agreement, Correlation, Correlations, MetricTest
from multigist.records.topic import Score
from multigist.text.arrays import Floats, Ints

USUAL_COEFFICIENTS = ("pearson", "spearman", "kendall")
TESTS = ("williams", "permutation")
FEWEST_POINTS = 3  # any two points lie on a line


def correlate(
    scores: Source,
    metrics: Names | None = None,
    ratings: Names | None = None,
    *,
    lower_is_better: Names | None = None,
    levels: Names | None = None,
    coefficients: Names | None = None,
    test: str | None = None,
    correction: str = "holm",
    resample: str = "both",
    rounds: int = 1000,
    confidence: float = 0.95,
    seed: int = 0,
) -> Correlations:
    """Each metric against each rating, with bootstrap intervals, and the agreement between raters.

    `ratings` may name any column of the scores. `test` also tests each pair of metrics.
    `lower_is_better` names other tools' metrics, or ratings, of that kind.
    """
    resampling = Resampling(rounds, confidence, seed)
    kinds = some_of(USUAL_COEFFICIENTS if coefficients is None else coefficients, COEFFICIENTS, "coefficient")
    ways = [_Way(*each, resample, resampling) for each in product(some_of(levels, LEVELS, "level"), kinds)]
    one_of(test or TESTS[0], TESTS, "test")
    one_of(correction, CORRECTIONS, "correction")
    one_of(resample, RESAMPLED, "way to resample")
    rows = read_scores(scores)
    grid = Grid.of(rows)
    measured, rated = columns(grid, metrics, ratings)
    agreed = tuple(found for found in agreement(rows) if found.rating in rated)
    if not measured and not agreed:
        raise InputError("the rows hold ratings but no scores; add score rows, or a second rater's ratings")
    if test and len(measured) < 2:
        raise OptionError("a test between metrics needs two metrics or more")

    lower = lower_is_better_among(lower_is_better, grid.scores | grid.ratings, rows)
    found: list[Correlation] = []
    tests: list[MetricTest] = []
    for (rating, z), way in product(rated.items(), ways):
        # Turned so that agreeing with the rating is positive. A correlation is given with its own sign.
        turned = {name: x if (name in lower) == (rating in lower) else -x for name, x in measured.items()}
        signed = turned if way.coefficient == "accuracy" else measured
        found += [way.correlation(metric, rating, x, z) for metric, x in signed.items()]
        if test:
            tests += way.tests(turned, rating, z, test, correction)
    notes = list(_notes(grid, measured, rated, found))
    if test == "permutation":
        notes += too_few_rounds(len(measured) * (len(measured) - 1) // 2, correction, resampling)
    testing = f"|test:{test}|correction:{correction}" if test else ""
    signature = f"multigist:{__version__}|correlate|resample:{resample}{testing}|{resampling}"
    return Correlations(tuple(found), tuple(tests), agreed, confidence, tuple(notes), signature, tuple(lower))


def columns(
    grid: Grid, metrics: Names | None, ratings: Names | None
) -> tuple[dict[str, Floats], dict[str, Floats]]:
    """The chosen metrics and ratings. Where a metric and a rating share a name, each is what it says."""
    if ratings is None and not grid.ratings:
        raise InputError(
            f"the rows hold no ratings; name the human ones among {listed(list(grid.scores))} with --ratings"
        )
    as_ratings, as_metrics = grid.scores | grid.ratings, grid.ratings | grid.scores
    rated = list(grid.ratings) if ratings is None else some_of(ratings, as_ratings, "rating")
    others = [name for name in grid.scores if name in grid.ratings or name not in rated]
    measured = others if metrics is None else some_of(metrics, as_metrics, "metric")
    for name in measured:
        if name in rated and as_metrics[name] is as_ratings[name]:
            raise OptionError(
                f"{name!r} would be correlated with itself; where it is a metric, call it scores:{name}"
            )
    return {name: as_metrics[name] for name in measured}, {name: as_ratings[name] for name in rated}


class _Way(NamedTuple):
    """One way to correlate, and to resample the correlation."""

    level: str
    coefficient: str
    resample: str
    resampling: Resampling

    def correlation(self, metric: str, rating: str, x: Floats, z: Floats) -> Correlation:
        level, coefficient = self.level, COEFFICIENTS[self.coefficient]
        value, n = correlation(x, z, level, coefficient)
        low = high = nan
        if not isnan(value) and (n if level == "global" else len(paired(x, z)[0])) >= FEWEST_POINTS:
            samples = bootstrap(x, z, level, coefficient, self.resample, self.resampling)
            low, high = map(float, self.resampling.interval(samples))
        return Correlation(metric, rating, level, self.coefficient, value, low, high, n)

    def tests(
        self, metrics: Mapping[str, Floats], rating: str, z: Floats, test: str, correction: str
    ) -> Iterator[MetricTest]:
        how = self.level, COEFFICIENTS[self.coefficient]
        pairs, gaps, p = list(combinations(metrics, 2)), [], []
        for one, other in pairs:
            x, y, rated = paired(metrics[one], metrics[other], z)
            gaps.append(correlation(x, rated, *how)[0] - correlation(y, rated, *how)[0])
            if test == "williams":
                p.append(williams(x, y, rated, *how))
            else:
                p.append(permutation(x, y, rated, *how, self.resample, self.resampling))
        name = "t" if (test, self.level) == ("williams", "topic") else test
        for pair, gap, raw, corrected in zip(pairs, gaps, p, adjusted(p, correction).tolist(), strict=True):
            one, other = pair[::-1] if gap < 0 else pair
            verdict = raw, corrected, corrected < self.resampling.alpha
            yield MetricTest(one, other, rating, self.level, self.coefficient, name, abs(gap), *verdict)


def _notes(
    grid: Grid, metrics: Mapping[str, Floats], ratings: Mapping[str, Floats], found: Sequence[Correlation]
) -> Iterator[Note]:
    both = [x + z for x in metrics.values() for z in ratings.values()]
    if not both:
        return
    if not has_pairs(metrics.values(), ratings.values()):
        advice = "check that topics and systems are named alike"
        raise InputError(f"no summary has both a score and a rating; {advice}")
    yield from missing_notes(grid.missing(both), "only summaries with a score and a rating count")
    if unused := [grid.topics[at] for at in np.flatnonzero(np.isnan(both).all(axis=1).any(axis=0))]:
        topics = f"{counted(len(unused), 'topic')}: {listed(unused)}"
        yield Note("unused-topics", f"a score or a rating is missing throughout {topics}")
    systems = max(len(paired(x)[0]) for x in both)
    undefined = list(dict.fromkeys(f"{one.metric} with {one.rating}" for one in found if isnan(one.value)))
    if systems < FEWEST_POINTS:
        yield Note("few-systems", f"with {counted(systems, 'system')}, only the global level means anything")
    elif undefined:
        yield Note("undefined", f"where one side never varies there is no correlation: {listed(undefined)}")


def agreement(rows: Sequence[Score]) -> tuple[Agreement, ...]:
    """For each rating that two raters gave to one summary. Krippendorff's alpha allows for gaps."""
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
        sizes = np.bincount(summaries)
        alike = np.unique(summaries * len(counts) + level, return_counts=True)[1]
        exact = float(alike @ (alike - 1) / (sizes @ (sizes - 1)))
        raters = len({row.rater for row in rows if name in row.ratings})
        interval, ordinal = alpha(summaries, values), alpha(summaries, midranks)
        found.append(Agreement(name, interval, ordinal, exact, raters, len(sizes)))
    return tuple(found)


def alpha(summaries: Ints, values: Floats) -> float:
    """One less the squared distance between ratings of one summary, over that between any two ratings."""
    if np.ptp(values) == 0:
        return np.nan
    sizes = np.bincount(summaries)
    deviations = values - (np.bincount(summaries, values) / sizes)[summaries]
    within = np.sum(np.bincount(summaries, deviations**2) * sizes / (sizes - 1)) / len(values)
    return float(1 - within / np.var(values, ddof=1))
