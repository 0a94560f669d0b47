"""Bytes to word ids. Words are found 64 bytes at a time: a branch at each word's end is mispredicted.

The words are kept in a hash table of three arrays.
`store` holds the words anywhere in it, each followed by a byte that ends it, and then `PADDING` bytes.
`entries` has a row for each word, in the order of their ids: the two halves of its key, its offset in
the store and its length. The rows are laid end to end, so that their size is a constant.
`slots` is open-addressed, and holds a word's id plus one.
"""

from typing import NamedTuple

import numpy as np

from multigist.metrics.rouge.kernels.jit import (
    CHUNK,
    Array,
    allocating,
    bit_count,
    bytes_above,
    eight_bytes,
    fill,
    kernel,
    leading_zeros,
    signed,
    trailing_zeros,
    unsigned,
)

SPACE, NEWLINE = b" \n"
GAP, LINE_END, TEXT_END = range(3)  # after folding, every byte above these belongs to a word
KEY_BYTES = PADDING = 16
ROW, OFFSET, LENGTH = 4, 2, 3
SCATTER = 0x9E3779B97F4A7C15 - 2**64  # 2 ** 64 over the golden ratio, as an int64
HIGH_BITS = int.from_bytes(b"\x80" * 8, signed=True)
MASKS = np.array([2 ** (8 * min(max(n - 8, 0), 8)) - 1 for n in range(25)], np.uint64).view(np.int64)

Key = tuple[int, int]
Progress = tuple[int, int, int]  # the numbers of ids, line ends and distinct words


@kernel
def table_size(entries: int) -> int:
    size = 16
    while size < 4 * entries:  # so sparse that a probe seldom has to move on
        size *= 2
    return size


@kernel
def mix(key: int) -> int:
    return (key ^ key >> 29) * SCATTER


@kernel
def first_slot(key: int, size: int) -> int:
    """The product's top bits, which all of the key's bits reach. `size` is a power of two."""
    return signed(unsigned(key * SCATTER) >> unsigned(leading_zeros(size) + 1))


@kernel
def first_bytes(text: Array, at: int, n: int) -> int:
    """At most 8 of the next n bytes, for n from -8 to 16. The first is lowest, wherever numba runs."""
    return int(eight_bytes(text, at) & MASKS[unsigned(n + 8)])


@kernel
def key_of(text: Array, at: int, n: int) -> Key:
    """A word that fits is its own key. Else the second half is a hash, whose first bytes no word can have."""
    if n <= KEY_BYTES:
        return first_bytes(text, at, n), first_bytes(text, at + 8, n - 8)
    rest = 0
    for i in range(8, n, 8):
        rest = mix(rest + first_bytes(text, at + i, min(n - i, 8)))
    return eight_bytes(text, at), (rest ^ rest >> 32) << 9 | 0x100


@kernel
def first_slot_of_word(key: Key, slots: Array) -> int:
    return first_slot(key[0] + key[1] * SCATTER, len(slots))


@kernel
def ends_word(byte: int) -> bool:
    return (byte <= TEXT_END) | (byte == SPACE) | (byte == NEWLINE)


@kernel
def word_length(text: Array, at: int) -> int:
    n = 0
    while not ends_word(text[at + n]):
        n += 1
    return n


@kernel
def is_ascii(store: Array, entries: Array, word: int) -> bool:
    bits, n = entries[unsigned(ROW * word)], entries[unsigned(ROW * word + LENGTH)]
    if n <= KEY_BYTES:
        return not (bits | entries[unsigned(ROW * word + 1)]) & HIGH_BITS
    for i in range(8, n):
        bits |= store[entries[ROW * word + OFFSET] + i]
    return not bits & HIGH_BITS


@kernel
def is_same_word(store: Array, row: Array, text: Array, at: int, n: int) -> bool:
    same = 0
    while same < n and store[row[OFFSET] + same] == text[at + same]:
        same += 1
    return bool(same == n == row[LENGTH])


@kernel
def find(
    slots: Array, entries: Array, store: Array, text: Array, at: int, n: int, key: Key
) -> tuple[int, int]:
    """The word's id, or -1; and the slot that holds it, or where it belongs."""
    slot = first_slot_of_word(key, slots)
    while slots[unsigned(slot)]:
        word = signed(slots[unsigned(slot)]) - 1
        differs = entries[unsigned(ROW * word)] ^ key[0] | entries[unsigned(ROW * word + 1)] ^ key[1]
        if not differs and (n <= KEY_BYTES or is_same_word(store, entries[ROW * word :], text, at, n)):
            return word, slot
        slot = (slot + 1) & (len(slots) - 1)
    return -1, slot


@kernel
def set_row(entries: Array, word: int, key: Key, at: int, n: int) -> None:
    entries[unsigned(ROW * word)], entries[unsigned(ROW * word + 1)] = key
    entries[unsigned(ROW * word + OFFSET)], entries[unsigned(ROW * word + LENGTH)] = at, n


@kernel
def intern(slots: Array, entries: Array, store: Array, count: int, at: int, n: int) -> int:
    """The id of a word in the store, which is `count` if it is new."""
    key = key_of(store, at, n)
    word, slot = find(slots, entries, store, store, at, n, key)
    if word >= 0:
        return word
    slots[unsigned(slot)] = count + 1
    set_row(entries, count, key, at, n)
    return count


