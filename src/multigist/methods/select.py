"""Selectors that the methods share."""

import numpy as np

from multigist.methods.task import Selection, Task
from multigist.text.arrays import Floats
from multigist.text.passage import Passage


def by_score(task: Task, scores: Floats) -> Selection:
    """The best sentences that fit."""
    chosen: list[Passage] = []
    left = task.budget.limit
    for sentence in task.candidates[np.argsort(-scores[task.candidates], kind="stable")].tolist():
        passage = task.passages(sentence)[-1]
        if left > 0 and (task.cut or task.budget.size(passage.text) <= left):
            chosen.append(passage)
            left -= task.budget.size(passage.text)
    return Selection(chosen, scores)
