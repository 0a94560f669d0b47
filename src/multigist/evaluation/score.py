"""Summaries' scores under any of the metrics."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from importlib.metadata import version
from itertools import product
from math import isnan
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from multigist.evaluation.entries import entries
from multigist.evaluation.grid import (
    Grid,
    Names,
    grouped,
    lower_is_better_among,
    missing_notes,
    names_in,
    some_of,
)
from multigist.evaluation.resampling import Resampling, system_means
from multigist.metrics import table
from multigist.metrics.metric import NOTHING_TO_MATCH, Case, Metric, Options, check_needs, label
from multigist.readers.datasets.rows import Source
from multigist.records import __version__
from multigist.records.errors import InputError, OptionError
from multigist.records.note import Note, counted, listed
from multigist.records.results import Scores
from multigist.records.topic import Score, Summary, Topic

# A chunk's analyses stay in memory together, and a chunk is what an executor's worker gets.
CHUNK_CHARACTERS = 2_000_000
NOTES_OF_A_KIND = 5
UNEVEN_LENGTHS = 1.25  # times; on news, so many more words raise ROUGE recall by more than systems differ
PEER_PREFIX = "reference-"  # of the systems that the references become in the all-peers track
_SWITCHES = ("jackknife", "round_up")  # ROUGE checks its own

Function = Callable[..., Any]
Metrics = str | Function | Mapping[str, Function] | Iterable[str | Function | Mapping[str, Function]]
Chunk = Sequence[tuple[Topic, Sequence[Summary]]]


class Plan(NamedTuple):
    """What each process needs to score its chunk of the topics."""

    metrics: Sequence[Metric]
    options: Options
    surveys: Mapping[str, Any]
    jackknife: bool
    all_peers: bool


class Scored(Struct):
    summary: Summary
    scores: dict[str, float] = {}
    details: dict[str, Any] = {}

    def as_row(self, names: Sequence[str], signature: str) -> Score:
        row, scores = self.summary, {name: self.scores[name] for name in names if name in self.scores}
        return Score(row.topic, row.system, scores, row.ratings, signature, row.rater)


def score(
    topics: Source,
    summaries: Source | None = None,
    metrics: Metrics | None = None,
    *,
    lower_is_better: Names | None = None,
    jackknife: bool = False,
    all_peers: bool = False,
    rounds: int = 1000,
    confidence: float = 0.95,
    seed: int = 0,
    executor: Executor | None = None,
    **options: Any,
) -> Scores:
    """A row of scores for each summary, and each system's mean with its interval.

    Topics and summaries are records, dicts or paths; rows that hold a prediction beside its reference
    serve as both. A metric is a name, a function or `{name: function}`, and `lower_is_better` names
    functions of that kind. `jackknife` averages over leaving each reference out; `all_peers` also scores
    each reference against the others. Further keywords go to the metrics.
    """
    resampling = Resampling(rounds, confidence, seed)
    asked = _named(table.default_names(options) if metrics is None else metrics)
    lower = names_in(lower_is_better or ())
    chosen = table.find(asked, lower)
    settings = _settings(chosen, options | {"jackknife": jackknife or all_peers})
    by_id, rows = entries(topics, summaries)
    work = [(by_id[topic], group) for topic, group in grouped(rows, lambda row: row.topic).items()]
    for metric, (topic, group) in product(chosen, work):
        check_needs(metric, topic, group)
    for topic, group in work if all_peers else ():
        _check_peers(topic, group)
    surveys = {metric.name: metric.survey(list(by_id.values()), settings) for metric in chosen}
    plan = Plan(chosen, settings, surveys, jackknife or all_peers, all_peers)

    scored: dict[str, Iterator[Scored]] = {}
    notes = list(_input_notes(by_id, work, plan.jackknife))
    if idle := [name for name, value in options.items() if value and name not in settings]:
        notes.append(Note("unused-options", f"none of the chosen metrics uses {listed(idle)}"))
    for groups, raised in (executor.map if executor else map)(partial(score_chunk, plan), _chunks(work)):
        scored |= {group[0].summary.topic: iter(group) for group in groups}
        notes += raised
    ordered = [next(scored[row.topic]) for row in rows]
    ordered += [reference for rest in scored.values() for reference in rest]
    return _result(ordered, list(asked), lower, plan, resampling, notes)


def score_chunk(plan: Plan, chunk: Chunk) -> tuple[list[list[Scored]], list[Note]]:
    """For each topic, its summaries' scores in order; then, in the all-peers track, its references'."""
    notes: list[Note] = []
    cases = [Case.of(*each, plan.options, surveys=plan.surveys, notes=notes) for each in chunk]
    rows = [[Scored(summary) for summary in summaries] for _, summaries in chunk]
    peers = [_references_as_peers(topic) if plan.all_peers else [] for topic, _ in chunk]
    for metric in plan.metrics:
        folds, places = [], []
        for case, systems, references in zip(cases, rows, peers, strict=True):
            for topic, groups in _folds(metric, plan, case.topic, systems, references):
                folds.append(replace(case, topic=topic, summaries=[group[0].summary for group in groups]))
                places += groups
        _measure(metric, folds, places)
    return [systems + references for systems, references in zip(rows, peers, strict=True)], notes


def _references_as_peers(topic: Topic) -> list[Scored]:
    numbered = enumerate(topic.references, 1)
    return [Scored(Summary(topic.id, f"{PEER_PREFIX}{number}", text)) for number, text in numbered]


def _folds(
    metric: Metric, plan: Plan, topic: Topic, systems: list[Scored], references: list[Scored]
) -> Iterator[tuple[Topic, list[list[Scored]]]]:
    """The topic as the metric is to see it, and for each summary to measure, the rows that get its value."""
    if "unit labels" in metric.needs:  # each rater's labels count, and nobody labelled the references
        yield topic, [[row] for row in systems]
        return
    groups = list(grouped(systems, lambda row: row.summary.system).values())
    # A reference cannot be taken out of the units that were drawn from it.
    peers = [] if "units" in metric.needs else [[row] for row in references]
    if plan.jackknife and "references" in metric.needs and len(texts := topic.references) > 1:
        for out, text in enumerate(texts):
            # A summary that is one of the references is scored only where that one is left out.
            others = set(texts) - {text}
            fold = [group for group in groups if group[0].summary.summary not in others]
            if fold := fold + peers[out : out + 1]:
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
    if (worst := metric.worst) is not None:
        columns = {name: better(np.where(empty, np.nan, each), worst) for name, each in columns.items()}
    means = {name: (np.bincount(owner, each) / np.bincount(owner)).tolist() for name, each in columns.items()}
    for number, place in enumerate(first):
        scores = {name: each[number] for name, each in means.items() if not isnan(each[number])}
        for row in places[place]:
            if clash := row.scores.keys() & scores.keys():
                raise OptionError(f"two metrics give a score called {min(clash)!r}")
            row.scores.update(scores)
            if details is not None:
                row.details[metric.name] = details[place]


def _named(metrics: Metrics) -> dict[str, Function | None]:
    """Each metric's name, with its function if it is the caller's."""
    named: dict[str, Function | None] = {}
    for item in [metrics] if isinstance(metrics, str | Mapping) or callable(metrics) else metrics:
        if callable(item):
            function = item.func if isinstance(item, partial) else item
            item = {getattr(function, "__name__", type(function).__name__).strip("<>"): item}
        for name, each in (item if isinstance(item, Mapping) else dict.fromkeys(names_in(str(item)))).items():
            if named.setdefault(name, each) != each:
                raise OptionError(f"two metrics are called {name!r}; give them as {{name: function}}")
    return named


def _result(
    scored: Sequence[Scored],
    asked: list[str],
    lower: list[str],
    plan: Plan,
    resampling: Resampling,
    notes: list[Note],
) -> Scores:
    given = dict.fromkeys(name for one in scored for name in one.scores)
    if not given:
        raise InputError(f"{listed(asked)} gave no summary a score")
    kept = [name for name in given if table.without_part(name) in (name, *asked) or name in asked]
    lower = some_of(lower, kept, "metric") if lower else []
    signature = _signature(plan, asked, lower)
    rows = tuple(one.as_row(kept, signature) for one in scored)
    grid = Grid.of(rows)
    notes += _length_notes([one.summary for one in scored], kept, plan.options)
    first = next(iter(grid.scores.values()))
    notes += missing_notes(grid.missing([first]), "means are over the topics that a system has")
    return Scores(
        rows=rows,
        details=tuple(one.details for one in scored),
        systems=system_means(grid.systems, grid.scores, resampling),
        lower_is_better=tuple(lower_is_better_among(lower, kept, ())),
        confidence=resampling.confidence,
        notes=tuple(_without_repeats(notes)),
        signature=f"{signature}|{resampling}",
    )


def _length_notes(summaries: Sequence[Summary], columns: Sequence[str], options: Options) -> Iterator[Note]:
    is_cut = options.get("words") or options.get("bytes") or options.get("preset") == "tac"
    recalls = [name for name in filter(table.is_recall, columns) if not (is_cut and name.startswith("rouge"))]
    by_system = grouped(summaries if recalls else (), lambda row: row.system).items()
    means = sorted((fmean(len(row.summary.split()) for row in rows), system) for system, rows in by_system)
    if means and means[-1][0] > UNEVEN_LENGTHS * means[0][0]:
        ends = " and ".join(f"{system} {words:.0f}" for words, system in (means[0], means[-1]))
        yield Note(
            "uneven-lengths",
            f"the systems differ in their mean number of words ({ends}), and the longer gain in "
            f"{listed(recalls)} by length alone; compare them at one length, or by F",
        )


def _without_repeats(notes: list[Note]) -> Iterator[Note]:
    """Each note once. Of those that metrics raise a topic, a few tell enough."""
    distinct = list(dict.fromkeys(notes))
    left_out = set([note for note in distinct if note.code == NOTHING_TO_MATCH][NOTES_OF_A_KIND:])
    yield from (note for note in distinct if note not in left_out)
    if left_out:
        yield Note(NOTHING_TO_MATCH, f"{len(left_out)} more times, a metric had nothing to match in a topic")


def _settings(metrics: Sequence[Metric], given: Options) -> dict[str, Any]:
    """Each option that a chosen metric declares. Another metric's option may be given, and does nothing."""
    declared = [each for metric in metrics for each in metric.options.items()]
    defaults = dict(declared) | {name: value for name, value in declared if value is not None}
    known = table.option_names() | set(defaults)
    for name in given.keys() - known:
        raise OptionError(f"no metric has the option {name!r}; choose from {', '.join(sorted(known))}")
    for name in _SWITCHES:
        if isinstance(given.get(name), str):  # "no" would count as true
            raise OptionError(f"{name} must be true or false, not {given[name]!r}")
    return {name: given.get(name, default) for name, default in defaults.items()}


