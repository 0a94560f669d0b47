"""The report of ROUGE-1.5.5.pl, line for line."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from multigist.metrics.rouge.batch import RougeScores, pair_up
from multigist.metrics.rouge.engine import score
from multigist.metrics.rouge.settings import Settings
from multigist.readers.datasets.rouge_config import Evaluation, read_summary
from multigist.records.errors import InputError
from multigist.records.note import Note, OnNote
from multigist.text.arrays import Floats

SCORES, POOLED_COUNTS, RAW_COUNTS = range(3)
# drand48, as POSIX defines it.
_MULTIPLIER, _INCREMENT, _SEED_LOW_BITS, _MODULUS = 0x5DEECE66D, 0xB, 0x330E, 2**48


class Layout(NamedTuple):
    labels: dict[str, str]  # what the report calls each variant
    confidence: str = "95"  # printed as it was typed
    resamples: int = 1000
    counting: int = SCORES
    each: bool = False  # whether to print each evaluation


def report(
    evaluations: Sequence[Evaluation], system: str | None, settings: Settings, layout: Layout, on_note: OnNote
) -> list[str]:
    """The lines of the report on one system, or on all."""
    systems = sorted({peer for evaluation in evaluations for peer in evaluation.peers})
    if (system is not None and system not in systems) or not systems:
        wanted = "any system" if system is None else f"system {system!r}"
        raise InputError(f"the configuration has no summary by {wanted}; its systems are {systems}")
    notes: list[Note] = []
    read = cache(lambda path, text_format: read_summary(path, text_format, notes.append))
    lines: list[str] = []
    for peer in systems if system is None else [system]:
        # The order decides which items a resample draws.
        items = [item for item in evaluations if peer in item.peers]
        items.sort(key=lambda item: f"{item.id}.{peer}")
        if missing := ", ".join(item.id for item in evaluations if peer not in item.peers):
            on_note(Note("rouge-missing", f"system {peer} has no summary for evaluation {missing}"))
        names = [f"{item.id}.{peer}" for item in items]
        candidates = [read(item.peers[peer], item.format) for item in items]
        references = [[read(model, item.format) for model in item.models] for item in items]
        scores = score(pair_up(candidates, references, names), settings)
        lines += _system_lines(peer, names, scores, layout)
        notes += scores.notes
    for code in dict.fromkeys(note.code for note in notes):
        first, *others = (note for note in notes if note.code == code)
        on_note(Note(first.code, f"{first} (and {len(others):,} more notes like this)") if others else first)
    return lines


def _system_lines(peer: str, names: list[str], scores: RougeScores, layout: Layout) -> Iterator[str]:
    columns = [_columns(scores, variant, layout.counting) for variant in layout.labels]
    values = np.array(columns).transpose(2, 0, 1).copy()  # by item, variant and column
    sums = resampled_sums(values, 1 if layout.counting == RAW_COUNTS else layout.resamples)
    listed = sorted(range(len(names)), key=lambda item: _listing_order(names[item]))
    number = "{:.5f}" if layout.counting == SCORES else "{:.15g}"
    for variant, label in enumerate(layout.labels.values()):
        yield "-" * 45
        if layout.counting == RAW_COUNTS:
            totals = map(int, values[:, variant].cumsum(axis=0)[-1])
            yield f"{peer} {label} " + "M_count: {} P_count: {} H_count: {}".format(*totals)
        else:
            samples = sums[:, variant].T
            pooled = layout.counting == POOLED_COUNTS
            samples = _ratios(samples, scores.settings.alpha) if pooled else samples / len(names)
            for letter, sample in zip("RPF", samples, strict=True):
                mean, low, high = average(sample, float(layout.confidence))
                interval = f"{layout.confidence}%-conf.int. {low:.5f} - {high:.5f}"
                yield f"{peer} {label} Average_{letter}: {mean:.5f} ({interval})"
        if layout.each:
            yield "." * 45
            row, rows = f"R:{number} P:{number} F:{number}", values[:, variant].tolist()
            yield from (f"{peer} {label} Eval {names[item]} {row.format(*rows[item])}" for item in listed)


def _columns(scores: RougeScores, variant: str, counting: int) -> tuple[Floats, Floats, Floats]:
    if counting == SCORES:
        return scores[variant].recall, scores[variant].precision, scores[variant].fmeasure
    counts = scores.counts(variant)
    return counts.reference, counts.candidate, counts.hits


def _ratios(counts: Floats, alpha: float) -> Floats:
    def ratio(part: Floats, whole: Floats) -> Floats:
        return np.divide(part, whole, out=np.zeros_like(part), where=whole > 0)

    recall, precision = ratio(counts[2], counts[0]), ratio(counts[2], counts[1])
    return np.array([recall, precision, ratio(precision * recall, (1 - alpha) * precision + alpha * recall)])


def _listing_order(name: str) -> tuple[str, float, str]:
    """Names that start with a number go by that number."""
    number = re.match("[0-9]+", name)
    return ("0", float(number[0]), name) if number else (name, 0, name)


def resampled_sums(values: Floats, resamples: int) -> Floats:
    """For each resample, the sum of as many rows as `values` has. Resample i seeds drand48 with i."""
    state = np.arange(resamples, dtype=np.uint64) << 16 | _SEED_LOW_BITS
    sums = np.zeros((resamples, *values.shape[1:]))
    for _ in values:
        state = (state * _MULTIPLIER + _INCREMENT) & (_MODULUS - 1)
        sums += values.take((state / _MODULUS * len(values)).astype(np.intp), axis=0)
    return sums


def average(samples: Floats, confidence: float) -> tuple[float, float, float]:
    """The mean and its interval, both of whose ends move towards the next entry by the upper's fraction."""
    ordered = np.append(np.sort(samples), [0.0, 0.0])  # past the end, the script reads zeros
    outside = len(samples) * ((100 - confidence) / 2) / 100
    upper = len(samples) - outside - 1
    low, high = (
        float(ordered[at] + (ordered[at + 1] - ordered[at]) * (upper - int(upper)))
        for at in (int(outside), int(upper))
    )
    # cumsum adds in order, as the script does; the last bit decides how a tie is printed.
    return float(ordered.cumsum()[-1]) / len(samples), low, high
