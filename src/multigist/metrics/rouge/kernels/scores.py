"""From the bytes of some texts to their scores, in one call: hits for each pair, then ratios."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numba
import numpy as np

from multigist.metrics.rouge.kernels.jit import Array, allocating, compiled, fill, kernel
from multigist.metrics.rouge.kernels.matches import (
    BLOCK,
    clear,
    clipped,
    count_shared,
    gram_slots,
    lcs_length,
    mark_lcs,
    mark_weighted,
    marked_hits,
    ngram_hits,
    shared_words,
    skip_bigrams,
    skip_hits,
)
from multigist.metrics.rouge.kernels.scan import Words, scan
from multigist.metrics.rouge.kernels.terms import Lexicon, index, rewrite

# SU_OFFICIAL leaves out the last word's unigram. The _LINES kinds take a union over lines.
N, L, L_LINES, W, W_LINES, S, SU, SU_OFFICIAL = range(8)
CLIPPED_BY_WHOLE = 1  # the size of a _LINES kind whose clipping and precision go by the whole text's words
LONG = 4 * BLOCK  # from here, thinning the texts saves the LCS more than it costs
POOLED, BEST_RECALL, BEST_F = range(3)
NOBODY = -1
COLUMNS = 6  # precision, recall, F, hits, the candidate's total and the references'

Run = Callable[..., tuple[Words | None, Array | None]]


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


class Texts(NamedTuple):
    """Text t's lines are those of text `t + shift` for the variants that go by lines."""

    terms: Array
    lines: Array  # where each line starts in the terms
    first_line: Array  # of each text
    shift: int
    vocabulary: int  # its size
    longest: int  # in words


class Scratch(NamedTuple):
    """Working memory, allocated once for all pairs."""

    counts: Array
    heads: Array
    masks: Array
    keys: Array
    ids: Array
    hits: Array
    columns: Array
    marks: Array
    trail: Array  # the carries or moves from which a subsequence is traced
    best: Array
    powers: Array


@kernel
def count_lines(
    terms: Array, our_lines: Array, their_lines: Array, weighted: bool, scratch: Scratch
) -> tuple[float, float]:
    """The hits of each reference line's union with the candidate's lines, and the lines' total."""
    hits = total = 0.0
    for i in range(len(their_lines) - 1):
        theirs = terms[their_lines[i] : their_lines[i + 1]]
        marks = scratch.marks[: len(theirs)]
        fill(marks, 0)
        for j in range(len(our_lines) - 1):
            ours = terms[our_lines[j] : our_lines[j + 1]]
            if weighted:
                mark_weighted(ours, theirs, marks, scratch.powers, scratch.trail, scratch.best, scratch.ids)
            else:
                mark_lcs(ours, theirs, marks, scratch.masks, scratch.trail, scratch.columns)
        hits = marked_hits(theirs, marks, scratch.counts, scratch.powers, weighted, hits)
        total += scratch.powers[len(theirs)] if weighted else len(theirs)
    return hits, total


@kernel
def count_whole(
    ours: Array, theirs: Array, kind: int, size: int, scratch: Scratch
) -> tuple[float, float, float]:
    m, n = len(ours), len(theirs)
    if kind == N:
        return scratch.hits[size], max(m - size + 1, 0), max(n - size + 1, 0)
    if kind == L:
        if n > LONG:  # words that only one text has cannot be in the LCS
            ids, more = scratch.ids, scratch.ids[m:]
            ours = ids[: shared_words(ours, theirs, scratch.counts, ids)]
            theirs = more[: shared_words(theirs, ours, scratch.counts, more)]
        return lcs_length(ours, theirs, scratch.masks, scratch.trail, scratch.columns), m, n
    if kind == W:
        powers = scratch.powers
        hits = mark_weighted(ours, theirs, scratch.marks, powers, scratch.trail, scratch.best, scratch.ids)
        return hits, powers[m], powers[n]
    pairs = skip_hits(ours, theirs, size, scratch.counts, scratch.heads, scratch.ids)
    if kind == S:
        m = n = 0
    elif kind == SU_OFFICIAL:
        m, n = max(m - 1, 0), max(n - 1, 0)
    unigrams = clipped(ours[:m], theirs[:n], scratch.counts)
    return pairs + unigrams, skip_bigrams(len(ours), size) + m, skip_bigrams(len(theirs), size) + n


