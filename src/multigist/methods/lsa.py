"""Latent semantic analysis (Steinberger and Jezek 2004).

With the term-by-sentence counts A = U S V', sentence k scores sqrt(sum_i (v_ki * s_i) ** 2), over the
dimensions whose singular value is at least `floor` times the largest.
"""

from dataclasses import dataclass

import numpy as np

from multigist.methods.graph import Graph
from multigist.methods.rules import Few, Rules, Share
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.text.arrays import Floats

_SPARE, _POWER_STEPS = 10, 4  # of the subspace iteration (Halko, Martinsson and Tropp 2011)


@dataclass(frozen=True)
class Lsa(Rules):
    floor: Share = 0.5
    dimensions: Few = 10  # at most

    def __call__(self, task: Task) -> Selection:
        graph = Graph.of(task)
        squares, v = _leading(graph.products(graph.words.count.astype(float)), self.dimensions)
        kept = squares >= self.floor**2 * squares[-1]
        return by_score(task, graph.scores(np.sqrt(v[:, kept] ** 2 @ squares[kept])), self)


def _leading(products: Floats, count: int) -> tuple[Floats, Floats]:
    """The largest eigenvalues of A'A, which are the squared singular values, and their vectors."""
    basis = products[:, np.argsort(-products.sum(0), kind="stable")[: count + _SPARE]]
    for _ in range(_POWER_STEPS // 2):
        basis = np.linalg.qr(products @ (products @ basis))[0]
    values, vectors = np.linalg.eigh(basis.T @ products @ basis)
    return values[-count:], basis @ vectors[:, -count:]
