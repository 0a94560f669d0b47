"""Exact coverage of weighted bigrams within the budget, as an integer linear programme."""

from collections.abc import Sequence

import numpy as np
from highspy import Highs, HighsModelStatus, MatrixFormat, ObjSense  # scipy's copy prints to stdout

from multigist.methods.rules import Rules
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.records.note import Note
from multigist.text.arrays import Bags, Floats, Ints, ranges, sums
from multigist.text.bigrams import Bigrams
from multigist.text.passage import Passage

MAX_SENTENCES = 400  # in the programme: those with the most weight for their length


def cover(task: Task, rules: Rules, pairs: Bigrams, worth: Floats, seconds: float) -> Selection:
    """`worth[k, b]` is gained by holding bigram b for the (k + 1)th time, and falls with k.

    What the best cover leaves of the budget goes to the sentences of most weight for their length.
    """
    corpus = task.corpus
    bags = Bags.of(corpus.tokens.sentence[pairs.token], pairs.bigram, len(corpus.sentences))
    density = bags.total(worth[0]) / corpus.sentences.length
    sentences = np.concatenate([task.candidates[:0], *rules.tiers(task)[:1]])
    sentences = sentences[density[sentences] > 0]
    best = (-rules.focused(task, sentences, density)).argsort(kind="stable")[:MAX_SENTENCES]
    passages = [passage for each in sentences[best].tolist() for passage in task.passages(each)]
    held = _held(task, pairs, passages)
    rows, proved = _solve(task, passages, held, worth, seconds)
    chosen = [passages[row] for row in _needed(rows, held, worth)]
    left = worth[0].copy()
    for passage in chosen:
        left[bags[passage.sentence]] = 0
    rest = by_score(task, bags.total(left) / corpus.sentences.length, rules, settled=chosen)
    late = Note("time-limit", f"the solver stopped after {seconds:g} s; a better brief may exist")
    return Selection(rest.passages, density, () if proved else (late,))


def _held(task: Task, pairs: Bigrams, passages: Sequence[Passage]) -> Bags:
    """The bigrams of each passage: those that lie within one of its stretches."""
    tokens, sentences = task.corpus.tokens, task.corpus.sentences
    stretches = [
        (row, start, end)
        for row, (sentence, _, kept) in enumerate(passages)
        for start, end in kept or [(sentences.start[sentence], sentences.end[sentence])]
    ]
    row, start, end = np.array(stretches, np.int64).reshape(-1, 3).T
    first = tokens.start.searchsorted(start)
    last = np.maximum(tokens.start.searchsorted(end) - 1, first)
    bigram_at = np.zeros(len(tokens.start), np.int64)
    bigram_at[pairs.token] = pairs.bigram
    return Bags.of(row.repeat(last - first), bigram_at[ranges(first, last)], len(passages))


def _solve(
    task: Task, passages: Sequence[Passage], held: Bags, worth: Floats, seconds: float
) -> tuple[list[int], bool]:
    """The rows of the best passages, and whether they are proved best.

    A variable for each passage, and one for each time that a bigram is worth holding. Constraints: a bigram
    counts no more often than it is held; a sentence has one form; the sizes fit.
    """
    if not passages:
        return [], True
    size = len(passages)
    useful = worth[0, held.item] > 0
    holder, count = held.row[useful], held.count[useful]
    bigrams, bigram = np.unique(held.item[useful], return_inverse=True)
    time, counted = (worth[:, bigrams] > 0).nonzero()
    sentences, sentence = np.unique([passage.sentence for passage in passages], return_inverse=True)
    sizes = np.array([task.budget.size(passage.text) for passage in passages])
    each, budget_row = np.arange(size), len(bigrams) + len(sentences)
    blocks: list[tuple[Ints, Ints, Ints]] = [
        (-count, bigram, holder),
        (np.ones_like(counted), counted, size + np.arange(len(counted))),
        (np.ones_like(each), len(bigrams) + sentence, each),
        (sizes, np.full(size, budget_row), each),
    ]
    values, rows, columns = map(np.concatenate, zip(*blocks, strict=True))
    limits = np.concatenate([np.zeros(len(bigrams)), np.ones(len(sentences)), [task.budget.limit]])
    gains = np.append(np.zeros(size), worth[time, bigrams[counted]])
    order, width, height = columns.argsort(kind="stable"), len(gains), len(limits)
    solver = Highs()  # type: ignore[no-untyped-call]
    for option, value in {"output_flag": False, "time_limit": seconds, "mip_rel_gap": 0.0}.items():
        solver.setOptionValue(option, value)
    solver.passModel(
        *(width, height, len(values), int(MatrixFormat.kColwise), int(ObjSense.kMaximize), 0.0),
        *(gains, np.zeros(width), np.ones(width), np.full(height, -np.inf), limits),
        columns[order].searchsorted(np.arange(width)).astype(np.int32),
        rows[order].astype(np.int32),
        values[order].astype(np.float64),
        (np.arange(width) < size).astype(np.int32),  # only passages need be whole: the rest then are
    )
    solver.run()
    solution = solver.getSolution()
    taken = [row for row, value in enumerate(solution.col_value[:size]) if value > 0.5]
    return taken if solution.value_valid else [], solver.getModelStatus() == HighsModelStatus.kOptimal


def _needed(rows: list[int], held: Bags, worth: Floats) -> list[int]:
    """With room to spare, the solver may take passages that add nothing."""
    wanted, taken = (worth > 0).sum(0), held.take(np.array(rows, np.int64))
    times = sums(taken.item, taken.count, len(wanted))
    needed = []
    for index, row in reversed(list(enumerate(rows))):
        bigrams, count = taken[index], taken.count[taken.offsets[index] : taken.offsets[index + 1]]
        if (times[bigrams] - count < wanted[bigrams]).any():
            needed.append(row)
        else:
            times[bigrams] -= count
    return needed
