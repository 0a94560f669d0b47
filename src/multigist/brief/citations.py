"""The sentences of other documents that say the same as a given one."""

import numpy as np

from multigist.text import english, words
from multigist.text.arrays import Bags, Floats, Ints
from multigist.text.corpus import Corpus
from multigist.text.figures import figures
from multigist.text.semantic import Embedder
from multigist.text.similarity import cosines, overlaps

# The share of a sentence that another must hold; set by reading pairs from the web clusters.
_SAME = 0.65
_PARAPHRASE_OVERLAP, _PARAPHRASE_COSINE = 0.3, 0.85
_AT_A_TIME = 32


def held_share(asked: Bags, among: Bags, weight: Floats) -> Floats:
    """How much of each asked row every row of `among` holds, from 0 to 1."""
    return overlaps(asked, among, weight) / asked.total(weight).clip(1e-9)[:, None]


def saying_the_same(corpus: Corpus, sentences: Ints, embedder: Embedder | None = None) -> list[list[int]]:
    """For each sentence, the best one of each other document that agrees with it."""
    found = []
    for start in range(0, len(sentences), _AT_A_TIME):
        some = sentences[start : start + _AT_A_TIME]
        shares = held_share(corpus.senses.take(some), corpus.senses, corpus.sense_weight)
        found += [_agreeing(corpus, *pair, embedder) for pair in zip(some.tolist(), shares, strict=True)]
    return found


def _agreeing(corpus: Corpus, sentence: int, share: Floats, embedder: Embedder | None) -> list[int]:
    document = corpus.sentences.document
    share[corpus.original == corpus.original[sentence]] = 2
    share[document == document[sentence]] = 0
    if embedder:
        near = ((share >= _PARAPHRASE_OVERLAP) & (share < _SAME)).nonzero()[0]
        share[near[cosines(corpus, np.array([sentence]), near, embedder)[0] >= _PARAPHRASE_COSINE]] = _SAME
    others = (share >= _SAME).nonzero()[0]
    if not len(others):
        return []
    ours = _particulars(corpus, sentence)
    best: dict[int, int] = {}
    for other in others[np.argsort(-share[others], kind="stable")].tolist():
        if document[other] not in best and _agree(ours, _particulars(corpus, other)):
            best[document[other]] = other
    return sorted(best.values())


Particulars = tuple[bool, set[tuple[float, int]], set[int], set[int]]


def _particulars(corpus: Corpus, sentence: int) -> Particulars:
    """Whether the sentence is negated, and its figures, dates and names."""
    tokens = slice(corpus.sentences.first[sentence], corpus.sentences.after[sentence])
    pairs = list(zip(corpus.tokens.term[tokens].tolist(), corpus.tokens.flags[tokens].tolist(), strict=True))
    found = figures(corpus)
    rows = slice(*found.sentence.searchsorted([sentence, sentence + 1]))
    return (
        bool(corpus.sentences.flags[sentence] & words.NEGATION),
        {
            (value, kind)
            for value, kind in zip(found.value[rows].tolist(), found.kind[rows].tolist(), strict=True)
            if value == value
        },
        {term for term, flags in pairs if flags & words.CALENDAR},
        {sense for sense in corpus.senses[sentence].tolist() if sense <= len(english.EVENTS)},
    )


def _agree(ours: Particulars, theirs: Particulars) -> bool:
    """The other may leave out a date, but not a figure or a development, and may change none of them."""
    values, dates = {value for value, _ in theirs[1]}, theirs[2]
    tolls_differ = any(
        kind and (value, kind) not in theirs[1] and any(kind == other for _, other in theirs[1])
        for value, kind in ours[1]
    )
    return (
        ours[0] == theirs[0]
        and all(value in values for value, _ in ours[1])
        and not tolls_differ
        and (ours[2] <= dates or dates <= ours[2])
        and ours[3] <= theirs[3]
    )
