"""Budgeted coverage by a dynamic programme that keeps one best choice for each length."""

import numpy as np

from multigist.text.arrays import Bags, Floats, Ints

FORBIDDEN = 1e9


def best_cover(
    holds: Bags, weight: Floats, bonus: Floats, penalty: Floats, cost: Ints, room: int, leads: int
) -> list[int]:
    """The rows of `holds` that cost at most `room` and are worth most together.

    They are worth the weight of their distinct items and each one's `bonus`, less `penalty[i, j]` for each
    pair with i < j. The first `leads` rows are alternatives, of which exactly one is taken.
    """
    size = holds.size
    shared, matrix = holds.shared()
    own = holds.total(weight) - matrix @ weight[shared] + bonus
    # A state holds what each row would still gain on its own, then the weight left of each shared item.
    empty = np.append(own, weight[shared])
    reads = np.hstack([np.eye(size), matrix])
    keeps = np.hstack([np.ones((size, size)), 1 - matrix])
    loses = np.hstack([penalty, np.zeros_like(matrix)])
    state = np.tile(empty, (room + 1, 1))
    value = np.full(room + 1, -np.inf)
    value[0] = -np.inf if leads else 0
    taken = np.zeros((size, room + 1), bool)
    for row, length in enumerate(cost.tolist()):
        if length > room:
            continue
        if row < leads:
            before, offered = empty[None], empty[None] @ reads[row]
        else:
            before = state[: room + 1 - length]
            offered = value[: room + 1 - length] + before @ reads[row]
        better = (offered > value[length : length + len(offered)]).nonzero()[0]
        if len(better):
            reached = better + length
            value[reached], state[reached] = offered[better], before[better] * keeps[row] - loses[row]
            taken[row, reached] = True
    chosen, length = [], int(value.argmax())
    for row in reversed(range(size)):
        if taken[row, length]:
            chosen.append(row)
            length -= cost[row]
    return chosen[::-1]
