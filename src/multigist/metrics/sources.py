"""A topic's documents as one bag of content terms: the input that reference-free metrics compare with."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from multigist.metrics.metric import Case
from multigist.metrics.texts import Texts, texts_of
from multigist.records.errors import InputError
from multigist.text.analyse import analyse_beside
from multigist.text.arrays import Bools, Ints
from multigist.text.corpus import Corpus
from multigist.text.topic_signature import topic_words


@dataclass(frozen=True, eq=False)
class Sources:
    """The summaries' terms have the same ids here."""

    corpus: Corpus

    @cached_property
    def counts(self) -> Ints:
        corpus = self.corpus
        return np.bincount(corpus.tokens.term[corpus.content], minlength=len(corpus.vocabulary.terms))

    @cached_property
    def topic_words(self) -> Bools:
        return topic_words(self.corpus)


def sources_of(case: Case) -> Sources:
    documents = tuple(document.text for document in case.topic.documents)
    sources = case.shared(_analysed, texts_of(case), documents)
    if not sources.counts.any():
        raise InputError(f"the documents of topic {case.topic.id!r} hold no content words to compare with")
    return sources


def _analysed(texts: Texts, documents: tuple[str, ...]) -> Sources:
    return Sources(analyse_beside(texts.corpus, documents))
