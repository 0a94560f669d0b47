"""A fitted choice: named features to calibrated probabilities, linearly or through one hidden layer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from multigist.records.models import Model, load_model
from multigist.text.arrays import Bags, Floats, Ints, rows_in


@dataclass
class Features:
    """Some examples. `numbers` has a column a feature, and `flags` lists what holds of each: "tag=NN"."""

    numbers: dict[str, ArrayLike]
    flags: Sequence[Sequence[str]] = ()
    terms: tuple[list[str], Bags] | None = (
        None  # instead of flags, for many examples: a vocabulary, and each one's
    )

    @classmethod
    def of(cls, rows: Sequence[tuple[Mapping[str, float], Sequence[str]]]) -> "Features":
        return cls(
            {name: [numbers[name] for numbers, _ in rows] for name in rows[0][0]},
            [flags for _, flags in rows],
        )

    def take(self, rows: Sequence[int] | Ints) -> "Features":
        numbers: dict[str, ArrayLike] = {name: np.asarray(each)[rows] for name, each in self.numbers.items()}
        return Features(numbers, [self.flags[row] for row in rows] if self.flags else ())

    def plus(self, **numbers: ArrayLike) -> "Features":
        return Features(self.numbers | numbers, self.flags, self.terms)

    def flag_rows(self, table: Mapping[str, int]) -> tuple[Ints, Ints]:
        """Each flag's row in a table, or 0, and its example."""
        if self.terms:
            return rows_in(table, self.terms[0])[self.terms[1].item], self.terms[1].row
        owner = np.arange(len(self.flags)).repeat([len(each) for each in self.flags])
        return rows_in(table, list(chain.from_iterable(self.flags))), owner

    def flag_lists(self) -> Sequence[Sequence[str]]:
        if not self.terms:
            return self.flags
        names, held = self.terms
        return [[names[each] for each in held[row].tolist()] for row in range(held.size)]

    def matrix(self, names: Sequence[str]) -> NDArray[np.float32]:
        return np.array([self.numbers[name] for name in names], np.float32).T


@dataclass(frozen=True)
class Scorer:
    """`first` has a row for each number, the constant and each flag. Its last columns skip the hidden layer.

    There is an output for each class but the first, whose logit is 0. The model names its features, so one
    that was fitted with fewer still works.
    """

    numbers: list[str]
    flags: list[str]
    first: NDArray[np.float32]
    second: NDArray[np.float32]
    _rows: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._rows.update(zip(self.flags, range(len(self.numbers) + 1, len(self.first)), strict=True))

    def logits(self, features: Features) -> Floats:
        constant, hidden = len(self.numbers), len(self.second)
        summed = features.matrix(self.numbers) @ self.first[:constant] + self.first[constant]
        if self.flags:
            rows, owner = features.flag_rows(self._rows)
            rows, owner = rows[rows > 0], owner[rows > 0]
            starts = np.diff(owner, prepend=-1).nonzero()[0]
            summed[owner[starts]] += np.add.reduceat(self.first.take(rows, 0), starts)
        logits: Floats = (summed[:, hidden:] + summed[:, :hidden].clip(min=0) @ self.second).astype(
            np.float64
        )
        return logits

    def chance(self, features: Features) -> Floats:
        """Of two classes, the probability of the second."""
        chances: Floats = sigmoid(self.logits(features)[:, 0])
        return chances

    def chances(self, features: Features) -> Floats:
        """A column a class."""
        logits = self.logits(features)
        chances: Floats = softmax(np.column_stack([np.zeros(len(logits)), logits]))
        return chances

    def to_model(self) -> Model:
        return Model(
            {"features": self.numbers, "flags": self.flags}, {"first": self.first, "second": self.second}
        )

    @staticmethod
    def from_model(model: Model) -> "Scorer":
        return Scorer(
            model.header["features"], model.header["flags"], model.arrays["first"], model.arrays["second"]
        )


def load_scorer(name: str, folder: Path | None) -> Scorer:
    return load_model(name, folder, Scorer.from_model)


def sigmoid(logits: Any) -> Any:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


def softmax(logits: Any) -> Any:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
