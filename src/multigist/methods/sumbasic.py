"""SumBasic (Nenkova and Vanderwende 2005).

Take the sentence whose words are most probable on average, square the probabilities of its words, and repeat.
The report also limits each choice to the sentences that hold the most probable word: that is `top_word`.
"""

from dataclasses import dataclass

import numpy as np

from multigist.methods.counts import mean_weight, probability, word_bags
from multigist.methods.rules import Rules
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.text.arrays import Floats
from multigist.text.wordnet import concept_terms

_TIE_BREAK = 1e-6  # so small that the mean decides only among sentences with the same best word


@dataclass(frozen=True)
class SumBasic(Rules):
    synonyms: bool = False  # concept frequency: WordNet synonyms count as one word
    update: bool = True  # without it, sentences are ranked once by their mean: FreqSum
    top_word: bool = False

    def __call__(self, task: Task) -> Selection:
        corpus = task.corpus
        words = word_bags(corpus, concept_terms(corpus) if self.synonyms else None)
        p = probability(corpus, words)
        mean = mean_weight(words, p)

        def ranking() -> Floats:
            if not self.top_word:
                return mean_weight(words, p)
            best_word = np.zeros(words.size)
            np.maximum.at(best_word, words.row, p[words.item])
            return best_word + _TIE_BREAK * mean_weight(words, p)

        def rescore(chosen: int) -> Floats:
            p[words[chosen]] **= 2
            return ranking()

        return by_score(task, ranking(), self, rescore if self.update else None)._replace(scores=mean)
