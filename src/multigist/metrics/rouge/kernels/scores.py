"""Counts against each reference to one precision, recall and F a candidate."""

from typing import Any

import numpy as np

from multigist.metrics.rouge.kernels.counts import L_LINES, W_LINES, W
from multigist.metrics.rouge.kernels.jit import Array, kernel

POOLED, BEST_RECALL, BEST_F = range(3)
NOBODY = -1
COLUMNS = 6  # precision, recall, F, hits, the candidate's total and the references'


@kernel
def five_places(value: float) -> float:
    """Round as printf does, by the exact value: scaling alone can turn a near tie into a tie."""
    scaled = value * 1e5
    if scaled - np.floor(scaled) == 0.5:
        high = np.float64(np.float32(value))
        excess = (high * 1e5 - scaled) + (value - high) * 1e5
        scaled += (excess > 0) / 4 - (excess < 0) / 4
    return float(np.rint(scaled) / 1e5)


@kernel
def ratio(part: float, whole: float) -> float:
    return part / whole if whole > 0 else 0.0


@kernel
def f_measure(precision: float, recall: float, alpha: float) -> float:
    return ratio(precision * recall, (1 - alpha) * precision + alpha * recall)


@kernel
def gather(
    counts: Array, left_out: int, kind: int, choice: int, official: bool, weight: float, alpha: float
) -> tuple[float, float, float]:
    """The sum of the references' counts, or the best one's."""
    hits = our_total = their_total = 0.0
    best = -1.0
    for reference in range(len(counts)):
        if reference == left_out:
            continue
        hit, ours, theirs = counts[reference, 0], counts[reference, 1], counts[reference, 2]
        merit = ratio(hit, theirs) if choice != POOLED else 0.0
        if choice == BEST_F:
            merit = f_measure(ratio(hit, ours), merit, alpha)
        if kind == W_LINES:
            merit, theirs = merit ** (1 / weight), theirs**weight  # the official script weights this twice
        elif official and kind != L_LINES:
            merit = five_places(merit)
        if choice == POOLED:
            hits, our_total, their_total = hits + hit, our_total + ours, their_total + theirs
        elif merit > best:
            best, hits, our_total, their_total = merit, hit, ours, theirs
    return hits, our_total, their_total


@kernel
def combine(table: Array, counts: Array, starts: Array, own: Array, rules: Any) -> None:
    """Fill in a table of zeros by candidate, variant and column.

    `own` says which of its references each candidate is. Jackknifing leaves only that one out.
    """
    plan, choice, official, weight, alpha = (
        rules.variants,
        rules.choice,
        rules.official,
        rules.weight,
        rules.alpha,
    )
    for item in range(len(starts) - 1):
        start, end = starts[item], starts[item + 1]
        first, last = NOBODY, NOBODY + 1  # the references to leave out in turn
        if rules.jackknife and end - start > 1:
            first, last = (0, end - start) if own[item] == NOBODY else (own[item], own[item] + 1)
        for variant in range(len(plan)):
            kind = plan[variant, 0]
            for left_out in range(first, last):
                hits, ours, theirs = gather(
                    counts[start:end, variant], left_out, kind, choice, official, weight, alpha
                )
                precision, recall = ratio(hits, ours), ratio(hits, theirs)
                if kind in (W, W_LINES):
                    precision, recall = precision ** (1 / weight), recall ** (1 / weight)
                if official:
                    precision, recall = five_places(precision), five_places(recall)
                f = f_measure(precision, recall, alpha)
                row = (precision, recall, five_places(f) if official else f, hits, ours, theirs)
                for column in range(COLUMNS):
                    table[item, variant, column] += row[column]
            if last - first > 1:
                for column in range(COLUMNS):
                    table[item, variant, column] /= last - first
