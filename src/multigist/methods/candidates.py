"""The sentences that any method may choose from."""

import numpy as np

from multigist.text.arrays import Bools, Ints, run_starts
from multigist.text.corpus import Corpus

_GALLERY = 3  # a sentence that one document has this often is the caption of its pictures


def candidates(corpus: Corpus, known: Bools | None = None, wanted: Bools | None = None) -> Ints:
    """Whole sentences that are not `known`. Of equal ones, the first in the latest document that has it.

    Where no whole sentence is `wanted`, as by a query, the headings and captions that are come in too.
    """
    sentences, original = corpus.sentences, corpus.original
    order = np.lexsort((-sentences.document, original))
    copies = run_starts(original[order] << 32 | sentences.document[order]).cumsum()
    gallery = np.zeros(len(sentences), bool)
    gallery[original[order[np.bincount(copies)[copies] >= _GALLERY]]] = True
    usable = sentences.whole & ~gallery[original]
    wanted = np.ones(len(sentences), bool) if wanted is None else wanted
    for poorer in (sentences.whole, True):
        if not (usable & wanted).any():
            usable |= poorer & wanted
    order = order[usable[order] if known is None else (usable & ~known)[order]]
    return np.sort(order[run_starts(original[order])])
