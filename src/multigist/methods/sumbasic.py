"""SumBasic (Nenkova and Vanderwende 2005).

Of the sentences that hold the most probable word, take the one whose words are most probable on average.
Square the probabilities of its words, and repeat.
"""

from dataclasses import dataclass

import numpy as np

from multigist.methods.counts import mean_weight, probability, word_bags
from multigist.methods.rules import Rules
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.text.arrays import Floats, sums
from multigist.text.wordnet import concept_terms

_TIE_BREAK = 1e-6  # so small that the mean decides only among sentences with the same best word


@dataclass(frozen=True)
class SumBasic(Rules):
    synonyms: bool = False  # concept frequency: WordNet synonyms count as one word
    update: bool = True  # without it, sentences are ranked once by their mean: FreqSum

    def __call__(self, task: Task) -> Selection:
        corpus = task.corpus
        words = word_bags(corpus, concept_terms(corpus) if self.synonyms else None)
        p = probability(corpus, words)
        mean = mean_weight(words, p)
        if not self.update:
            return by_score(task, mean, self)

        share = _TIE_BREAK / np.bincount(words.row)[words.row]

        def ranking() -> Floats:
            held, best_word = p.take(words.item), np.zeros(words.size)
            np.maximum.at(best_word, words.row, held)
            return best_word + sums(words.row, held * share, words.size)

        def rescore(chosen: int) -> Floats:
            p[words[chosen]] **= 2
            return ranking()

        return by_score(task, ranking(), self, rescore)._replace(scores=mean)
