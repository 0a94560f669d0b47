"""Selectors that the methods share: from scores to passages within the budget, in reading order."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from multigist.methods.rules import Rules
from multigist.methods.task import Selection, Task
from multigist.text.arrays import Floats, Ints
from multigist.text.passage import Passage

# Told the sentence just chosen, it gives every sentence's score from then on.
Rescore = Callable[[int], Floats]

_AS_SCORED = Rules(shortest=0, stray=0)  # a user's scores have the last word on what matters
_MIN_FILL = 0.85  # of the budget; the PolyU runs lost by leaving a fifth unused


class ChosenPassages:
    """The passages chosen so far."""

    def __init__(self, task: Task, redundancy: float) -> None:
        self.task, self.redundancy = task, redundancy
        self.passages: list[Passage] = []
        self.left = task.budget.limit
        self._terms: list[set[int]] = []
        lengths = task.corpus.sentences.length
        if task.cut or task.budget.measure != "words":
            self.least_size = np.ones_like(lengths)
        else:
            self.least_size = (lengths + 2) // 3 if task.trim else lengths

    @property
    def enough(self) -> bool:
        """Whether what is left is too little to lower the standard for."""
        exact = self.task.cut or self.task.budget.measure == "sentences"
        return self.left <= (0 if exact else (1 - _MIN_FILL) * self.task.budget.limit)

    def offer(self, sentence: int) -> bool:
        """Adds the sentence, in its shortest form, if it fits and is no repeat."""
        if self.least_size[sentence] > self.left:
            return False
        terms = self._terms_of(sentence)
        bound = self.redundancy**2 * len(terms)
        if self.redundancy < 1 and any(len(terms & other) ** 2 > bound * len(other) for other in self._terms):
            return False
        return self.add(min(self.task.passages(sentence), key=lambda passage: len(passage.text)))

    def add(self, passage: Passage) -> bool:
        """Adds the passage if it fits."""
        budget = self.task.budget
        if callable(budget.measure):  # the size of a text need not be the sum of its parts'
            joined = [*self.passages, passage]
            left = budget.limit - budget.size(*(each.text for each in self._ordered(joined)))
        else:
            left = self.left - budget.size(passage.text)
        if left < 0 and not self.task.cut:
            return False
        self.passages.append(passage)
        self._terms.append(self._terms_of(passage.sentence))
        self.left = left
        return True

    def fill(self, sentences: Ints, rules: Rules, scores: Floats, rescore: Rescore | None) -> Floats:
        """Adds the best of these until none fits, and returns the scores as they then stand."""
        while len(sentences := sentences[self.least_size[sentences] <= self.left]):
            sentences = sentences[(-rules.focused(self.task, sentences, scores)).argsort(kind="stable")]
            tried = 0
            for sentence in sentences.tolist():
                tried += 1
                if not self.offer(sentence):
                    continue
                if self.left <= 0:
                    return scores
                if rescore:
                    scores = rescore(sentence)
                    break
            sentences = sentences[tried:]
        return scores

    def in_reading_order(self) -> list[Passage]:
        """A passage that runs past the budget stays last, to be cut."""
        whole = len(self.passages) - (self.left < 0)
        return self._ordered(self.passages[:whole]) + self.passages[whole:]

    def _ordered(self, passages: Iterable[Passage]) -> list[Passage]:
        """Openings first, and each document's sentences in their own order."""
        position = self.task.corpus.sentences.position
        return sorted(passages, key=lambda passage: (position[passage.sentence], passage.sentence))

    def _terms_of(self, sentence: int) -> set[int]:
        return set(self.task.corpus.terms[sentence].tolist())


def by_score(
    task: Task,
    scores: Floats,
    rules: Rules = _AS_SCORED,
    rescore: Rescore | None = None,
    settled: Sequence[Passage] = (),
) -> Selection:
    """The best sentences that fit, one at a time, after any that are `settled`."""
    chosen = ChosenPassages(task, rules.redundancy)
    taken = np.zeros(len(scores), bool)
    for passage in settled:
        taken[passage.sentence] = chosen.left > 0 and chosen.add(passage)
    current = scores
    for number, tier in enumerate(rules.tiers(task)):
        if number and chosen.enough:
            break
        current = chosen.fill(tier[~taken[tier]], rules, current, rescore)
    return Selection(chosen.in_reading_order(), scores)