def _check_peers(topic: Topic, summaries: Sequence[Summary]) -> None:
    track = "the all-peers track"
    if len(topic.references) < 2:
        raise InputError(f"{track} needs two references or more, and topic {topic.id!r} has fewer")
    if any(row.system.startswith(PEER_PREFIX) for row in summaries):
        raise InputError(f"{track} calls the references {PEER_PREFIX}1 and so on: rename that system")


def _input_notes(topics: Mapping[str, Topic], work: Chunk, jackknife: bool) -> Iterator[Note]:
    if unused := sorted(topics.keys() - {topic.id for topic, _ in work}):
        message = f"no system has a summary of {counted(len(unused), 'topic')}: {listed(unused)}"
        yield Note("unused-topics", message)
    rows = [(row, topic.references) for topic, summaries in work for row in summaries]
    if empty := [label(row) for row, _ in rows if not row.summary.strip()]:
        yield Note("empty-summaries", f"an empty summary gets the worst score: {listed(empty)}")
    if jackknife:
        if single := [topic.id for topic, _ in work if len(topic.references) == 1]:
            yield Note("one-reference", f"with one reference there is nothing to jackknife: {listed(single)}")
        if own := [label(row) for row, texts in rows if len(texts) > 1 and row.summary in texts]:
            message = f"a summary that is a reference is scored against the others: {listed(own)}"
            yield Note("own-reference", message)
    elif len(work) > 1:
        writers = {row.system for row, texts in rows if row.summary not in texts}
        if copiers := sorted({row.system for row, _ in rows} - writers):
            yield Note("same-as-references", f"every summary is its own reference in {listed(copiers)}")


