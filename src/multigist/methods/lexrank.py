"""LexRank (Erkan and Radev 2004): PageRank over the IDF-modified cosines between sentences.

With no `threshold` the cosines are the edges' weights: continuous LexRank, which Hong et al. 2014 ran.
With one, such as the paper's 0.1, every pair above it has an edge of weight 1.
"""

from dataclasses import dataclass

from multigist.methods.graph import Graph, pagerank
from multigist.methods.rules import Rules, Share
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task


@dataclass(frozen=True)
class LexRank(Rules):
    threshold: Share = 0.0
    damping: Share = 0.85  # the chance of following an edge: 1 - d in the paper

    def __call__(self, task: Task) -> Selection:
        graph = Graph.of(task)
        cosines = graph.cosines(task.corpus.idf)
        edges = (cosines > self.threshold).astype(float) if self.threshold else cosines
        return by_score(task, graph.scores(pagerank(edges, self.damping)), self)
