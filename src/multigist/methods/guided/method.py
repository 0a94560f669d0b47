"""Concept coverage (Gillick and Favre 2009), with learned weights and rules for reading well.

The opening is chosen first. The rest is searched for among a shortlist, about 250 words at a time.
"""

from dataclasses import dataclass
from math import ceil
from typing import Annotated

import numpy as np
from msgspec import Meta

from multigist.methods.guided.answer import best_answer
from multigist.methods.guided.draft import Draft
from multigist.methods.guided.first import first_passage
from multigist.methods.guided.objective import objective
from multigist.methods.guided.one_report import own_opening
from multigist.methods.guided.order import reading_order
from multigist.methods.guided.pool import LONGEST, Pool, Pools, pools
from multigist.methods.guided.search import FORBIDDEN, best_cover
from multigist.methods.guided.shortlist import Shortlist, shortlist
from multigist.methods.task import Selection, Task
from multigist.text.passage import Passage

_ROUND_WORDS = 250
_FULL = 0.9  # of the budget; what is left then is not worth another search
_ENOUGH = 0.75  # of the budget; past it, a poorer sentence costs the reader more than it gives
_A_SENTENCE = 0.1  # of the mean worth, charged for each sentence: many short ones read as a list of scraps
_WORDINESS = 0.4  # of a typical word's worth, charged for each word when the budget counts sentences


@dataclass(frozen=True)
class Guided:
    """`aspect_share` is what covering every aspect is worth beside the 40 heaviest concepts."""

    aspect_share: Annotated[float, Meta(ge=0, le=100)] = 0.25

    def __call__(self, task: Task) -> Selection:
        draft = Draft(task, objective(task, self.aspect_share))
        scores, allowed = draft.density(), pools(task, draft.leans, draft.aim.centrality)
        _open(draft, allowed)
        for pool, until in (
            (allowed.best, _FULL),
            (allowed.any_length, _ENOUGH),
            (allowed.any_subject, _ENOUGH),
        ):
            if draft.share_used() < until:
                _fill(draft, pool)
        for pool in (allowed.leaning_too, allowed.anything):
            if not draft.passages:
                _fill(draft, pool)
        whole = len(draft.passages) - (draft.left < 0)
        if task.cut and draft.passages and task.budget.measure != "sentences":
            for pool in allowed[:-1]:
                while draft.left > 0 and (more := _overrun(draft, pool)):
                    draft.add(more)
        ordered = reading_order(task, draft.passages[:whole], draft.leans)
        return Selection(ordered + draft.passages[whole:], scores)


def _open(draft: Draft, allowed: Pools) -> None:
    """A query's answer with an opening before it, or a lone report's own opening."""
    if answer := best_answer(draft, allowed):
        draft.add(answer)
        draft.add(first_passage(draft, allowed.best), first=True)
    else:
        draft.add(own_opening(draft, allowed.any_subject))


def _fill(draft: Draft, pool: Pool) -> None:
    if not draft.passages:
        draft.add(first_passage(draft, pool))
    free = pool.usable.copy()
    while draft.passages and draft.left > 0:
        room = min(draft.left, ceil(_ROUND_WORDS * draft.size_of_a_word))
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
    # The charge never outweighs a sentence, so one with nothing new to cover can still fill the budget.
    bonus = options.bonus + 1 / FORBIDDEN - np.minimum(_A_SENTENCE * options.worth.mean(), options.worth / 2)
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
    options = shortlist(draft, pool, pool.usable & ~pool.leaning, draft.task.budget.limit)
    if options is None:
        return []
    words = ceil(draft.left / draft.size_of_a_word)
    sentences, concept = draft.task.corpus.sentences, draft.aim.token_concept
    stubs = [concept[sentences.first[each] : sentences.after[each]][: words - 1] for each in options.last]
    worth = np.array([draft.weight[stub].sum() for stub in stubs])
    allowed = (options.bonus > -FORBIDDEN / 2).nonzero()[0]
    return list(options.runs[allowed[worth[allowed].argmax()]]) if len(allowed) else []
