"""The concept ILP (Gillick and Favre 2009).

Concepts are bigrams of stems, but not of two stop words, that `least` or more documents hold; each weighs
its number of documents. The brief is the set of sentences whose distinct concepts weigh most.
Where few documents leave too few concepts, `least` is lowered; in a single document, sentences count.
"""

from dataclasses import dataclass

import numpy as np

from multigist.methods.counts import voting
from multigist.methods.cover import cover
from multigist.methods.rules import Count, Few, Positive, Rules
from multigist.methods.task import Selection, Task
from multigist.text.arrays import Bags, Floats, sums
from multigist.text.bigrams import Bigrams, bigrams

_WORDS_A_SENTENCE = 25


@dataclass(frozen=True, kw_only=True)
class Ilp(Rules):
    least: Few = 3
    seconds: Positive = 10.0  # the solver's time limit
    shortest: Count = 10

    def __call__(self, task: Task) -> Selection:
        pairs = bigrams(task.corpus)
        weight = self.weights(task, pairs)
        if task.title or task.query:
            match = self.match(task)[task.corpus.tokens.sentence[pairs.token]]
            weight *= 1 + sums(pairs.bigram, match, 0) / np.bincount(pairs.bigram)
        return cover(task, self, pairs, weight[None], self.seconds)

    def weights(self, task: Task, pairs: Bigrams) -> Floats:
        corpus, size = task.corpus, len(pairs.keys)
        sentence = corpus.tokens.sentence[pairs.token]
        kept = (corpus.content[pairs.token] | corpus.content[pairs.token + 1]) & voting(corpus)[sentence]
        holder = (
            corpus.syndication_group[corpus.sentences.document[sentence]]
            if corpus.syndication_group.any()
            else sentence
        )
        held = Bags.of(pairs.bigram[kept], holder[kept], size)
        weight = np.bincount(held.row, minlength=size).astype(float)
        wanted = task.budget.limit * (_WORDS_A_SENTENCE if task.budget.measure == "sentences" else 1) / 2
        least = self.least
        while least > 1 and (weight >= least).sum() < wanted:
            least -= 1
        return np.where(weight >= least, weight, 0.0)
