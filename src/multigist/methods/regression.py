"""Supervised scores, after RegSum (Hong and Nenkova 2014).

Logistic regression gives each word and each bigram its probability of being in a reference. A sentence scores
the sum for those that the brief still lacks, over its length: the recall expected of each of its words.
RegSum weighs words only, and has dictionaries among its features; ours are the counts in `features`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from multigist.methods.counts import counted_once, frequency, mean_weight, scaled, word_bags
from multigist.methods.rules import Rules, Share, Weight
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.records.models import Model, load_model
from multigist.text.arrays import Bags, Floats, Ints, run_starts, sums
from multigist.text.bigrams import bigrams
from multigist.text.corpus import Corpus

FEATURES = ("share", "mentions", "earliness", "centrality", "quoted", "rarity", "content", "constant")


class Grams(NamedTuple):
    """The words or the bigrams of a corpus, an entry for each occurrence."""

    keys: Ints  # of each gram; equal in corpora that share term ids
    gram: Ints
    first: Ints  # its tokens
    last: Ints


@dataclass(frozen=True)
class Regression(Rules):
    words: Weight = 0.2  # the weight of words, where bigrams have 1
    repeated: Share = 0.3  # what a word or bigram is still worth once the brief has it

    def __call__(self, task: Task) -> Selection:
        corpus, size = task.corpus, len(task.corpus.sentences)
        coefficients = load_model("regression", corpus.model, _coefficients)
        parts, weights = [], (self.words, 1)
        for (grams, values), fitted, weight in zip(features(corpus), coefficients, weights, strict=True):
            held = Bags.of(corpus.tokens.sentence[grams.first], grams.gram, size)
            parts.append((held, weight / (1 + np.exp(-fitted @ values))))

        def scores() -> Floats:
            return sum((held.total(worth) for held, worth in parts), np.zeros(size)) / corpus.sentences.length

        def rescore(chosen: int) -> Floats:
            for held, worth in parts:
                worth[held[chosen]] *= self.repeated
            return scores()

        return by_score(task, scores(), self, rescore)


def grams_of(corpus: Corpus) -> tuple[Grams, Grams]:
    term, pairs = corpus.tokens.term, bigrams(corpus)
    token = term.argsort(kind="stable")
    new = run_starts(term[token])
    return (
        Grams(term[token][new], new.cumsum() - 1, token, token),
        Grams(pairs.keys, pairs.bigram, pairs.token, pairs.token + 1),
    )


def features(corpus: Corpus) -> Iterator[tuple[Grams, Floats]]:
    """For the words and then the bigrams: `FEATURES`, and the same over the number of documents."""
    tokens, sentences, words = corpus.tokens, corpus.sentences, word_bags(corpus)
    centrality = scaled(mean_weight(words, np.log(frequency(corpus, words).clip(1)) * corpus.idf))
    report = corpus.syndication_group[sentences.document]  # syndicated copies are one report
    reports, votes = len(np.unique(corpus.syndication_group)), counted_once(corpus)
    for grams in grams_of(corpus):
        sentence, size = tokens.sentence[grams.first], len(grams.keys)
        opening = np.unique(grams.gram << 32 | report[sentence], return_index=True)[1]  # first in a document
        holders = np.bincount(grams.gram[opening], minlength=size)
        seen = np.bincount(grams.gram, minlength=size)
        earliness = (1.0 + sentences.position[sentence[opening]]) ** -0.5
        one = run_starts(grams.gram)
        first, last = grams.first[one], grams.last[one]
        values = np.array(
            [
                np.log(holders / reports),
                np.log(sums(grams.gram, votes[sentence], size).clip(1) / holders),
                sums(grams.gram[opening], earliness, size) / holders,
                sums(grams.gram, centrality[sentence], size) / seen,
                sums(grams.gram, tokens.quoted[grams.first], size) / seen,
                (corpus.idf[tokens.term[first]] + corpus.idf[tokens.term[last]]) / 10,
                corpus.content[first] | corpus.content[last],
                np.ones(size),
            ]
        )
        yield grams, np.vstack([values, values / reports])


def _coefficients(model: Model) -> Floats:
    return model.arrays["coefficients"].reshape(2, 2 * len(FEATURES))
