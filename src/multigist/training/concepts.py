"""The concept weights of `guided`, from clusters with no references."""

import random
from collections.abc import Iterable

import numpy as np

from multigist.methods.guided.concepts import FEATURES, concepts
from multigist.records.errors import InputError
from multigist.records.models import Model
from multigist.records.topic import Topic
from multigist.text.analyse import analyse, analyse_beside
from multigist.text.bigrams import bigrams
from multigist.training.held_out import held_out_openings

_ROUNDS = 4
_SMALL_SIZES = (1, 3)  # parts of each cluster are examples too, to learn what changes with few documents


def train_concepts(topics: Iterable[Topic], language: str = "en") -> Model:
    from sklearn.linear_model import LogisticRegression

    chance = random.Random(0)
    rows, labels = [], []
    for topic in held_out_openings(topics, _ROUNDS, language=language):
        whole = len(topic.documents)
        for size in [*(each for each in _SMALL_SIZES if each < whole), whole]:
            corpus = analyse(chance.sample(topic.documents, size), language)
            found = concepts(corpus)
            features = np.column_stack([*found.features, np.ones(len(found.bigrams.keys))])
            rows.append(np.hstack([features, features / found.voices]))
            labels.append(np.isin(found.bigrams.keys, bigrams(analyse_beside(corpus, topic.references)).keys))
    if not labels or len(np.unique(np.concatenate(labels))) < 2:
        raise InputError("training needs topics of three or more different articles on one subject")
    fitted = LogisticRegression(fit_intercept=False, max_iter=500).fit(
        np.vstack(rows), np.concatenate(labels)
    )
    return Model({"features": FEATURES, "examples": sum(map(len, labels))}, {"coefficients": fitted.coef_[0]})
