"""What scoring returns."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multigist.metrics.rouge.batch import Batch
from multigist.metrics.rouge.notes import notes_on
from multigist.metrics.rouge.settings import Settings
from multigist.records.note import Note

Floats = NDArray[np.float64]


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
        self._table = table  # by variant, column of Scores and then of Counts, and candidate
        self._wordless, self._batch = wordless, batch
        self.settings = settings

    def __getitem__(self, variant: str) -> Scores:
        table, row = self._table, self._row(variant)
        return Scores(table[row, 0], table[row, 1], table[row, 2])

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
        return f"<RougeScores of {self._table.shape[2]} candidates; mean F: {means or 'none'}>"

    def rows(self) -> list[list[list[float]]]:
        """Precision, recall and F as Python's floats, by candidate and variant."""
        rows: list[list[list[float]]] = self._table.transpose(2, 0, 1)[:, :, :3].tolist()
        return rows

    def counts(self, variant: str) -> Counts:
        return Counts(*self._table[self._row(variant), 3:])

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
