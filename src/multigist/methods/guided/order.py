"""The order in which the chosen sentences are read, and which of them would then puzzle a reader."""

import datetime as dt
from collections.abc import Iterator

import numpy as np

from multigist.aspects.recognise import ACCEPT
from multigist.grammar.anaphora import is_explained, mentions, needed_terms
from multigist.grammar.days import report_days, sentence_day
from multigist.grammar.parser import trees
from multigist.methods.guided.draft import Draft
from multigist.methods.task import Task
from multigist.text.passage import Passage

Run = list[Passage]


def reading_order(draft: Draft, passages: list[Passage], settled: int) -> list[Passage]:
    """The first `settled`, and then by day. Within a day each report's stay together, in its order."""
    task, runs = draft.task, list(_runs(draft, passages))
    if task.corpus.language.is_english:
        trees(task.corpus, [each.sentence for each in passages])
    start = [
        run
        for each in passages[:settled]
        for run in runs
        if each is run[0] or (each is passages[0] and each in run)
    ]
    rest = [run for run in runs if run not in start]
    sentences = task.corpus.sentences
    report = task.corpus.syndication_group[sentences.document]
    reports = [
        report[run[0].sentence] for run in start + sorted(rest, key=lambda run: _place(task, run[0].sentence))
    ]
    rest.sort(key=lambda run: (reports.index(report[run[0].sentence]), sentences.position[run[0].sentence]))
    if len(set(filter(None, report_days(task.corpus)))) > 1:
        rest.sort(key=lambda run: sentence_day(task.corpus, run[0].sentence) or dt.date.max)
    return [passage for run in _introduced_first(task, start, rest) for passage in run]


def puzzling(task: Task, passages: list[Passage]) -> list[int]:
    """The sentences with a "he", a "the plant" or a surname that nothing before them explains."""
    known: set[str] = set()
    found = []
    for before, passage in zip([None, *passages], passages, strict=False):
        follows = before is not None and before.sentence + 1 == passage.sentence and not before.kept
        if not follows and not is_explained(needed_terms(task.corpus, passage, opens=before is None), known):
            found.append(passage.sentence)
        known |= mentions(task.corpus, passage)
    return found


def _runs(draft: Draft, passages: list[Passage]) -> Iterator[Run]:
    run: Run = []
    for passage in sorted(passages):
        needs = draft.needs_context[passage.sentence] or len(draft.needs.nouns[passage.sentence])
        if run and not (needs and run[-1].sentence == passage.sentence - 1):
            yield run
            run = []
        run.append(passage)
    if run:
        yield run


def _place(task: Task, sentence: int) -> tuple[float, int]:
    position = int(task.corpus.sentences.position[sentence])
    if task.recognition is None:
        return 0, position
    scores = task.recognition.scores[sentence]
    answered = (scores >= ACCEPT).nonzero()[0]
    return float(np.average(answered, weights=scores[answered])) if len(answered) else len(scores), position


def _introduced_first(task: Task, start: list[Run], rest: list[Run]) -> list[Run]:
    """Puts "Smith said" and "the report said" after the sentence that tells which is meant."""
    ordered = list(start)
    known = {term for run in ordered for each in run for term in mentions(task.corpus, each)}
    while rest:
        run = next(
            (each for each in rest if is_explained(needed_terms(task.corpus, each[0]), known)), rest[0]
        )
        rest = [each for each in rest if each is not run]
        ordered.append(run)
        known.update(*(mentions(task.corpus, each) for each in run))
    return ordered
