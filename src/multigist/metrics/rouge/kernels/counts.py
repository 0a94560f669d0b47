"""For each pair of texts and each variant: the hits, the candidate's total and the reference's total."""

from typing import NamedTuple

import numpy as np

from multigist.metrics.rouge.kernels.jit import Array, allocating, kernel
from multigist.metrics.rouge.kernels.ngrams import (
    clear,
    clipped,
    gram_slots,
    ngram_hits,
    skip_bigrams,
    skip_hits,
)
from multigist.metrics.rouge.kernels.subsequences import (
    BLOCK,
    count_shared,
    fill,
    lcs_length,
    mark_lcs,
    mark_weighted,
    marked_hits,
    shared_words,
)

# SU_OFFICIAL leaves out the last word's unigram. The _LINES kinds take a union over lines.
N, L, L_LINES, W, W_LINES, S, SU, SU_OFFICIAL = range(8)
CLIPPED_BY_WHOLE = 1  # the size of a _LINES kind whose clipping and precision go by the whole text's words
LONG = 4 * BLOCK  # from here, thinning the texts saves the LCS more than it costs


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
def needs(words: int, lines: Array, plan: Array) -> tuple[int, int, int]:
    """The longest n-gram, the size of the trail, and how many powers, for texts of at most `words`."""
    line = longest_gram = trail = powers = 0
    for i in range(len(lines) - 1):
        line = max(line, lines[i + 1] - lines[i])
    for variant in range(len(plan)):
        kind = plan[variant, 0]
        if kind == N:
            longest_gram = max(longest_gram, plan[variant, 1])
        elif kind == L_LINES:
            trail = max(trail, line * (line // BLOCK + 2))
        elif kind in (W, W_LINES):
            trail, powers = max(trail, words * words if kind == W else line * line), words + 1
    return longest_gram, max(trail, words), powers


@allocating
def count(
    terms: Array,
    lines: Array,
    texts: Array,
    vocabulary: int,
    words: int,
    references: Array,
    starts: Array,
    shift: int,
    plan: Array,
    weight: float,
) -> Array:
    """The counts by pair and variant, of texts that have at most `words`.

    Candidate i is text i, and its references are the texts `references[starts[i] : starts[i + 1]]`.
    Text t's lines are those of text `t + shift`. `plan` has a kind and a size for each variant.
    """
    counts = np.empty((len(references), len(plan), 3), np.float64)
    longest_gram, trail, powers = needs(words, lines, plan)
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
            count_pair(terms, lines, texts, item, references[pair], shift, plan, scratch, counts[pair])
    return counts


@kernel
def count_pair(
    terms: Array,
    lines: Array,
    texts: Array,
    candidate: int,
    reference: int,
    shift: int,
    plan: Array,
    scratch: Scratch,
    counts: Array,
) -> None:
    ours = terms[lines[texts[candidate]] : lines[texts[candidate + 1]]]
    theirs = terms[lines[texts[reference]] : lines[texts[reference + 1]]]
    ngram_hits(ours, theirs, scratch.hits, scratch.counts, scratch.keys, scratch.ids)
    for variant in range(len(plan)):
        kind = plan[variant, 0]
        if kind in (L_LINES, W_LINES):
            our_lines = lines[texts[candidate + shift] : texts[candidate + shift + 1] + 1]
            their_lines = lines[texts[reference + shift] : texts[reference + shift + 1] + 1]
            our_words, their_words = ours, theirs
            if plan[variant, 1] != CLIPPED_BY_WHOLE:
                our_words, their_words = (
                    terms[our_lines[0] : our_lines[-1]],
                    terms[their_lines[0] : their_lines[-1]],
                )
            count_shared(our_words, their_words, scratch.counts, scratch.heads)
            hits, their_total = count_lines(terms, our_lines, their_lines, kind == W_LINES, scratch)
            clear(scratch.counts, their_words)
            our_total = scratch.powers[len(our_words)] if kind == W_LINES else len(our_words)
        else:
            hits, our_total, their_total = count_whole(ours, theirs, kind, plan[variant, 1], scratch)
        counts[variant, 0], counts[variant, 1], counts[variant, 2] = hits, our_total, their_total
