"""Sentence clustering (after Hatzivassiloglou et al. 2001): a theme that many sentences tell matters.

Sentences are clustered by k-means on their TF*IDF cosines. Each cluster gives the sentence nearest to its
centroid, the largest cluster first, before any gives a second.
"""

from dataclasses import dataclass

import numpy as np

from multigist.methods.graph import Graph, k_means
from multigist.methods.rules import Rules, Share
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.text.arrays import Floats


@dataclass(frozen=True)
class Cluster(Rules):
    clusters: Share = 0.1  # for each sentence

    def __call__(self, task: Task) -> Selection:
        graph = Graph.of(task)
        cosines = graph.cosines(task.corpus.idf)
        cluster, closeness = k_means(cosines, round(self.clusters * len(cosines)))
        values = np.bincount(cluster)[cluster] + closeness  # closeness is at most 1, so size decides first

        def rescore(chosen: int) -> Floats:
            values[cluster == cluster[graph.node[chosen]]] /= len(values) + 1
            return graph.scores(values)

        return by_score(task, graph.scores(values), self, rescore)
