"""With one report and no query, nothing tells what matters better than its writer's own order."""

import numpy as np

from multigist.methods.guided.draft import Draft
from multigist.methods.guided.pool import Pool
from multigist.text.passage import Passage
from multigist.text.similarity import repetition

_OPENING_WORDS = 80  # a news report's top; what comes after it is chosen by coverage
_SEARCHED = 12  # sentences


def own_opening(draft: Draft, pool: Pool) -> list[Passage]:
    """The report's first usable sentences, as far as they fit. Under `cut` the last may not."""
    task, corpus = draft.task, draft.task.corpus
    if task.query or np.ptp(corpus.voice[corpus.sentences.document]):
        return []
    top = (pool.usable & np.logical_or.accumulate(pool.central)).nonzero()[0][:_SEARCHED]
    top = top[corpus.sentences.document[top] == corpus.sentences.document[top[:1]]]
    repeats = repetition(corpus, top, top, task.embedder) >= 1
    passages: list[Passage] = []
    taken = np.zeros(len(top), bool)
    for row, sentence in enumerate(top.tolist()):
        follows = (
            passages[-1].sentence == sentence - 1 if passages else corpus.sentences.position[sentence] == 0
        )
        if repeats[row, taken].any() or (pool.leaning[sentence] and not follows):
            continue
        passage = min(task.passages(sentence), key=lambda each: len(each.text))
        if draft.size([*passages, passage]) > draft.left:
            return [*passages, passage] if task.cut and passages else passages
        passages.append(passage)
        taken[row] = True
        if corpus.sentences.length[top[taken]].sum() >= _OPENING_WORDS:
            break
    return passages
