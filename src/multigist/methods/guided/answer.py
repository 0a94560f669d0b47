"""The best answer to a query, which has its place in the brief before anything else does."""

from collections.abc import Sequence

import numpy as np

from multigist.methods.guided.draft import Draft
from multigist.methods.guided.pool import Pool
from multigist.methods.guided.shortlist import shortlist
from multigist.text.passage import Passage

_AS_GOOD = 0.7  # of the best match; among such answers, the one that reads and tells best is taken


def best_answer(draft: Draft, pools: Sequence[Pool]) -> list[Passage]:
    query = draft.task.query
    if query is None:
        return []
    answers = query.match >= _AS_GOOD * query.match[draft.task.candidates].max()
    for pool in pools:
        if options := shortlist(draft, pool, pool.usable, draft.left, ending=answers):
            merit = (options.worth + options.bonus) / np.sqrt(options.words)
            fitting = (options.sizes <= draft.left).nonzero()[0]
            if len(fitting):
                return list(options.runs[fitting[merit[fitting].argmax()]])
    return []
