"""The sentences that any method may choose from."""

import numpy as np

from multigist.text.arrays import Bools, Ints, run_starts
from multigist.text.corpus import Corpus

_GALLERY = 3  # a sentence that one document has this often is the caption of its pictures


def candidates(corpus: Corpus, known: Bools | None = None) -> Ints:
    """Whole sentences that are not `known`. Of equal ones, the first in the latest document that has it."""
    sentences, original = corpus.sentences, corpus.original
    order = np.lexsort((-sentences.document, original))
    copies = run_starts(original[order] << 32 | sentences.document[order]).cumsum()
    gallery = np.zeros(len(sentences), bool)
    gallery[original[order[np.bincount(copies)[copies] >= _GALLERY]]] = True
    for usable in (sentences.whole & ~gallery[original], sentences.whole, np.ones(len(sentences), bool)):
        if usable.any():
            break
    order = order[usable[order] if known is None else (usable & ~known)[order]]
    return np.sort(order[run_starts(original[order])])
