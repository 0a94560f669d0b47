"""Bytes to word ids, in one pass over all texts."""

import numpy as np

from multigist.metrics.rouge.kernels.jit import Array, entry, kernel
from multigist.metrics.rouge.kernels.tables import NEWLINE, PADDING, intern, place, table_size

END_OF_TEXT = 0xFF  # UTF-8 never uses it


@kernel
def fold_line(data: Array, letters: Array, folded: Array, edges: Array) -> tuple[int, int]:
    """Fold the first line, and note where its words start and end. Returns its length and its words.

    It does not branch on where a word ends, since the processor cannot predict that.
    """
    found, was_inside = 0, False
    for at in range(len(data)):
        byte = data[at]
        edges[np.uint64(found)] = at
        if byte == NEWLINE or byte == END_OF_TEXT:
            return at, (found + 1) >> 1
        folded[at] = letter = letters[byte]
        found += (letter != 0) != was_inside
        was_inside = letter != 0
    return 0, 0


@kernel
def copy_foreign(vocabulary: Array, foreign: Array) -> int:
    """Copy the lines that are not ASCII, and return their size."""
    size = kept = bits = 0
    for byte in vocabulary:
        foreign[size] = byte
        size, bits = size + 1, bits | byte
        if byte == NEWLINE:
            size = kept = size if bits > 0x7F else kept
            bits = 0
    return kept


@entry
def scan(data: Array, letters: Array, ids: Array, lines: Array, texts: Array) -> tuple[Array, int, int]:
    """Split texts that each end in END_OF_TEXT. `letters` folds a byte, or is 0 where it parts words.

    Writes the words' ids, where each line starts in those, and where each text starts in the lines.
    Returns the vocabulary as a word a line, followed by a copy of its lines that are not ASCII;
    where that copy starts; and how many words the vocabulary has.
    """
    folded, edges = np.empty(len(data) + PADDING, np.uint8), np.empty(len(data) + 1, np.int32)
    store = np.empty(2 * len(data) + PADDING, np.uint8)
    entries, slots = np.empty((len(data) // 2 + 1, 2), np.int64), np.zeros(0, np.uint32)
    at = words = line = text = count = lines[0] = texts[0] = entries[0, 1] = 0
    while at < len(data):
        size, found = fold_line(data[at:], letters, folded, edges)
        if len(slots) < 2 * (count + found):
            slots = np.zeros(table_size(count + found), np.uint32)
            place(entries[:count], slots)
        line_ids = ids[words:]
        for i in range(found):
            start = np.int64(edges[2 * i])
            line_ids[i] = word = intern(slots, entries, store, count, folded, start, edges[2 * i + 1] - start)
            count += word == count
        words, line, at = words + found, line + (found > 0), at + size + 1
        lines[line] = words
        if data[at - 1] == END_OF_TEXT:
            text += 1
            texts[text] = line
    end = entries[count, 1]
    return store[: end + copy_foreign(store[:end], store[end:])], end, count
