"""Which systems differ."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from multigist.evaluation.grid import Grid, Names, lower_is_better_among, missing_notes, one_of, some_of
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
from multigist.text.arrays import Floats

MAX_SYSTEMS = 200  # without a baseline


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
    lower = [name for name in lower_is_better_among(lower_is_better, known, rows) if name in chosen]
    pairs = _pairs(grid.systems, baseline)

    differences = []
    for name, values in chosen.items():
        figures = _figures(values, pairs, test, resampling)
        corrected = adjusted(figures[:, 3], correction).tolist()
        for pair, row, p_adjusted in zip(pairs, figures.tolist(), corrected, strict=True):
            one, other = grid.systems[pair[0]], grid.systems[pair[1]]
            gap, low, high, p, topics = row
            significant = p_adjusted < resampling.alpha
            better = (one if (gap > 0) != (name in lower) else other) if significant else None
            verdict = p, p_adjusted, significant, better
            differences.append(Difference(name, one, other, gap, low, high, *verdict, int(topics)))
    missing = grid.missing(chosen.values())
    notes = missing_notes(missing, "each pair is compared on the topics that both have")
    if test == "permutation":
        notes += too_few_rounds(len(pairs), correction, resampling)
    against = "all-pairs" if baseline is None else f"baseline:{baseline}"
    signature = f"multigist:{__version__}|compare|{against}|test:{test}|correction:{correction}|{resampling}"
    systems = system_means(grid.systems, chosen, resampling)
    settings = test, correction, confidence
    return Comparison(tuple(differences), systems, missing, tuple(lower), *settings, tuple(notes), signature)


def _pairs(systems: Sequence[str], baseline: str | None) -> list[tuple[int, int]]:
    if len(systems) < 2:
        raise InputError(f"a comparison needs two systems or more, and the rows hold only {systems[0]!r}")
    if baseline is not None:
        base = systems.index(one_of(str(baseline), systems, "system"))
        return [(system, base) for system in range(len(systems)) if system != base]
    if len(systems) > MAX_SYSTEMS:
        raise LimitError(f"comparing all pairs has a limit of {MAX_SYSTEMS} systems; name a baseline")
    return list(combinations(range(len(systems)), 2))


def _figures(values: Floats, pairs: Sequence[tuple[int, int]], test: str, resampling: Resampling) -> Floats:
    """A row a pair: the mean difference, the ends of its interval, p, and the number of shared topics."""
    parts, step = [], max(1, BATCH_VALUES // max(values.shape[1], resampling.rounds))
    for start in range(0, len(pairs), step):
        ones, others = np.transpose(pairs[start : start + step])
        gaps = values[ones] - values[others]
        p, shared = PAIRED_TESTS[test](gaps, resampling), np.count_nonzero(~np.isnan(gaps), axis=1)
        parts.append([means(gaps), *mean_intervals(gaps, resampling), p, shared])
    return np.hstack(parts).T
