"""The opening of the most recent document: NIST's baseline at DUC and TAC.

If that leaves much of the budget unused, later sentences that fit follow, and then other documents'.
"""

from dataclasses import dataclass

import numpy as np

from multigist.methods.select import ChosenPassages
from multigist.methods.task import Selection, Task
from multigist.text.arrays import sums


@dataclass(frozen=True)
class Lead:
    def __call__(self, task: Task) -> Selection:
        corpus, document = task.corpus, task.corpus.sentences.document
        keys = [-document, document != task.latest]
        if task.title:
            keys.append(sums(document, task.title.match, 0)[document] == 0)
        if task.query:
            keys.append(task.query.match == 0)
        order = np.lexsort(keys)
        candidate = np.full(len(order), -1)  # a repeated sentence is a candidate in one document only
        candidate[corpus.original[task.candidates]] = task.candidates
        as_candidates = candidate[corpus.original[order]]

        chosen, unbroken = ChosenPassages(task, redundancy=1), True
        for sentence in dict.fromkeys(as_candidates[as_candidates >= 0].tolist()):
            if chosen.left <= 0 or (chosen.enough and not unbroken):
                break
            unbroken &= chosen.offer(sentence)
        scores = np.zeros(len(order))
        np.maximum.at(
            scores, np.where(as_candidates >= 0, as_candidates, order), 1 / np.arange(1, len(order) + 1)
        )
        return Selection(chosen.passages, scores)
