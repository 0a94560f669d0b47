"""How many words two sentences share. Likeness finds candidates; `claims` decides what says the same."""

import numpy as np

from multigist.text.arrays import Bags, Floats, Ints, ranges, run_starts, sums
from multigist.text.corpus import Corpus
from multigist.text.semantic import Embedder

_POSTINGS = 40  # rows searched for each item by `closest`, which keeps it linear


def held_share(asked: Bags, among: Bags, weight: Floats) -> Floats:
    """How much of each asked row every row of `among` holds, from 0 to 1."""
    shares: Floats = overlaps(asked, among, weight) / np.maximum(asked.total(weight), 1e-9)[:, None]
    return shares


def cosines(corpus: Corpus, sentences: Ints, others: Ints, embedder: Embedder) -> Floats:
    ours, theirs = (embedder([corpus.sentence_text(each) for each in side]) for side in (sentences, others))
    return (ours @ theirs.T).astype(np.float64)


def overlaps(asked: Bags, among: Bags, weight: Floats) -> Floats:
    """The weight that each of a few rows shares with every row of `among`."""
    entry, other = _meetings(asked, among, len(weight), among.size)
    cells = asked.row[entry] * among.size + other
    return sums(cells, weight[asked.item[entry]], asked.size * among.size).reshape(asked.size, among.size)


def shared_weight(row: Ints, item: Ints, weight: Floats, size: int) -> Floats:
    """For each pair of a few rows, the weight that they share. An item's is the geometric mean of its two."""
    kept = (weight > 0).nonzero()[0]
    used = np.bincount(item[kept]) > 0
    held = np.zeros((size, used.sum()), np.float32)
    held[row[kept], (used.cumsum() - 1)[item[kept]]] = np.sqrt(weight[kept])
    return (held @ held.T).astype(np.float64)


def closest(asked: Bags, among: Bags, weight: Floats, rank: int = 0) -> Ints:
    """For each of many rows, the row of `among` that shares most with it (at rank 1, next most), or -1."""
    entry, other = _meetings(asked, among, len(weight), _POSTINGS)
    pairs, pair = np.unique(asked.row[entry] << 32 | other, return_inverse=True)
    ranked = pairs[np.lexsort((-sums(pair, weight[asked.item[entry]], len(pairs)), pairs >> 32))]
    for _ in range(rank):
        ranked = ranked[~run_starts(ranked >> 32)]
    best = ranked[run_starts(ranked >> 32)]
    found = np.full(asked.size, -1)
    found[best >> 32] = best & 0xFFFFFFFF
    return found


def _meetings(asked: Bags, among: Bags, items: int, most: int) -> tuple[Ints, Ints]:
    """Each entry of `asked` beside each of the last `most` rows of `among` that hold its item."""
    wanted = np.zeros(items, bool)
    wanted[asked.item] = True
    entries = wanted[among.item].nonzero()[0]
    postings = np.sort(among.item[entries] << 32 | among.row[entries])
    after = postings.searchsorted(asked.item + 1 << 32)
    first = np.maximum(postings.searchsorted(asked.item << 32), after - most)
    return np.arange(len(first)).repeat(after - first), postings[ranges(first, after)] & 0xFFFFFFFF
