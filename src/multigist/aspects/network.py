"""The recogniser's arithmetic, in two passes.

`skim` scores every sentence from its word triples and its neighbours. `read` goes over chosen sentences with
dilated convolutions, scores each token, and corrects the sentence's score. Training runs these same functions
on PyTorch's tensors, with its own `Operations`.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from multigist.aspects.features import Features
from multigist.text.arrays import Ints, ranges
from multigist.text.corpus import Corpus
from multigist.text.semantic import Vectors

Array = Any  # numpy's, or PyTorch's in training
Weights = Mapping[str, Array]

DILATIONS = (1, 2, 4)
TOKENS_AT_A_TIME = 50_000  # so that memory does not grow with the corpus
_BLOCK = np.arange(8)[:, None]


class Head(NamedTuple):
    """A category's number, and the rows of the output weights that are its aspects."""

    category: int
    outputs: Ints


class Skim(NamedTuple):
    words: Array
    sentences: Array
    logits: Array


class Stretch(NamedTuple):
    """Some sentences' tokens, end to end. `first` and `after` count within `token`."""

    sentence: Ints
    token: Ints
    owner: Ints  # for each token, its place in `sentence`
    first: Ints
    after: Ints

    @classmethod
    def of(cls, corpus: Corpus, sentence: Ints) -> "Stretch":
        first, after = corpus.sentences.first[sentence], corpus.sentences.after[sentence]
        sizes = after - first
        ends = sizes.cumsum()
        return cls(sentence, ranges(first, after), np.arange(len(sizes)).repeat(sizes), ends - sizes, ends)


def in_runs(sentences: Ints, sizes: Ints) -> list[Ints]:
    """Sentences in runs of about `TOKENS_AT_A_TIME` tokens."""
    run = sizes.cumsum() // TOKENS_AT_A_TIME
    return np.split(sentences, (run[1:] != run[:-1]).nonzero()[0] + 1) if run[-1] else [sentences]


class Operations:
    """What numpy and PyTorch spell differently. These are numpy's."""

    def array(self, values: Vectors) -> Array:
        return values

    def take(self, values: Array, rows: Ints) -> Array:
        return values.take(rows, 0)

    def greatest(self, values: Array) -> Array:
        return values.max(0)

    def sums(self, values: Array, first: Ints) -> Array:
        """Of the rows from each of `first` to the next."""
        return np.add.reduceat(values, first)

    def relu(self, values: Array) -> Array:
        return np.maximum(values, np.zeros(values.shape, np.float32))  # a scalar 0 takes four times as long

    def dropout(self, values: Array) -> Array:
        return values


NUMPY = Operations()


def pool(
    ops: Operations, weights: Weights, features: Features, words: Array, blocks_at_a_time: int = 0
) -> Array:
    """For each sentence, how strongly each feature fires on any word triple."""
    word, first, after = features.word, features.corpus.sentences.first, features.corpus.sentences.after
    before, following = word.copy(), word.copy()
    before[1:], following[:-1] = word[:-1], word[1:]
    before[first], following[after - 1] = word[first], word[after - 1]
    left, middle, right = (words @ weights[f"skim.{side}"] for side in ("left", "middle", "right"))
    blocks, first, after = _in_blocks(first, after)

    def strongest(token: Ints) -> Array:
        fired = ops.take(middle, word.take(token))
        fired += ops.take(left, before.take(token))
        fired += ops.take(right, following.take(token))
        fired += ops.take(weights["skim.mention"], features.mention.take(token))
        return ops.greatest(fired)

    if step := blocks_at_a_time:
        best = np.concatenate([strongest(blocks[:, at : at + step]) for at in range(0, after[-1], step)])
    else:
        best = strongest(blocks)
    return ops.relu(maxima(ops, best, first, after))


def skim(
    ops: Operations, weights: Weights, features: Features, head: Head, words: Array, pooled: Array
) -> Skim:
    hidden = ops.dropout(pooled) @ weights["skim.pooled"]
    hidden += ops.array(features.measures) @ weights["skim.measures"]
    hidden += ops.take(weights["skim.place"], features.place)
    hidden = ops.relu(hidden + weights["skim.category"][head.category])
    context = ops.take(ops.dropout(hidden), features.context).reshape(len(features.place), -1)
    hidden = hidden + ops.relu(context @ weights["skim.context"])
    sentences = features.corpus.sentences
    votes = ops.sums(ops.take(_output(ops, weights, "word", head, words), features.word), sentences.first)
    damping = ops.array((sentences.after - sentences.first).astype(np.float32)[:, None] ** -0.5)
    return Skim(words, hidden, _output(ops, weights, "skim", head, ops.dropout(hidden)) + votes * damping)


def read(
    ops: Operations, weights: Weights, features: Features, head: Head, skimmed: Skim, stretch: Stretch
) -> tuple[Array, Array]:
    """The logits of the stretch's sentences and of its tokens."""
    sentence, token, owner, first, after = stretch
    context = ops.take(skimmed.sentences, sentence) @ weights["read.sentence"]
    hidden = ops.take(context + weights["read.category"][head.category], owner)
    hidden += ops.take(skimmed.words, features.word[token])
    hidden += ops.take(weights["read.mention"], features.mention[token])
    for side, marks in zip(("before", "after"), features.marks(token), strict=True):
        hidden += ops.take(weights[f"read.{side}"], marks)
    each, lowest, highest = np.arange(len(token)), first[owner], after[owner] - 1
    for step in DILATIONS:
        if step == DILATIONS[-1]:  # the last layer sees the whole sentence as well
            hidden += ops.take(maxima(ops, hidden, first, after) @ weights["read.whole"], owner)
        window = np.array([np.maximum(each - step, lowest), each, np.minimum(each + step, highest)]).T
        kernel = weights[f"read.{step}"]
        hidden += ops.relu(ops.take(ops.dropout(hidden), window).reshape(len(token), -1) @ kernel)
    hidden = ops.dropout(hidden)
    tokens = _output(ops, weights, "token", head, hidden)
    correction = _output(ops, weights, "read", head, maxima(ops, hidden, first, after))
    return ops.take(skimmed.logits, sentence) + correction + maxima(ops, tokens, first, after), tokens


def _output(ops: Operations, weights: Weights, name: str, head: Head, hidden: Array) -> Array:
    chosen, bias = (ops.take(weights[f"{name}.{part}"], head.outputs) for part in ("output", "bias"))
    return hidden @ chosen.T + bias.T


def maxima(ops: Operations, rows: Array, first: Ints, after: Ints) -> Array:
    """The greatest of each range of rows. Eight at a time is several times as quick as `reduceat`."""
    while True:
        blocks, first, after = _in_blocks(first, after)
        rows = ops.greatest(ops.take(rows, blocks))
        if after[-1] == len(first):
            return rows


def _in_blocks(first: Ints, after: Ints) -> tuple[Ints, Ints, Ints]:
    """Ranges as columns of eight, filled up with their last number, and each one's range of columns."""
    blocks = (after - first + len(_BLOCK) - 1) // len(_BLOCK)
    ends = blocks.cumsum()
    starts = ends - blocks
    top = np.arange(0, ends[-1] * len(_BLOCK), len(_BLOCK)) + (first - starts * len(_BLOCK)).repeat(blocks)
    return np.minimum(top + _BLOCK, (after - 1).repeat(blocks)), starts, ends
