"""A small vector for each common English term, such that terms of like meaning lie close."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from multigist.records.models import Model, Table, load_model
from multigist.text.arrays import Ints, numbered, rows_in

NAME = "word-vectors"


@dataclass(frozen=True)
class Lexicon:
    """Terms, numbered from 1. Row 0 of a table stands for every other term."""

    terms: Sequence[str]

    def __len__(self) -> int:
        return len(self.terms) + 1

    @cached_property
    def index(self) -> dict[str, int]:
        return numbered(self.terms)

    def rows(self, terms: Sequence[str]) -> Ints:
        return rows_in(self.index, terms)


@dataclass(frozen=True)
class WordVectors:
    """Terms come commonest first. Each vector has unit length, but row 0 is zero."""

    lexicon: Lexicon
    table: Table

    @classmethod
    def from_model(cls, model: Model) -> "WordVectors":
        return cls(Lexicon(model.header["terms"].split(" ")), Table.stored(model, "vectors"))

    def to_model(self) -> Model:
        return Model({"terms": " ".join(self.lexicon.terms)}, self.table.arrays("vectors"))


def load_word_vectors(folder: Path | None = None) -> WordVectors:
    return load_model(NAME, folder, WordVectors.from_model)
