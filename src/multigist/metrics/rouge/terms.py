"""Texts to term ids."""

import numpy as np

from multigist.metrics.rouge.kernels.bits import CHUNK
from multigist.metrics.rouge.kernels.jit import Array
from multigist.metrics.rouge.kernels.scan import END_OF_TEXT, scan
from multigist.metrics.rouge.kernels.vocabulary import rewrite
from multigist.metrics.rouge.plan import Plan
from multigist.metrics.rouge.texts import raw_bytes

# Few enough that their bytes reuse the same memory: touching fresh memory costs more than encoding.
TEXTS_AT_ONCE = 128
_END, _PADDING = bytearray([END_OF_TEXT]), bytes(CHUNK)
_BYTE, _ID, _OFFSET = np.dtype(np.uint8), np.dtype(np.uint32), np.dtype(np.int64)


def term_ids(texts: list[str], characters: int, plan: Plan) -> tuple[Array, Array, Array, int]:
    """The ids, where each line starts in them, where each text starts in the lines, and their range."""
    data = _pack(texts, characters)
    most = len(data) // 2 + 1
    ids, lines, starts = np.empty(most, _ID), np.empty(most, _OFFSET), np.empty(len(texts) + 1, _OFFSET)
    vocabulary, end, size = scan(data, plan.alphabet, ids, lines, starts)
    lines = lines[: starts.item(-1) + 1]
    respelled = bytearray()  # writable, or numba would compile for a second type of array
    if plan.respell and len(vocabulary) > end:
        respelled = bytearray(plan.respell(str(vocabulary[end:], "utf-8", "replace")), "utf-8")
    if respelled or plan.rewrites:
        ids, size = rewrite(
            ids, lines, vocabulary[:end], np.frombuffer(respelled, _BYTE), plan.lexicon, plan.stems
        )
    return ids, lines, starts, size


def _pack(texts: list[str], characters: int) -> Array:
    if len(texts) <= TEXTS_AT_ONCE:
        return np.frombuffer(_join(texts), _BYTE)
    data, size = np.empty(4 * characters + len(texts) + CHUNK, _BYTE), 0
    for first in range(0, len(texts), TEXTS_AT_ONCE):
        joined = _join(texts[first : first + TEXTS_AT_ONCE])
        data.data[size : size + len(joined)] = joined
        size += len(joined) - CHUNK
    return data[: size + CHUNK]


def _join(texts: list[str]) -> bytearray:
    try:
        return _END.join([*map(str.encode, texts), _PADDING])
    except UnicodeEncodeError:
        return _END.join([*(raw_bytes(text).replace(_END, b"\xfe") for text in texts), _PADDING])
