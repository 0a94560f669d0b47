"""Latent Dirichlet allocation (Blei, Ng and Jordan 2003), choosing as Arora and Ravindran 2008 do.

A sentence of document D scores, for topic T, the mean P(word | T) of its words times P(T | D). The paper
fits by Gibbs sampling and draws a topic for each sentence. So that a brief is repeatable, we fit by
seeded EM, and the topics take turns in proportion to P(T).
"""

from dataclasses import dataclass

import numpy as np

from multigist.methods.counts import counted_once, mean_weight, off_stop_list, word_bags
from multigist.methods.rules import Count, Few, Positive, Rules
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.text.arrays import Bags, Floats, sums


@dataclass(frozen=True)
class Lda(Rules):
    topics: Few = 3
    alpha: Positive = 0.5
    beta: Positive = 0.01
    iterations: Few = 20
    seed: Count = 0

    def __call__(self, task: Task) -> Selection:
        corpus, words = task.corpus, word_bags(task.corpus)
        document, sentence = corpus.sentences.document, corpus.tokens.sentence
        kept = off_stop_list(corpus) & counted_once(corpus)[sentence]
        counts = Bags.of(document[sentence[kept]], corpus.tokens.term[kept], len(corpus.documents))
        theta, phi = self.fit(counts, len(corpus.vocabulary.terms))
        by_topic = np.array([mean_weight(words, each) for each in phi]) * theta[:, document]
        share, turns = theta.mean(1), np.zeros(self.topics)

        def next_topic(_chosen: int = 0) -> Floats:
            topic = (share / (2 * turns + 1)).argmax()
            turns[topic] += 1
            scores: Floats = by_topic[topic]
            return scores

        return by_score(task, next_topic(), self, next_topic)._replace(scores=by_topic.sum(0))

    def fit(self, counts: Bags, terms: int) -> tuple[Floats, Floats]:
        """P(topic | document) and P(term | topic), each with a row a topic."""
        belief = np.random.default_rng(self.seed).random((self.topics, len(counts.item)))
        for _ in range(self.iterations):
            belief *= counts.count / belief.sum(0)
            theta = np.array([sums(counts.row, each, counts.size) for each in belief]) + self.alpha
            phi = np.array([sums(counts.item, each, terms) for each in belief]) + self.beta
            theta /= theta.sum(0)
            phi /= phi.sum(1, keepdims=True)
            belief = theta.take(counts.row, 1) * phi.take(counts.item, 1)
        return theta, phi
