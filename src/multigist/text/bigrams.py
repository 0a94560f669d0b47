"""The pairs of neighbouring terms in a corpus."""

from dataclasses import dataclass

import numpy as np

from multigist.text.arrays import Ints, run_starts
from multigist.text.corpus import Corpus, cached

# One sortable number holds a pair and its place. Past half a million terms a few pairs share a key.
_TERM_BITS, _PLACE_BITS = 19, 25


@dataclass(frozen=True)
class Bigrams:
    """Every occurrence, ordered by bigram and then by place. Function words are kept."""

    keys: Ints  # of each bigram; equal in corpora that share term ids
    bigram: Ints
    token: Ints  # the first of the two


@cached
def bigrams(corpus: Corpus) -> Bigrams:
    term, sentence = corpus.tokens.term, corpus.tokens.sentence
    token = (sentence[1:] == sentence[:-1]).nonzero()[0]
    key = ((term[token] << _TERM_BITS) + term[token + 1]) & (1 << 2 * _TERM_BITS) - 1
    packed = np.sort(key << _PLACE_BITS | token)
    key = packed >> _PLACE_BITS
    first = run_starts(key)
    return Bigrams(key[first], first.cumsum() - 1, packed & (1 << _PLACE_BITS) - 1)
