"""Bytes to ids. Texts are scanned once; whatever else happens to a word happens once, to the vocabulary.

A store holds words, each ended by a space or a newline. A table finds them: it is a hash table whose
rows are a key and `offset in the store << 32 | id`.
"""

import numpy as np

from multigist.metrics.rouge.kernels.jit import Array, entry, kernel
from multigist.metrics.rouge.kernels.porter import stem

SPACE, NEWLINE = b" \n"
NO_STEMS, OFFICIAL_STEMS, NLTK_STEMS = range(3)
SHORTEST_STEMMED = 4
EXACT_BYTES = 7  # a key is the word itself up to this length, and a hash of it beyond
SCATTER = np.uint64(0x9E3779B97F4A7C15)  # 2 ** 64 over the golden ratio


@kernel
def table_size(entries: int) -> int:
    size = 16
    while size < 2 * entries:
        size *= 2
    return size


@kernel
def first_slot(key: int, size: int) -> int:
    return np.int64(np.uint64(key) * SCATTER >> np.uint64(32)) & (size - 1)


@kernel
def key_of(word: Array, n: int) -> int:
    key = 0
    for i in range(n):
        key = key * 257 + word[i]
    return key


@kernel
def word_length(store: Array) -> int:
    n = 0
    while store[n] != SPACE and store[n] != NEWLINE:
        n += 1
    return n


@kernel
def spells(stored: Array, word: Array, n: int) -> bool:
    for i in range(n):
        if stored[i] != word[i]:
            return False
    return bool((stored[n] == SPACE) | (stored[n] == NEWLINE))


@kernel
def find(table: Array, store: Array, word: Array, n: int, key: int) -> tuple[int, int]:
    """The row that holds the word, or the empty one where it belongs; and the key for that row."""
    key = key << 1 | (n > EXACT_BYTES)
    slot = first_slot(key, len(table))
    while table[slot, 0] != 0:
        if table[slot, 0] == key and (n <= EXACT_BYTES or spells(store[table[slot, 1] >> 32 :], word, n)):
            break
        slot = (slot + 1) & (len(table) - 1)
    return slot, key


@kernel
def intern(table: Array, store: Array, used: int, count: int, n: int, key: int) -> tuple[int, int, int]:
    """The id of the word that was just written at `store[used]`, and the new `used` and `count`."""
    slot, key = find(table, store, store[used:], n, key)
    if table[slot, 0] != 0:
        return table[slot, 1] & 0xFFFFFFFF, used, count
    table[slot, 0], table[slot, 1] = key, used << 32 | count
    store[used + n] = NEWLINE
    return count, used + n + 1, count + 1


@kernel
def move(table: Array, larger: Array) -> None:
    for row in range(len(table)):
        if table[row, 0] != 0:
            slot = first_slot(table[row, 0], len(larger))
            while larger[slot, 0] != 0:
                slot = (slot + 1) & (len(larger) - 1)
            larger[slot, 0], larger[slot, 1] = table[row, 0], table[row, 1]


@entry
def scan(data: Array, sizes: Array, letters: Array) -> tuple[Array, Array, Array, Array, int]:
    """Split texts of `sizes` bytes, each followed by a newline. `letters` folds a byte, or is 0 for a gap.

    Returns the words' ids, where each line starts in them, where each text starts in the lines,
    the vocabulary as a word a line, and its size.
    """
    ids = np.empty(len(data) // 2, np.uint32)
    lines = np.empty(len(data) // 2 + 1, np.int64)
    texts = np.empty(len(sizes) + 1, np.int64)
    store = np.empty(len(data), np.uint8)
    table = np.zeros((16, 2), np.int64)
    at = words = line = used = count = lines[0] = texts[0] = 0
    for text in range(len(sizes)):
        most = count + sizes[text] // 2 + 1
        if len(table) < 2 * most:
            larger = np.zeros((table_size(most), 2), np.int64)
            move(table, larger)
            table = larger
        n = key = 0
        for byte in data[at : at + sizes[text] + 1]:
            letter = letters[byte]
            if letter:
                store[np.uint64(used + n)] = letter
                key = key * 257 + letter
                n += 1
                continue
            if n:
                ids[words], used, count = intern(table, store, used, count, n, key)
                words += 1
                n = key = 0
            if byte == NEWLINE and words > lines[line]:
                line += 1
                lines[line] = words
        at += sizes[text] + 1
        texts[text + 1] = line
    return ids[:words], lines[: line + 1], texts, store[:used], count


@entry
def index(lexicon: Array, entries: int) -> Array:
    """The table of a lexicon: lines of a word, then a space and its lemma unless it is to be dropped."""
    table = np.zeros((table_size(2 * entries), 2), np.int64)
    for at in range(len(lexicon)):
        if at == 0 or lexicon[at - 1] == NEWLINE:
            word = lexicon[at:]
            n = word_length(word)
            slot, key = find(table, lexicon, word, n, key_of(word, n))
            table[slot, 0], table[slot, 1] = key, at << 32
    return table


@kernel
def write_term(word: Array, n: int, term: Array, table: Array, lexicon: Array, stems: int) -> int:
    """Write the word's lemma or stem to `term`, and return its length: 0 for a stop word."""
    slot, _ = find(table, lexicon, word, n, key_of(word, n))
    listed = table[slot, 0] != 0
    if listed:
        after = (table[slot, 1] >> 32) + n
        if lexicon[after] == NEWLINE:
            return 0
        word = lexicon[after + 1 :]
        n = word_length(word)
    for i in range(n):
        term[i] = word[i]
    if listed or stems == NO_STEMS or n < SHORTEST_STEMMED:
        return n
    return stem(term, n, stems == NLTK_STEMS)


@kernel
def expand(ids: Array, lines: Array, terms: Array, starts: Array, expanded: Array) -> int:
    """Replace each id by `terms[starts[id] : starts[id + 1]]`, and move the lines' starts to match."""
    size = start = 0
    for line in range(1, len(lines)):
        for word in ids[start : lines[line]]:
            first, end = starts[word], starts[word + 1]
            expanded[size] = terms[first]
            for extra in range(1, end - first):
                expanded[size + extra] = terms[first + extra]
            size += end - first
        start, lines[line] = lines[line], size
    return size


@entry
def rewrite(
    ids: Array, lines: Array, vocabulary: Array, lexicon_table: Array, lexicon: Array, stems: int
) -> tuple[Array, int]:
    """Word ids to term ids, and how many terms there are. Changes `lines` to match.

    Line i of `vocabulary` holds what word i stands for: any number of words, between spaces.
    """
    most = 1
    for byte in vocabulary:
        most += (byte == SPACE) | (byte == NEWLINE)
    table = np.zeros((table_size(most), 2), np.int64)
    store = np.empty(len(vocabulary) + len(lexicon), np.uint8)
    terms, starts = np.empty(most, np.uint32), np.empty(most, np.int32)
    at = word = size = used = count = starts[0] = 0
    while at < len(vocabulary):
        n = word_length(vocabulary[at:])
        term = store[used:]
        length = write_term(vocabulary[at:], n, term, lexicon_table, lexicon, stems) if n else 0
        if length:
            terms[size], used, count = intern(table, store, used, count, length, key_of(term, length))
            size += 1
        if vocabulary[at + n] == NEWLINE:
            word += 1
            starts[word] = size
        at += n + 1
    total = 0
    for word in ids:
        total += starts[word + 1] - starts[word]
    expanded = np.empty(total + 1, np.uint32)
    return expanded[: expand(ids, lines, terms, starts, expanded)], count
