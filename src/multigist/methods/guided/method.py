"""Concept coverage (Gillick and Favre 2009), with learned weights and rules for reading well.

The search takes up to about 250 words at a time from a shortlist, so time grows in step with the budget.
"""

from dataclasses import dataclass
from math import ceil

import numpy as np

from multigist.methods.guided.objective import objective
from multigist.methods.guided.openings import opening_logits
from multigist.methods.guided.order import reading_order
from multigist.methods.guided.pool import Pool, chains, pools
from multigist.methods.guided.search import FORBIDDEN, best_cover
from multigist.methods.task import Selection, Task
from multigist.text.anaphora import anaphora
from multigist.text.arrays import Bags, Bools, Floats, Ints
from multigist.text.figures import figures
from multigist.text.passage import Passage
from multigist.text.similarity import overlaps, repeats

Option = tuple[Passage, ...]

_ROUND_WORDS = 250
_SHORTLIST = 0.32  # sentences for each word of a round; more gained nothing on held-out openings
_LEAST_SHORTLIST = 20
_LENGTH_POWER = 0.8
_FILLED = 0.9
_OPENERS, _OPENER_SHORTLIST = 4, 16
# In units of a shortlisted sentence's mean worth, set by reading briefs of the web clusters:
_OPENS_WELL = 0.5  # times the log-probability of being an opening
_WORDINESS = 0.02  # a word, when the budget counts sentences
_BARE_NAME = 0.15  # of its own worth, for a surname that the opening does not introduce
_FIRST_IN_REPORT = 2.0  # added to the logit of being an opening


@dataclass(frozen=True)
class Guided:
    """`aspect_share` is what covering every aspect is worth beside the 40 heaviest concepts."""

    aspect_share: float = 0.35

    def __call__(self, task: Task) -> Selection:
        draft = _Draft(task, self.aspect_share)
        scores = draft.density(draft.aim.worth(draft.weight), task.corpus.sentences.length)
        for pool in pools(task, draft.leans, draft.aim.centrality):
            if draft.passages and not pool.strict:
                break
            draft.fill(pool)
            if draft.is_full():
                break
        passages = reading_order(task, draft.passages, draft.leans)
        return Selection([*passages, *draft.overrun()], scores)


