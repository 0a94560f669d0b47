"""Whether a sentence reads like the opening of a report, judged by function words and word shapes alone."""

from typing import NamedTuple

import numpy as np

from multigist.records.models import Model, load_model
from multigist.text import words
from multigist.text.arrays import Floats, Ints, numbered, ranges, rows_in, sums
from multigist.text.corpus import Corpus

# A word that is not in the model's list is of the first of these that it has.
_SHAPES = np.array(
    [words.CALENDAR, words.NUMBER, words.UPPER, words.CAPITAL, words.VAGUE, words.PERSON, words.PAST, -1]
)
_EDGE = len(_SHAPES)  # stands before the first word
_LENGTH_STEP, _LENGTHS = 5, 12


class Classifier(NamedTuple):
    terms: dict[str, int]
    weights: Floats


def feature_count(terms: dict[str, int]) -> int:
    size = _EDGE + 1 + len(terms)
    return size * size + size + _LENGTHS + 1


def features(corpus: Corpus, sentences: Ints, terms: dict[str, int]) -> tuple[Ints, Ints]:
    """Pairs of a place in `sentences` and a feature: each class, each pair of classes, and the length."""
    first, after = corpus.sentences.first[sentences], corpus.sentences.after[sentences]
    token, each, size = ranges(first, after), np.arange(len(sentences)), _EDGE + 1 + len(terms)
    row, listed = (
        each.repeat(after - first),
        rows_in(terms, corpus.vocabulary.terms)[corpus.tokens.term[token]],
    )
    kind = np.where(listed, _EDGE + listed, (corpus.tokens.flags[token, None] & _SHAPES != 0).argmax(axis=1))
    previous = np.where(token == first[row], _EDGE, kind[np.arange(len(kind)) - 1])
    length = np.minimum(corpus.sentences.length[sentences] // _LENGTH_STEP, _LENGTHS)
    return np.concatenate([row, row, each]), np.concatenate(
        [previous * size + kind, size * size + kind, size * size + size + length]
    )


def opening_logits(corpus: Corpus, sentences: Ints) -> Floats:
    if not corpus.language.is_english:
        return np.zeros(len(sentences))
    classifier = load_model("openings", corpus.model, _classifier)
    row, feature = features(corpus, sentences, classifier.terms)
    return sums(row, classifier.weights[feature], len(sentences))


def _classifier(model: Model) -> Classifier:
    return Classifier(numbered(model.header["terms"]), model.arrays["weights"].astype(np.float64))
