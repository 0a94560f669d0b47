"""The distinct words of a text and their terms."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from multigist.text.arrays import Ints
from multigist.text.keys import Index, Keys, distinct, string_keys
from multigist.text.language import Language

_SLOT_BITS = 18  # a quarter of a million words are remembered, in at most about 40 MB
_LONGEST_REMEMBERED = 50  # characters
_FIELDS = {"key": "u8", "term_key": "u8", "flags": "i8", "group": "i8"}


@dataclass(frozen=True)
class Vocabulary:
    """The distinct words as written, and the distinct terms: stems, with numbers in digits."""

    words: list[str]
    terms: list[str]
    word_keys: Keys
    term_keys: Keys
    word_term: Ints
    word_flags: Ints
    word_group: Ints


class _Memory:
    """What `Language.look_up` said of recent words. A new word takes the slot of an old one."""

    def __init__(self, language: Language) -> None:
        self._look_up, self._lock = language.look_up, threading.Lock()
        self._entries = np.zeros(1 << _SLOT_BITS, list(_FIELDS.items()))
        self._strings = np.empty((1 << _SLOT_BITS, 2), object)

    def recall(
        self, text: str, keys: Keys, start: Ints, end: Ints
    ) -> tuple[NDArray[np.void], NDArray[np.object_]]:
        """For each of these distinct words, its entry, and its spelling and term."""
        slot = (keys >> np.uint64(64 - _SLOT_BITS)).astype(np.int64)
        with self._lock:
            # A word may lie in either of a pair of slots, so two words that share one need not take turns.
            here, beside = self._entries["key"][slot], self._entries["key"][slot ^ 1]
            slot ^= (beside == keys) | (here != keys) & (here > beside)
            entries, strings = self._entries.take(slot), self._strings.take(slot, axis=0)
        new = (entries["key"] != keys).nonzero()[0]
        if len(new):
            spelled = [
                text[first:after] for first, after in zip(start[new].tolist(), end[new].tolist(), strict=True)
            ]
            terms, flags, groups = zip(*map(self._look_up, spelled), strict=True)
            for name, values in zip(_FIELDS, (keys[new], string_keys(terms), flags, groups), strict=True):
                entries[name][new] = values
            strings[new] = np.array([spelled, terms], object).T
            new = new[end[new] - start[new] <= _LONGEST_REMEMBERED]
            with self._lock:
                self._entries[slot[new]], self._strings[slot[new]] = entries[new], strings[new]
        return entries, strings


_memory = cache(_Memory)


def vocabulary(
    text: str, keys: Keys, start: Ints, end: Ints, language: Language, known_terms: Sequence[str]
) -> tuple[Vocabulary, Ints]:
    """The vocabulary of these tokens, and each one's word. `known_terms` keep their ids."""
    token, word = distinct(keys)
    entries, strings = _memory(language).recall(text, keys[token], start[token], end[token])
    example, word_term = distinct(entries["term_key"])
    terms, term_keys = strings[example, 1], entries["term_key"][example]
    if known_terms:
        known = string_keys(known_terms)
        term = Index(known)[term_keys] - 1
        new = term < 0
        term[new] = len(known) + np.arange(new.sum())
        word_term, terms, term_keys = term[word_term], terms[new], np.concatenate([known, term_keys[new]])
    return Vocabulary(
        words=strings[:, 0].tolist(),
        terms=[*known_terms, *terms.tolist()],
        word_keys=keys[token],
        term_keys=term_keys,
        word_term=word_term,
        word_flags=entries["flags"].copy(),
        word_group=entries["group"].copy(),
    ), word
