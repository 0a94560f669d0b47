"""The recogniser's arithmetic, in two passes.

`skim` scores every sentence from its word triples and its neighbours. `read` goes over chosen sentences with
dilated convolutions, scores each token, and corrects the sentence's score. Training runs these same functions
on arrays that record their gradients, so they keep to the few operations that those arrays have.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from multigist.aspects.clues import Clues
from multigist.text.arrays import Ints, ranges
from multigist.text.corpus import Corpus

Array = Any  # numpy's, or training's stand-in
Weights = Mapping[str, Array]
Noise = Callable[[Array], Array]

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


def _unchanged(values: Array) -> Array:
    return values


def pool(weights: Weights, clues: Clues, words: Array, blocks_at_a_time: int | None = None) -> Array:
    """For each sentence, how strongly each feature fires on any word triple."""
    word, first, after = clues.word, clues.corpus.sentences.first, clues.corpus.sentences.after
    before, following = word.copy(), word.copy()
    before[1:], following[:-1] = word[:-1], word[1:]
    before[first], following[after - 1] = word[first], word[after - 1]
    left, middle, right = (words @ weights[f"skim.{side}"] for side in ("left", "middle", "right"))
    blocks, first, after = _in_blocks(first, after)

    def strongest(token: Ints) -> Array:
        fired = middle.take(word.take(token), 0)
        fired += left.take(before.take(token), 0)
        fired += right.take(following.take(token), 0)
        fired += weights["skim.mention"].take(clues.mention.take(token), 0)
        return fired.max(0)

    if step := blocks_at_a_time:
        best = np.concatenate([strongest(blocks[:, at : at + step]) for at in range(0, after[-1], step)])
    else:
        best = strongest(blocks)
    return relu(maxima(best, first, after))


def skim(
    weights: Weights, clues: Clues, head: Head, words: Array, pooled: Array, noise: Noise = _unchanged
) -> Skim:
    hidden = noise(pooled) @ weights["skim.pooled"]
    hidden += clues.measures @ weights["skim.measures"]
    hidden += weights["skim.place"].take(clues.place, 0)
    hidden = relu(hidden + weights["skim.category"].take([head.category], 0))
    context = noise(hidden).take(clues.beside, 0).reshape(len(clues.place), -1)
    hidden = hidden + relu(context @ weights["skim.context"])
    sentences = clues.corpus.sentences
    votes = np.add.reduceat(_output(weights, "word", head, words).take(clues.word, 0), sentences.first)
    damping = (sentences.after - sentences.first).astype(np.float32)[:, None] ** -0.5
    return Skim(words, hidden, _output(weights, "skim", head, noise(hidden)) + votes * damping)


def read(
    weights: Weights, clues: Clues, head: Head, skimmed: Skim, stretch: Stretch, noise: Noise = _unchanged
) -> tuple[Array, Array]:
    """The logits of the stretch's sentences and of its tokens."""
    sentence, token, owner, first, after = stretch
    told = skimmed.sentences.take(sentence, 0) @ weights["read.sentence"]
    hidden = (told + weights["read.category"].take([head.category], 0)).take(owner, 0)
    hidden += skimmed.words.take(clues.word[token], 0)
    hidden += weights["read.mention"].take(clues.mention[token], 0)
    for side, marks in zip(("before", "after"), clues.marks(token), strict=True):
        hidden += weights[f"read.{side}"].take(marks, 0)
    each, lowest, highest = np.arange(len(token)), first[owner], after[owner] - 1
    for step in DILATIONS:
        if step == DILATIONS[-1]:  # the last layer sees the whole sentence as well
            hidden += (maxima(hidden, first, after) @ weights["read.whole"]).take(owner, 0)
        window = np.array([np.maximum(each - step, lowest), each, np.minimum(each + step, highest)]).T
        hidden += relu(noise(hidden).take(window, 0).reshape(len(token), -1) @ weights[f"read.{step}"])
    hidden = noise(hidden)
    tokens = _output(weights, "token", head, hidden)
    correction = _output(weights, "read", head, maxima(hidden, first, after))
    return skimmed.logits.take(sentence, 0) + correction + maxima(tokens, first, after), tokens


def _output(weights: Weights, name: str, head: Head, hidden: Array) -> Array:
    chosen, bias = (weights[f"{name}.{part}"].take(head.outputs, 0) for part in ("output", "bias"))
    return hidden @ chosen.T + bias.T


def relu(values: Array) -> Array:
    return np.maximum(values, np.zeros(values.shape, np.float32))  # four times as quick as against a scalar


def maxima(rows: Array, first: Ints, after: Ints) -> Array:
    """The greatest of each range of rows. Eight at a time is several times as quick as `reduceat`."""
    while True:
        blocks, first, after = _in_blocks(first, after)
        rows = rows.take(blocks, 0).max(0)
        if after[-1] == len(first):
            return rows


def _in_blocks(first: Ints, after: Ints) -> tuple[Ints, Ints, Ints]:
    """Ranges as columns of eight, filled up with their last number, and each one's range of columns."""
    blocks = (after - first + len(_BLOCK) - 1) // len(_BLOCK)
    ends = blocks.cumsum()
    starts = ends - blocks
    top = np.arange(0, ends[-1] * len(_BLOCK), len(_BLOCK)) + (first - starts * len(_BLOCK)).repeat(blocks)
    return np.minimum(top + _BLOCK, (after - 1).repeat(blocks)), starts, ends


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)
