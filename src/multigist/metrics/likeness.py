"""What `content` and `pyramid-auto` share: how much a word matters, and which words count as alike."""

from functools import lru_cache

import numpy as np

from multigist.text import words
from multigist.text.arrays import Floats, Ints, intern
from multigist.text.corpus import FIRST_TERM_SENSE, Corpus

# Rounded from a fit to REALSumm's unit labels.
_IDF_RANGE = (0.3, 8.0)
_FUNCTION_WORD, _NUMBER = 0.7, 2.0
_AT_THE_END = 1.75  # a sentence opens with what is known and ends with its news
# Letters. Five join "Libya" to "Libyan", which the stemmer does not; four start to join strangers.
_ROOT, _PIECE = 5, 4


def salience(corpus: Corpus) -> Floats:
    """For each token, its weight as a part of what its sentence says."""
    tokens, sentences = corpus.tokens, corpus.sentences
    first, size = sentences.first[tokens.sentence], (sentences.after - sentences.first)[tokens.sentence]
    lateness = 1 + (_AT_THE_END - 1) * (np.arange(len(first)) - first) / size
    kind = np.where(tokens.flags & words.NUMBER, _NUMBER, np.where(corpus.content, 1, _FUNCTION_WORD))
    weights: Floats = np.sqrt(corpus.idf.clip(*_IDF_RANGE))[tokens.term] * kind * lateness
    return weights


def roots(corpus: Corpus) -> Ints:
    """For each term, an id that it shares with its listed synonyms, or with terms that start the same."""
    vocabulary = corpus.vocabulary
    ids = intern([term[:_ROOT] if term.isalpha() else term for term in vocabulary.terms])[0]
    ids += FIRST_TERM_SENSE
    grouped = vocabulary.word_group > 0
    ids[vocabulary.word_term[grouped]] = vocabulary.word_group[grouped]
    return ids


@lru_cache(maxsize=50_000)
def pieces(term: str) -> tuple[str, ...]:
    """Its distinct runs of characters, which forgive other spellings."""
    marked = f" {term} "
    return tuple(dict.fromkeys(marked[at : at + _PIECE] for at in range(max(1, len(marked) - _PIECE + 1))))
