"""A topic's texts and documents, analysed once for all the metrics and folds."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from multigist.metrics.metric import Case, Options
from multigist.records.errors import InputError, OptionError
from multigist.records.note import Note
from multigist.text import words
from multigist.text.analyse import analyse, analyse_beside
from multigist.text.arrays import Bags, Bools, Ints, ranges
from multigist.text.cleaning.screening import unspaced
from multigist.text.corpus import Corpus
from multigist.text.topic_signature import topic_words

TEXT_OPTIONS: Options = {"language": "en", "model": None}
# Prose has three times this share of function words, or more.
_ENOUGH_TOKENS, _FUNCTION_WORDS = 50, 0.1


@dataclass(frozen=True, eq=False)
class Texts:
    """References, units and summaries as the documents of one corpus. Equal texts are one document."""

    corpus: Corpus
    row: dict[str, int]

    def rows(self, texts: Iterable[str]) -> Ints:
        return np.fromiter(map(self.row.__getitem__, texts), np.int64)

    def summaries(self, case: Case) -> Ints:
        return self.rows(each.summary for each in case.summaries)

    @cached_property
    def owner(self) -> Ints:
        """For each token, the row of its text."""
        return self.corpus.sentences.document[self.corpus.tokens.sentence]

    @cached_property
    def sentence_start(self) -> Ints:
        """For each row, its first sentence; and then their number."""
        return self.corpus.sentences.document.searchsorted(np.arange(len(self.row) + 1))

    @cached_property
    def token_start(self) -> Ints:
        return self.owner.searchsorted(np.arange(len(self.row) + 1))

    @cached_property
    def words(self) -> NDArray[np.object_]:
        """For each token, how it is written."""
        return np.array(self.corpus.vocabulary.words, object)[self.corpus.tokens.word]

    def tokens(self, rows: Ints) -> Ints:
        return ranges(self.token_start[rows], self.token_start[rows + 1])

    @cached_property
    def terms(self) -> Bags:
        """Each text's content terms."""
        content = self.corpus.content
        return self.bags(self.corpus.tokens.sentence[content], self.corpus.tokens.term[content])

    def bags(self, sentences: Ints, items: Ints) -> Bags:
        """Each text's items, given the sentence that each is in."""
        return Bags.of(self.corpus.sentences.document[sentences], items, len(self.row))


def texts_of(case: Case) -> Texts:
    texts = case.shared(_analysed, case.texts, case.options["language"], model_folder(case.options))
    case.notes.extend(case.shared(_language_notes, texts))
    return texts


def model_folder(options: Options) -> Path | None:
    if not isinstance(options["model"], str | PathLike | None):
        raise OptionError(f"model must be a folder, not {options['model']!r}")
    return None if options["model"] is None else Path(options["model"])


def pairs(groups: Ints, reach: int) -> tuple[Ints, Ints]:
    """The places of every two members of one group that lie at most `reach` apart."""
    firsts = [(groups[:-step] == groups[step:]).nonzero()[0] for step in range(1, reach + 1)]
    return np.concatenate(firsts), np.concatenate([first + step for step, first in enumerate(firsts, 1)])


def _analysed(texts: tuple[str, ...], language: str, model: Path | None) -> Texts:
    return Texts(analyse(texts, language, model, clean=False), {text: row for row, text in enumerate(texts)})


def _language_notes(texts: Texts) -> list[Note]:
    corpus, language = texts.corpus, texts.corpus.language
    if len(corpus.sentences) and unspaced(corpus).any():
        message = "some texts are in a script without spaces, whose words only ROUGE can tell apart"
        return [Note("unspaced", f"{message}; put spaces between the words")]
    function_words = corpus.tokens.flags & (words.STOP | words.INITIAL) == words.STOP
    enough = language.function_words and len(function_words) >= _ENOUGH_TOKENS
    if enough and function_words.mean() < _FUNCTION_WORDS:
        return [Note("language", f"some topics do not read as {language.name} prose; set the language")]
    return []


@dataclass(frozen=True, eq=False)
class Sources:
    """The documents as one bag of content terms. The summaries' terms have the same ids here."""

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
    sources = case.shared(_analysed_beside, texts_of(case), documents)
    if not sources.counts.any():
        raise InputError(f"the documents of topic {case.topic.id!r} hold no content words to compare with")
    return sources


def _analysed_beside(texts: Texts, documents: tuple[str, ...]) -> Sources:
    return Sources(analyse_beside(texts.corpus, documents))
