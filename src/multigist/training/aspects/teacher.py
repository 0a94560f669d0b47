"""Answers for unlabelled articles, from two models that see the embedding model's vectors.

One is the network itself and the other is linear. They err differently, so their mean beats either.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack, vstack
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from multigist.aspects.features import PLACES
from multigist.text.corpus import Corpus
from multigist.text.semantic import Embedder, Vectors
from multigist.training.aspects.learner import Batch, Context, Learner, Recipe

# These were chosen on one fold of the shipped model's labels.
_RECIPE = Recipe(
    rounds=13, width=64, sentence_width=96, rate=0.002, own_rate=0.3, dropout=0.3, token_weight=0.4
)
_PENALTY = 4.0  # scikit-learn's C
_MEANING, _PLACE, _MEASURES, _LIKENESS = 1.2, 0.5, 0.3, 0.6  # beside terms and pairs of unit length
_HASHED = 1 << 18

_LONGEST = 128  # word pieces; later tokens take the last one's vector
_STEPS = 48  # to a unit, which lets a byte hold the model's usual range
_SPREAD = 0.4  # the standard deviation of its values


class TokenEmbedder(Embedder):
    """Each token's vector in its sentence. A sentence is embedded once, and kept in a byte a value."""

    def __init__(self) -> None:
        super().__init__(None)
        self._pieces = cache(self.pieces)
        self._seen: dict[str, NDArray[np.int8]] = {}

    def tokens(self, corpus: Corpus) -> Vectors:
        sentences, rows = corpus.sentences, []
        for sentence, (start, end) in enumerate(zip(sentences.start, sentences.end, strict=True)):
            text = corpus.text[start:end]
            if text not in self._seen:
                self._seen[text] = self._sentence(corpus, sentence)
            rows.append(self._seen[text])
        return np.concatenate(rows) * np.float32(1 / _STEPS / _SPREAD)

    def _sentence(self, corpus: Corpus, sentence: int) -> NDArray[np.int8]:
        sentences, tokens = corpus.sentences, corpus.tokens
        within = slice(sentences.first[sentence], sentences.after[sentence])
        edges = np.stack([tokens.start[within], tokens.end[within]], 1).ravel().tolist()
        opening, closing = self._pieces("")
        pieces, ends = [opening], []
        for start, end in pairwise([sentences.start[sentence], *edges, sentences.end[sentence]]):
            pieces += self._pieces(corpus.text[start:end])[1:-1]
            ends.append(len(pieces))
        states = self.states([*pieces[: _LONGEST - 1], closing])
        first, last = np.array(ends[:-1:2]), np.array(ends[1::2]) - 1
        mean = (states.take(first, 0, mode="clip") + states.take(last, 0, mode="clip")) / 2
        kept: NDArray[np.int8] = np.rint(mean * _STEPS).clip(-127, 127).astype(np.int8)
        return kept


def label_by_teacher(
    labelled: Sequence[Batch],
    unlabelled: Sequence[Batch],
    aspects: dict[str, list[str]],
    vectors: Vectors,
    context: Context,
) -> list[Batch]:
    learner = Learner(aspects, vectors, _RECIPE, context)
    learner.learn(labelled)
    answered: list[Batch] = []
    for category in aspects:
        known = [batch for batch in labelled if batch.category == category]
        asked = [batch for batch in unlabelled if batch.category == category]
        if known and asked:
            answered += map(_mean, learner.answers(asked), _linear(known, asked, context))
    return answered


def _mean(batch: Batch, linear: Vectors) -> Batch:
    """The tokens' probabilities move with their sentence's."""
    sentences = (batch.sentences + linear) / 2
    moved = (sentences / batch.sentences.clip(0.01))[batch.features.corpus.tokens.sentence]
    return replace(batch, sentences=sentences, tokens=np.minimum(batch.tokens * moved, 1))


def _linear(known: Sequence[Batch], asked: Sequence[Batch], context: Context) -> list[Vectors]:
    right = np.concatenate([batch.sentences for batch in known])
    size, every = len(right), [*known, *asked]
    pairs = vstack([_terms_and_pairs(batch) for batch in every], "csr")
    pairs = pairs[:, pairs[:size].getnnz(0) >= min(2, size)] if pairs[:size].getnnz(0).max() > 1 else pairs
    pairs = TfidfTransformer().fit(pairs[:size]).transform(pairs)
    dense = np.concatenate([_dense(batch, context) for batch in every])
    seen = hstack([pairs[:size], dense[:size]], "csr")
    answers = np.tile(right.mean(axis=0), (len(dense) - size, 1))
    for aspect in (right.min(axis=0) < right.max(axis=0)).nonzero()[0]:
        model = LogisticRegression(C=_PENALTY, solver="liblinear", dual=True, max_iter=1000, random_state=0)
        weights = np.split(model.fit(seen, right[:, aspect]).coef_[0], [pairs.shape[1]])
        logits = pairs[size:] @ weights[0] + dense[size:] @ weights[1].astype(np.float32) + model.intercept_
        answers[:, aspect] = 1 / (1 + np.exp(-logits))
    return np.split(answers, np.cumsum([len(batch.sentences) for batch in asked])[:-1])


def _terms_and_pairs(batch: Batch) -> csr_matrix:
    row, sentence = batch.features.row[batch.features.word], batch.features.corpus.tokens.sentence
    columns = np.append(row, (row * 7919 + np.roll(row, 1) * 104_729) % _HASHED + _HASHED) % (2 * _HASHED)
    shape = len(batch.sentences), 2 * _HASHED
    return csr_matrix((np.ones(len(columns)), (np.tile(sentence, 2), columns)), shape).sign()


def _dense(batch: Batch, context: Context) -> Vectors:
    features = batch.features
    meaning = normalize(np.add.reduceat(context(features.corpus), features.corpus.sentences.first))
    likeness = np.einsum("sw,sbw->sb", meaning, meaning[features.context[:, 1:]])
    place = np.eye(PLACES)[features.place]
    parts = meaning * _MEANING, place * _PLACE, features.measures * _MEASURES, likeness * _LIKENESS
    return np.hstack(parts, dtype=np.float32)
