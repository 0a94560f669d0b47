"""The best few ways to go on with a draft, and how well each reads beside the others."""

from typing import NamedTuple

import numpy as np

from multigist.grammar.figures import figures
from multigist.methods.guided.draft import LENGTH_POWER, Draft
from multigist.methods.guided.pool import Pool
from multigist.methods.guided.search import FORBIDDEN
from multigist.text.arrays import Bags, Bools, Floats, Ints, padded, run_starts
from multigist.text.corpus import Corpus
from multigist.text.passage import Passage, whole
from multigist.text.similarity import repetition

_A_WORD = 0.33  # sentences listed for each word of room; more gained nothing on held-out openings
_AT_LEAST = 20
_LEAST_SIZE = 0.7  # of its estimate: what a sentence may take once trimmed, or by the caller's measure
_CHAIN = 3  # sentences taken as one, so that "he" follows the sentence that says who
# Shares of a sentence's worth, set by reading briefs of the web clusters:
_BARE_NAME = 0.15  # for a surname that the brief has not introduced
_ECHO, _ECHO_FROM = 0.3, 0.6  # for nearly repeating another, rising from this much repetition


class Shortlist(NamedTuple):
    """Runs of passages. A run is a sentence and those that lean on it."""

    runs: list[tuple[Passage, ...]]
    last: Ints  # each run's last sentence
    holds: Bags
    worth: Floats
    words: Ints
    sizes: Ints
    bonus: Floats
    penalty: Floats  # for each pair


def shortlist(
    draft: Draft, pool: Pool, free: Bools, room: int, ending: Bools | None = None
) -> Shortlist | None:
    """Runs of `free` sentences that may fit in `room`, and that end in one of `ending` if that is given."""
    task = draft.task
    runs: list[tuple[Passage, ...]] = []
    for first, last in zip(*_best_runs(draft, pool, free, room, ending), strict=True):
        before = tuple(whole(task.corpus, each) for each in range(first, last)) if first < last else ()
        runs += [(*before, form) for form in task.passages(last)]
    if not runs:
        return None
    members = np.array([each.sentence for run in runs for each in run])
    counts = np.array([len(run) for run in runs])
    starts = counts.cumsum() - counts
    holds = draft.aim.holds(runs)
    worth = holds.total(draft.weight)

    alike = _repetition(draft, members, np.append(members, draft.chosen.nonzero()[0]))
    alike = np.maximum.reduceat(alike, starts)
    with_draft = alike[:, len(members) :].max(axis=1, initial=0)
    alike = np.column_stack([np.maximum.reduceat(alike[:, : len(members)], starts, axis=1), with_draft])
    echo = _ECHO * np.maximum(alike - _ECHO_FROM, 0) / (1 - _ECHO_FROM)
    loss = np.where(alike >= 1, FORBIDDEN, echo * np.minimum.outer(worth, padded(worth, np.inf)))
    return Shortlist(
        runs=runs,
        last=members[starts + counts - 1],
        holds=holds,
        worth=worth,
        words=np.add.reduceat(task.corpus.sentences.length[members], starts),
        sizes=np.array([draft.size(run) for run in runs]),
        bonus=-loss[:, -1] - _BARE_NAME * worth * draft.unmet(draft.leans.names)[members[starts]],
        penalty=loss[:, :-1],
    )


def _best_runs(
    draft: Draft, pool: Pool, free: Bools, room: int, ending: Bools | None
) -> tuple[list[int], list[int]]:
    task, corpus = draft.task, draft.task.corpus
    leaning = pool.leaning if pool.last_resort else pool.leaning | draft.unmet(draft.leans.nouns)
    first, last = _runs(corpus, leaning, free & ~draft.quoted, draft.chosen)
    worth, words = (padded(each.cumsum(), 0) for each in (draft.worth, corpus.sentences.length))
    worth, words = worth[last] - worth[first - 1], words[last] - words[first - 1]
    least = last - first + 1 if task.budget.measure == "sentences" else words * draft.size_of_a_word
    if task.trim or callable(task.budget.measure):
        least = least * _LEAST_SIZE
    density = worth / words**LENGTH_POWER
    best = ((least <= max(room, draft.left)) & (True if ending is None else ending[last])).nonzero()[0]
    best = best[np.argsort(-density[best], kind="stable")]
    place = np.empty(len(free), np.int64)  # of equal sentences, only the best is listed
    place[corpus.original[last[best[::-1]]]] = best[::-1]
    best = best[place[corpus.original[last[best]]] == best]
    best = best[: max(_AT_LEAST, round(_A_WORD * room / draft.size_of_a_word))]
    return first[best].tolist(), last[best].tolist()


def _runs(corpus: Corpus, leaning: Bools, free: Bools, chosen: Bools) -> tuple[Ints, Ints]:
    """The first and last sentence of each run that can be taken."""
    each, opens_document = np.arange(len(free)), run_starts(corpus.sentences.document)
    anchors = ~leaning | chosen[each - 1] & ~opens_document
    first = np.maximum.accumulate(each * (anchors | opens_document))
    blocked = padded((~free).cumsum(), 0)
    last = (anchors[first] & (each - first < _CHAIN) & (blocked[:-1] == blocked[first - 1])).nonzero()[0]
    return first[last], last


def _repetition(draft: Draft, sentences: Ints, others: Ints) -> Floats:
    """As in `similarity`, but two sentences that give one toll are a repeat whatever their words."""
    corpus = draft.task.corpus
    alike, found = repetition(corpus, sentences, others, draft.task.embedder), figures(corpus)
    tolls = found.kind.nonzero()[0]
    tolls = tolls[(found.sentence[tolls, None] == others).any(axis=1)]
    if len(tolls):
        same = (found.kind[tolls, None] == found.kind[tolls]) & (
            found.value[tolls, None] == found.value[tolls]
        )
        giver = found.sentence[tolls]
        alike[(sentences[:, None] == giver) @ same @ (giver[:, None] == others)] = 1
    return alike