@kernel
def fill_slots(entries: Array, count: int, slots: Array) -> None:
    """Fill empty slots. Common words tend to come first, and so get the slots that are tried first."""
    for word in range(count):
        slot = first_slot_of_word((entries[ROW * word], entries[ROW * word + 1]), slots)
        while slots[slot]:
            slot = (slot + 1) & (len(slots) - 1)
        slots[slot] = word + 1


END_OF_TEXT = 0xFF  # UTF-8 never uses it
# What words are made of: ASCII letters and digits, those and all bytes outside ASCII, or all but spaces.
ASCII, ANY_SCRIPT, VERBATIM = range(3)
# The words that are handed back to Python for respelling. Foreign ones are those outside ASCII.
NO_WORDS, FOREIGN, ALL_WORDS = range(3)
FIRST_SLOTS = 2**16
USUAL_WORDS = 14  # in a chunk. Writing so many places whether they are there or not spares a branch.
SMALL_A, ZERO = b"a0"


class Words(NamedTuple):
    ids: Array
    lines: Array  # where each line starts in the ids
    texts: Array  # where each text starts in the lines
    slots: Array  # these three are the vocabulary's table
    entries: Array
    store: Array
    size: int  # of the vocabulary
    foreign: Array  # its words that Python is to respell, a line each


@kernel
def fold(given: bytes, data: Array, alphabet: int) -> None:
    """Arithmetic on bytes and no table, so that it compiles to vector instructions."""
    others = np.uint8(END_OF_TEXT if alphabet == ASCII else 0x80 if alphabet == ANY_SCRIPT else 0)
    case = np.uint8(0 if alphabet == VERBATIM else 0x20)
    for at in range(len(given)):
        byte = given[unsigned(at)]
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
def find_places(data: Array, places: Array) -> int:
    """Write where each word starts and each line ends, and return how many places there are."""
    found = in_word = 0
    for chunk in range(0, len(data) - CHUNK, CHUNK):
        letters = bytes_above(data, chunk, TEXT_END)
        stops = bytes_above(data, chunk, GAP) & ~(letters & (letters << 1 | in_word))
        at, found, in_word = found, found + bit_count(stops), letters >> CHUNK - 1 & 1
        while stops:
            for i in range(USUAL_WORDS):
                places[unsigned(at + i)] = chunk + trailing_zeros(stops)
                stops &= stops - 1
            at += USUAL_WORDS
    return found


@kernel
def number_words(
    data: Array, places: Array, ids: Array, lines: Array, slots: Array, entries: Array, so_far: Progress
) -> Progress:
    """Write the ids at these places.

    A line's end is written as twice the number of ids before it, plus 1 if it also ends a text.
    """
    words, ends, count = so_far
    for i in range(len(places)):
        at = signed(places[i])
        n = word_size(data, at)
        if n:
            ids[unsigned(words)] = word = intern(slots, entries, data, count, at, n)
            words, count = words + 1, count + (word == count)
        else:
            lines[ends], ends = 2 * words + (data[at] == TEXT_END), ends + 1
    return words, ends, count


@kernel
def is_handed_back(store: Array, entries: Array, word: int, handed_back: int) -> bool:
    return handed_back == ALL_WORDS or (handed_back == FOREIGN and not is_ascii(store, entries, word))


@kernel
def copy_foreign(entries: Array, count: int, store: Array, handed_back: int, copy: Array) -> int:
    end = 0
    for word in range(count):
        if is_handed_back(store, entries, word, handed_back):
            row = entries[ROW * word :]
            for i in range(row[LENGTH]):
                copy[end + i] = store[row[OFFSET] + i]
            end += row[LENGTH] + 1
            copy[end - 1] = NEWLINE
    return end


@allocating
def scan(given: bytes, alphabet: int, handed_back: int) -> Words:
    """Split texts that are parted by END_OF_TEXT. Lines without words are left out."""
    size = len(given) + 1
    room, ids = np.empty(2 * size + CHUNK, np.uint8), np.empty(size + CHUNK, np.uint32)
    data = room[: size + CHUNK]
    fold(given, data, alphabet)
    data[size - 1] = TEXT_END
    fill(data[size:], GAP)
    if alphabet == ANY_SCRIPT:
        blank_punctuation(data)
    places = find_places(data, ids)  # the ids overwrite them
    numbers = np.empty((ROW + 2) * places + 2, np.int64)
    lines, texts, entries = numbers[: places + 1], numbers[places + 1 :], numbers[2 * places + 2 :]
    slots, done, so_far = np.zeros(min(table_size(places), FIRST_SLOTS), np.uint32), 0, (0, 1, 0)
    while done < places:
        if 3 * so_far[2] > len(slots):
            slots = np.zeros(4 * len(slots), np.uint32)
            fill_slots(entries, so_far[2], slots)
        end = min(places, done + len(slots) // 2 - so_far[2])
        done, so_far = end, number_words(data, ids[done:end], ids, lines, slots, entries, so_far)
    line = text = lines[0] = texts[0] = 0
    for ending in lines[1 : so_far[1]]:
        line += ending >> 1 > lines[line]
        lines[line] = ending >> 1
        if ending & 1:
            text += 1
            texts[text] = line
    foreign = room[len(data) :]
    foreign = foreign[: copy_foreign(entries, so_far[2], data, handed_back, foreign)]
    return Words(ids, lines[: line + 1], texts[: text + 1], slots, entries, data, so_far[2], foreign)
