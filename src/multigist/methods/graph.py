"""Sentences as the nodes of a graph: their similarities, PageRank and k-means."""

from dataclasses import dataclass

import numpy as np

from multigist.methods.counts import counted_once, mean_weight, probability, word_bags
from multigist.methods.task import Task
from multigist.text.arrays import Bags, Floats, Ints, sums

MAX_NODES = 1000  # the matrix then takes 8 MB; ten news articles have about 250 sentences
_TOLERANCE = 1e-6  # of PageRank, in total change
_MOST_STEPS = 200
_MOST_ROUNDS = 10  # of k-means


@dataclass(frozen=True)
class Graph:
    """`words` has a row for each node. `node` maps each sentence to its node, or its copy's, or -1."""

    sentences: Ints
    words: Bags
    node: Ints

    @staticmethod
    def of(task: Task, bags: Bags | None = None) -> "Graph":
        """Past `MAX_NODES`, candidates come first, then what the query or title asks, then common words."""
        corpus = task.corpus
        words, sentences = word_bags(corpus), counted_once(corpus).nonzero()[0]
        if len(sentences) > MAX_NODES:
            asked = task.query or task.title
            weight = mean_weight(words, probability(corpus, words)) * np.sqrt(np.diff(words.offsets))
            if asked:
                weight *= asked.match + 1e-3
            is_candidate = np.isin(corpus.original[sentences], corpus.original[task.candidates])
            sentences = np.sort(sentences[np.lexsort((-weight[sentences], ~is_candidate))[:MAX_NODES]])
        node = np.full(words.size, -1)
        node[corpus.original[sentences]] = np.arange(len(sentences))
        return Graph(sentences, (bags or words).take(sentences), node[corpus.original])

    def scores(self, values: Floats) -> Floats:
        """From a value for each node to one for each sentence. Those left out get 0."""
        return np.append(values, 0.0)[self.node]

    def products(self, values: Floats) -> Floats:
        """The inner product of each pair of nodes, given a value for each entry of `words`."""
        words = self.words
        several = np.bincount(words.item) > 1
        shared = several[words.item]
        vectors = np.zeros((words.size, int(several.sum())))
        vectors[words.row[shared], (several.cumsum() - 1)[words.item[shared]]] = values[shared]
        products = vectors @ vectors.T
        np.fill_diagonal(products, sums(words.row, values**2, words.size))
        return products

    def cosines(self, idf: Floats) -> Floats:
        words = self.words
        values = words.count * idf[words.item]
        norms = np.sqrt(sums(words.row, values**2, words.size))
        return self.products(values / norms.clip(1e-12)[words.row])


def pagerank(weights: Floats, damping: float) -> Floats:
    """The stationary distribution. A node with no edges jumps anywhere."""
    size, degree = len(weights), weights.sum(1)
    share = damping / np.where(degree > 0, degree, 1)
    rank = np.full(size, 1 / size)
    for _ in range(_MOST_STEPS):
        passed = (rank * share) @ weights
        rank, before = passed + (1 - passed.sum()) / size, rank
        if np.abs(rank - before).sum() < _TOLERANCE:
            break
    return rank


def k_means(cosines: Floats, clusters: int) -> tuple[Ints, Floats]:
    """Each node's cluster and its cosine to that centroid. Central nodes unlike each other are the seeds."""
    size = len(cosines)
    seed_scores, seeds = cosines.sum(1), []
    for _ in range(min(max(clusters, 1), size)):
        seeds.append(seed_scores.argmax())
        seed_scores *= (1 - cosines[seeds[-1]]) ** 2
    cluster = cosines[:, seeds].argmax(1)
    for _ in range(_MOST_ROUNDS):
        members = np.zeros((size, len(seeds)))
        members[np.arange(size), cluster] = 1
        products = cosines @ members
        closeness = products / np.sqrt((products * members).sum(0)).clip(1e-12)
        cluster, before = closeness.argmax(1), cluster
        if (cluster == before).all():
            break
    return cluster, closeness.max(1)
