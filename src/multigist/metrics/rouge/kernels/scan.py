"""Bytes to word ids. Words are found 64 bytes at a time: a branch at each word's end is mispredicted."""

import numpy as np

from multigist.metrics.rouge.kernels.bits import CHUNK, bytes_above, trailing_zeros
from multigist.metrics.rouge.kernels.jit import Array, entry, kernel, unsigned
from multigist.metrics.rouge.kernels.tables import (
    NEWLINE,
    OFFSET,
    PADDING,
    ROW,
    SPACE,
    intern,
    is_ascii,
    place,
    table_size,
)

END_OF_TEXT = 0xFF  # UTF-8 never uses it
# What words are made of: ASCII letters and digits, those and all bytes outside ASCII, or all but spaces.
ASCII, ANY_SCRIPT, VERBATIM = range(3)
# After folding, every byte above these belongs to a word.
GAP, LINE_END, TEXT_END = range(3)
FIRST_SLOTS = 2**16
SMALL_A, ZERO = b"a0"


@kernel
def fold(data: Array, alphabet: int) -> None:
    """Arithmetic on bytes and no table, so that it compiles to vector instructions."""
    others = np.uint8(END_OF_TEXT if alphabet == ASCII else 0x80 if alphabet == ANY_SCRIPT else 0)
    case = np.uint8(0 if alphabet == VERBATIM else 0x20)
    for at in range(len(data)):
        byte = data[at]
        small = np.uint8(byte | case)
        kept = (np.uint8(byte - ZERO) < 10) | (byte >= others) & (byte != SPACE)
        folded = small if np.uint8(small - SMALL_A) < 26 else byte if kept else np.uint8(GAP)
        folded = np.uint8(LINE_END) if byte == NEWLINE else folded
        data[at] = np.uint8(TEXT_END) if byte == END_OF_TEXT else folded


@kernel
def blank_punctuation(data: Array) -> None:
    """Dashes, curly quotes and ellipses (U+2010 to U+2027). Without them, most English is ASCII."""
    for chunk in range(0, len(data) - CHUNK, CHUNK):
        leads = bytes_above(data, chunk, 0xE1)
        while leads:
            at = chunk + trailing_zeros(leads)
            leads &= leads - 1
            if data[at] == 0xE2 and data[at + 1] == 0x80 and 0x90 <= data[at + 2] <= 0xA7:
                data[at] = data[at + 1] = data[at + 2] = GAP


@kernel
def word_size(data: Array, at: int) -> int:
    n = step = trailing_zeros(~bytes_above(data, at, TEXT_END))
    while step == CHUNK:
        step = trailing_zeros(~bytes_above(data, at + n, TEXT_END))
        n += step
    return n


@kernel
def copy_foreign(entries: Array, count: int, store: Array) -> int:
    """Append a copy of the words that are not ASCII to the store, and return its new end."""
    end = entries[ROW * count + OFFSET]
    for word in range(count):
        row = entries[ROW * word :]
        start, after = row[OFFSET], row[ROW + OFFSET]
        if not is_ascii(store, start, after - start):
            for at in range(start, after):
                store[end] = store[at]
                end += 1
    return int(end)


@entry
def scan(data: Array, alphabet: int, ids: Array, lines: Array, texts: Array) -> tuple[Array, int, int]:
    """Split texts that each end in END_OF_TEXT and are followed by CHUNK zeros. Overwrites them.

    Writes the words' ids, where each line starts in those, and where each text starts in the lines.
    Returns the vocabulary as a word a line, followed by a copy of its lines that are not ASCII;
    where that copy starts; and how many words the vocabulary has.
    """
    fold(data, alphabet)
    if alphabet == ANY_SCRIPT:
        blank_punctuation(data)
    store = np.empty(2 * len(data) + PADDING, np.uint8)
    entries = np.empty(ROW * (len(data) // 2), np.int64)
    slots = np.zeros(min(table_size(len(data) // 4 + CHUNK), FIRST_SLOTS), np.uint32)
    chunk = in_word = words = line = text = count = lines[0] = texts[0] = entries[OFFSET] = 0
    while chunk < len(data) - CHUNK:
        if 2 * count >= len(slots):
            slots = np.zeros(4 * len(slots), np.uint32)
            place(entries, count, slots)
        while chunk < len(data) - CHUNK and 2 * count < len(slots):
            letters = bytes_above(data, chunk, TEXT_END)
            stops = bytes_above(data, chunk, GAP) & ~(letters & (letters << 1 | in_word))
            while stops:
                at = chunk + trailing_zeros(stops)
                stops &= stops - 1
                n = word_size(data, at)
                if n:
                    ids[unsigned(words)] = word = intern(slots, entries, store, count, data, at, n)
                    words, count = words + 1, count + (word == count)
                    continue
                line += words > lines[line]
                lines[line] = words
                if data[at] == TEXT_END:
                    text += 1
                    texts[text] = line
            chunk, in_word = chunk + CHUNK, letters >> CHUNK - 1 & 1
    return store[: copy_foreign(entries, count, store)], entries[ROW * count + OFFSET], count
