"""Scoring some topics: the piece of work that one process does."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import isnan
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from multigist.metrics.metric import Case, Metric, Options
from multigist.metrics.rouge_metric import Rouge
from multigist.records.errors import InputError, OptionError
from multigist.records.note import Note
from multigist.records.topic import Summary, Topic

REFERENCE_SYSTEM = "reference-{}"


class Plan(NamedTuple):
    metrics: Sequence[Metric]
    options: Options
    surveys: Mapping[str, Any]
    jackknife: bool = False
    all_peers: bool = False


@dataclass(slots=True)
class Scored:
    summary: Summary
    scores: dict[str, float] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)


Chunk = Sequence[tuple[Topic, Sequence[Summary]]]


def score_chunk(plan: Plan, chunk: Chunk) -> tuple[list[list[Scored]], list[Note]]:
    """For each topic, its summaries' scores in order; then, in the all-peers track, its references'."""
    notes: list[Note] = []
    analyses: list[dict[Any, Any]] = [{} for _ in chunk]
    rows = [[Scored(summary) for summary in summaries] for _, summaries in chunk]
    peers = [_references_as_peers(topic) if plan.all_peers else [] for topic, _ in chunk]
    texts = [texts_in(topic, summaries) for topic, summaries in chunk]
    topics = list(zip(chunk, texts, rows, peers, analyses, strict=True))
    for metric in plan.metrics:
        cases, places = [], []
        for (topic, _), own, systems, references, shared in topics:
            for seen, groups in _folds(metric, plan, topic, systems, references):
                summaries = [group[0].summary for group in groups]
                cases.append(Case(seen, summaries, own, plan.options, plan.surveys, notes, shared))
                places += groups
        _measure(metric, cases, places)
    return [systems + references for systems, references in zip(rows, peers, strict=True)], notes


def texts_in(topic: Topic, summaries: Sequence[Summary]) -> tuple[str, ...]:
    units = (unit.text for unit in topic.units)
    return tuple(dict.fromkeys((*topic.references, *units, *(row.summary for row in summaries))))


def _references_as_peers(topic: Topic) -> list[Scored]:
    return [
        Scored(Summary(topic.id, REFERENCE_SYSTEM.format(number), text))
        for number, text in enumerate(topic.references, 1)
    ]


def _folds(
    metric: Metric, plan: Plan, topic: Topic, systems: list[Scored], references: list[Scored]
) -> Iterator[tuple[Topic, list[list[Scored]]]]:
    """The topic as the metric is to see it, and for each summary to measure, the rows that get its value."""
    if "unit labels" in metric.needs:  # each rater's labels count, and nobody labelled the references
        yield topic, [[row] for row in systems]
        return
    by_system: dict[str, list[Scored]] = {}
    for row in systems:
        by_system.setdefault(row.summary.system, []).append(row)
    groups = list(by_system.values())
    # A reference cannot be taken out of the units that were drawn from it.
    peers = [] if "units" in metric.needs else [[row] for row in references]
    if plan.jackknife and "references" in metric.needs and len(texts := topic.references) > 1:
        for out, text in enumerate(texts):
            # A summary that is one of the references is scored only where that one is left out.
            others = set(texts) - {text}
            fold = [group for group in groups if group[0].summary.summary not in others] + peers[
                out : out + 1
            ]
            if fold:
                yield replace(topic, references=texts[:out] + texts[out + 1 :]), fold
    else:
        yield topic, groups + peers


def _measure(metric: Metric, cases: Sequence[Case], places: Sequence[list[Scored]]) -> None:
    """Give each row the mean of its values over the folds, and the first fold's detail."""
    columns, details = metric.measure(cases)
    numbers: dict[int, int] = {}
    owner = np.array([numbers.setdefault(id(group[0]), len(numbers)) for group in places])
    first = np.unique(owner, return_index=True)[1].tolist()
    empty = np.array([not group[0].summary.summary.strip() for group in places])
    better = np.fmax if metric.higher_is_better else np.fmin  # of a number and NaN, both give the number
    if metric.worst is not None:
        columns = {
            name: better(np.where(empty, np.nan, each), metric.worst) for name, each in columns.items()
        }
    means = {name: (np.bincount(owner, each) / np.bincount(owner)).tolist() for name, each in columns.items()}
    for number, place in enumerate(first):
        scores = {name: each[number] for name, each in means.items() if not isnan(each[number])}
        for row in places[place]:
            if clash := row.scores.keys() & scores.keys():
                raise OptionError(f"two metrics give a score called {min(clash)!r}")
            row.scores.update(scores)
            if details is not None:
                row.details[metric.name] = details[place]


def check_needs(metric: Metric, topic: Topic, summaries: Sequence[Summary]) -> None:
    has = {
        # ROUGE gives a blank reference 0 and a note, so that one blank line does not stop a batch.
        "references": topic.references
        if isinstance(metric, Rouge)
        else any(map(str.strip, topic.references)),
        "documents": any(document.text.strip() for document in topic.documents),
        "units": topic.units,
    }
    for need in metric.needs:
        if need != "unit labels" and not has[need]:
            raise InputError(f"{metric.name} needs {need}, and topic {topic.id!r} has none")
    for row in summaries if "unit labels" in metric.needs else ():
        if row.units_present is None and row.summary.strip():
            raise InputError(
                f'{metric.name} needs "units_present", and the summary of topic {topic.id!r} '
                f"by system {row.system!r} has none"
            )
