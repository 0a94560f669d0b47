"""The words that set some documents apart from general news."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from multigist.methods.counts import topic_statistics, voting
from multigist.records.document import Document
from multigist.records.errors import InputError
from multigist.text.analyse import analyse
from multigist.text.topic_signature import CUTOFF


class TopicWord(NamedTuple):
    word: str  # its commonest spelling here
    stem: str
    statistic: float  # -2 log lambda
    occurrences: int


def topic_signature(
    documents: Iterable[Document | str] | Document | str,
    cutoff: float = CUTOFF,
    *,
    language: str = "en",
    model: str | os.PathLike[str] | None = None,
) -> list[TopicWord]:
    """The topic words that `llr` uses, strongest first. `model` is a folder with your own background."""
    listed = [documents] if isinstance(documents, str | Document) else list(documents)
    corpus = analyse(listed, language, None if model is None else Path(model))
    if not len(corpus.sentences):
        raise InputError("the documents hold no text" if listed else "there are no documents")
    vocabulary, counted = corpus.vocabulary, voting(corpus)[corpus.tokens.sentence]
    statistic = topic_statistics(corpus)
    occurrences = np.bincount(corpus.tokens.term[counted], minlength=len(statistic))
    uses = np.bincount(corpus.tokens.word[counted], minlength=len(vocabulary.words)).tolist()
    by_use = sorted(zip(uses, vocabulary.words, vocabulary.word_term.tolist(), strict=True))
    spelling = {term: word for _, word, term in by_use}
    found = [
        TopicWord(spelling[term], vocabulary.terms[term], float(statistic[term]), int(occurrences[term]))
        for term in (statistic > max(cutoff, 0)).nonzero()[0].tolist()
    ]
    return sorted(found, key=lambda each: (-each.statistic, each.stem))
