"""TF*IDF weighting: a word weighs its share of the input times its IDF in the background.

A sentence scores the cosine between its own TF*IDF vector and the input's, which is the centroid baseline
of Hong et al. 2014. With `cosine` off it scores the mean weight of its words.
"""

from dataclasses import dataclass

import numpy as np

from multigist.methods.counts import mean_weight, probability, word_bags
from multigist.methods.rules import Rules
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.text.arrays import sums


@dataclass(frozen=True)
class TfIdf(Rules):
    cosine: bool = True

    def __call__(self, task: Task) -> Selection:
        words, idf = word_bags(task.corpus), task.corpus.idf
        weight = probability(task.corpus, words) * idf
        if not self.cosine:
            return by_score(task, mean_weight(words, weight), self)
        own = words.count * idf[words.item]
        norms = np.sqrt(sums(words.row, own**2, words.size) * (weight @ weight))
        return by_score(task, sums(words.row, own * weight[words.item], words.size) / norms.clip(1e-12), self)
