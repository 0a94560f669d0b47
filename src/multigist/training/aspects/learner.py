"""The network's weights while they are being learnt."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from multigist.aspects import clues as sizes
from multigist.aspects import network
from multigist.aspects.clues import Clues
from multigist.aspects.model import heads_of
from multigist.aspects.network import Array, Noise, Stretch, Weights, sigmoid
from multigist.text.arrays import Ints
from multigist.text.corpus import Corpus
from multigist.text.semantic import Vectors
from multigist.training.aspects.batches import Batch
from multigist.training.aspects.gradients import Adam, Traced, gradients

Context = Callable[[Corpus], Vectors]  # a vector for each token
CONTEXT_WIDTH = 384

_OUTPUTS = {"word": 0, "skim": -1.5, "read": 2, "token": -2.5}  # with their first biases: most answers are no
_WARM_UP = 0.05  # of the steps
_NOISE_VALUES = 1 << 22


@dataclass(frozen=True)
class Recipe:
    """The defaults were chosen on one fold of the shipped model's labels."""

    width: int = 48
    sentence_width: int = 64
    rate: float = 0.003
    own_rate: float = 1.0  # of a term's own vector, as a multiple of `rate`
    decay: float = 0.1
    dropout: float = 0.2
    forgetting: float = 0.1  # the share of words that are shown as unknown
    uncased: float = 0.15  # the share of batches that are shown in lower case
    token_weight: float = 0.2  # of a token's loss, beside a sentence's


