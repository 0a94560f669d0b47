"""Exact coverage of weighted bigrams within the budget, as an integer linear programme, and its two uses."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from highspy import Highs, HighsModelStatus, MatrixFormat, ObjSense  # scipy's copy prints to stdout

from multigist.methods.counts import counted_once
from multigist.methods.rules import Count, Few, Positive, Rules
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.records.errors import InputError
from multigist.records.note import Note
from multigist.text.analyse import analyse_beside
from multigist.text.arrays import Bags, Floats, Ints, ranges, sums
from multigist.text.bigrams import Bigrams, bigrams
from multigist.text.passage import Passage

_WORDS_A_SENTENCE = 25
MAX_SENTENCES = 400  # in the programme: those with the most weight for their length
_NO_RULES = Rules(shortest=0, redundancy=1, stray=0, title_weight=0, query_weight=0)


@dataclass(frozen=True, kw_only=True)
class Ilp(Rules):
    """The concept ILP (Gillick and Favre 2009).

    Concepts are bigrams of stems, but not of two stop words, that `least` or more documents hold; each weighs
    its number of documents. The brief is the set of sentences whose distinct concepts weigh most.
    Where few documents leave too few concepts, `least` is lowered; in a single document, sentences count.
    """

    least: Few = 3
    seconds: Positive = 10.0  # the solver's time limit
    shortest: Count = 10

    def __call__(self, task: Task) -> Selection:
        pairs = bigrams(task.corpus)
        weight = self.weights(task, pairs)
        if task.title or task.query:
            match = self.match(task)[task.corpus.tokens.sentence[pairs.token]]
            weight *= 1 + sums(pairs.bigram, match, 0) / np.bincount(pairs.bigram)
        return cover(task, self, pairs, weight[None], self.seconds)

    def weights(self, task: Task, pairs: Bigrams) -> Floats:
        corpus, size = task.corpus, len(pairs.keys)
        sentence = corpus.tokens.sentence[pairs.token]
        kept = (corpus.content[pairs.token] | corpus.content[pairs.token + 1]) & counted_once(corpus)[
            sentence
        ]
        report = corpus.syndication_group[corpus.sentences.document[sentence]]
        holder = report if corpus.syndication_group.any() else sentence
        held = Bags.of(pairs.bigram[kept], holder[kept], size)
        weight = np.bincount(held.row, minlength=size).astype(float)
        wanted = task.budget.limit * (_WORDS_A_SENTENCE if task.budget.measure == "sentences" else 1) / 2
        least = self.least
        while least > 1 and (weight >= least).sum() < wanted:
            least -= 1
        return np.where(weight >= least, weight, 0.0)


@dataclass(frozen=True)
class Oracle:
    """The sentences with the best ROUGE-2 recall against the references.

    An upper bound for extraction, exact over our own stems and for bigrams within a sentence.
    """

    references: tuple[str, ...] = field(repr=False)
    seconds: Positive = 10.0  # the solver's time limit

    def __call__(self, task: Task) -> Selection:
        if not any(map(str.strip, self.references)):
            raise InputError("the oracle needs references, and there are none")
        pairs, wanted = bigrams(task.corpus), analyse_beside(task.corpus, self.references)
        theirs = bigrams(wanted)
        key = theirs.keys[theirs.bigram]
        reference = wanted.sentences.document[wanted.tokens.sentence[theirs.token]]
        found = np.isin(key, pairs.keys)
        counts = Bags.of(reference[found], pairs.keys.searchsorted(key[found]), len(self.references))
        worth = [
            np.bincount(counts.item[counts.count > times], minlength=len(pairs.keys))
            for times in range(counts.count.max(initial=1))
        ]
        return cover(task, _NO_RULES, pairs, np.array(worth, float), self.seconds)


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
