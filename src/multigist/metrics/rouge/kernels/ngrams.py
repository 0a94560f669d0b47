"""Clipped matches of n-grams and skip-bigrams. `counts`, `keys` and `heads` are zero between calls."""

from multigist.metrics.rouge.kernels.jit import Array, kernel, signed, unsigned
from multigist.metrics.rouge.kernels.tables import first_slot, table_size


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
def lengthen(grams: Array, following: Array, keys: Array, longer: Array, insert: bool) -> None:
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
            lengthen(ours, our_next, keys, ids, True)
            lengthen(theirs, their_next, keys, ids[len(candidate) :], False)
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