class Learner:
    """A term's vector is a projection of its word vector plus a part of its own.

    An aspect's output weights are likewise shared by the categories that have its name, plus their own part.
    """

    def __init__(
        self, aspects: dict[str, list[str]], vectors: Vectors, recipe: Recipe, context: Context | None = None
    ) -> None:
        self._heads, self._recipe, self._context = heads_of(aspects), recipe, context
        self._vectors = vectors * np.float32(vectors.shape[1] ** 0.5)
        self._random = np.random.default_rng(0)
        self._name = np.unique([name for names in aspects.values() for name in names], return_inverse=True)[1]
        self._own = Adam(np.zeros((len(vectors), recipe.width), np.float32), recipe.decay)
        self._weights = {name: Adam(values, recipe.decay) for name, values in self._initial().items()}
        kept = self._random.random(_NOISE_VALUES) >= recipe.dropout
        self._kept = kept.astype(np.float32) / (1 - recipe.dropout)

    def _initial(self) -> dict[str, Vectors]:
        narrow, wide, outputs = self._recipe.width, self._recipe.sentence_width, len(self._name)
        products = {
            "vectors": (self._vectors.shape[1], narrow),
            **{f"skim.{side}": (narrow, narrow) for side in ("left", "middle", "right")},
            "skim.pooled": (narrow, wide),
            "skim.measures": (sizes.MEASURES, wide),
            "skim.context": (3 * wide, wide),
            "read.sentence": (wide, narrow),
            "read.whole": (narrow, narrow),
            **{f"read.{step}": (3 * narrow, narrow) for step in network.DILATIONS},
        }
        if self._context:
            products |= {"context": (CONTEXT_WIDTH, narrow), "meaning": (CONTEXT_WIDTH, narrow)}
        tables = {
            "shape": (sizes.SHAPES, narrow),
            "skim.mention": (sizes.MENTIONS, narrow),
            "skim.place": (sizes.PLACES, wide),
            "skim.category": (len(self._heads), wide),
            "read.category": (len(self._heads), narrow),
            "read.mention": (sizes.MENTIONS, narrow),
            **{f"read.{side}": (sizes.MARKS, narrow) for side in ("before", "after")},
        }
        values = {
            name: self._random.normal(0, 0.5 / shape[0] ** 0.5, shape) for name, shape in products.items()
        }
        values |= {name: self._random.normal(0, 0.2, shape) for name, shape in tables.items()}
        for name, bias in _OUTPUTS.items():
            width = wide if name == "skim" else narrow
            values[f"{name}.output"] = np.zeros((outputs, width))
            values[f"{name}.shared"] = np.zeros((outputs, width))
            values[f"{name}.bias"] = np.full((outputs, 1), bias)
        return {name: each.astype(np.float32) for name, each in values.items()}

    def learn(self, batches: Sequence[Batch]) -> None:
        """One step on each batch, at a rate that rises quickly and falls to nothing."""
        for step, batch in enumerate(batches):
            done = (step + 0.5) / len(batches)
            self._step(batch, self._recipe.rate * min(done / _WARM_UP, 1 - done))

    def shuffled(self, batches: Sequence[Batch], rounds: int) -> list[Batch]:
        return [batches[each] for _ in range(rounds) for each in self._random.permutation(len(batches))]

    def answers(self, batches: Iterable[Batch]) -> list[Batch]:
        """The batches with this network's probabilities for their answers."""
        weights, answered = self.weights(), []
        for batch in batches:
            row = batch.clues.row
            _, sentences, tokens = self._run(weights, batch, batch.clues, self._own.values[row], lambda x: x)
            answered.append(replace(batch, sentences=sigmoid(sentences), tokens=sigmoid(tokens)))
        return answered

    def weights(self) -> dict[str, Vectors]:
        return self._joined({name: each.values for name, each in self._weights.items()})

    def terms(self) -> Vectors:
        return self._vectors @ self._weights["vectors"].values + self._own.values

    def _joined(self, parts: Weights) -> dict[str, Array]:
        weights = dict(parts)
        for name in _OUTPUTS:
            shared = weights.pop(f"{name}.shared").take(self._name, 0)
            weights[f"{name}.output"] = weights[f"{name}.output"] + shared
        return weights

    def _run(self, weights: Weights, batch: Batch, clues: Clues, own: Array, noise: Noise) -> list[Array]:
        head, every = self._heads[batch.category], np.arange(len(clues.place))
        words = self._vectors[clues.row] @ weights["vectors"] + own + weights["shape"].take(clues.shape, 0)
        if self._context:  # every token is then a word of its own
            context, sentences = self._context(clues.corpus), clues.corpus.sentences
            words = words.take(clues.word, 0) + noise(context) @ weights["context"]
            clues = replace(clues, word=np.arange(len(context)))
        words = noise(words)
        pooled = network.pool(weights, clues, words)
        if self._context:
            meaning = np.add.reduceat(context, sentences.first)
            meaning *= CONTEXT_WIDTH**0.5 / np.linalg.norm(meaning, axis=1, keepdims=True).clip(1e-6)
            pooled += noise(meaning) @ weights["meaning"]
        skimmed = network.skim(weights, clues, head, words, pooled, noise)
        return [
            skimmed.logits,
            *network.read(weights, clues, head, skimmed, Stretch.of(clues.corpus, every), noise),
        ]

    def _step(self, batch: Batch, rate: float) -> None:
        recipe, clues = self._recipe, batch.clues
        row: Ints = clues.row * (self._random.random(len(clues.row)) >= recipe.forgetting)
        shape = clues.shape & ~sizes.CASE_BITS if self._random.random() < recipe.uncased else clues.shape
        rows, place = np.unique(row, return_inverse=True)
        own = Traced(self._own.values[rows])
        parts = {name: Traced(each.values) for name, each in self._weights.items()}
        shown = replace(clues, row=row, shape=shape)
        logits = self._run(self._joined(parts), batch, shown, own.take(place, 0), self._dropout)
        answers = ((batch.sentences, 1.0), (batch.sentences, 1.0), (batch.tokens, recipe.token_weight))
        slopes = gradients(  # of the cross-entropy
            (given, (sigmoid(given.value) - right) * weight)
            for given, (right, weight) in zip(logits, answers, strict=True)
        )
        self._own.step(slopes[own], rate * recipe.own_rate, rows)
        for name, part in parts.items():
            if not (self._context and name.startswith("word.")):  # the teacher has a linear partner instead
                self._weights[name].step(slopes[part], rate)

    def _dropout(self, values: Array) -> Array:
        size = values.shape[0] * values.shape[1]
        if 2 * size > len(self._kept):
            self._kept = np.resize(self._kept, 2 * size)
        start = self._random.integers(len(self._kept) - size)  # drawing afresh would take most of the time
        return values * self._kept[start : start + size].reshape(values.shape)
