"""Labelled rows, as docs/models.md describes them."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np

from multigist.aspects.recognise import Recognition, recognise
from multigist.methods.guided.salience import Salience, salience
from multigist.readers import jsonl
from multigist.records.document import Document
from multigist.records.errors import InputError
from multigist.text.analyse import analyse
from multigist.text.arrays import Bools
from multigist.text.corpus import Corpus
from multigist.text.intake import in_order

Row = TypeVar("Row")
Place = tuple[str, int, int]  # a document's id, and offsets in its text


class Text(msgspec.Struct):
    text: str
    id: str | None = None
    headline: str | None = None
    date: str | None = None

    def document(self) -> Document:
        return Document(self.text, self.id, self.headline, self.date)


class Marked(msgspec.Struct):
    """A unit or a question, with the sentences that tell it."""

    text: str
    spans: list[Place]
    weight: float = 1


class Judged(msgspec.Struct):
    """A phrase that was read as an answer."""

    aspect: str
    span: Place
    good: bool


class LabelledTopic(msgspec.Struct):
    id: str
    documents: list[Text]
    category: str = "event"
    references: list[str] = []
    units: list[Marked] = []
    openers: list[Place] = []
    stale: list[Place] = []
    opening: Place | None = None
    clear: list[Place] = []  # sentences that read well straight after that opening
    puzzling: list[Place] = []  # and those that do not
    answers: dict[str, list[Place]] = {}
    questions: list[Marked] = []
    fiction: bool = False  # written with every good answer labelled, and nothing else
    judged: list[Judged] = []
    conflicts: list[Marked] = []  # each with the words, or the sentence, of every side
    disagreements: list[tuple[Place, Place]] = []  # two rival figures, or else two sentences


def read_rows(paths: Iterable[Path], kind: type[Row]) -> Iterator[Row]:
    for path in paths:
        for number, row in jsonl.rows(path):
            try:
                yield msgspec.convert(row, kind)
            except msgspec.ValidationError as error:
                raise InputError(f"{path}: line {number}: {error}") from None


@dataclass
class Case:
    """A labelled topic, or some of its documents, as `summarize` would see it."""

    topic: LabelledTopic
    corpus: Corpus
    aspects: str = "auto"

    @cached_property
    def recognition(self) -> Recognition | None:
        return recognise(self.corpus, self.aspects)

    @cached_property
    def salience(self) -> Salience:
        return salience(self.corpus, self.recognition)

    @property
    def is_whole(self) -> bool:
        return len(self.corpus.documents) == len(self.topic.documents)

    def offsets(self, places: Iterable[Place]) -> list[tuple[int, int]]:
        """In the corpus's text, for the places in its documents."""
        documents, starts = self.corpus.documents, self.corpus.document_start.tolist()
        origin = {each.id: start for each, start in zip(documents, starts, strict=True)}
        return [(origin[id] + start, origin[id] + end) for id, start, end in places if id in origin]

    def sentences_in(self, places: Iterable[Place]) -> Bools:
        """Which sentences share more than half of the shorter with one of these places."""
        corpus, found = self.corpus, np.zeros(len(self.corpus.sentences), bool)
        starts, ends = corpus.sentences.start, corpus.sentences.end
        for start, end in self.offsets(places):
            found |= 2 * (np.minimum(ends, end) - np.maximum(starts, start)) > np.minimum(
                ends - starts, end - start
            )
        return found

    @cached_property
    def units(self) -> Any:
        """Whether each sentence (a row) tells each unit (a column)."""
        told = [self.sentences_in(unit.spans) for unit in self.topic.units]
        return np.array(told, bool).reshape(len(told), len(self.corpus.sentences)).T


def cases(topics: Iterable[LabelledTopic], model: Path | None, *, parts: bool = True) -> Iterator[Case]:
    """Each topic whole and, with `parts`, as a few reports too, some without headlines, dates or aspects."""
    for topic in topics:
        chance, documents = random.Random(topic.id), [each.document() for each in topic.documents]
        variants = [(documents, "auto")]
        if parts and not topic.fiction:
            some = chance.sample(documents, min(chance.choice((1, 2, 3, 4, 10)), len(documents)))
            bare = [Document(each.text, each.id) for each in some]
            variants.append((chance.choice((some, bare)), chance.choice(("auto", "none"))))
        for given, aspects in variants:
            if len((corpus := analyse(in_order(given), model=model)).sentences):
                yield Case(topic, corpus, aspects)
