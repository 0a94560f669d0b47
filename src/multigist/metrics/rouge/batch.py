"""A batch of candidates with their references; its scores; and what their reader must be told."""

import re
import struct
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct

from multigist.metrics.rouge.settings import Settings
from multigist.records.errors import InputError
from multigist.records.note import Note, listed
from multigist.text.arrays import Floats

Candidates = str | Iterable[str]
References = str | Iterable[str | Iterable[str]]

triples: Callable[[Any], Iterator[tuple[float, ...]]] = struct.Struct("3d24x").iter_unpack  # of a table
_TEXT, _SETS = frozenset([str]), frozenset([set, frozenset])
# A full stop after a word too long for most abbreviations, or standing alone, and then more text.
_SENTENCE_END = re.compile(r"(?:(?:\w{4}|\s)\.|[!?])[\"'”’)]*\s+\w")
_FOREIGN_LETTER = re.compile(r"[^\W\d_a-zA-Z]")
_ASCII_LETTER = re.compile("[a-zA-Z]")


class Batch(Struct, frozen=True):
    """Candidate i has `references[starts[i] : starts[i + 1]]`."""

    candidates: list[str]
    references: list[str]
    starts: Sequence[int]
    names: Sequence[str] | None = None

    def name(self, item: int) -> str:
        return f"item {item}" if self.names is None else self.names[item]

    def references_of(self, item: int) -> list[str]:
        return self.references[self.starts[item] : self.starts[item + 1]]

    def own_reference(self, item: int) -> int | None:
        """Which of its several references the candidate is."""
        candidate, references = self.candidates[item], self.references_of(item)
        return references.index(candidate) if len(references) > 1 and candidate in references else None

    def part(self, first: int, end: int) -> "Batch":
        offset = self.starts[first]
        starts: Sequence[int] = range(end - first + 1)
        if not isinstance(self.starts, range):
            starts = [start - offset for start in self.starts[first : end + 1]]
        return Batch(self.candidates[first:end], self.references[offset : self.starts[end]], starts)


def pair_up(candidates: Candidates, references: References, names: Sequence[str] | None = None) -> Batch:
    """A bare string is one text. A bare candidate has all of `references`. `names` is for messages."""
    if type(candidates) is str and type(references) is str:
        return Batch([candidates], [references], (0, 1), names)
    if (type(candidates) in _SETS or type(references) in _SETS) and not isinstance(candidates, str):
        which = "candidates" if type(candidates) in _SETS else "references"
        raise InputError(f"{which} is a set, which has no order to pair texts by; give a list")
    texts, groups = _listed(candidates, "candidates"), _listed(references, "references")
    if isinstance(candidates, str) and len(groups) != 1:
        groups = [groups]
    if len(texts) != len(groups):
        raise InputError(
            f"candidates has length {len(texts)} but references has length {len(groups)}; "
            "give one text, or one list of texts, for each candidate"
        )
    batch = Batch(texts, groups, range(len(texts) + 1), names)
    if _all_text(texts + groups):
        return batch
    groups = [_listed(group, f"{batch.name(item)}: the references") for item, group in enumerate(groups)]
    batch = Batch(texts, list(chain.from_iterable(groups)), [0, *accumulate(map(len, groups))], names)
    if not (all(groups) and _all_text(texts + batch.references)):
        _check_each(batch)
    return batch


def _all_text(values: list[Any]) -> bool:
    return _TEXT.issuperset(map(type, values))


def _listed(value: Any, what: str) -> list[Any]:
    if type(value) is list:
        return value.copy()
    if isinstance(value, str):
        return [value]
    if isinstance(value, bytes | Mapping) or not isinstance(value, Iterable):
        raise InputError(f"{what} must be a text or a list of texts, not {type(value).__name__}")
    return list(value)


def _check_each(batch: Batch) -> None:
    for item, candidate in enumerate(batch.candidates):
        references = batch.references_of(item)
        if not references:
            raise InputError(f"{batch.name(item)}: has no reference")
        for role, text in (("the candidate", candidate), *(("a reference", text) for text in references)):
            if not isinstance(text, str):
                raise InputError(f"{batch.name(item)}: {role} must be a text, not {type(text).__name__}")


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

    def triples(self) -> Iterator[tuple[float, ...]]:
        """Precision, recall and F as Python's floats, for each candidate and variant in turn."""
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
    if wordless and (named := _places_of(batch, wordless.__contains__)):
        yield Note("rouge-empty", f"no words to score in {named}; such a pair scores 0")
    if settings.preset and not settings.tokenizer and (named := _places_of(batch, _is_mostly_foreign)):
        yield Note(
            "rouge-ascii-only",
            f"{preset} keeps only a-z and 0-9, and so drops most or all of {named}; "
            "without a preset, words of any script count",
        )
    if settings.preset and settings.stem and settings.language != "en":
        yield Note("rouge-english", f"{preset} stems as English; without a preset, the language is heeded")
    by_lines = {"rougeLsum", "rougeL", "rougeW"} if settings.official else {"rougeLsum"}
    lined = ", ".join(name for name in settings.variants if name in by_lines)
    if settings.preset and lined and (named := _places_of(batch, _is_unsplit)):
        yield Note(
            "rouge-unsplit",
            f"{preset} does not split sentences, so for {lined} a line of several counts as one in {named}; "
            "put each sentence on its own line",
        )
    items = range(len(batch.candidates) if settings.jackknife else 0)
    if own := [batch.name(item) for item in items if batch.own_reference(item) is not None]:
        message = f"a candidate that is one of its references is scored against the others: {listed(own)}"
        yield Note("rouge-own-reference", message)


def _is_mostly_foreign(text: str) -> bool:
    return not text.isascii() and len(_FOREIGN_LETTER.findall(text)) > len(_ASCII_LETTER.findall(text))


def _is_unsplit(text: str) -> bool:
    return "\n" not in text.strip() and _SENTENCE_END.search(text) is not None


def _places_of(batch: Batch, is_meant: Callable[[str], bool]) -> str:
    meant = set(filter(is_meant, {*batch.candidates, *batch.references}))
    places = []
    for item, candidate in enumerate(batch.candidates if meant else ()):
        if candidate in meant:
            places.append(f"the candidate of {batch.name(item)}")
        if not meant.isdisjoint(batch.references_of(item)):
            places.append(f"a reference of {batch.name(item)}")
    return listed(places)
