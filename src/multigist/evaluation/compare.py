"""Which systems differ."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from multigist.evaluation.grid import Array, Grid, Names, lower_ones, missing_notes, one_of, some_of
from multigist.evaluation.resampling import (
    BATCH_VALUES,
    Resampling,
    mean_intervals,
    means,
    system_means,
)
from multigist.evaluation.significance import CORRECTIONS, PAIRED_TESTS, adjusted, too_few_rounds
from multigist.readers.datasets.rows import Source
from multigist.readers.datasets.scores import read_scores
from multigist.records import __version__
from multigist.records.errors import InputError, LimitError
from multigist.records.results import Comparison, Difference

MAX_SYSTEMS_IN_PAIRS = 200


def compare(
    scores: Source,
    baseline: str | None = None,
    metrics: Names | None = None,
    *,
    lower_is_better: Names | None = None,
    test: str = "t",
    correction: str = "holm",
    rounds: int = 1000,
    confidence: float = 0.95,
    seed: int = 0,
) -> Comparison:
    """Each system against `baseline`, or all pairs, on each metric and rating, paired by topic.

    P-values are corrected within a metric. `lower_is_better` names other tools' metrics of that kind.
    """
    resampling = Resampling(rounds, confidence, seed)
    one_of(test, PAIRED_TESTS, "test")
    one_of(correction, CORRECTIONS, "correction")
    rows = read_scores(scores)
    grid = Grid.of(rows)
    known = grid.columns()
    chosen = {name: known[name] for name in some_of(metrics, known, "metric")}
    lower = [name for name in lower_ones(lower_is_better, known, rows) if name in chosen]
    pairs = _pairs(grid.systems, baseline)

    differences = [
        found
        for name, values in chosen.items()
        for found in _differences(
            name, values, grid.systems, pairs, name in lower, test, correction, resampling
        )
    ]
    missing = grid.missing(chosen.values())
    notes = missing_notes(missing, "each pair is compared on the topics that both have")
    if test == "permutation":
        notes += too_few_rounds(len(pairs), correction, resampling)
    against = "all-pairs" if baseline is None else f"baseline:{baseline}"
    signature = f"multigist:{__version__}|compare|{against}|test:{test}|correction:{correction}|{resampling}"
    systems = system_means(grid.systems, chosen, resampling)
    return Comparison(
        tuple(differences),
        systems,
        missing,
        tuple(lower),
        test,
        correction,
        confidence,
        tuple(notes),
        signature,
    )


def _pairs(systems: Sequence[str], baseline: str | None) -> list[tuple[int, int]]:
    if len(systems) < 2:
        raise InputError(f"a comparison needs two systems or more, and the rows hold only {systems[0]!r}")
    if baseline is not None:
        base = systems.index(one_of(str(baseline), systems, "system"))
        return [(system, base) for system in range(len(systems)) if system != base]
    if len(systems) > MAX_SYSTEMS_IN_PAIRS:
        raise LimitError(
            f"comparing all pairs has a limit of {MAX_SYSTEMS_IN_PAIRS} systems; name a baseline"
        )
    return list(combinations(range(len(systems)), 2))


def _differences(
    metric: str,
    values: Array,
    systems: Sequence[str],
    pairs: Sequence[tuple[int, int]],
    lower_is_better: bool,
    test: str,
    correction: str,
    resampling: Resampling,
) -> Iterator[Difference]:
    parts, step = [], max(1, BATCH_VALUES // max(values.shape[1], resampling.rounds))
    for start in range(0, len(pairs), step):
        ones, others = np.transpose(pairs[start : start + step])
        gaps = values[ones] - values[others]
        shared = np.count_nonzero(~np.isnan(gaps), axis=1)
        parts.append(
            [means(gaps), *mean_intervals(gaps, resampling), PAIRED_TESTS[test](gaps, resampling), shared]
        )
    figures = np.hstack(parts)
    corrected = adjusted(figures[3], correction).tolist()
    for (one, other), (gap, low, high, p, topics), fair in zip(
        pairs, figures.T.tolist(), corrected, strict=True
    ):
        significant = fair < resampling.alpha
        better = systems[one if (gap > 0) != lower_is_better else other] if significant else None
        yield Difference(
            metric, systems[one], systems[other], gap, low, high, p, fair, significant, better, int(topics)
        )
