"""Whether two sentences tell the same thing."""

import numpy as np

from multigist.text.arrays import Bags, Floats, Ints, ranges, run_starts, sums
from multigist.text.corpus import Corpus
from multigist.text.semantic import Embedder

# Two sentences repeat a fact when they share this much of the lighter, or their embeddings are this close.
REPEAT_OVERLAP, REPEAT_COSINE = 0.46, 0.8
_SLACK = 3.0  # weight, about a word and a half: two short sentences share much by chance
_ONE_WRITER = 0.75  # sentences of one report share their subject, but seldom a fact
_TWO_OPENINGS = 1.5  # first sentences mostly tell the same event, whatever their words
_POSTINGS = 40  # rows searched for each item by `closest`, which keeps it linear


def repetition(corpus: Corpus, sentences: Ints, others: Ints, embedder: Embedder | None = None) -> Floats:
    """For each of a few sentences and each of `others`: at 1 or more, a reader would see one fact twice."""
    ours, theirs, weight = corpus.senses.take(sentences), corpus.senses.take(others), corpus.sense_weight
    lighter = np.minimum.outer(ours.total(weight), theirs.total(weight))
    alike = overlaps(ours, theirs, weight) / (lighter + _SLACK) / REPEAT_OVERLAP
    document, opens = corpus.sentences.document, corpus.sentences.position == 0
    alike[document[sentences, None] == document[others]] *= _ONE_WRITER
    alike[opens[sentences, None] & opens[others]] *= _TWO_OPENINGS
    alike[corpus.original[sentences, None] == corpus.original[others]] = 1
    if embedder:
        alike[cosines(corpus, sentences, others, embedder) > REPEAT_COSINE] = 1
    return alike


def cosines(corpus: Corpus, sentences: Ints, others: Ints, embedder: Embedder) -> Floats:
    ours, theirs = (embedder([corpus.sentence_text(each) for each in side]) for side in (sentences, others))
    return (ours @ theirs.T).astype(np.float64)


def overlaps(asked: Bags, among: Bags, weight: Floats) -> Floats:
    """The weight that each of a few rows shares with every row of `among`."""
    entry, other = _meetings(asked, among, len(weight), among.size)
    cells = asked.row[entry] * among.size + other
    return sums(cells, weight[asked.item[entry]], asked.size * among.size).reshape(asked.size, among.size)


def closest(asked: Bags, among: Bags, weight: Floats) -> Ints:
    """For each of many rows, the row of `among` that shares most with it, or -1."""
    entry, other = _meetings(asked, among, len(weight), _POSTINGS)
    pairs, pair = np.unique(asked.row[entry] << 32 | other, return_inverse=True)
    ranked = pairs[np.lexsort((-sums(pair, weight[asked.item[entry]], len(pairs)), pairs >> 32))]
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