class _Draft:
    def __init__(self, task: Task, aspect_share: float) -> None:
        self.task, self.corpus = task, task.corpus
        self.aim, self.leans = objective(task, aspect_share), anaphora(task.corpus)
        self.weight = self.aim.weight.copy()  # of what is not yet covered
        self.passages: list[Passage] = []
        self.chosen = np.zeros(len(self.corpus.sentences), bool)
        self.left = task.budget.limit
        self.spare: list[Option] = []
        sample = [self.corpus.sentence_text(each) for each in task.candidates[:3].tolist()]
        size = task.budget.size
        self.per_word = max(size(*sample), 1) / len(" ".join(sample).split())
        self.joint = size(sample[0], sample[0]) - 2 * size(sample[0])  # what joining two sentences adds

    @staticmethod
    def density(worth: Floats, length: Ints) -> Floats:
        return worth / length**_LENGTH_POWER

    def is_full(self) -> bool:
        return self.left <= (1 - _FILLED) * self.task.budget.limit

    def fill(self, pool: Pool) -> None:
        free = pool.usable & ~self.chosen
        while not self.is_full():
            room = min(
                self.left + self.joint * (not self.passages), max(1, round(_ROUND_WORDS * self.per_word))
            )
            first, last = self._shortlist(pool, free, room)
            if not len(last):
                return
            picked = self._search(pool, first, last, room)
            if not picked:
                free[last] = False
                continue
            self.passages += [passage for option in picked for passage in option]
            self.chosen[[passage.sentence for passage in self.passages]] = True
            self.weight[self.aim.holds(picked).item] = 0
            self.left = self.task.budget.limit - self.task.budget.size(*(each.text for each in self.passages))
            free &= ~self.chosen

    def overrun(self) -> list[Passage]:
        """Under `cut`, the best sentence to fill the last words with."""
        if not (
            self.task.cut and self.passages and self.left > 0 and self.task.budget.measure != "sentences"
        ):
            return []
        spare = [
            option for option in self.spare if len(option) == 1 and not self.leans.leaning[option[0].sentence]
        ]
        if not spare:
            return []
        sentences = np.array([option[0].sentence for option in spare])
        fresh = ~self._clashes(sentences, self.chosen.nonzero()[0]).any(axis=1)
        words = round(self.left / self.per_word)
        starts = self.corpus.sentences.first[sentences]
        stubs = [self.aim.token_concept[start : start + max(words - 1, 1)] for start in starts]
        worth = np.array([self.weight[stub].sum() for stub in stubs])
        return [spare[int((worth + 1).dot(np.diag(fresh)).argmax())][0]] if fresh.any() else []

    def _shortlist(self, pool: Pool, free: Bools, room: int) -> tuple[Ints, Ints]:
        first, last = chains(self.task, pool, free, self.chosen)
        worth, length = (
            np.append(0, each.cumsum())
            for each in (self.aim.worth(self.weight), self.corpus.sentences.length)
        )
        worth, length = worth[last + 1] - worth[first], length[last + 1] - length[first]
        slack = 1 if self.task.budget.measure == "words" and not self.task.trim else 2
        least = (
            last - first + 1 if self.task.budget.measure == "sentences" else length * self.per_word / slack
        )
        fitting = (least <= self.left).nonzero()[0]
        best = np.argsort(-self.density(worth[fitting], length[fitting]), kind="stable")
        best = fitting[best[: max(_LEAST_SHORTLIST, round(_SHORTLIST * room / self.per_word))]]
        return first[best], last[best]

    def _search(self, pool: Pool, first: Ints, last: Ints, room: int) -> list[Option]:
        task = self.task
        options = self._options(first, last)
        leads, opens_well = ([], np.zeros(0)) if self.passages else self._openers(pool, first, last)
        options = leads + options
        self.spare += options
        holds = self.aim.holds(options)
        worth = holds.total(self.weight)
        member = np.array([(row, each.sentence) for row, option in enumerate(options) for each in option]).T
        bounds = member[0].searchsorted(np.arange(len(options)))

        penalty = FORBIDDEN * np.logical_or.reduceat(
            np.logical_or.reduceat(self._clashes(member[1], member[1]), bounds), bounds, axis=1
        )
        bonus = np.full(len(options), 1e-6)  # so that a sentence with nothing new to cover can still fill
        bonus[: len(leads)] += _OPENS_WELL * worth.mean() * opens_well
        if task.budget.measure == "sentences":
            length = np.add.reduceat(self.corpus.sentences.length[member[1]], bounds)
            bonus += worth.mean() * (
                [_WORDINESS * 60 * len(option) for option in options] - _WORDINESS * length
            )
        if self.passages:
            bonus -= FORBIDDEN * np.logical_or.reduceat(
                self._clashes(member[1], self.chosen.nonzero()[0]).any(axis=1), bounds
            )
        if pool.strict:
            heads = member[1][bounds]
            context = heads[: len(leads)] if leads else self.chosen.nonzero()[0]
            for needs, cost in ((self.leans.nouns, FORBIDDEN), (self.leans.names, _BARE_NAME * worth)):
                unmet = self._unmet(needs.take(heads), context, together=not leads) * cost
                if leads:
                    penalty[: len(leads)] += unmet
                else:
                    bonus -= unmet[0]
            bonus[: len(leads)] -= (
                _BARE_NAME
                * worth[: len(leads)]
                * np.diff(self.leans.names.offsets)[heads[: len(leads)]].clip(max=1)
            )

        sizes = np.array(
            [task.budget.size(*(each.text for each in option)) + self.joint for option in options]
        )
        room = max(room, min(int(sizes.min()), self.left))  # a sentence may be longer than a round
        step = ceil(room / _ROUND_WORDS)
        rows = best_cover(
            holds, self.weight, bonus, penalty, (-(-sizes // step)).clip(1), room // step, len(leads)
        )
        return [options[row] for row in rows]

    def _options(self, first: Ints, last: Ints) -> list[Option]:
        options: list[Option] = []
        for start, end in zip(first.tolist(), last.tolist(), strict=True):
            forms = [self.task.passages(each) for each in range(start, end + 1)]
            options += [(*(each[0] for each in forms[:-1]), form) for form in forms[-1]]
        return options

    def _openers(self, pool: Pool, first: Ints, last: Ints) -> tuple[list[Option], Floats]:
        """The few best sentences to open with, and the log-probability that each is an opening."""
        sentences = self.corpus.sentences
        worth = self.aim.worth(self.weight)
        alone = pool.usable & ~pool.leaning & (np.diff(self.leans.nouns.offsets) == 0)
        if self.task.budget.measure != "sentences" and not self.task.trim:
            alone &= sentences.length * self.per_word <= self.left
        early = (alone & (sentences.position <= 1)).nonzero()[0]
        early = early[np.argsort(-worth[early], kind="stable")[:_OPENER_SHORTLIST]]
        tried = np.union1d(early, first[alone[first]][:_OPENER_SHORTLIST])
        if not len(tried):
            return [], np.zeros(0)
        logit = opening_logits(self.corpus, tried) + _FIRST_IN_REPORT * (sentences.position[tried] == 0)
        opens_well = -np.logaddexp(0, -logit)
        density = self.density(worth[tried], sentences.length[tried])
        best = np.argsort(-(density / (density.mean() or 1) + _OPENS_WELL * opens_well), kind="stable")[
            :_OPENERS
        ]
        forms = [self.task.passages(each) for each in tried[best].tolist()]
        return [(form,) for each in forms for form in each], opens_well[best].repeat(list(map(len, forms)))

    def _clashes(self, sentences: Ints, others: Ints) -> Bools:
        """Whether two sentences repeat a fact, or both give one toll."""
        clash = repeats(self.corpus, sentences, others, self.task.embedder)
        found = figures(self.corpus)
        rows = found.kind.nonzero()[0]
        if len(rows):
            tolls = np.zeros(len(self.chosen), np.int64)
            _, kind = np.unique(found.value[rows] * 16 + found.kind[rows], return_inverse=True)
            np.bitwise_or.at(tolls, found.sentence[rows], 1 << kind % 62)
            clash |= tolls[sentences, None] & tolls[others] > 0
        return clash

    def _unmet(self, needs: Bags, context: Ints, *, together: bool) -> Bools:
        """For each sentence of `context`, or all of them together: which rows need a term that it lacks."""
        given = self.corpus.terms.take(context)
        if together:
            given = Bags.of(given.row * 0, given.item, 1)
        met = overlaps(given, needs, np.ones(len(self.corpus.idf)))
        unmet: Bools = met < np.bincount(needs.row, minlength=needs.size)
        return unmet
