"""The fitted part of a metric: a weight for each of its features."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from multigist.metrics.metric import Options
from multigist.metrics.texts import model_folder
from multigist.records.errors import InputError
from multigist.records.models import Model, load_model, model_path
from multigist.text.arrays import Floats


class Weights(NamedTuple):
    features: tuple[str, ...]
    weights: Floats
    bias: float = 0.0

    def __call__(self, features: Floats) -> Floats:
        """Not a matrix product, whose last digit may depend on the other rows."""
        total: Floats = (features * self.weights).sum(axis=-1) + self.bias
        return total

    def to_model(self) -> Model:
        return Model({"features": self.features, "bias": self.bias}, {"weights": self.weights})

    @staticmethod
    def from_model(model: Model) -> "Weights":
        features = tuple(model.header["features"])
        weights = model.arrays["weights"].astype(np.float64).reshape(len(features))
        return Weights(features, weights, float(model.header["bias"]))


def model_name(metric: str, semantic: object) -> str:
    return f"{metric}-semantic" if semantic else metric


def load_weights(name: str, features: Sequence[str], options: Options) -> Weights:
    """A weight for each of `features`: 0 for those that an older model lacks."""
    folder = model_folder(options)
    found = load_model(name, folder, Weights.from_model)
    if not set(found.features) <= set(features):
        raise InputError(f"{model_path(name, folder)}: is for other features; train it again")
    weight = dict(zip(found.features, found.weights.tolist(), strict=True))
    return Weights(tuple(features), np.array([weight.get(each, 0) for each in features], float), found.bias)


def logistic(logits: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(logits / 2)) / 2
    return chances
