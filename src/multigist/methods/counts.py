"""The word counts that the classic methods start from."""

import numpy as np

from multigist.text import words
from multigist.text.arrays import Bags, Bools, Floats, Ints, sums
from multigist.text.corpus import Corpus
from multigist.text.topic_signature import topic_statistic


def counted_once(corpus: Corpus) -> Bools:
    """For each sentence, whether it counts: a syndicated copy's sentences have been counted already."""
    keys = corpus.syndication_group[corpus.sentences.document] << 32 | corpus.original
    counted = np.zeros(len(keys), bool)
    counted[np.unique(keys, return_index=True)[1]] = True
    return counted


def off_stop_list(corpus: Corpus) -> Bools:
    """For each token, whether it is off the stop list. The papers' lists hold "said" and its like too."""
    unlisted: Bools = corpus.tokens.flags & (words.STOP | words.LIGHT) == 0
    return unlisted


def word_bags(corpus: Corpus, term: Ints | None = None) -> Bags:
    """Each sentence's stems, or its values of `term`, without stop words."""
    kept = off_stop_list(corpus)
    term = corpus.tokens.term if term is None else term
    return Bags.of(corpus.tokens.sentence[kept], term[kept], len(corpus.sentences))


def frequency(corpus: Corpus, bags: Bags) -> Floats:
    """For each term, how often the input has it."""
    return sums(bags.item, bags.count * counted_once(corpus)[bags.row], len(corpus.vocabulary.terms))


def probability(corpus: Corpus, bags: Bags) -> Floats:
    counts = frequency(corpus, bags)
    return counts / (counts.sum() or 1)


def topic_statistics(corpus: Corpus) -> Floats:
    """For each term, its log-likelihood ratio against the background."""
    return topic_statistic(corpus, counted_once(corpus)[corpus.tokens.sentence])


def mean_weight(bags: Bags, weights: Floats) -> Floats:
    """For each sentence, the mean weight of its distinct words."""
    means: Floats = bags.total(weights) / np.maximum(bags.offsets[1:] - bags.offsets[:-1], 1)
    return means


def scaled(values: Floats) -> Floats:
    """The largest becomes 1."""
    return values / (values.max(initial=0) or 1)
