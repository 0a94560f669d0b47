"""How common each term is in general news."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path

import numpy as np

from multigist.storage.models import Model, load_model
from multigist.text.arrays import Floats, Ints


@dataclass(frozen=True)
class Background:
    """Counts by row. Row 0 stands for every term that was not seen, and its counts are 0."""

    language: str
    documents: int
    tokens: int
    row: dict[str, int]
    term_frequency: Ints
    document_frequency: Ints

    def rows(self, terms: Sequence[str]) -> Ints:
        return np.fromiter(map(self.row.get, terms, repeat(0)), np.int64, len(terms))

    def idf(self, rows: Ints) -> Floats:
        return np.log((self.documents + 1) / (self.document_frequency[rows] + 1))

    def to_model(self) -> Model:
        header = {"language": self.language, "documents": self.documents, "tokens": self.tokens}
        arrays = {
            "terms": np.frombuffer("\n".join(self.row).encode(), np.uint8),
            "term_frequency": self.term_frequency.astype(np.uint32),
            "document_frequency": self.document_frequency.astype(np.uint32),
        }
        return Model(header, arrays)

    @staticmethod
    def from_model(model: Model) -> "Background":
        terms = model.arrays["terms"].tobytes().decode().split("\n")
        return Background(
            row=dict(zip(terms, range(1, len(terms) + 1), strict=True)),
            term_frequency=model.arrays["term_frequency"].astype(np.int64),
            document_frequency=model.arrays["document_frequency"].astype(np.int64),
            **model.header,
        )


def load_background(folder: Path | None = None) -> Background:
    return load_model("background", folder, Background.from_model)
