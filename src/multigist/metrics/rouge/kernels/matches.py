"""What two texts share: n-grams, skip-bigrams, and longest common subsequences, plain and weighted.

The plain ones are bit-parallel (Crochemore et al., 2001): a column of the usual table is a bit for each
reference word, 0 where the length grows. The reference is taken 64 words at a time, and all that one
block hands to the next is a carry bit a column.
`counts`, `keys`, `heads` and `masks` are zero before and after each call.
"""

from multigist.metrics.rouge.kernels.jit import Array, fill, kernel, leading_zeros, signed, unsigned
from multigist.metrics.rouge.kernels.scan import first_slot, table_size


@kernel
def clear(values: Array, ids: Array) -> None:
    for i in range(len(ids)):
        values[ids[i]] = 0


@kernel
def clipped(candidate: Array, reference: Array, counts: Array) -> int:
    """The size of the intersection of two bags of ids."""
    for i in range(len(candidate)):
        counts[candidate[i]] += 1
    hits = 0
    for i in range(len(reference)):
        hit = counts[reference[i]] > 0
        counts[reference[i]] -= hit
        hits += hit
    clear(counts, candidate)
    return hits


@kernel
def extend_grams(grams: Array, following: Array, keys: Array, longer: Array, insert: bool) -> None:
    """Give each gram with the term that follows it an id: its slot in the hash table `keys`.

    A gram that is neither there nor inserted gets an empty slot, which is no inserted gram's id.
    """
    for i in range(len(following)):
        key = ~(signed(grams[i]) << 32 | following[i])
        slot = unsigned(first_slot(key, len(keys)))
        while min(unsigned(keys[slot] ^ key), unsigned(keys[slot])):  # one branch for both tests
            slot = unsigned((signed(slot) + 1) & (len(keys) - 1))
        if insert:
            keys[slot] = key
        longer[i] = slot


@kernel
def gram_slots(words: int) -> int:
    return table_size(4 * words)


@kernel
def ngram_hits(
    candidate: Array, reference: Array, hits: Array, counts: Array, keys: Array, ids: Array
) -> None:
    """Set `hits[n]` for every n that it has room for."""
    ours, theirs = candidate, reference
    keys = keys[: gram_slots(len(candidate))]
    for n in range(1, len(hits)):
        if n > 1:
            our_next, their_next = candidate[n - 1 :], reference[n - 1 :]
            extend_grams(ours, our_next, keys, ids, True)
            extend_grams(theirs, their_next, keys, ids[len(candidate) :], False)
            ours, theirs = ids[: len(our_next)], ids[len(candidate) :][: len(their_next)]
            clear(keys, ours)
        hits[n] = clipped(ours, theirs, counts)


@kernel
def skip_bigrams(words: int, gap: int) -> int:
    reach = max(min(gap + 1, words - 1), 0)
    return reach * words - reach * (reach + 1) // 2


@kernel
def skip_hits(candidate: Array, reference: Array, gap: int, counts: Array, heads: Array, links: Array) -> int:
    """Takes one first word at a time and counts what follows it, so that no pair is ever stored."""
    m = len(candidate)
    # Chain each term's places, counted from 1, so that a chain gives the candidate's before the reference's.
    for place in range(m + len(reference), 0, -1):
        term = candidate[place - 1] if place <= m else reference[place - m - 1]
        links[place], heads[term] = heads[term], place
    hits = 0
    for term in candidate:
        place = heads[term]
        while 0 < place <= m:
            for follower in candidate[place : place + gap + 1]:
                counts[follower] += 1
            place = links[place]
        while place:
            for follower in reference[place - m : place - m + gap + 1]:
                hit = counts[follower] > 0
                hits += hit
                counts[follower] -= hit
            place = links[place]
        place, heads[term] = heads[term], 0
        while 0 < place <= m:
            clear(counts, candidate[place : place + gap + 1])
            place = links[place]
    clear(heads, reference)
    return hits


BLOCK = 64
ONE, ALL = unsigned(1), unsigned(2**64 - 1)
MATCH, DROP_REFERENCE, DROP_CANDIDATE = range(3)


@kernel
def set_masks(block: Array, masks: Array) -> None:
    for i in range(len(block)):
        masks[block[i]] |= ONE << unsigned(i)


