"""Whether two sentences tell the same thing."""

from collections.abc import Iterator

import numpy as np

from multigist.text.arrays import Bags, Bools, Floats, Ints, ranges
from multigist.text.corpus import Corpus
from multigist.text.semantic import Embedder

# Two sentences repeat a fact when they share this much of the lighter one, or their embeddings are this close.
REPEAT_OVERLAP, REPEAT_COSINE = 0.5, 0.8
_CELLS_AT_A_TIME = 2_000_000


def repeats(corpus: Corpus, sentences: Ints, embedder: Embedder | None = None) -> Bools:
    """For each pair of a few sentences, whether a reader would see one fact twice."""
    senses = corpus.senses.take(sentences)
    shared, holds = senses.shared()
    weight = senses.total(corpus.sense_weight)
    same: Bools = holds * corpus.sense_weight[shared] @ holds.T > REPEAT_OVERLAP * np.minimum.outer(
        weight, weight
    )
    if embedder:
        vectors = embedder([corpus.sentence_text(each) for each in sentences])
        same |= vectors @ vectors.T > REPEAT_COSINE
    return same


def overlaps(asked: Bags, among: Bags, weight: Floats) -> Iterator[tuple[Ints, Floats]]:
    """Some rows of `asked` at a time, with the weight that each shares with every row of `among`."""
    wanted = np.zeros(len(weight), bool)
    wanted[asked.item] = True
    entries = wanted[among.item].nonzero()[0]
    postings = Bags.of(among.item[entries], among.row[entries], len(weight))
    step = max(1, _CELLS_AT_A_TIME // max(1, among.size))
    for start in range(0, asked.size, step):
        rows = np.arange(start, min(start + step, asked.size))
        part = asked.take(rows)
        first, after = postings.offsets[part.item], postings.offsets[part.item + 1]
        cells = (part.row * among.size).repeat(after - first) + postings.item[ranges(first, after)]
        shared = np.bincount(cells, weight[part.item].repeat(after - first), len(rows) * among.size)
        yield rows, shared.astype(float, copy=False).reshape(len(rows), among.size)
