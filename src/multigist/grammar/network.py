"""The parser's arithmetic: convolutions and attention over tokens, then a head for each token.

It is written once for two libraries. `xp` is numpy when parsing and torch when training.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from multigist.text.arrays import Bools, Ints

Array = Any
Weights = Mapping[str, Array]

ATTENTION = 0
LAYERS = (1, 2, ATTENTION, 1, ATTENTION, 2)  # any other number is a convolution's dilation
HEADS = 2
FARTHEST = 24  # tokens; all greater distances share one bias
_NEVER = 1e4


class Layout(NamedTuple):
    """Sentences end to end, a row a token, and then one blank row. Only attention pads them to a grid."""

    grid: Ints  # the row at each place of each sentence, and the blank one past its end
    is_token: Bools  # for each place of the grid
    place: Ints  # of each row in the flattened grid
    windows: dict[int, Ints]  # for each dilation: each row between its two neighbours
    real: Array  # `is_token` as 1 and 0, in the shape of attention's values

    @classmethod
    def of(cls, xp: Any, sizes: Ints) -> "Layout":
        blank, reach = sizes.sum(), max(LAYERS)
        is_token = np.arange(sizes.max()) < sizes[:, None]
        grid = np.full(is_token.shape, blank)
        grid[is_token] = np.arange(blank)
        spaced = np.full(blank + reach * (len(sizes) + 3), blank)  # with blanks around each sentence
        at = np.arange(blank + 1) + reach * np.arange(1, len(sizes) + 2).repeat([*sizes, 1])
        spaced[at] = np.arange(blank + 1)
        windows = {step: spaced[at[:, None] + (-step, 0, step)] for step in {*LAYERS} - {ATTENTION}}
        real = xp.asarray(is_token[:, None, :, None].astype(np.float32))
        return cls(grid, is_token, np.append(is_token.ravel().nonzero()[0], 0), windows, real)


def encode(xp: Any, weights: Weights, embedded: Array, layout: Layout) -> Array:
    """A vector for each row."""
    hidden = embedded
    for number, dilation in enumerate(LAYERS):
        normal = _normalised(xp, hidden)
        if dilation == ATTENTION:
            projected = _linear(normal, weights, f"{number}.in")
            mixed = _attend(xp, projected, weights[f"{number}.distance"], layout)
        else:
            window = normal[layout.windows[dilation]].reshape(len(normal), -1)
            mixed = _relu(xp, _linear(window, weights, f"{number}.in"))
        hidden = hidden + _linear(mixed, weights, f"{number}.out")
    return _normalised(xp, hidden)


def head_scores(weights: Weights, hidden: Array, layout: Layout) -> Array:
    """For each place of the grid, a score for each other as its head. The root is its own head."""
    dependent, head = (_linear(hidden, weights, name)[layout.grid] for name in ("dependent", "head"))
    distance = weights["head.distance"][_distances(layout.grid.shape[1], 1)]
    return dependent @ head.swapaxes(1, 2) + distance + (layout.real[..., 0] - 1) * _NEVER


def output_scores(xp: Any, weights: Weights, hidden: Array, heads: Ints, layout: Layout) -> Array:
    """Each token's scores of tags, labels and entities, side by side. `heads` is a grid of places."""
    above = np.take_along_axis(layout.grid, heads, 1)[layout.is_token]
    joined = _linear(xp.concatenate([hidden[:-1], hidden[above]], 1), weights, "joined")
    return _linear(_relu(xp, joined), weights, "output")


def _linear(values: Array, weights: Weights, name: str) -> Array:
    product = values @ weights[name]
    product += weights[f"{name}.bias"]
    return product


def _relu(xp: Any, values: Array) -> Array:
    return xp.maximum(values, xp.zeros_like(values[0]))  # numpy takes four times as long with a scalar


def _normalised(xp: Any, hidden: Array) -> Array:
    normal = hidden * ((xp.linalg.vecdot(hidden, hidden) / hidden.shape[1] + 1e-5) ** -0.5)[:, None]
    normal[-1] = 0
    return normal


def _attend(xp: Any, projected: Array, distance: Array, layout: Layout) -> Array:
    size, length = layout.grid.shape
    parts = projected[layout.grid].reshape(size, length, 3 * HEADS, -1).swapaxes(1, 2)
    query, key, value = parts[:, :HEADS], parts[:, HEADS:-HEADS], parts[:, -HEADS:]
    scores = query @ key.swapaxes(2, 3)
    scores += xp.take(distance, xp.asarray(_distances(length, HEADS)))
    odds = xp.exp(scores.clip(-30, 30))  # clipping is cheaper than finding maxima
    mixed = odds @ (value * layout.real) / (odds @ layout.real)
    return mixed.swapaxes(1, 2).reshape(size * length, -1)[layout.place]


@cache
def _distances(length: int, heads: int) -> Array:
    """For each head and each pair of places, where their bias is in a flattened table."""
    place, start = np.arange(length), np.arange(heads)[:, None, None] * (2 * FARTHEST + 1)
    return start + (place - place[:, None]).clip(-FARTHEST, FARTHEST) + FARTHEST
