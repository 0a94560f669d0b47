"""The documents of one topic: checked, put in a fixed order, and analysed without the junk among them."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from multigist.readers.articles.rows import Documents as Documents
from multigist.readers.articles.rows import as_documents as as_documents
from multigist.records.dates import instant
from multigist.records.document import Document, made_id
from multigist.records.errors import (
    MAX_TOPIC_CHARACTERS,
    MAX_TOPIC_DOCUMENTS,
    InputError,
    LimitError,
    NoSentencesError,
)
from multigist.records.note import Note
from multigist.text.analyse import analyse
from multigist.text.cleaning.screening import junk, language_notes, unspaced
from multigist.text.corpus import Corpus

_UNDATED = dt.datetime.min.replace(tzinfo=dt.UTC)
_NAMED = 3  # documents named in a note


class Intake(NamedTuple):
    corpus: Corpus
    latest: int
    notes: list[Note]


def in_order(documents: list[Document]) -> list[Document]:
    """Each document once, by date and then id, so that the order given changes nothing."""
    if len(documents) > MAX_TOPIC_DOCUMENTS:
        raise LimitError(
            f"{len(documents):,} documents are past the limit of {MAX_TOPIC_DOCUMENTS:,} a topic"
        )
    if sum(len(each.text) for each in documents) > MAX_TOPIC_CHARACTERS:
        raise LimitError(f"the text is past the limit of {MAX_TOPIC_CHARACTERS // 10**6} MB a topic")
    distinct = {(each.id, each.text): each for each in documents}
    return sorted(distinct.values(), key=lambda each: (_moment(each), _natural(each.id), each.text))


def take_in(documents: list[Document], language: str, model: Path | None) -> Intake:
    if not documents:
        raise InputError("no documents were given")
    ordered = in_order(documents)
    id, uses = Counter(each.id for each in ordered).most_common(1)[0]
    if uses > 1:
        raise InputError(f"{uses} different documents have the id {id!r}; citations need one each")
    corpus = analyse(ordered, language, model)
    if (uncountable := unspaced(corpus)).all():
        raise InputError(
            "the text is in a script without spaces between words, so its words cannot be counted"
        )
    if not len(corpus.sentences):
        if not any(each.text.strip() for each in documents):
            raise NoSentencesError("the text is empty or blank")
        raise NoSentencesError("the text holds no sentences, only boilerplate or signs")
    reasons = {"not a report": junk(corpus) & ~uncountable, "in a script without spaces": uncountable}
    left_out = np.logical_or.reduce(list(reasons.values()))
    notes = []
    if left_out.any() and not left_out.all():
        notes = [
            left_out_note(corpus, which.nonzero()[0], why) for why, which in reasons.items() if which.any()
        ]
        corpus = analyse([corpus.documents[each] for each in (~left_out).nonzero()[0]], language, model)
    return Intake(corpus, _latest(corpus, documents), notes + language_notes(corpus))


def left_out_note(corpus: Corpus, which: Iterable[int], why: str) -> Note:
    ids = [corpus.documents[each].id for each in which]
    others = f" and {len(ids) - _NAMED} more" if ids[_NAMED:] else ""
    return Note("left-out", f"left out as {why}: {', '.join(ids[:_NAMED])}{others}")


def _latest(corpus: Corpus, given: list[Document]) -> int:
    """The last in order; but among bare texts of one date, the last given."""
    last = corpus.documents[-1]
    if last is given[-1] or last.id != made_id(last.text, last.source, last.url):
        return len(corpus.documents) - 1
    tied = {each.id: index for index, each in enumerate(corpus.documents) if each.date == last.date}
    return next(tied[each.id] for each in reversed(given) if each.id in tied)


def _moment(document: Document) -> dt.datetime:
    return instant(document.date) if document.date else _UNDATED


def _natural(id: str) -> tuple[str, int, str]:
    """Puts "feed#9" before "feed#10"."""
    return id.rstrip("0123456789"), len(id), id
