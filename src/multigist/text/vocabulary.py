"""The distinct words of a text and their terms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from multigist.text.arrays import Ints, intern
from multigist.text.language import Language


@dataclass(frozen=True)
class Vocabulary:
    """The distinct words as written, and the distinct terms: stems, with numbers in digits."""

    words: list[str]
    terms: list[str]
    word_term: Ints
    word_flags: Ints
    word_group: Ints


def vocabulary(tokens: list[str], language: Language, known_terms: Sequence[str]) -> tuple[Vocabulary, Ints]:
    """The vocabulary of these tokens, and each one's word. `known_terms` keep their ids."""
    word, words = intern(tokens)
    stems, flags, groups = zip(*map(language.look_up, words), strict=True) if words else ((), (), ())
    word_term, terms = intern(stems, known_terms)
    return Vocabulary(words, terms, word_term, np.array(flags, np.int64), np.array(groups, np.int64)), word