@kernel
def sweep(candidate: Array, masks: Array, carries: Array, carried: Array, columns: Array) -> int:
    """Fill in one block's columns, and return how many carries leave it."""
    column, leaving = ALL, 0
    for j in range(len(candidate)):
        matches = column & masks[candidate[j]]
        total = column + unsigned(carries[j]) + matches
        carry = (matches | (column & ~total)) >> unsigned(BLOCK - 1)
        column = total | (column ^ matches)
        carried[j], columns[j] = carry, column
        leaving += signed(carry)
    return leaving


@kernel
def shared_words(text: Array, other: Array, counts: Array, kept: Array) -> int:
    """Copy the words of `text` that `other` has too, and return how many."""
    for i in range(len(other)):
        counts[other[i]] = 1
    size = 0
    for i in range(len(text)):
        kept[unsigned(size)] = text[i]
        size += counts[text[i]]
    clear(counts, other)
    return size


@kernel
def lcs_length(candidate: Array, reference: Array, masks: Array, carries: Array, columns: Array) -> int:
    fill(carries[: len(candidate)], 0)
    length = 0
    for start in range(0, len(reference), BLOCK):
        block = reference[start : start + BLOCK]
        set_masks(block, masks)
        length = sweep(candidate, masks, carries, carries, columns)  # each carry out of the end is one match
        clear(masks, block)
    return length


@kernel
def mark_lcs(
    candidate: Array, reference: Array, marks: Array, masks: Array, carries: Array, columns: Array
) -> None:
    """Mark the reference's side of one LCS, traced from the end and dropping the reference word on ties.

    Only the carries are kept on the way up; a block's columns are worked out again on the way down.
    """
    m = j = len(candidate)
    last = (len(reference) - 1) // BLOCK
    fill(carries[:m], 0)
    for step in range(2 * last + 1):
        number = min(step, 2 * last - step)
        block = reference[number * BLOCK : (number + 1) * BLOCK]
        set_masks(block, masks)
        sweep(candidate[:j], masks, carries[number * m :], carries[(number + 1) * m :], columns)
        rows = ALL
        while step >= last and j > 0:
            matches = masks[candidate[j - 1]]
            stops = (matches | ~columns[j - 1]) & rows
            if stops == 0:
                break
            row = unsigned(BLOCK - 1) - leading_zeros(stops)
            matched = matches >> row & ONE
            marks[number * BLOCK + signed(row)] |= matched
            rows = ALL >> (unsigned(BLOCK - 1) - row) >> matched
            j -= 1
        clear(masks, block)


@kernel
def mark_weighted(
    candidate: Array, reference: Array, marks: Array, powers: Array, moves: Array, best: Array, runs: Array
) -> float:
    """Mark the reference's side of Lin's weighted LCS, and return its weight. A run weighs `powers[run]`."""
    m = len(candidate)
    for j in range(m):
        best[j] = runs[j] = 0
    for i in range(len(reference)):
        diagonal, left, run = 0.0, 0.0, 0
        row = moves[i * m :]
        for j in range(m):
            above, run_above = best[j], runs[j]
            if reference[i] == candidate[j]:
                left, runs[j], row[j] = diagonal + powers[run + 1] - powers[run], run + 1, MATCH
            else:
                runs[j], row[j] = 0, DROP_REFERENCE if above >= left else DROP_CANDIDATE
                left = max(above, left)
            best[j], diagonal, run = left, above, run_above
    i, j, run, weight = len(reference) - 1, m - 1, 0, 0.0
    while i >= 0 and j >= 0:
        move = moves[i * m + j]
        if move == MATCH:
            marks[i], run = 1, run + 1
        else:
            weight, run = weight + powers[run], 0
        i -= move != DROP_CANDIDATE
        j -= move != DROP_REFERENCE
    return float(weight + powers[run])


@kernel
def marked_hits(
    line: Array, marks: Array, counts: Array, powers: Array, weighted: bool, hits: float
) -> float:
    """Add a line's marked words to `hits` while `counts` has them left. A clipped word does not end a run."""
    run = 0
    for i in range(len(line)):
        if marks[i] and counts[line[i]] > 0:
            counts[line[i]] -= 1
            run += 1
            if not weighted:
                hits += 1
            elif i + 1 == len(line) or not marks[i + 1]:
                hits, run = hits + powers[run], 0
    return hits


@kernel
def count_shared(candidate: Array, reference: Array, counts: Array, spare: Array) -> None:
    """Set each term's count to the smaller of its counts in the two texts."""
    for term in candidate:
        spare[term] += 1
    for term in reference:
        counts[term] += counts[term] < spare[term]
    clear(spare, candidate)
