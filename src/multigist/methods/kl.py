"""KLSum (Haghighi and Vanderwende 2009).

Add the sentence that most lowers KL(input || summary) between the two distributions of words. The summary's
is smoothed, (count + smoothing) / (words + smoothing * vocabulary).
"""

from dataclasses import dataclass

import numpy as np

from multigist.methods.counts import probability, word_bags
from multigist.methods.rules import Positive, Rules
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.text.arrays import Floats, sums


@dataclass(frozen=True)
class Kl(Rules):
    smoothing: Positive = 0.1  # the paper gives none; at 0.001 it only rewards words that the summary lacks

    def __call__(self, task: Task) -> Selection:
        words = word_bags(task.corpus)
        p = probability(task.corpus, words)
        sizes = sums(words.row, words.count, words.size)
        summary = np.where(p > 0, self.smoothing, 0.0)

        def fall() -> Floats:
            """How much the divergence falls with each sentence."""
            gained = p[words.item] * np.log1p(words.count / summary[words.item])
            return sums(words.row, gained, words.size) - np.log1p(sizes / (summary.sum() or 1))

        def rescore(chosen: int) -> Floats:
            summary[words[chosen]] += words.count[words.row == chosen]
            return fall()

        return by_score(task, fall(), self, rescore)
