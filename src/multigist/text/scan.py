"""The one pass over the characters: where the tokens, the whitespace-separated fields and the marks are."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from multigist.text import words
from multigist.text.arrays import Bools, Ints, padded, run_starts
from multigist.text.language import Language
from multigist.text.vocabulary import Vocabulary, vocabulary

WORD, SPACE, NUMERAL, JOINER, QUOTE, UNSPACED = 1, 2, 4, 8, 16, 32
SEPARATOR = "\n\n\n"

_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")
_CASED_SHARES = (0.005, 0.9)  # text in one case has next to no words with a capital, or next to no others


@dataclass(frozen=True)
class Scan:
    """Texts joined into one, with `SEPARATOR` around each. Every offset counts code points of `text`."""

    text: str
    language: Language
    vocabulary: Vocabulary
    document_start: Ints
    characters: NDArray[np.uint32]
    kinds: NDArray[np.uint8]
    field_start: Ints
    field_end: Ints
    start: Ints
    end: Ints
    word: Ints
    flags: Ints

    def document_at(self, offsets: Ints) -> Ints:
        return self.document_start.searchsorted(offsets, "right") - 1

    def flags_of(self, tokens: Ints) -> Ints:
        """The flags of tokens, and 0 for the places just before the first and after the last."""
        return self._padded_flags[tokens]

    @cached_property
    def _padded_flags(self) -> Ints:
        return padded(self.flags, 0)

    @cached_property
    def cased(self) -> Bools:
        """For each document, whether capitals tell anything."""
        bounds = self.start.searchsorted(padded(self.document_start, len(self.text)))
        before = [
            (self.flags & case > 0).nonzero()[0].searchsorted(bounds) for case in (words.CAPITAL, words.LOWER)
        ]
        capitals, others = (counts[1:] - counts[:-1] for counts in before)
        spelled = capitals + others
        return (capitals > _CASED_SHARES[0] * spelled) & (capitals < _CASED_SHARES[1] * spelled)


def scan(texts: Sequence[str], language: Language, known_terms: Sequence[str] = ()) -> Scan:
    text = SEPARATOR.join(["", *texts, ""])
    for line_end in ("\r\n", "\r", "\f", "\u2028", "\u2029"):
        if line_end[0] in text:
            text = text.replace(line_end, "\n".rjust(len(line_end)))  # of the same length, so offsets hold
    characters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    kinds = kinds_of(characters)
    in_word = kinds & WORD > 0
    joiners = (kinds == JOINER).nonzero()[0]
    in_word[joiners[kinds[joiners - 1] & kinds[joiners + 1] & NUMERAL > 0]] = True  # 1,200 and 6.1 and 9:02
    start, end = _runs(in_word)
    spelled = np.where(in_word, characters, np.uint32(ord(" "))).tobytes().decode("utf-32-le").split()
    found, word = vocabulary(spelled, language, known_terms)
    sizes = np.array([len(each) + len(SEPARATOR) for each in texts], np.int64)
    return Scan(
        text,
        language,
        found,
        sizes.cumsum() - sizes + len(SEPARATOR),
        characters,
        kinds,
        *_runs(kinds != SPACE),
        start,
        end,
        word,
        found.word_flags[word],
    )


def _runs(inside: Bools) -> tuple[Ints, Ints]:
    edges = (inside[1:] != inside[:-1]).nonzero()[0] + 1
    return edges[::2].copy(), edges[1::2].copy()


def kinds_of(characters: NDArray[np.uint32]) -> NDArray[np.uint8]:
    kinds = _ASCII_KINDS.take(characters, mode="clip")
    others = (characters > 127).nonzero()[0]
    if len(others):
        codes = characters[others]
        present = np.sort(codes)
        present = present[run_starts(present)]
        kinds[others] = np.array([kind_of(chr(code)) for code in present.tolist()])[
            present.searchsorted(codes)
        ]
    return kinds


@lru_cache(maxsize=20_000)
def kind_of(character: str) -> int:
    if character.isspace():
        return SPACE
    if character in ".,:":
        return JOINER
    if character in "\"'`“”‘’„«»":
        return QUOTE
    if character.isdecimal():
        return WORD | NUMERAL
    if character.isalnum() or unicodedata.category(character)[0] == "M" or character in "\u00ad\u200c\u2060":
        return WORD | (UNSPACED if unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS) else 0)
    return 0


_ASCII_KINDS = np.array([kind_of(chr(code)) for code in range(128)], np.uint8)
