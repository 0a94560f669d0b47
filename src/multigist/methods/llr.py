"""Topic signatures (Lin and Hovy 2000; Conroy et al. 2006).

A topic word is one whose log-likelihood ratio against the background passes `cutoff`. A sentence scores the
share of its words that are topic words.
"""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from multigist.methods.counts import counted_once, mean_weight, topic_statistics, word_bags
from multigist.methods.rules import Rules, Weight
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.records.document import Document
from multigist.records.errors import InputError
from multigist.text.analyse import analyse
from multigist.text.topic_signature import CUTOFF


@dataclass(frozen=True)
class Llr(Rules):
    cutoff: Weight = CUTOFF

    def __call__(self, task: Task) -> Selection:
        corpus = task.corpus
        topical = topic_statistics(corpus) > self.cutoff
        return by_score(task, mean_weight(word_bags(corpus), topical.astype(float)), self)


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
    vocabulary, counted = corpus.vocabulary, counted_once(corpus)[corpus.tokens.sentence]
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
