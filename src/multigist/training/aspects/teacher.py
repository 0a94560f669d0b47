"""Answers for unlabelled articles, from two models that see the embedding model's vectors.

One is the network itself and the other is linear. They err differently, so their mean beats either.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_matrix, hstack, vstack
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from multigist.aspects.clues import PLACES
from multigist.text.semantic import Vectors
from multigist.training.aspects.batches import Batch
from multigist.training.aspects.learner import Context, Learner, Recipe

# These were chosen on one fold of the shipped model's labels.
_RECIPE = Recipe(width=64, sentence_width=96, rate=0.002, own_rate=0.3, dropout=0.3, token_weight=0.4)
_ROUNDS = 13
_PENALTY = 4.0  # scikit-learn's C
_MEANING, _PLACE, _MEASURES, _LIKENESS = 1.2, 0.5, 0.3, 0.6  # beside terms and pairs of unit length
_HASHED = 1 << 18


def taught(
    labelled: Sequence[Batch],
    unlabelled: Sequence[Batch],
    aspects: dict[str, list[str]],
    vectors: Vectors,
    context: Context,
) -> list[Batch]:
    learner = Learner(aspects, vectors, _RECIPE, context)
    learner.learn(learner.shuffled(labelled, _ROUNDS))
    answered: list[Batch] = []
    for category in aspects:
        known, asked = (
            [each for each in some if each.category == category] for some in (labelled, unlabelled)
        )
        if known and asked:
            answered += map(_mean, learner.answers(asked), _linear(known, asked, context))
    return answered


def _mean(batch: Batch, linear: Vectors) -> Batch:
    """The tokens' probabilities move with their sentence's."""
    sentences = (batch.sentences + linear) / 2
    moved = (sentences / batch.sentences.clip(0.01))[batch.clues.corpus.tokens.sentence]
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
    row, sentence = batch.clues.row[batch.clues.word], batch.clues.corpus.tokens.sentence
    columns = np.append(row, (row * 7919 + np.roll(row, 1) * 104_729) % _HASHED + _HASHED) % (2 * _HASHED)
    held = csr_matrix(
        (np.ones(len(columns)), (np.tile(sentence, 2), columns)), (len(batch.sentences), 2 * _HASHED)
    )
    return held.sign()


def _dense(batch: Batch, context: Context) -> Vectors:
    clues = batch.clues
    meaning = normalize(np.add.reduceat(context(clues.corpus), clues.corpus.sentences.first))
    likeness = np.einsum("sw,sbw->sb", meaning, meaning[clues.beside[:, 1:]])
    parts = (
        meaning * _MEANING,
        np.eye(PLACES)[clues.place] * _PLACE,
        clues.measures * _MEASURES,
        likeness * _LIKENESS,
    )
    return np.hstack(parts, dtype=np.float32)
