"""The aspect network in training: its batches, its first weights and its loss."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from multigist.aspects import network
from multigist.aspects.features import CASE_BITS, MARKS, MEASURES, MENTIONS, PLACES, SHAPES, Features
from multigist.aspects.model import heads_of
from multigist.aspects.network import NUMPY, Array, Operations, Stretch, Weights
from multigist.text.analyse import analyse
from multigist.text.arrays import Ints
from multigist.text.corpus import Corpus
from multigist.text.scorer import sigmoid
from multigist.text.semantic import Vectors
from multigist.text.word_vectors import Lexicon
from multigist.training.aspects.labels import Article, marked
from multigist.training.fitting import require_torch

Context = Callable[[Corpus], Vectors]  # a vector for each token
CONTEXT_WIDTH = 384

_FIRST_BIASES = {"word": 0, "skim": -1.5, "read": 2, "token": -2.5}  # by output: most answers are no
_WARM_UP = 0.05  # of the steps
_BETAS, _EPSILON = (0.9, 0.995), 1e-4  # Adam's


@dataclass(frozen=True)
class Recipe:
    """The defaults were chosen on one fold of the shipped model's labels."""

    rounds: int = 12
    width: int = 48
    sentence_width: int = 64
    rate: float = 0.003
    own_rate: float = 1.0  # of a term's own vector, as a multiple of `rate`
    decay: float = 0.1
    dropout: float = 0.2
    word_dropout: float = 0.1  # the share of words that are shown as unknown
    uncased: float = 0.15  # the share of batches that are shown in lower case
    token_weight: float = 0.2  # of a token's loss, beside a sentence's


@dataclass(frozen=True)
class Batch:
    """A few articles of one category. `sentences` and `tokens` hold a probability for each aspect."""

    category: str
    features: Features
    sentences: Vectors
    tokens: Vectors


def batches_of(
    articles: Sequence[Article], aspects: dict[str, list[str]], lexicon: Lexicon, size: int
) -> list[Batch]:
    batches = []
    for category, names in aspects.items():
        alike = [article for article in articles if article.category == category]
        for start in range(0, len(alike), size):
            some = alike[start : start + size]
            corpus = analyse(article.text for article in some)
            if len(corpus.sentences):
                tokens = marked(corpus, some, names).astype(np.float32)
                sentences = np.maximum.reduceat(tokens, corpus.sentences.first)
                batches.append(Batch(category, Features.of(corpus, lexicon), sentences, tokens))
    return batches