def _chunks(work: Chunk) -> Iterator[Chunk]:
    start = size = 0
    for end, (topic, summaries) in enumerate(work, 1):
        size += sum(len(row.summary) for row in summaries) + sum(map(len, topic.references))
        size += sum(len(document.text) for document in topic.documents)
        if size >= CHUNK_CHARACTERS or end == len(work):
            yield work[start:end]
            start, size = end, 0


def _signature(plan: Plan, asked: Sequence[str], lower: Sequence[str]) -> str:
    def shown(value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, set | frozenset | list | tuple):
            return ",".join(sorted(map(str, value)))
        return str(value) if isinstance(value, Path) else getattr(value, "__qualname__", str(value))

    parts = {
        "multigist": __version__,
        "metrics": ",".join(asked),
        "lower-is-better": lower or False,
        "sacrebleu": bool({"bleu", "chrf"} & set(asked)) and version("sacrebleu"),
        **plan.options,
        "jackknife": plan.jackknife,
        "all-peers": plan.all_peers,
    }
    # What is off by default goes without saying.
    defaults = {name: value for metric in plan.metrics for name, value in metric.options.items()}
    stated = (name for name, value in parts.items() if value or value is not defaults.get(name, False))
    return "|".join(f"{name}:{shown(parts[name])}" for name in stated)
