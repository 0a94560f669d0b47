"""A hash table of words, in three arrays.

`store` holds the words, each followed by a space or a newline, and then `PADDING` bytes that can be read.
`entries` has a row for each word, in the order of their ids: its key and its offset in the store.
`slots` is open-addressed, and holds a word's id plus one.
"""

import numpy as np

from multigist.metrics.rouge.kernels.jit import Array, eight_bytes, kernel

SPACE, NEWLINE = b" \n"
PADDING = 8
SCATTER = 0x9E3779B97F4A7C15 - 2**64  # 2 ** 64 over the golden ratio, as an int64


@kernel
def table_size(entries: int) -> int:
    size = 16
    while size < 4 * entries:  # so sparse that a probe seldom has to move on
        size *= 2
    return size


@kernel
def scatter(key: int) -> int:
    return (key ^ key >> 29) * SCATTER


@kernel
def first_slot(key: int, size: int) -> int:
    return scatter(key) >> 32 & (size - 1)


@kernel
def first_bytes(text: Array, at: int, n: int) -> int:
    """The next n bytes, from 1 to 8, as a number. The first is the lowest, as on all that numba runs on."""
    return int(eight_bytes(text, at) & ~(-256 << 8 * (n - 1)))


@kernel
def key_of(text: Array, at: int, n: int) -> int:
    """A word of up to 8 bytes is its own key. A longer one's is a hash whose first byte is 0, as no word's is."""
    key = first_bytes(text, at, min(n, 8))
    if n <= 8:
        return key
    for i in range(8, n, 8):
        key = scatter(key) + first_bytes(text, at + i, min(n - i, 8))
    return scatter(key) & -256


@kernel
def ends_word(byte: int) -> bool:
    return (byte == SPACE) | (byte == NEWLINE)


@kernel
def word_length(text: Array, at: int) -> int:
    n = 0
    while not ends_word(text[at + n]):
        n += 1
    return n


@kernel
def spells(store: Array, offset: int, text: Array, at: int, n: int) -> bool:
    for i in range(0, n, 8):
        size = min(n - i, 8)
        if first_bytes(store, offset + i, size) != first_bytes(text, at + i, size):
            return False
    return ends_word(store[offset + n])


@kernel
def find(
    slots: Array, entries: Array, store: Array, text: Array, at: int, n: int, key: int
) -> tuple[int, int]:
    """The word's id, or -1; and the slot that holds it, or where it belongs."""
    slot = first_slot(key, len(slots))
    while slots[np.uint64(slot)]:
        row = np.uint64(slots[np.uint64(slot)] - 1)
        if entries[row, 0] == key and (n <= 8 or spells(store, entries[row, 1], text, at, n)):
            return np.int64(row), slot
        slot = (slot + 1) & (len(slots) - 1)
    return -1, slot


@kernel
def intern(slots: Array, entries: Array, store: Array, count: int, text: Array, at: int, n: int) -> int:
    """The word's id, which is `count` if it is new. Row `count` of the entries holds the store's end."""
    key = key_of(text, at, n)
    word, slot = find(slots, entries, store, text, at, n, key)
    if word >= 0:
        return word
    end = entries[count, 1]
    for i in range(n):
        store[end + i] = text[at + i]
    store[end + n] = NEWLINE
    slots[slot], entries[count, 0], entries[count + 1, 1] = count + 1, key, end + n + 1
    return count


@kernel
def place(entries: Array, slots: Array) -> None:
    """Fill empty slots. Common words tend to come first, and so get the slots that are tried first."""
    for word in range(len(entries)):
        slot = first_slot(entries[word, 0], len(slots))
        while slots[slot]:
            slot = (slot + 1) & (len(slots) - 1)
        slots[slot] = word + 1
