"""The brief so far, and what it leaves to cover."""

from collections.abc import Sequence

import numpy as np

from multigist.grammar.anaphora import anaphora
from multigist.methods.guided.objective import Objective
from multigist.methods.task import Task
from multigist.text.arrays import Bags, Bools, Floats
from multigist.text.passage import Passage, token_ranges

LENGTH_POWER = 0.8  # worth / words^0.8 ranks sentences: a long one is a little better than its density
_SAMPLE = 3  # sentences measured to estimate the caller's units


class Draft:
    def __init__(self, task: Task, aim: Objective) -> None:
        self.task, self.aim, self.leans = task, aim, anaphora(task.corpus)
        self.passages: list[Passage] = []
        self.chosen = np.zeros(len(task.corpus.sentences), bool)
        self.quoted = self.chosen.copy()  # the chosen sentences and all equal ones
        self.left = task.budget.limit
        self._weight, self._worth = aim.weight.copy(), aim.worth(aim.weight)
        self._uncounted: list[Passage] = []  # still in those two; the last ones mostly never need to come out
        self._introduced = np.zeros(len(task.corpus.vocabulary.terms), bool)

        sample, size = list(map(task.corpus.sentence_text, task.candidates[:_SAMPLE])), task.budget.size
        self.size_of_a_word = max(size(*sample), 1) / len(" ".join(sample).split())
        self._joint = size(sample[0], sample[0]) - 2 * size(sample[0])  # a space, or a tokenizer's start mark

    def add(self, passages: Sequence[Passage], *, first: bool = False) -> None:
        if not passages:
            return
        self.passages = [*passages, *self.passages] if first else [*self.passages, *passages]
        self._uncounted += passages
        for passage in passages:
            self.chosen[passage.sentence] = True
            self.quoted |= self.task.corpus.original == self.task.corpus.original[passage.sentence]
            for start, end in token_ranges(self.task.corpus, passage):
                self._introduced[self.task.corpus.tokens.term[start:end]] = True
        self.left = self.task.budget.limit - self.task.budget.size(*(each.text for each in self.passages))

    def _uncovered(self) -> tuple[Floats, Floats]:
        """The weight that is left of each item, and what each sentence is worth by it."""
        if self._uncounted:
            self._weight[self.aim.holds([self._uncounted]).item] = 0
            self._worth, self._uncounted = self.aim.worth(self._weight), []
        return self._weight, self._worth

    @property
    def weight(self) -> Floats:
        return self._uncovered()[0]

    @property
    def worth(self) -> Floats:
        return self._uncovered()[1]

    def size(self, passages: Sequence[Passage]) -> int:
        """What adding these takes of the budget."""
        if self.task.budget.measure == "words":
            return sum(each.text.count(" ") + 1 for each in passages)
        return self.task.budget.size(*[each.text for each in passages]) + self._joint * bool(self.passages)

    def share_used(self) -> float:
        return 1 - self.left / self.task.budget.limit

    def density(self) -> Floats:
        return self.worth / self.task.corpus.sentences.length**LENGTH_POWER

    def unmet(self, needs: Bags) -> Bools:
        """Which sentences need a term that the brief has not yet used."""
        return needs.total(~self._introduced) > 0
