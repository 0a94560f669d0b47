"""Words as 64-bit hashes, so that looking them up takes no Python string a word."""

from collections.abc import Collection
from functools import cache

import numpy as np
from numpy.typing import NDArray

from multigist.text.arrays import Ints, run_starts

Keys = NDArray[np.uint64]

_BASE = 0x9E3779B97F4A7C15  # odd, so it has an inverse
_KEPT = 100_000  # characters, enough for most topics, whose powers of the base are worked out only once


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def span_keys(characters: NDArray[np.uint32], start: Ints, end: Ints) -> Keys:
    """A polynomial hash of each span, from one running sum over the text. It overflows on purpose."""
    size = len(characters)
    powers, inverses = _kept_powers() if size <= _KEPT else _powers(size)
    running = np.zeros(size + 1, np.uint64)
    np.multiply(powers[:size], characters, out=running[1:])
    running.cumsum(out=running)
    return (running[end] - running[start]) * inverses[start] * np.uint64(_BASE)


def _powers(size: int) -> tuple[Keys, Keys]:
    powers, inverses = (
        np.full(size + 1, base, np.uint64).cumprod() for base in (_BASE, pow(_BASE, -1, 2**64))
    )
    return powers, inverses


_kept_powers = cache(lambda: _powers(_KEPT))


def string_keys(strings: Collection[str]) -> Keys:
    sizes = np.fromiter(map(len, strings), np.int64, len(strings))
    end = sizes.cumsum()
    return span_keys(code_points("".join(strings)), end - sizes, end)


def distinct(keys: Keys) -> tuple[Ints, Ints]:
    """The first place of each distinct key, in order of key, and for each key its number among those."""
    # Sorting keys with their places in the low bits is several times as quick as argsort.
    bits = len(keys).bit_length()
    packed = keys >> bits << bits | np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    order = packed.view(np.int64) & (1 << bits) - 1
    first = run_starts(keys[order])
    number = np.empty(len(keys), np.int64)
    number[order] = first.cumsum() - 1
    return order[first], number


class Index:
    """Numbers some keys from 1. Any other key is 0."""

    def __init__(self, keys: Keys) -> None:
        order = keys.argsort()
        self._keys = np.concatenate([keys[order], np.zeros(1, np.uint64)])
        self._rows = np.concatenate([order + 1, [0]])

    def __len__(self) -> int:
        return len(self._rows) - 1

    def __getitem__(self, keys: Keys) -> Ints:
        place = self._keys[:-1].searchsorted(keys)
        rows: Ints = self._rows[place] * (self._keys[place] == keys)
        return rows
