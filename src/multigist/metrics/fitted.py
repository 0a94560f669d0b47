"""What the fitted metrics share: their weights, how much a word matters, and which words count as alike."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from multigist.metrics.metric import Case, Options
from multigist.metrics.texts import model_folder, texts_of
from multigist.records.errors import InputError, OptionError
from multigist.records.models import Model, load_model, model_path
from multigist.text import words
from multigist.text.arrays import Floats, Ints, intern
from multigist.text.corpus import FIRST_TERM_SENSE, Corpus
from multigist.text.semantic import Embedder, Vectors


class Weights(NamedTuple):
    features: tuple[str, ...]
    weights: Floats
    bias: float = 0.0

    def __call__(self, features: Floats) -> Floats:
        """Not a matrix product, whose last digit may depend on the other rows."""
        total: Floats = (features * self.weights).sum(axis=-1) + self.bias
        return total

    def to_model(self) -> Model:
        return Model({"features": self.features, "bias": self.bias}, {"weights": self.weights})

    @staticmethod
    def from_model(model: Model) -> "Weights":
        features = tuple(model.header["features"])
        weights = model.arrays["weights"].astype(np.float64).reshape(len(features))
        return Weights(features, weights, float(model.header["bias"]))


def model_name(metric: str, semantic: object) -> str:
    return f"{metric}-semantic" if semantic else metric


def load_weights(name: str, features: Sequence[str], options: Options) -> Weights:
    """A weight for each of `features`: 0 for those that an older model lacks."""
    folder = model_folder(options)
    found = load_model(name, folder, Weights.from_model)
    if not set(found.features) <= set(features):
        raise InputError(f"{model_path(name, folder)}: is for other features; train it again")
    weight = dict(zip(found.features, found.weights.tolist(), strict=True))
    return Weights(tuple(features), np.array([weight.get(each, 0) for each in features], float), found.bias)


# Rounded from a fit to REALSumm's unit labels.
IDF_RANGE = (0.3, 8.0)
_FUNCTION_WORD, _NUMBER = 0.7, 2.0
_AT_THE_END = 1.75  # a sentence opens with what is known and ends with its news
# Letters. Five join "Libya" to "Libyan", which the stemmer does not; four start to join strangers.
_ROOT, _PIECE = 5, 4


def salience(corpus: Corpus) -> Floats:
    """For each token, its weight as a part of what its sentence says."""
    tokens, sentences = corpus.tokens, corpus.sentences
    first, size = sentences.first[tokens.sentence], (sentences.after - sentences.first)[tokens.sentence]
    lateness = 1 + (_AT_THE_END - 1) * (np.arange(len(first)) - first) / size
    kind = np.where(tokens.flags & words.NUMBER, _NUMBER, np.where(corpus.content, 1, _FUNCTION_WORD))
    weights: Floats = np.sqrt(corpus.idf.clip(*IDF_RANGE))[tokens.term] * kind * lateness
    return weights


def roots(corpus: Corpus) -> Ints:
    """For each term, an id that it shares with its listed synonyms, or with terms that start the same."""
    vocabulary = corpus.vocabulary
    ids = intern([term[:_ROOT] if term.isalpha() else term for term in vocabulary.terms])[0]
    ids += FIRST_TERM_SENSE
    grouped = vocabulary.word_group > 0
    ids[vocabulary.word_term[grouped]] = vocabulary.word_group[grouped]
    return ids


@lru_cache(maxsize=50_000)
def pieces(term: str) -> tuple[str, ...]:
    """Its distinct runs of characters, which forgive other spellings."""
    marked = f" {term} "
    return tuple(dict.fromkeys(marked[at : at + _PIECE] for at in range(max(1, len(marked) - _PIECE + 1))))


_WORDS_A_RUN, _PIECES_A_WORD = 60, 8  # together within the network's 512 places


class WordEmbedder(Embedder):
    """A vector for each word in its sentence, with the `semantic` extra."""

    def __init__(self, folder: Path | None) -> None:
        super().__init__(folder)
        self._opening, self._closing = self.pieces("")
        self._pieces = lru_cache(50_000)(self._split)

    def words(self, words: Sequence[str]) -> Vectors:
        """A row of unit length for each word of one sentence."""
        starts = range(0, len(words), _WORDS_A_RUN)
        return np.concatenate([self._run(words[start : start + _WORDS_A_RUN]) for start in starts])

    def _run(self, words: Sequence[str]) -> Vectors:
        split = list(map(self._pieces, words))
        states = self.states([self._opening, *chain.from_iterable(split), self._closing])[1:-1]
        sizes = np.array(list(map(len, split)))
        summed = np.add.reduceat(states, sizes.cumsum() - sizes)
        vectors: Vectors = summed / np.linalg.norm(summed, axis=1, keepdims=True)
        return vectors

    def _split(self, word: str) -> list[int]:
        """A word that the tokenizer drops, such as a lone accent, still needs a place."""
        return self.pieces(word)[1:-1][:_PIECES_A_WORD] or [self._closing]


def similarities(case: Case, wanted: Sequence[int], summary: int) -> Vectors:
    """For each token of the `wanted` texts and each sentence of the summary, its best cosine there."""
    own = np.concatenate([vectors for row in wanted for vectors in _word_vectors(case, row)])
    return np.stack([(own @ vectors.T).max(axis=1) for vectors in _word_vectors(case, summary)], axis=1)


def _word_vectors(case: Case, row: int) -> list[Vectors]:
    """For each sentence of a text."""
    semantic = case.options["semantic"]
    if not isinstance(semantic, bool | str | Path):
        raise OptionError(f"semantic must be True, False or a folder, not {semantic!r}")
    texts, embedder = texts_of(case), _embedder(None if semantic is True else Path(str(semantic)))
    corpus, own = texts.corpus, slice(*texts.sentence_start[row : row + 2])
    bounds = zip(corpus.sentences.first[own], corpus.sentences.after[own], strict=True)
    return [_embedded(embedder, tuple(texts.words[first:after])) for first, after in bounds]


_embedder = cache(WordEmbedder)
_embedded = lru_cache(2000)(WordEmbedder.words)  # about 60 MB
