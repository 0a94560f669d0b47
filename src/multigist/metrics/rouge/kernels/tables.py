"""A hash table of words, in three arrays.

`store` holds the words anywhere in it, each followed by a byte that ends it, and then `PADDING` bytes.
`entries` has a row for each word, in the order of their ids: the two halves of its key, its offset in
the store and its length. The rows are laid end to end, so that their size is a constant.
`slots` is open-addressed, and holds a word's id plus one.
"""

import numpy as np

from multigist.metrics.rouge.kernels.bits import eight_bytes, leading_zeros
from multigist.metrics.rouge.kernels.jit import Array, kernel, signed, unsigned

SPACE, NEWLINE = b" \n"
GAP, LINE_END, TEXT_END = range(3)  # after folding, every byte above these belongs to a word
KEY_BYTES = PADDING = 16
ROW, OFFSET, LENGTH = 4, 2, 3
SCATTER = 0x9E3779B97F4A7C15 - 2**64  # 2 ** 64 over the golden ratio, as an int64
HIGH_BITS = int.from_bytes(b"\x80" * 8, signed=True)
MASKS = np.array([2 ** (8 * min(max(n - 8, 0), 8)) - 1 for n in range(25)], np.uint64).view(np.int64)

Key = tuple[int, int]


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
        rest = scatter(rest + first_bytes(text, at + i, min(n - i, 8)))
    return eight_bytes(text, at), (rest ^ rest >> 32) << 9 | 0x100


@kernel
def home(key: Key, slots: Array) -> int:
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
def spells(store: Array, row: Array, text: Array, at: int, n: int) -> bool:
    same = 0
    while same < n and store[row[OFFSET] + same] == text[at + same]:
        same += 1
    return bool(same == n == row[LENGTH])


@kernel
def find(
    slots: Array, entries: Array, store: Array, text: Array, at: int, n: int, key: Key
) -> tuple[int, int]:
    """The word's id, or -1; and the slot that holds it, or where it belongs."""
    slot = home(key, slots)
    while slots[unsigned(slot)]:
        word = signed(slots[unsigned(slot)]) - 1
        differs = entries[unsigned(ROW * word)] ^ key[0] | entries[unsigned(ROW * word + 1)] ^ key[1]
        if not differs and (n <= KEY_BYTES or spells(store, entries[ROW * word :], text, at, n)):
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
def place(entries: Array, count: int, slots: Array) -> None:
    """Fill empty slots. Common words tend to come first, and so get the slots that are tried first."""
    for word in range(count):
        slot = home((entries[ROW * word], entries[ROW * word + 1]), slots)
        while slots[slot]:
            slot = (slot + 1) & (len(slots) - 1)
        slots[slot] = word + 1
