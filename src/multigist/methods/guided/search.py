"""Budgeted coverage by a dynamic programme that keeps one best choice for each length."""

import numpy as np

from multigist.text.arrays import Bags, Floats, Ints

FORBIDDEN = 1e9


def best_cover(
    holds: Bags, weight: Floats, bonus: Floats, penalty: Floats, cost: Ints, room: int
) -> list[int]:
    """The rows of `holds` that cost at most `room` and are worth most together.

    They are worth the weight of their distinct items and each one's `bonus`, less `penalty[i, j]` for each
    pair with i < j. Every cost is 1 or more.
    """
    shared, matrix = holds.shared()
    # A choice's state is the weight left of each shared item, then which rows it has taken. What a row
    # adds is linear in that state.
    gains = np.hstack([matrix, -penalty.T])
    sure = holds.total(weight) - matrix @ weight[shared] + bonus
    keeps = 1 - np.hstack([matrix, np.zeros_like(penalty)])
    state = np.zeros((room + 1, gains.shape[1]))
    state[:, : len(shared)] = weight[shared]
    value = np.full(room + 1, -np.inf)
    value[0] = 0
    taken = np.zeros((holds.size, room + 1), bool)
    for row, length in enumerate(cost.tolist()):
        if length <= room:
            offered = value[:-length] + state[:-length] @ gains[row] + sure[row]
            better = (offered > value[length:]).nonzero()[0]
            if len(better):
                after, reached = state[better] * keeps[row], better + length
                after[:, len(shared) + row] = 1
                value[reached], state[reached], taken[row, reached] = offered[better], after, True
    chosen, length = [], int(value.argmax())
    for row in reversed(range(holds.size)):
        if taken[row, length]:
            chosen.append(row)
            length -= cost[row]
    return chosen[::-1]
