"""What scoring returns, and what its reader must be told."""

import re
import struct
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from multigist.metrics.rouge.batch import Batch
from multigist.metrics.rouge.settings import Settings
from multigist.records.note import Note, OnNote, listed

Floats = NDArray[np.float64]
triples: Callable[[Any], Iterator[tuple[float, ...]]] = struct.Struct("3d24x").iter_unpack  # of a table

# A full stop after a word too long for most abbreviations, or standing alone, and then more text.
_SENTENCE_END = re.compile(r"(?:(?:\w{4}|\s)\.|[!?])[\"'”’)]*\s+\w")
_FOREIGN_LETTER = re.compile(r"[^\W\d_a-zA-Z]")
_ASCII_LETTER = re.compile("[a-zA-Z]")
_COMPILING = Note(
    "rouge-compiling", "compiling ROUGE for this machine, which takes some seconds the first time"
)
_waiting: list[OnNote] = []


class Scores(NamedTuple):
    """One value a candidate."""

    precision: Floats
    recall: Floats
    fmeasure: Floats


class Counts(NamedTuple):
    """What precision and recall are the ratios of, one value a candidate."""

    hits: Floats
    candidate: Floats
    reference: Floats


class RougeScores(Mapping[str, Scores]):
    """The `Scores` of each variant, by its name."""

    def __init__(self, table: Floats, wordless: frozenset[str], batch: Batch, settings: Settings) -> None:
        self._table = table  # by candidate, variant, and column of Scores and then of Counts
        self._wordless, self._batch = wordless, batch
        self.settings = settings

    def __getitem__(self, variant: str) -> Scores:
        table, row = self._table, self._row(variant)
        return Scores(table[:, row, 0], table[:, row, 1], table[:, row, 2])

    def __iter__(self) -> Iterator[str]:
        return iter(self.settings.variants)

    def __len__(self) -> int:
        return len(self.settings.variants)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, RougeScores)
            and self.settings == other.settings
            and np.array_equal(self._table, other._table)
        )

    def __repr__(self) -> str:
        means = ", ".join(f"{name} {self[name].fmeasure.mean():.4f}" for name in self if self._table.size)
        return f"<RougeScores of {len(self._table)} candidates; mean F: {means or 'none'}>"

    def rows(self) -> list[list[list[float]]]:
        """Precision, recall and F as Python's floats, by candidate and variant."""
        rows: list[list[list[float]]] = self._table[:, :, :3].tolist()
        return rows

    def triples(self) -> Iterator[tuple[float, ...]]:
        """The rows, end to end."""
        return triples(self._table)

    def counts(self, variant: str) -> Counts:
        return Counts(*self._table[:, self._row(variant), 3:].T)

    @property
    def signature(self) -> str:
        return self.settings.signature

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        return tuple(notes_on(self._batch, self._wordless, self.settings))

    def _row(self, variant: str) -> int:
        try:
            return self.settings.variants.index(variant)
        except ValueError:
            raise KeyError(variant) from None


def notes_on(batch: Batch, wordless: frozenset[str], settings: Settings) -> Iterator[Note]:
    preset = f"the {settings.preset} preset"
    if wordless and (named := _name(batch, wordless.__contains__)):
        yield Note("rouge-empty", f"no words to score in {named}; such a pair scores 0")
    if settings.preset and not settings.tokenizer and (named := _name(batch, _is_mostly_foreign)):
        yield Note(
            "rouge-ascii-only",
            f"{preset} keeps only a-z and 0-9, and so drops most or all of {named}; "
            "without a preset, words of any script count",
        )
    if settings.preset and settings.stem and settings.language != "en":
        yield Note("rouge-english", f"{preset} stems as English; without a preset, the language is heeded")
    by_lines = {"rougeLsum", "rougeL", "rougeW"} if settings.official else {"rougeLsum"}
    lined = ", ".join(name for name in settings.variants if name in by_lines)
    if settings.preset and lined and (named := _name(batch, _is_unsplit)):
        yield Note(
            "rouge-unsplit",
            f"{preset} does not split sentences, so for {lined} a line of several counts as one in {named}; "
            "put each sentence on its own line",
        )
    if settings.jackknife and (items := _own_references(batch)):
        yield Note(
            "rouge-own-reference",
            f"a candidate that is one of its references is scored against the others: {listed(items)}",
        )


def _is_mostly_foreign(text: str) -> bool:
    return not text.isascii() and len(_FOREIGN_LETTER.findall(text)) > len(_ASCII_LETTER.findall(text))


def _is_unsplit(text: str) -> bool:
    return "\n" not in text.strip() and _SENTENCE_END.search(text) is not None


def _own_references(batch: Batch) -> list[str]:
    return [
        batch.name(item)
        for item, candidate in enumerate(batch.candidates)
        if len(references := batch.references_of(item)) > 1 and candidate in references
    ]


def _name(batch: Batch, is_meant: Callable[[str], bool]) -> str:
    meant = set(filter(is_meant, {*batch.candidates, *batch.references}))
    places = []
    for item, candidate in enumerate(batch.candidates if meant else ()):
        if candidate in meant:
            places.append(f"the candidate of {batch.name(item)}")
        if not meant.isdisjoint(batch.references_of(item)):
            places.append(f"a reference of {batch.name(item)}")
    return listed(places)


@contextmanager
def announcing_compilation(on_note: OnNote) -> Iterator[None]:
    """Call `on_note` once if compilation starts inside the block."""
    _waiting.append(on_note)
    try:
        yield
    finally:
        if on_note in _waiting:
            _waiting.remove(on_note)


def announce_compilation() -> None:
    while _waiting:
        _waiting.pop()(_COMPILING)
