"""The best few ways to go on with a draft, and how well each reads beside the others."""

from typing import NamedTuple

import numpy as np

from multigist.grammar.parser import trees
from multigist.methods.guided.concepts import SHORT
from multigist.methods.guided.draft import LENGTH_POWER, Draft
from multigist.methods.guided.pool import Pool
from multigist.methods.guided.puzzles import puzzles
from multigist.methods.guided.repeats import REPEAT, repeats
from multigist.methods.guided.search import FORBIDDEN
from multigist.text.arrays import Bags, Bools, Floats, Ints, padded, run_starts
from multigist.text.corpus import Corpus
from multigist.text.passage import Passage, whole
from multigist.text.similarity import cosines

_CANDIDATES_PER_WORD, _FEWEST_CANDIDATES = 0.33, 20
_LEAST_SIZE = 0.7  # of its estimate: what a sentence may take once trimmed, or by the caller's measure
_LONGEST_RUN = 3  # sentences taken as one, so that "he" follows the sentence that says who
_SAME_MEANING = 0.8  # the cosine of embeddings
# Shares of a sentence's worth, chosen by cross-validation: what it loses for each of these, if it is certain.
_ASIDE, _STALE, _REPEAT, _PUZZLING = 0.6, 1.0, 1.25, 0.6
_MATTERS = 0.7  # of the mean worth: what it gains for telling something that matters


class Shortlist(NamedTuple):
    """Runs of passages. A run is a sentence and those that need it before them."""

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
    task, kept = draft.task, _share_kept(draft)
    firsts, lasts = _best_runs(draft, pool, free, room, ending, kept)
    if task.trim and task.corpus.language.is_english:
        trees(task.corpus, lasts)
    runs: list[tuple[Passage, ...]] = []
    for first, last in zip(firsts, lasts, strict=True):
        before = tuple(whole(task.corpus, each) for each in range(first, last))
        runs += [(*before, form) for form in draft.aim.forms(last)]
    if not runs:
        return None
    members = np.array([each.sentence for run in runs for each in run])
    counts = np.array([len(run) for run in runs])
    starts, holds = counts.cumsum() - counts, draft.aim.holds(runs)
    worth = holds.total(draft.weight)
    alike = np.maximum.reduceat(_likeness(draft, members), starts)
    with_draft = alike[:, len(members) :].max(axis=1, initial=0)
    alike = np.column_stack([np.maximum.reduceat(alike[:, : len(members)], starts, axis=1), with_draft])
    lesser = np.minimum.outer(worth, padded(worth, np.inf))
    loss = np.where(alike >= REPEAT, FORBIDDEN, _REPEAT * _brevity(draft) * alike * lesser)
    gain = (
        _MATTERS
        * _brevity(draft)
        * worth.mean()
        * np.add.reduceat((draft.aim.salience.matters * kept)[members], starts)
    )
    if task.trim:  # what matters may be in the words that were cut
        fullest = np.zeros(len(kept))
        np.maximum.at(fullest, members[starts + counts - 1], worth)
        gain *= worth / (fullest[members[starts + counts - 1]] + 1e-9)
    gain -= worth * (1 - np.add.reduceat(kept[members], starts) / counts)
    gain -= _PUZZLING * _brevity(draft) * _puzzling(draft, members[starts]) * (worth + gain).clip(0)
    return Shortlist(
        runs=runs,
        last=members[starts + counts - 1],
        holds=holds,
        worth=worth,
        words=np.add.reduceat(task.corpus.sentences.length[members], starts),
        sizes=np.array([draft.size(run) for run in runs]),
        bonus=gain - loss[:, -1],
        penalty=loss[:, :-1],
    )


def _brevity(draft: Draft) -> float:
    """1 for a short brief. A longer one has room for detail that a short one would call an aside."""
    return min(SHORT / draft.aim.words, 1) ** 2


def _share_kept(draft: Draft) -> Floats:
    """Of each sentence's worth."""
    rated, familiarity = draft.aim.salience, draft.task.familiarity
    aside = _ASIDE * _brevity(draft) * (not draft.task.query)
    kept: Floats = (1 - aside * (1 - rated.matters)) * (1 - _STALE * rated.stale)
    return kept if familiarity is None else kept * (1 - 0.95 * familiarity)


def _best_runs(
    draft: Draft, pool: Pool, free: Bools, room: int, ending: Bools | None, kept: Floats
) -> tuple[list[int], list[int]]:
    task, corpus = draft.task, draft.task.corpus
    needs_context = (draft.needs_context | draft.unmet(draft.needs.nouns)) & (not pool.last_resort)
    first, last = _runs(corpus, needs_context, free & ~draft.used_up, draft.intact)
    worth, words = (
        padded(each.cumsum(), 0) for each in (draft.aim.worth(draft.weight) * kept, corpus.sentences.length)
    )
    worth, words = worth[last] - worth[first - 1], words[last] - words[first - 1]
    least = last - first + 1 if task.budget.measure == "sentences" else words * draft.aim.size_of_a_word
    if task.trim or callable(task.budget.measure):
        least = least * _LEAST_SIZE
    density = worth / words**LENGTH_POWER
    best = ((least <= max(room, draft.left)) & (True if ending is None else ending[last])).nonzero()[0]
    best = best[np.argsort(-density[best], kind="stable")]
    place = np.empty(len(free), np.int64)  # of equal sentences, only the best is listed
    place[corpus.original[last[best[::-1]]]] = best[::-1]
    best = best[place[corpus.original[last[best]]] == best]
    best = best[: max(_FEWEST_CANDIDATES, round(_CANDIDATES_PER_WORD * room / draft.aim.size_of_a_word))]
    return first[best].tolist(), last[best].tolist()


def _runs(corpus: Corpus, needs_context: Bools, free: Bools, chosen: Bools) -> tuple[Ints, Ints]:
    """The first and last sentence of each run that can be taken."""
    each, opens_document = np.arange(len(free)), run_starts(corpus.sentences.document)
    anchors = ~needs_context | chosen[each - 1] & ~opens_document
    first = np.maximum.accumulate(each * (anchors | opens_document))
    blocked = padded((~free).cumsum(), 0)
    last = (anchors[first] & (each - first < _LONGEST_RUN) & (blocked[:-1] == blocked[first - 1])).nonzero()[
        0
    ]
    return first[last], last


def _puzzling(draft: Draft, firsts: Ints) -> Floats:
    """How likely each is to puzzle. One that follows its own neighbour reads as it did in its report."""
    corpus, (distinct, place) = draft.task.corpus, np.unique(firsts, return_inverse=True)
    follows = draft.intact[distinct - 1] & (corpus.sentences.position[distinct] > 0)
    chances: Floats = puzzles(corpus, draft.aim.salience, distinct, draft.introduced) * ~follows
    return chances[place]


def _likeness(draft: Draft, members: Ints) -> Floats:
    """How likely each is to repeat each other one, and then each sentence of the draft."""
    distinct, place = np.unique(np.append(members, draft.chosen.nonzero()[0]), return_inverse=True)
    alike = repeats(draft.task.corpus, draft.aim.salience, distinct)
    if embedder := draft.task.embedder:
        alike[cosines(draft.task.corpus, distinct, distinct, embedder) > _SAME_MEANING] = 1
    return np.maximum(alike, alike.T)[place[: len(members), None], place]
