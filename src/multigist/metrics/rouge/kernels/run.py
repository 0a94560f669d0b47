"""From the bytes of some texts to their scores, in one call."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numba
import numpy as np

from multigist.metrics.rouge.kernels.counts import count
from multigist.metrics.rouge.kernels.jit import Array, compiled
from multigist.metrics.rouge.kernels.scan import Words, scan
from multigist.metrics.rouge.kernels.scores import combine
from multigist.metrics.rouge.kernels.vocabulary import Lexicon, index, rewrite


class Rules(NamedTuple):
    """The settings, as the kernels take them."""

    variants: Array  # a row a variant: its kind and its size
    lexicon: Lexicon | None  # if any word may be dropped or stemmed
    alphabet: int
    handed_back: int  # which words Python respells
    stems: int
    most_words: int
    most_lines: int
    choice: int
    jackknife: bool
    official: bool
    weight: float
    alpha: float


def _run(
    data: bytes, scanned: Words | None, pairs: Array, rules: Rules, table: Array, offset: int
) -> tuple[Words | None, Array | None]:
    """Fill in the table, by candidate from `offset` on, by variant and by column.

    If some words need respelling, returns what it scanned: call again with that, and the new spellings as
    `data`. Returns each text's numbers of words and lines if one is empty, or past a limit and not scored.

    Candidate i is text i. `pairs` holds the number of candidates and of texts; where each candidate's
    references start; which of them it is; and then each reference's text.
    """
    if scanned is None:
        words = scan(data, rules.alphabet, rules.handed_back)
        if len(words.foreign):
            return words, None
    else:
        words = scanned
    ids, lines, texts, terms = words.ids, words.lines, words.texts, words.size
    if rules.lexicon is not None or scanned is not None:
        ids, terms = rewrite(words, data, rules.handed_back, rules.lexicon, rules.stems)
    sizes = np.empty((2, len(texts) - 1), np.int64)
    fewest, most, most_lines = 1, 0, 0
    for text in range(len(texts) - 1):
        size, own_lines = lines[texts[text + 1]] - lines[texts[text]], texts[text + 1] - texts[text]
        sizes[0, text], sizes[1, text] = size, own_lines
        fewest, most, most_lines = min(fewest, size), max(most, size), max(most_lines, own_lines)
    if most > rules.most_words or most_lines > rules.most_lines:
        return None, sizes
    items, shift = pairs[0], len(texts) - 1 - pairs[1]
    starts, own, references = pairs[2 : items + 3], pairs[items + 3 : 2 * items + 3], pairs[2 * items + 3 :]
    counts = count(ids, lines, texts, terms, most, references, starts, shift, rules.variants, rules.weight)
    combine(table[offset:], counts, starts, own, rules)
    return None, None if fewest else sizes


@cache
def entry_points() -> tuple[
    Callable[[Array, int], Lexicon], Callable[..., tuple[Words | None, Array | None]]
]:
    """`index` and `_run`, compiled."""
    # Once glibc has freed a block so large, it keeps the kernels' memory between calls. Fresh pages cost
    # as much as the scoring.
    np.empty(30_000_000, np.uint8)
    types: Any = numba.types
    octets, ids, ints, one = types.uint8[::1], types.uint32[::1], types.int64[::1], types.int64
    words = types.NamedTuple((ids, ints, ints, ids, ints, octets, one, octets), Words)
    settings = (*[one] * 6, *[types.boolean] * 2, *[types.float64] * 2)
    rules = types.NamedTuple(
        (types.int64[:, ::1], types.Optional(types.Tuple((ids, ints, octets))), *settings), Rules
    )
    given, table = types.Bytes(types.uint8, 1, "C", readonly=True), types.float64[:, :, ::1]
    return compiled(index, octets, one), compiled(_run, given, types.Optional(words), ints, rules, table, one)
