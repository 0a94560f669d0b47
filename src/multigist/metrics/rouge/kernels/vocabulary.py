"""Word ids to term ids. Stop words, lemmas and stems are worked out once a word, not once an occurrence.

A lexicon has a line for each word that it settles: the word, then a space and its lemma unless it is dropped.
"""

from typing import Any

import numpy as np

from multigist.metrics.rouge.kernels.jit import Array, allocating, kernel, signed, unsigned
from multigist.metrics.rouge.kernels.porter import stem
from multigist.metrics.rouge.kernels.scan import Words, is_handed_back
from multigist.metrics.rouge.kernels.tables import (
    NEWLINE,
    OFFSET,
    PADDING,
    ROW,
    ends_word,
    find,
    intern,
    key_of,
    place,
    set_row,
    table_size,
    word_length,
)

Lexicon = tuple[Array, Array, Array]

NO_STEMS, OFFICIAL_STEMS, NLTK_STEMS = range(3)
SHORTEST_STEMMED = 4
ONE = unsigned(1)


def index(store: Array, words: int) -> Lexicon:
    """The table of a lexicon's lines."""
    slots, entries = np.zeros(table_size(words), np.uint32), np.empty(ROW * words, np.int64)
    word = 0
    for at in range(len(store) - PADDING):
        if at == 0 or store[at - 1] == NEWLINE:
            n = word_length(store, at)
            set_row(entries, word, key_of(store, at, n), at, n)
            word += 1
    place(entries, words, slots)
    return slots, entries, store


@kernel
def copy_word(text: Array, at: int, store: Array, end: int) -> int:
    n = 0
    while not ends_word(text[unsigned(at + n)]):
        store[unsigned(end + n)] = text[unsigned(at + n)]
        n += 1
    return n


@kernel
def make_term(text: Array, at: int, n: int, lexicon: Lexicon, stems: int) -> int:
    """Turn the word into its lemma or stem in place, and return the new length: 0 for a stop word."""
    slots, entries, store = lexicon
    listed, _ = find(slots, entries, store, text, at, n, key_of(text, at, n))
    if listed >= 0:
        after = entries[ROW * listed + OFFSET] + n
        return 0 if store[after] == NEWLINE else copy_word(store, after + 1, text, at)
    return n if stems == NO_STEMS or n < SHORTEST_STEMMED else stem(text[at:], n, stems == NLTK_STEMS)


@allocating
def expand(ids: Array, lines: Array, terms: Array, starts: Array) -> Array:
    """Replace each id by `terms[starts[id] : starts[id + 1]]`, and move the lines' starts to match."""
    words, total = lines[-1], 0
    for i in ids[:words]:
        total += signed(starts[i + ONE] - starts[i])
    # The ids' array is sized for the worst case, so it seldom lacks room.
    expanded = ids[words:] if words + total < len(ids) else np.empty(total + 1, np.uint32)
    size = start = 0
    for line in range(1, len(lines)):
        for word in ids[start : lines[line]]:
            first, end = starts[word], starts[word + ONE]
            expanded[unsigned(size)] = terms[first]  # overwritten by the next if the word is dropped
            if end - first > 1:
                for extra in range(signed(end - first)):
                    expanded[size + extra] = terms[first + extra]
            size += signed(end - first)
        start, lines[line] = lines[line], size
    return expanded


@allocating
def rewrite(
    scanned: Words, respelled: bytes, handed_back: int, lexicon: Any, stems: int
) -> tuple[Array, int]:
    """The term ids, and how many terms there are. Changes the lines to match.

    If words were handed back, `respelled` has a line for each: the words that it stands for.
    Without a lexicon the others stay as they are. A term that is also a word has that word's id.
    """
    ids, lines, _texts, known_slots, known_entries, known_store, known, foreign = scanned
    extra = len(respelled) if len(foreign) else 0
    most, every_word = known + extra + 1, lexicon is not None
    listed_slots, listed_entries, lemmas = known_slots, known_entries, foreign  # unread without a lexicon
    if every_word:
        listed_slots, listed_entries, lemmas = lexicon
    store = np.empty(len(known_store) + extra + len(lemmas), np.uint8)  # of the terms that are not words
    slots = np.zeros(table_size((known * every_word + extra // 2) // 2 + 1), np.uint32)
    entries, terms, starts = (
        np.empty(ROW * most, np.int64),
        np.empty(most, np.uint32),
        np.empty(most, np.uint32),
    )
    at = end = found = count = starts[0] = 0
    for number in range(known):
        returned = is_handed_back(known_store, known_entries, number, handed_back)
        more = returned or every_word
        if not more:
            terms[found], found = number, found + 1
        while more:
            if returned:
                n = copy_word(respelled, at, store, end)
                at, more = at + n + 1, respelled[at + n] != NEWLINE
            else:
                n, more = copy_word(known_store, known_entries[ROW * number + OFFSET], store, end), False
            if n and every_word:
                n = make_term(store, end, n, (listed_slots, listed_entries, lemmas), stems)
            if n:
                term, _ = find(known_slots, known_entries, known_store, store, end, n, key_of(store, end, n))
                if term < 0:
                    term = known + intern(slots, entries, store, count, end, n)
                    if term == known + count:
                        end, count = end + n, count + 1
                terms[found], found = term, found + 1
        starts[number + 1] = found
    return expand(ids, lines, terms, starts), known + count
