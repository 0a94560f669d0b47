"""Which sentences `guided` may take, from those that read best alone down to any at all."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from multigist.methods.task import Task
from multigist.text import words
from multigist.text.anaphora import Anaphora
from multigist.text.arrays import Bools, Floats, Ints, run_starts
from multigist.text.boilerplate import caption_like
from multigist.text.tolls import outdated

_SHORTEST, _LONGEST = 7, 60  # words
_SHORTEST_AT_NEED = 3
_CHAIN = 3  # sentences taken as one, so that "he" follows the sentence that says who
_STRAY = 0.25  # of the upper quartile of centrality; less means another subject


class Pool(NamedTuple):
    usable: Bools
    leaning: Bools
    strict: bool  # whether "the report" needs an earlier mention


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
    yield Pool(sound & plain & on_subject & (length >= _SHORTEST) & (length <= _LONGEST), leans.leaning, True)
    yield Pool(sound & (length >= _SHORTEST_AT_NEED), leans.leaning, True)
    yield Pool(sound, np.zeros_like(sound), False)
    yield Pool(allowed, np.zeros_like(sound), False)


def chains(task: Task, pool: Pool, free: Bools, chosen: Bools) -> tuple[Ints, Ints]:
    """The first and last sentence of each run that can be taken: a sentence and those that lean on it."""
    each = np.arange(len(free))
    opens_document = run_starts(task.corpus.sentences.document)
    anchors = ~pool.leaning | np.append(False, chosen[:-1]) & ~opens_document
    first = np.maximum.accumulate(each * (anchors | opens_document))
    taken = np.append(0, (~free).cumsum())
    last = (anchors[first] & (each - first < _CHAIN) & (taken[each + 1] == taken[first])).nonzero()[0]
    # Of equal sentences one is enough; the earliest placed is likeliest to have opened its report.
    ordered = last[np.lexsort((task.corpus.sentences.position[last], task.corpus.original[last]))]
    last = np.sort(ordered[run_starts(task.corpus.original[ordered])])
    return first[last], last
