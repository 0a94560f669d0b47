"""The weights of `regression`, from topics with references or from held-out openings."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from multigist.methods.regression import FEATURES, features, grams_of
from multigist.records.errors import InputError
from multigist.records.models import Model
from multigist.records.topic import Topic
from multigist.text.analyse import analyse, analyse_beside
from multigist.training.fitting import logistic_regression
from multigist.training.plain_articles import held_out_openings

_ROUNDS = 3
_SMALL_SIZES = (1, 3)  # parts of each cluster are examples too, to learn what changes with few documents


def train_regression(topics: Iterable[Topic], language: str = "en") -> Model:
    rows: tuple[list[NDArray[Any]], ...] = ([], [])
    labels: tuple[list[NDArray[Any]], ...] = ([], [])
    for topic in _examples(topics, language):
        corpus = analyse(topic.documents, language)
        if not len(corpus.sentences):
            continue
        wanted = grams_of(analyse_beside(corpus, topic.references))
        for kind, (grams, values) in enumerate(features(corpus)):
            rows[kind].append(values.T.astype(np.float32))
            labels[kind].append(np.isin(grams.keys, wanted[kind].keys))
    if not all(each and len(np.unique(np.concatenate(each))) == 2 for each in labels):
        raise InputError(
            "training needs topics whose references share some wording with their documents, "
            "or topics of three or more different articles"
        )
    coefficients = [
        logistic_regression(fit_intercept=False).fit(np.vstack(x), np.concatenate(y)).coef_[0]
        for x, y in zip(rows, labels, strict=True)
    ]
    header = {"features": FEATURES, "examples": sum(map(len, labels[1]))}
    return Model(header, {"coefficients": np.array(coefficients, float)})


def _examples(topics: Iterable[Topic], language: str) -> Iterator[Topic]:
    for topic in topics:
        if topic.references:
            yield topic
            continue
        for turn, held_out in enumerate(held_out_openings([topic], _ROUNDS, language=language)):
            yield held_out
            documents = held_out.documents[turn:] + held_out.documents[:turn]
            sizes = [size for size in _SMALL_SIZES if size < len(documents)]
            yield from (replace(held_out, documents=documents[:size]) for size in sizes)
