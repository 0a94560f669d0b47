"""Budgeted coverage by a dynamic programme that keeps one best choice for each length."""

import numpy as np

from multigist.text.arrays import Bags, Floats, Ints

FORBIDDEN = 1e5  # more than any choice is worth, and small enough that sums with it keep their digits


def best_cover(
    holds: Bags, weight: Floats, bonus: Floats, penalty: Floats, cost: Ints, room: int
) -> list[int]:
    """The rows of `holds` that cost at most `room` and are worth most together.

    They are worth the weight of their distinct items and each one's `bonus`, less `penalty[i, j]` for each
    pair with i < j. Every cost is 1 or more.
    """
    shared, matrix = holds.shared()
    size, own = holds.size, holds.total(weight) - matrix @ weight[shared] + bonus
    # A choice's state is the weight left of each shared item, a 1 for each row not taken, a constant 1 and
    # its value. Its value with one more row is linear in that, and taking the row zeroes part of it.
    gains = np.concatenate([matrix.T, penalty, [own - penalty.sum(axis=0), np.ones(size)]]).T.copy()
    keeps = 1 - np.concatenate([matrix, np.eye(size, size + 2)], axis=1)
    state = np.ones((room + 1, gains.shape[1]))
    state[:, : len(shared)] = weight[shared]
    value = state[:, -1]
    value[0], value[1:] = 0, -np.inf
    for length, gain, keep in zip(cost.tolist(), gains, keeps, strict=True):
        offered = state[:-length].dot(gain)
        better = (offered > value[length:]).nonzero()[0]
        if len(better):
            after = state.take(better, axis=0)
            after *= keep
            after[:, -1] = offered[better]
            state[length:][better] = after
    chosen: list[int] = (state[value.argmax(), len(shared) : -2] == 0).nonzero()[0].tolist()
    return chosen
