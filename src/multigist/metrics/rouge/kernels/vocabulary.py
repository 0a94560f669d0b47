"""Word ids to term ids. Stop words, lemmas and stems are worked out once a word, not once an occurrence.

A lexicon has a line for each word that it settles: the word, then a space and its lemma unless it is dropped.
"""

import numpy as np

from multigist.metrics.rouge.kernels.jit import Array, entry, kernel, signed, unsigned
from multigist.metrics.rouge.kernels.porter import stem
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
    table_size,
    word_length,
)

Lexicon = tuple[Array, Array, Array]

NO_STEMS, OFFICIAL_STEMS, NLTK_STEMS = range(3)
SHORTEST_STEMMED = 4


@entry
def index(store: Array, words: int) -> Lexicon:
    """The table of a lexicon's lines."""
    slots, entries = np.zeros(table_size(words), np.uint32), np.empty(ROW * words, np.int64)
    word = 0
    for at in range(len(store) - PADDING):
        if at == 0 or store[at - 1] == NEWLINE:
            row = entries[ROW * word :]
            (row[0], row[1]), row[OFFSET] = key_of(store, at, word_length(store, at)), at
            word += 1
    place(entries, words, slots)
    return slots, entries, store


@kernel
def copy_word(text: Array, at: int, word: Array) -> int:
    n = 0
    while not ends_word(text[at + n]):
        word[n] = text[at + n]
        n += 1
    return n


@kernel
def make_term(word: Array, n: int, lexicon: Lexicon, stems: int) -> int:
    """Turn the word into its lemma or stem, and return the new length: 0 for a stop word."""
    slots, entries, store = lexicon
    listed, _ = find(slots, entries, store, word, 0, n, key_of(word, 0, n))
    if listed >= 0:
        after = entries[ROW * listed + OFFSET] + n
        return 0 if store[after] == NEWLINE else copy_word(store, after + 1, word)
    return n if stems == NO_STEMS or n < SHORTEST_STEMMED else stem(word, n, stems == NLTK_STEMS)


@kernel
def read_line(text: Array, at: int) -> tuple[int, bool]:
    """Where the next line starts, and whether this one is ASCII."""
    bits = 0
    while text[at] != NEWLINE:
        at, bits = at + 1, bits | text[at]
    return at + 1, bits <= 0x7F


@kernel
def expand(ids: Array, lines: Array, terms: Array, starts: Array, expanded: Array) -> None:
    """Replace each id by `terms[starts[id] : starts[id + 1]]`, and move the lines' starts to match."""
    size = start = 0
    for line in range(1, len(lines)):
        for word in ids[start : lines[line]]:
            first, end = starts[word], starts[word + 1]
            expanded[unsigned(size)] = terms[first]  # overwritten by the next if the word is dropped
            if end - first > 1:
                for extra in range(signed(end - first)):
                    expanded[size + extra] = terms[first + extra]
            size += signed(end - first)
        start, lines[line] = lines[line], size


@entry
def rewrite(
    ids: Array, lines: Array, vocabulary: Array, respelled: Array, lexicon: Lexicon, stems: int
) -> tuple[Array, int]:
    """The term ids, and how many terms there are. Changes `lines` to match.

    Unless it is empty, `respelled` has a line for each word that is not ASCII: the words that it stands for.
    """
    most = 1
    for byte in vocabulary:
        most += byte == NEWLINE
    for byte in respelled:
        most += ends_word(byte)
    size = len(vocabulary) + len(respelled) + len(lexicon[2])
    store, word = np.empty(size, np.uint8), np.empty(size, np.uint8)
    slots, entries = np.zeros(table_size(most // 2 + 1), np.uint32), np.empty(ROW * most, np.int64)
    terms, starts = np.empty(most, np.uint32), np.empty(most, np.uint32)
    following = next_respelled = line = found = count = starts[0] = entries[OFFSET] = 0
    while following < len(vocabulary):
        text, at = vocabulary, following
        following, plain = read_line(text, at)
        end = following
        if len(respelled) and not plain:
            text, at = respelled, next_respelled
            end = next_respelled = read_line(text, at)[0]
        while at < end:
            n = copy_word(text, at, word)
            at += n + 1
            n = make_term(word, n, lexicon, stems) if n else 0
            if n:
                terms[found] = term = intern(slots, entries, store, count, word, 0, n)
                found, count = found + 1, count + (term == count)
        line += 1
        starts[line] = found
    words, total = lines[-1], 0
    for i in ids[:words]:
        total += signed(starts[i + 1] - starts[i])
    # The ids' array is sized for the worst case, so it seldom lacks room.
    expanded = ids[words:] if words + total < len(ids) else np.empty(total + 1, np.uint32)
    expand(ids, lines, terms, starts, expanded)
    return expanded, count
