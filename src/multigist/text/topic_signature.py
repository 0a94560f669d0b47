"""Topic words: the terms that are far more common here than in the background.

Lin and Hovy 2000, with Dunning's log-likelihood ratio. Both sizes count tokens, not documents.
"""

import numpy as np

from multigist.text.arrays import Bools, Floats, Ints
from multigist.text.corpus import Corpus

CUTOFF = 10.0  # Lin and Hovy's: about p = 0.001 under chi-squared


def log_likelihood_ratio(k1: Ints | Floats, n1: float, k2: Ints | Floats, n2: float) -> Floats:
    """-2 log lambda for terms seen k1 times in n1 tokens and k2 times in n2; 0 unless p1 > p2."""
    ratio = _likelihood(k1, n1) + _likelihood(k2, n2) - _likelihood(k1 + k2, n1 + n2)
    return np.where(k1 * float(n2) > k2 * float(n1), 2 * ratio, 0.0)


def topic_statistic(corpus: Corpus, tokens: slice | Bools = slice(None)) -> Floats:
    """For each term, its statistic in these tokens of the corpus. A function word's is 0."""
    terms, background = corpus.tokens.term[tokens], corpus.background
    here = np.bincount(terms[corpus.content[tokens]], minlength=len(corpus.vocabulary.terms))
    general: Ints | Floats
    if background.language == corpus.language.code:
        general = background.term_frequency[corpus.background_rows]
    else:  # the counts that the stand-in for rarity implies
        general = background.documents * np.exp(-corpus.idf)
    return log_likelihood_ratio(here, len(terms), general, background.tokens)


def topic_words(corpus: Corpus, tokens: slice | Bools = slice(None), cutoff: float = CUTOFF) -> Bools:
    """For each term, whether it is a topic word."""
    return topic_statistic(corpus, tokens) > cutoff


def _likelihood(k: Ints | Floats, n: float) -> Floats:
    """log L(k / n, k, n)"""
    p = k / max(n, 1)
    return k * np.log(np.where(p > 0, p, 1)) + (n - k) * np.log1p(-np.where(p < 1, p, 0))
