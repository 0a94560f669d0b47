"""Concept coverage (Gillick and Favre 2009), with fitted weights and checks that the result reads well.

The opening is chosen first. The rest is searched for among a shortlist, about 250 words at a time. Only the
chosen sentences are parsed, and where one proves to dangle or to repeat another, the search is run again.
"""

from dataclasses import dataclass
from math import ceil
from typing import Annotated

import numpy as np
from msgspec import Meta

from multigist.claims.compare import Claim, compare
from multigist.grammar.anaphora import anaphora
from multigist.methods.guided.concepts import SHORT
from multigist.methods.guided.draft import Draft, Objective
from multigist.methods.guided.order import puzzling, reading_order
from multigist.methods.guided.pool import LONGEST, Pool, Pools, pools, set_aside
from multigist.methods.guided.questions import answers, bearing
from multigist.methods.guided.search import FORBIDDEN, best_cover
from multigist.methods.guided.shortlist import Shortlist, shortlist
from multigist.methods.guided.start import best_match, opening, own_opening
from multigist.methods.task import Selection, Task
from multigist.text.intake import left_out_note
from multigist.text.passage import Passage
from multigist.text.similarity import held_share

_ROUND_WORDS = 250
_ATTEMPTS = 4
_FULL = 0.9  # of the budget; what is left then is not worth another search
_MIN_FILL = 0.75  # of the budget; past it, a poorer sentence costs the reader more than it gives
_SENTENCE_COST = 0.05  # of the mean worth: many short sentences read as a list of scraps
_WORDINESS = 0.4  # of a typical word's worth, charged for each word when the budget counts sentences
_RESTATES = 0.5  # the probability that another sentence has its main point, from which it is dropped
_MAY_REPEAT = 0.5  # the share of a sentence's words in another, from which the two are compared


@dataclass(frozen=True)
class Guided:
    """`aspect_share` is what covering every aspect is worth beside the 40 heaviest concepts."""

    aspect_share: Annotated[float, Meta(ge=0, le=100)] = 0.25

    def __call__(self, task: Task) -> Selection:
        aim, allowed = Objective(task, self.aspect_share), pools(task)
        needs_context, barred = (
            anaphora(task.corpus).needs_context.copy(),
            np.zeros(len(task.corpus.sentences), bool),
        )
        scores = Draft(aim, needs_context, barred).density()
        for _ in range(_ATTEMPTS):
            passages = _compose(Draft(aim, needs_context, barred), allowed)
            asks = task.query and task.query.is_question  # the question itself says what "the plant" is
            dangling = [] if asks else [each for each in puzzling(task, passages) if not needs_context[each]]
            repeated = _repeated(task, passages)
            if not dangling and not repeated:
                break
            needs_context[dangling], barred[repeated] = True, True
        aside = set_aside(task).nonzero()[0]
        notes = [left_out_note(task.corpus, aside, "on another subject")] if len(aside) else []
        return Selection([each for each in passages if each.sentence not in repeated], scores, notes)


def _start(draft: Draft, allowed: Pools) -> None:
    query = draft.task.query
    if query and query.is_question:
        answers(draft)
    elif query:
        draft.add(next(filter(None, (best_match(draft, pool) for pool in allowed)), []))
    else:
        draft.add(own_opening(draft, allowed.any_subject))


def _compose(draft: Draft, allowed: Pools) -> list[Passage]:
    task = draft.task
    _start(draft, allowed)
    settled = len(draft.passages) or 1
    if task.query and task.query.is_question and draft.passages and not task.cut:
        if draft.aim.words > SHORT:
            _fill(draft, allowed.any_subject._replace(usable=allowed.any_subject.usable & bearing(task)))
    else:
        for pool, until in (
            (allowed.best, _FULL),
            (allowed.any_length, _MIN_FILL),
            (allowed.any_subject, _MIN_FILL),
        ):
            if draft.share_used() < until:
                _fill(draft, pool)
    for pool in (allowed.out_of_context, allowed.anything):
        if not draft.passages:
            _fill(draft, pool)
    whole = len(draft.passages) - (draft.left < 0)
    if task.cut and draft.passages and task.budget.measure != "sentences":
        for pool in allowed[:-1]:
            while draft.left > 0 and (more := _overrun(draft, pool)):
                draft.add(more)
    return reading_order(draft, draft.passages[:whole], settled) + draft.passages[whole:]


def _repeated(task: Task, passages: list[Passage]) -> list[int]:
    """The sentences whose main point another one of the brief has."""
    corpus, chosen = task.corpus, np.array([each.sentence for each in passages], np.int64)
    share = held_share(corpus.senses.take(chosen), corpus.senses.take(chosen), corpus.sense_weight)
    pairs = [
        (int(chosen[n]), int(chosen[m]))
        for n, m in zip(*(share >= _MAY_REPEAT).nonzero(), strict=True)
        if n and n != m
    ]
    found: list[int] = []
    for (ours, theirs), each in zip(
        pairs, compare([(Claim(corpus, a), Claim(corpus, b)) for a, b in pairs], task.entailment), strict=True
    ):
        if each.support + each.restatement >= _RESTATES and theirs not in found:
            found.append(ours)
    return found


def _fill(draft: Draft, pool: Pool) -> None:
    if not draft.passages:
        draft.add(opening(draft, pool))
    free = pool.usable.copy()
    while draft.passages and draft.left > 0:
        room = min(draft.left, ceil(_ROUND_WORDS * draft.aim.size_of_a_word))
        options = shortlist(draft, pool, free, room)
        if options is None:
            return
        if picked := _search(draft, options, room):
            draft.add(picked)
        else:
            free &= ~np.isin(draft.task.corpus.original, draft.task.corpus.original[options.last])
        if draft.share_used() > _FULL:
            return


def _search(draft: Draft, options: Shortlist, room: int) -> list[Passage]:
    # The cost never outweighs a sentence, so one with little to cover can still fill the budget.
    value = (options.worth + options.bonus).clip(0)
    bonus = options.bonus + 1 / FORBIDDEN - np.minimum(_SENTENCE_COST * options.worth.mean(), value / 2)
    if draft.task.budget.measure == "sentences":
        bonus += (
            _WORDINESS * options.worth.sum() / options.words.sum() * (LONGEST * options.sizes - options.words)
        )
    room = max(room, min(int(options.sizes.min()), draft.left))  # a sentence may be longer than a round
    step = ceil(room / _ROUND_WORDS)
    cost = np.maximum(-(-options.sizes // step), 1)
    rows = best_cover(options.holds, draft.weight, bonus, options.penalty, cost, room // step)
    return [passage for row in rows for passage in options.runs[row]]


def _overrun(draft: Draft, pool: Pool) -> list[Passage]:
    """The sentence whose first words best fill the rest of the budget, for `cut`."""
    options = shortlist(
        draft, pool, pool.usable & (pool.last_resort | ~draft.needs_context), draft.task.budget.limit
    )
    if options is None:
        return []
    words = ceil(draft.left / draft.aim.size_of_a_word)
    sentences, concept = draft.task.corpus.sentences, draft.aim.token_concept
    stubs = [concept[sentences.first[each] : sentences.after[each]][: words - 1] for each in options.last]
    worth = np.array([draft.weight[stub].sum() for stub in stubs])
    allowed = (options.bonus > -FORBIDDEN / 2).nonzero()[0]
    return list(options.runs[allowed[worth[allowed].argmax()]]) if len(allowed) else []
