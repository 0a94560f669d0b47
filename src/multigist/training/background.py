"""Background counts from plain articles."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from multigist.records.document import Document
from multigist.records.errors import InputError
from multigist.text.analyse import analyse
from multigist.text.arrays import Bags
from multigist.text.background import Background
from multigist.text.corpus import Corpus
from multigist.text.language import language_of

_AT_A_TIME = 500  # documents, so that memory does not grow with their number
_LARGE = 1000  # documents; in more, a term seen once is mostly a typing error and is not kept


def in_parts(documents: Sequence[Document], language: str = "en") -> Iterator[Corpus]:
    for start in range(0, len(documents), _AT_A_TIME):
        yield analyse(documents[start : start + _AT_A_TIME], language)


def train_background(documents: Sequence[Document], language: str = "en") -> Background:
    occurrences: Counter[str] = Counter()
    holders: Counter[str] = Counter()
    for corpus in in_parts(documents, language):
        terms, tokens = corpus.vocabulary.terms, corpus.tokens
        held = Bags.of(corpus.sentences.document[tokens.sentence], tokens.term, len(corpus.documents))
        for counter, seen in ((occurrences, tokens.term), (holders, held.item)):
            counter.update(dict(zip(terms, np.bincount(seen, minlength=len(terms)).tolist(), strict=True)))
    kept = sorted(term for term, count in occurrences.items() if count > (len(documents) > _LARGE))
    if not kept:
        raise InputError("the documents hold no words to count")
    return Background(
        language=language_of(language).code,
        documents=len(documents),
        tokens=occurrences.total(),
        terms=kept,
        term_frequency=np.array([0, *(occurrences[term] for term in kept)]),
        document_frequency=np.array([0, *(holders[term] for term in kept)]),
    )
