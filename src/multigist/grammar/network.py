"""The parser's arithmetic: convolutions and attention over tokens, then a head for each token.

It is written once for two libraries. `xp` is numpy when parsing and torch when training.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

Array = Any
Weights = Mapping[str, Array]

ATTENTION = 0
LAYERS = (1, 2, ATTENTION, 1, ATTENTION, 2)  # any other number is a convolution's dilation
HEADS = 2
FARTHEST = 24  # tokens; all greater distances share one bias
_NEVER = 1e4


def encode(xp: Any, weights: Weights, embedded: Array, real: Array) -> Array:
    """A vector for each token. `real` is 1 for a token and 0 for the padding after a sentence."""
    hidden = embedded
    for number, dilation in enumerate(LAYERS):
        normal = _normalised(xp, hidden, real)
        if dilation == ATTENTION:
            mixed = _attend(xp, _linear(normal, weights, f"{number}.in"), weights[f"{number}.distance"], real)
        else:
            edge = xp.zeros_like(normal[:, :dilation])
            before = xp.concatenate([edge, normal[:, :-dilation]], 1)
            after = xp.concatenate([normal[:, dilation:], edge], 1)
            mixed = _linear(xp.concatenate([before, normal, after], 2), weights, f"{number}.in").clip(min=0)
        hidden = hidden + _linear(mixed, weights, f"{number}.out")
    return _normalised(xp, hidden, real)


def head_scores(weights: Weights, hidden: Array, real: Array) -> Array:
    """For each token, a score for each other as its head. The root is its own head."""
    scores = _linear(hidden, weights, "dependent") @ _linear(hidden, weights, "head").swapaxes(1, 2)
    return scores + weights["head.distance"][_distances(real.shape[1])] + (real[:, None, :] - 1) * _NEVER


def output_scores(xp: Any, weights: Weights, hidden: Array, of_heads: Array) -> Array:
    """The scores of tags, labels and entities, side by side, from the vectors of tokens and their heads."""
    joined = _linear(xp.concatenate([hidden, of_heads], -1), weights, "joined").clip(min=0)
    return _linear(joined, weights, "output")


def _linear(values: Array, weights: Weights, name: str) -> Array:
    product = values.reshape(-1, values.shape[-1]) @ weights[name]
    product += weights[f"{name}.bias"]
    return product.reshape(*values.shape[:-1], -1)


def _normalised(xp: Any, hidden: Array, real: Array) -> Array:
    return hidden * (real / xp.sqrt(xp.linalg.vecdot(hidden, hidden) / hidden.shape[-1] + 1e-5))[..., None]


def _attend(xp: Any, projected: Array, distance: Array, real: Array) -> Array:
    size, length = real.shape
    parts = projected.reshape(size, length, 3 * HEADS, -1).swapaxes(1, 2)
    query, key, value = parts[:, :HEADS], parts[:, HEADS:-HEADS], parts[:, -HEADS:]
    scores = query @ key.swapaxes(2, 3) + distance[:, _distances(length)]
    odds = xp.exp(scores.clip(-30, 30)) * real[:, None, None, :]  # clipping is cheaper than finding maxima
    mixed = odds @ value / (odds @ real[:, None, :, None])
    return mixed.swapaxes(1, 2).reshape(size, length, -1)


@cache
def _distances(length: int) -> Array:
    place = np.arange(length)
    return (place - place[:, None]).clip(-FARTHEST, FARTHEST) + FARTHEST
