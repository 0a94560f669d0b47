"""How common each term is in general news."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multigist.records.models import Model, load_model
from multigist.text.arrays import Floats, Ints, numbered, rows_in


@dataclass(frozen=True)
class Background:
    """Counts by row. Row 0 stands for every term that was not seen, and its counts are 0."""

    language: str
    documents: int
    tokens: int
    terms: list[str]  # of rows 1 and on
    term_frequency: Ints
    document_frequency: Ints

    @cached_property
    def index(self) -> dict[str, int]:
        return numbered(self.terms)

    def rows(self, terms: Sequence[str]) -> Ints:
        return rows_in(self.index, terms)

    def idf(self, rows: Ints) -> Floats:
        return np.log((self.documents + 1) / (self.document_frequency[rows] + 1))

    def to_model(self) -> Model:
        header = {"language": self.language, "documents": self.documents, "tokens": self.tokens}
        arrays: dict[str, NDArray[Any]] = {
            "terms": np.frombuffer("\n".join(self.terms).encode(), np.uint8),
            "term_frequency": self.term_frequency.astype(np.uint32),
            "document_frequency": self.document_frequency.astype(np.uint32),
        }
        return Model(header, arrays)

    @staticmethod
    def from_model(model: Model) -> "Background":
        return Background(
            terms=model.arrays["terms"].tobytes().decode().split("\n"),
            term_frequency=model.arrays["term_frequency"].astype(np.int64),
            document_frequency=model.arrays["document_frequency"].astype(np.int64),
            **model.header,
        )


def load_background(folder: Path | None = None) -> Background:
    return load_model("background", folder, Background.from_model)
