"""The opening of the most recent document: NIST's baseline at DUC and TAC.

If that leaves much of the budget unused, later sentences that fit follow, and then other documents'.
"""

from dataclasses import dataclass

import numpy as np

from multigist.methods.select import Draft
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
        stand_ins = candidate[corpus.original[order]]

        draft, unbroken = Draft(task, redundancy=1), True
        for sentence in dict.fromkeys(stand_ins[stand_ins >= 0].tolist()):
            if draft.left <= 0 or (draft.enough and not unbroken):
                break
            unbroken &= draft.offer(sentence)
        scores = np.zeros(len(order))
        np.maximum.at(scores, np.where(stand_ins >= 0, stand_ins, order), 1 / np.arange(1, len(order) + 1))
        return Selection(draft.passages, scores)