class TorchOperations(Operations):
    def __init__(self, dropout: float) -> None:
        self._torch, self._dropout = require_torch(), dropout

    def array(self, values: Vectors | Ints) -> Array:
        return self._torch.from_numpy(values)

    def take(self, values: Array, rows: Ints, sparse: bool = False) -> Array:
        return self._torch.nn.functional.embedding(self.array(rows), values, sparse=sparse)

    def greatest(self, values: Array) -> Array:
        return values.amax(0)

    def sums(self, values: Array, first: Ints) -> Array:
        return self._torch.segment_reduce(values, "sum", offsets=self.array(np.append(first, len(values))))

    def relu(self, values: Array) -> Array:
        return values.relu()

    def dropout(self, values: Array) -> Array:
        return self._torch.nn.functional.dropout(values, self._dropout)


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
        self._parts = self._initial()
        self._own = np.zeros((len(vectors), recipe.width), np.float32)

    def learn(self, batches: Sequence[Batch], fewest_steps: int = 0) -> None:
        """At a rate that rises quickly and falls to nothing. A term's own vector moves only when seen."""
        torch, recipe, ops = require_torch(), self._recipe, TorchOperations(self._recipe.dropout)
        # The tensors share the arrays' memory. The teacher's linear partner does the work of `word`.
        parts = {
            name: ops.array(values).requires_grad_(not (self._context and name.startswith("word.")))
            for name, values in self._parts.items()
        }
        own = ops.array(self._own).requires_grad_()
        optimisers = (
            torch.optim.AdamW(parts.values(), recipe.rate, _BETAS, _EPSILON, recipe.decay, fused=True),
            torch.optim.SparseAdam([own], recipe.rate * recipe.own_rate, _BETAS, _EPSILON),
        )
        cross_entropy = torch.nn.BCEWithLogitsLoss(reduction="sum")
        rounds = max(recipe.rounds, fewest_steps // len(batches))
        order = [each for _ in range(rounds) for each in self._random.permutation(len(batches))]
        for step, number in enumerate(order):
            batch = self._degraded(batches[number])
            seen = ops.take(own, batch.features.row, sparse=True)
            skimmed, sentences, tokens = self._logits(ops, self._joined(ops, parts), seen, batch)
            loss = sum(cross_entropy(each, ops.array(batch.sentences)) for each in (skimmed, sentences))
            (loss + recipe.token_weight * cross_entropy(tokens, ops.array(batch.tokens))).backward()
            done = (step + 0.5) / len(order)
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * min(done / _WARM_UP, 1 - done)
                optimiser.step()
                optimiser.zero_grad()

    def answers(self, batches: Iterable[Batch]) -> list[Batch]:
        """The batches with this network's probabilities for their answers."""
        weights, answered = self._joined(NUMPY, self._parts), []
        for batch in batches:
            _, sentences, tokens = self._logits(NUMPY, weights, self._own[batch.features.row], batch)
            answered.append(replace(batch, sentences=sigmoid(sentences), tokens=sigmoid(tokens)))
        return answered

    def weights(self) -> dict[str, Vectors]:
        """All but the projection, which is part of `terms`."""
        joined = self._joined(NUMPY, self._parts)
        return {name: values for name, values in joined.items() if name != "vectors"}

    def terms(self) -> Vectors:
        return self._vectors @ self._parts["vectors"] + self._own

    def _initial(self) -> dict[str, Vectors]:
        narrow, wide, outputs = self._recipe.width, self._recipe.sentence_width, len(self._name)
        products = {
            "vectors": (self._vectors.shape[1], narrow),
            **{f"skim.{side}": (narrow, narrow) for side in ("left", "middle", "right")},
            "skim.pooled": (narrow, wide),
            "skim.measures": (MEASURES, wide),
            "skim.context": (3 * wide, wide),
            "read.sentence": (wide, narrow),
            "read.whole": (narrow, narrow),
            **{f"read.{step}": (3 * narrow, narrow) for step in network.DILATIONS},
        }
        if self._context:
            products |= {"context": (CONTEXT_WIDTH, narrow), "meaning": (CONTEXT_WIDTH, narrow)}
        tables = {
            "shape": (SHAPES, narrow),
            "skim.mention": (MENTIONS, narrow),
            "skim.place": (PLACES, wide),
            "skim.category": (len(self._heads), wide),
            "read.category": (len(self._heads), narrow),
            "read.mention": (MENTIONS, narrow),
            **{f"read.{side}": (MARKS, narrow) for side in ("before", "after")},
        }
        values = {
            name: self._random.normal(0, 0.5 / shape[0] ** 0.5, shape) for name, shape in products.items()
        }
        values |= {name: self._random.normal(0, 0.2, shape) for name, shape in tables.items()}
        for name, bias in _FIRST_BIASES.items():
            width = wide if name == "skim" else narrow
            values[f"{name}.output"] = np.zeros((outputs, width))
            values[f"{name}.shared"] = np.zeros((outputs, width))
            values[f"{name}.bias"] = np.full((outputs, 1), bias)
        return {name: each.astype(np.float32) for name, each in values.items()}

    def _joined(self, ops: Operations, parts: Weights) -> dict[str, Array]:
        weights = dict(parts)
        for name in _FIRST_BIASES:
            shared = ops.take(weights.pop(f"{name}.shared"), self._name)
            weights[f"{name}.output"] = weights[f"{name}.output"] + shared
        return weights

    def _logits(self, ops: Operations, weights: Weights, own: Array, batch: Batch) -> tuple[Array, ...]:
        """Of the sentences after each pass, and of the tokens."""
        features, head, corpus = batch.features, self._heads[batch.category], batch.features.corpus
        words = ops.array(self._vectors[features.row]) @ weights["vectors"] + own
        words += ops.take(weights["shape"], features.shape)
        if self._context:  # every token is then a word of its own
            context = self._context(corpus)
            words = ops.take(words, features.word) + ops.dropout(ops.array(context)) @ weights["context"]
            features = replace(features, word=np.arange(len(context)))
        words = ops.dropout(words)
        pooled = network.pool(ops, weights, features, words)
        if self._context:
            meaning = np.add.reduceat(context, corpus.sentences.first)
            meaning *= CONTEXT_WIDTH**0.5 / np.linalg.norm(meaning, axis=1, keepdims=True).clip(1e-6)
            pooled = pooled + ops.dropout(ops.array(meaning)) @ weights["meaning"]
        skimmed = network.skim(ops, weights, features, head, words, pooled)
        stretch = Stretch.of(corpus, np.arange(len(corpus.sentences)))
        return skimmed.logits, *network.read(ops, weights, features, head, skimmed, stretch)

    def _degraded(self, batch: Batch) -> Batch:
        """With some words unknown, and now and then in lower case."""
        recipe, features = self._recipe, batch.features
        row = features.row * (self._random.random(len(features.row)) >= recipe.word_dropout)
        shape = features.shape & ~CASE_BITS if self._random.random() < recipe.uncased else features.shape
        return replace(batch, features=replace(features, row=row, shape=shape))
