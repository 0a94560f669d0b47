"""Topic signatures (Lin and Hovy 2000; Conroy et al. 2006).

A topic word is one whose log-likelihood ratio against the background passes `cutoff`. A sentence scores the
share of its words that are topic words.
"""

from dataclasses import dataclass

from multigist.methods.counts import mean_weight, topic_statistics, word_bags
from multigist.methods.rules import Rules, Weight
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.text.topic_signature import CUTOFF


@dataclass(frozen=True)
class Llr(Rules):
    cutoff: Weight = CUTOFF

    def __call__(self, task: Task) -> Selection:
        corpus = task.corpus
        topical = topic_statistics(corpus) > self.cutoff
        return by_score(task, mean_weight(word_bags(corpus), topical.astype(float)), self)
