"""A small vector for each common English term, such that terms of like meaning lie close."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multigist.records.models import Model, load_model
from multigist.text.arrays import Ints
from multigist.text.keys import Index, string_keys
from multigist.text.semantic import Vectors

NAME = "word-vectors"


@dataclass(frozen=True)
class Lexicon:
    """Terms, numbered from 1. Row 0 of a table stands for every other term."""

    terms: Sequence[str]

    def __len__(self) -> int:
        return len(self.terms) + 1

    @cached_property
    def index(self) -> Index:
        return Index(string_keys(self.terms))

    def rows(self, terms: Sequence[str]) -> Ints:
        return self.index[string_keys(terms)]


@dataclass(frozen=True)
class Table:
    """A matrix kept in bytes, with a scale for each row."""

    values: NDArray[np.int8]
    scale: Vectors

    @classmethod
    def of(cls, matrix: NDArray[Any], steps: int = 31) -> "Table":
        """Six bits a value lose nothing that shows in a score, and compress better than eight."""
        scale = (np.abs(matrix).max(axis=1, keepdims=True).clip(1e-4) / steps).astype(np.float16)
        return cls(np.rint(matrix / scale).astype(np.int8), scale.astype(np.float32))

    @classmethod
    def stored(cls, model: Model, name: str) -> "Table":
        return cls(model.arrays[f"{name}.values"], model.arrays[f"{name}.scale"].astype(np.float32))

    def arrays(self, name: str) -> dict[str, NDArray[Any]]:
        return {f"{name}.values": self.values, f"{name}.scale": self.scale.astype(np.float16)}

    def __getitem__(self, rows: Ints) -> Vectors:
        taken = self.values.take(rows, 0).astype(np.float32)
        taken *= self.scale.take(rows, 0)
        return taken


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
