"""Which sentences `guided` may take, from those that read best alone down to any at all."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from multigist.methods.task import Task
from multigist.text import words
from multigist.text.anaphora import Anaphora
from multigist.text.arrays import Bools, Floats
from multigist.text.boilerplate import caption_like
from multigist.text.tolls import outdated

_SHORTEST, LONGEST = 7, 60  # words
_SHORTEST_AT_NEED = 3
_STRAY = 0.25  # of the upper quartile of centrality; less means another subject


class Pool(NamedTuple):
    usable: Bools
    leaning: Bools
    last_resort: bool  # only for a brief that would otherwise be empty


def pools(task: Task, leans: Anaphora, centrality: Floats) -> Iterator[Pool]:
    corpus, length = task.corpus, task.corpus.sentences.length
    allowed = np.zeros(len(length), bool)
    allowed[corpus.original[task.candidates]] = True
    allowed = allowed[corpus.original] & (
        corpus.sentences.whole | ~corpus.sentences.whole[task.candidates].any()
    )
    sound = allowed & ~outdated(corpus) & ~corpus.sentences.open_quote & ~caption_like(corpus)
    ranked = np.sort(centrality[task.candidates])
    on_subject = centrality >= _STRAY * ranked[3 * len(ranked) // 4]
    if task.query:
        on_subject |= task.query.match > 0
    plain = ~leans.personal & (corpus.sentences.flags & words.STOP > 0)
    yield Pool(sound & plain & on_subject & (length >= _SHORTEST) & (length <= LONGEST), leans.leaning, False)
    yield Pool(sound & on_subject & (length >= _SHORTEST_AT_NEED), leans.leaning, False)
    yield Pool(sound & (length >= _SHORTEST_AT_NEED), leans.leaning, False)
    yield Pool(sound, np.zeros_like(sound), True)
    yield Pool(allowed, np.zeros_like(sound), True)
