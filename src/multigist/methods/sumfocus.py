"""SumFocus (Vanderwende, Suzuki, Brockett and Nenkova 2007), as the PolyU paper's Baseline3.

A word weighs (1 - focus) * its probability in the input + focus * its probability in the title and query.
A sentence scores the mean weight of its words times 1 / (its place in the document) ** position, and the
weights of a chosen sentence's words are squared. The PolyU paper names the position weight but not its form.
"""

from dataclasses import dataclass

import numpy as np

from multigist.methods.counts import mean_weight, probability, word_bags
from multigist.methods.rules import Rules, Share, Weight
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.text.arrays import Floats


@dataclass(frozen=True, kw_only=True)
class SumFocus(Rules):
    focus: Share = 0.1  # the paper has 0.9 for long questions; a title would be all that counts
    position: Share = 0.5
    title_weight: Weight = 0.01  # the title is in the words' weights; here it only names the subject

    def __call__(self, task: Task) -> Selection:
        words = word_bags(task.corpus)
        weight = probability(task.corpus, words)
        asked = np.zeros(len(weight))
        for each in (task.title, task.query):
            if each:
                asked[each.terms] += 1
        if asked.any():
            weight = (1 - self.focus) * weight + self.focus * asked / asked.sum()
        prior = self.prior(task)

        def rescore(chosen: int) -> Floats:
            weight[words[chosen]] **= 2
            return prior * mean_weight(words, weight)

        return by_score(task, prior * mean_weight(words, weight), self, rescore)

    def prior(self, task: Task) -> Floats:
        return (1.0 + task.corpus.sentences.position) ** -self.position
