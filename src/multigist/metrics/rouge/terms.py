"""Texts to term ids."""

import numpy as np

from multigist.metrics.rouge.kernels.jit import Array
from multigist.metrics.rouge.kernels.scan import END_OF_TEXT, scan
from multigist.metrics.rouge.kernels.vocabulary import rewrite
from multigist.metrics.rouge.plan import Plan
from multigist.metrics.rouge.texts import raw_bytes

# Few enough that their bytes reuse the same memory: touching fresh memory costs more than encoding.
TEXTS_AT_ONCE = 128
_END = bytes([END_OF_TEXT])
_BYTE, _ID, _OFFSET = np.dtype(np.uint8), np.dtype(np.uint32), np.dtype(np.int64)


def term_ids(texts: list[str], plan: Plan) -> tuple[Array, Array, Array, int]:
    """The ids, where each line starts in them, where each text starts in the lines, and how many ids exist."""
    data = _pack(texts)
    most = len(data) // 2 + 1
    ids, lines, starts = np.empty(most, _ID), np.empty(most, _OFFSET), np.empty(len(texts) + 1, _OFFSET)
    vocabulary, end, size = scan(data, plan.letters, ids, lines, starts)
    lines = lines[: starts.item(-1) + 1]
    respelled = b""
    if plan.respell and len(vocabulary) > end:
        respelled = plan.respell(str(vocabulary[end:], "utf-8", "replace")).encode()
    if respelled or plan.rewrites:
        ids, size = rewrite(ids, lines, vocabulary[:end], _array(respelled), plan.lexicon, plan.stems)
    return ids, lines, starts, size


def _pack(texts: list[str]) -> Array:
    if len(texts) <= TEXTS_AT_ONCE:
        return _array(_join(texts))
    data, size = np.empty(4 * sum(map(len, texts)) + len(texts), _BYTE), 0
    for first in range(0, len(texts), TEXTS_AT_ONCE):
        joined = _join(texts[first : first + TEXTS_AT_ONCE])
        data.data[size : size + len(joined)] = joined
        size += len(joined)
    return data[:size]


def _join(texts: list[str]) -> bytes:
    try:
        return _END.join([*map(str.encode, texts), b""])
    except UnicodeEncodeError:
        return _END.join([*(raw_bytes(text).replace(_END, b"\xfe") for text in texts), b""])


def _array(content: bytes) -> Array:
    return np.frombuffer(bytearray(content), _BYTE)  # numba would compile again for a read-only array