@kernel
def needs(words: int, lines: Array, variants: Array) -> tuple[int, int, int]:
    """The longest n-gram, the size of the trail, and how many powers, for texts of at most `words`."""
    line = longest_gram = trail = powers = 0
    for i in range(len(lines) - 1):
        line = max(line, lines[i + 1] - lines[i])
    for variant in range(len(variants)):
        kind = variants[variant, 0]
        if kind == N:
            longest_gram = max(longest_gram, variants[variant, 1])
        elif kind == L_LINES:
            trail = max(trail, line * (line // BLOCK + 2))
        elif kind in (W, W_LINES):
            trail, powers = max(trail, words * words if kind == W else line * line), words + 1
    return longest_gram, max(trail, words), powers


@allocating
def count(texts: Texts, references: Array, starts: Array, variants: Array, weight: float) -> Array:
    """The hits, the candidate's total and the reference's total, by pair and variant.

    Candidate i is text i, and its references are the texts `references[starts[i] : starts[i + 1]]`.
    """
    counts = np.empty((len(references), len(variants), 3), np.float64)
    vocabulary, words = texts.vocabulary, texts.longest
    longest_gram, trail, powers = needs(words, texts.lines, variants)
    slots = gram_slots(words)
    # Arrays of one type share their memory: for one pair, allocating costs as much as counting.
    size = max(vocabulary, slots)
    small, wide = np.zeros(size + vocabulary, np.int32), np.zeros(vocabulary + words, np.uint64)
    keys, flags = np.zeros(slots + longest_gram + 1, np.int64), np.empty(words + trail, np.uint8)
    reals = np.empty(words + powers, np.float64)
    scratch = Scratch(
        counts=small[:size],
        heads=small[size:],
        masks=wide[:vocabulary],
        keys=keys[:slots],
        ids=np.empty(2 * words + 1, np.uint32),
        hits=keys[slots:],
        columns=wide[vocabulary:],
        marks=flags[:words],
        trail=flags[words:],
        best=reals[:words],
        powers=reals[words:],
    )
    for run in range(powers):
        scratch.powers[run] = float(run) ** weight
    for item in range(len(starts) - 1):
        for pair in range(starts[item], starts[item + 1]):
            count_pair(texts, item, references[pair], variants, scratch, counts[pair])
    return counts


@kernel
def count_pair(
    texts: Texts, candidate: int, reference: int, variants: Array, scratch: Scratch, counts: Array
) -> None:
    terms, lines, first, shift = texts.terms, texts.lines, texts.first_line, texts.shift
    ours = terms[lines[first[candidate]] : lines[first[candidate + 1]]]
    theirs = terms[lines[first[reference]] : lines[first[reference + 1]]]
    ngram_hits(ours, theirs, scratch.hits, scratch.counts, scratch.keys, scratch.ids)
    for variant in range(len(variants)):
        kind, size = variants[variant, 0], variants[variant, 1]
        if kind in (L_LINES, W_LINES):
            our_lines = lines[first[candidate + shift] : first[candidate + shift + 1] + 1]
            their_lines = lines[first[reference + shift] : first[reference + shift + 1] + 1]
            our_words = ours if size == CLIPPED_BY_WHOLE else terms[our_lines[0] : our_lines[-1]]
            their_words = theirs if size == CLIPPED_BY_WHOLE else terms[their_lines[0] : their_lines[-1]]
            count_shared(our_words, their_words, scratch.counts, scratch.heads)
            hits, their_total = count_lines(terms, our_lines, their_lines, kind == W_LINES, scratch)
            clear(scratch.counts, their_words)
            our_total = scratch.powers[len(our_words)] if kind == W_LINES else len(our_words)
        else:
            hits, our_total, their_total = count_whole(ours, theirs, kind, size, scratch)
        counts[variant, 0], counts[variant, 1], counts[variant, 2] = hits, our_total, their_total


@kernel
def five_places(value: float) -> float:
    """Round as printf does, by the exact value: scaling alone can turn a near tie into a tie."""
    scaled = value * 1e5
    if scaled - np.floor(scaled) == 0.5:
        high = np.float64(np.float32(value))
        excess = (high * 1e5 - scaled) + (value - high) * 1e5
        scaled += (excess > 0) / 4 - (excess < 0) / 4
    return float(np.rint(scaled) / 1e5)


@kernel
def ratio(part: float, whole: float) -> float:
    return part / whole if whole > 0 else 0.0


@kernel
def f_measure(precision: float, recall: float, alpha: float) -> float:
    return ratio(precision * recall, (1 - alpha) * precision + alpha * recall)


@kernel
def gather(counts: Array, left_out: int, kind: int, rules: Rules) -> tuple[float, float, float]:
    """The sum of the references' counts, or the best one's."""
    choice, weight = rules.choice, rules.weight
    hits = our_total = their_total = 0.0
    best = -1.0
    for reference in range(len(counts)):
        if reference == left_out:
            continue
        hit, ours, theirs = counts[reference, 0], counts[reference, 1], counts[reference, 2]
        merit = ratio(hit, theirs) if choice != POOLED else 0.0
        if choice == BEST_F:
            merit = f_measure(ratio(hit, ours), merit, rules.alpha)
        if kind == W_LINES:
            merit, theirs = merit ** (1 / weight), theirs**weight  # the official script weights this twice
        elif rules.official and kind != L_LINES:
            merit = five_places(merit)
        if choice == POOLED:
            hits, our_total, their_total = hits + hit, our_total + ours, their_total + theirs
        elif merit > best:
            best, hits, our_total, their_total = merit, hit, ours, theirs
    return hits, our_total, their_total


@kernel
def combine(table: Array, counts: Array, starts: Array, own: Array, rules: Rules) -> None:
    """Fill in a table of zeros by candidate, variant and column.

    `own` says which of its references each candidate is. Jackknifing leaves only that one out.
    """
    variants, official, weight, alpha = rules.variants, rules.official, rules.weight, rules.alpha
    for item in range(len(starts) - 1):
        start, end = starts[item], starts[item + 1]
        first, last = NOBODY, NOBODY + 1  # the references to leave out in turn
        if rules.jackknife and end - start > 1:
            first, last = (0, end - start) if own[item] == NOBODY else (own[item], own[item] + 1)
        for variant in range(len(variants)):
            kind = variants[variant, 0]
            for left_out in range(first, last):
                hits, ours, theirs = gather(counts[start:end, variant], left_out, kind, rules)
                precision, recall = ratio(hits, ours), ratio(hits, theirs)
                if kind in (W, W_LINES):
                    precision, recall = precision ** (1 / weight), recall ** (1 / weight)
                if official:
                    precision, recall = five_places(precision), five_places(recall)
                f = f_measure(precision, recall, alpha)
                row = (precision, recall, five_places(f) if official else f, hits, ours, theirs)
                for column in range(COLUMNS):
                    table[item, variant, column] += row[column]
            if last - first > 1:
                for column in range(COLUMNS):
                    table[item, variant, column] /= last - first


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
    laid_out = Texts(ids, lines, texts, shift, terms, most)
    counts = count(laid_out, references, starts, rules.variants, rules.weight)
    combine(table[offset:], counts, starts, own, rules)
    return None, None if fewest else sizes


@cache
def entry_points() -> tuple[Callable[[Array, int], Lexicon], Run]:
    """`index` and `_run`, compiled."""
    # Once glibc has freed a block so large, it keeps the kernels' memory between calls. Fresh pages cost
    # as much as the scoring.
    np.empty(30_000_000, np.uint8)
    types: Any = numba.types
    octets, ids, ints, one = types.uint8[::1], types.uint32[::1], types.int64[::1], types.int64
    words = types.NamedTuple((ids, ints, ints, ids, ints, octets, one, octets), Words)
    settings = (*[one] * 6, *[types.boolean] * 2, *[types.float64] * 2)
    lexicon = types.Optional(types.Tuple((ids, ints, octets)))
    rules = types.NamedTuple((types.int64[:, ::1], lexicon, *settings), Rules)
    given, table = types.Bytes(types.uint8, 1, "C", readonly=True), types.float64[:, :, ::1]
    return compiled(index, octets, one), compiled(_run, given, types.Optional(words), ints, rules, table, one)
