"""TextRank (Mihalcea and Tarau 2004): PageRank with edges of shared words / (log |Si| + log |Sj|)."""

from dataclasses import dataclass

import numpy as np

from multigist.methods.graph import Graph, pagerank
from multigist.methods.rules import Rules, Share
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.text.arrays import sums


@dataclass(frozen=True)
class TextRank(Rules):
    damping: Share = 0.85

    def __call__(self, task: Task) -> Selection:
        graph = Graph.of(task)
        words = graph.words
        logs = np.log(sums(words.row, words.count, words.size).clip(1))
        edges = graph.products(np.ones(len(words.item)))
        edges /= np.add.outer(logs, logs).clip(np.log(2))  # two one-word sentences would divide by 0
        np.fill_diagonal(edges, 0)
        return by_score(task, graph.scores(words.size * pagerank(edges, self.damping)), self)
