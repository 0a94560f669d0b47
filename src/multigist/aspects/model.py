"""A trained recogniser: its weights, its categories and their detector."""

from dataclasses import asdict, dataclass
from functools import cached_property
from math import log
from pathlib import Path

import numpy as np

from multigist.aspects import network
from multigist.aspects.features import Features
from multigist.aspects.network import NUMPY, Head, Skim, Stretch
from multigist.aspects.templates import NAMES, shipped_template, template_from
from multigist.records.models import Model, Table, load_model
from multigist.records.template import Template
from multigist.text import words
from multigist.text.arrays import Floats, Ints, numbered, rows_in, run_starts, sums
from multigist.text.scorer import sigmoid, softmax
from multigist.text.semantic import Vectors
from multigist.text.word_vectors import Lexicon

_OPENING = 16  # sentences, as in the labelled articles

_REPORTING = numbered("said say told accord announc report offici today yesterday".split())
# Round numbers that part news sites from stories, licences and software manuals, leaning towards news.
_LENGTH_WEIGHT, _REPORTS_WEIGHT, _DATES_WEIGHT, _NEWS_THRESHOLD = 0.5, 0.2, 0.15, 0.05
_USUAL_LENGTH, _SHORT, _LONG = 20, 0.5, 1.3

NAME = "aspects"

# F1 is best when a probability of about a third is accepted. This moves that point to a score of one half.
_LENIENCY = 0.65
_BLOCKS_AT_A_TIME = 96  # of eight tokens: what stays in the processor's cache
_DETECTOR_ARRAYS = ("rarity", "weights", "bias", "register")


def openings(features: Features) -> Ints:
    """The content tokens of each document's first sentences."""
    corpus = features.corpus
    return (corpus.content & (corpus.sentences.position < _OPENING)[corpus.tokens.sentence]).nonzero()[0]


def weighted_terms(features: Features, token: Ints, rarity: Vectors) -> tuple[Ints, Ints, Floats]:
    """Document, row and weight of tokens. Early and new ones weigh more, and a document has unit length."""
    sentences, sentence = features.corpus.sentences, features.corpus.tokens.sentence[token]
    row, document = features.row[features.word[token]], sentences.document[sentence]
    weight = rarity[row] * (0.5 + 0.5 * features.new[token]) * ((1 + sentences.position) ** -0.5)[sentence]
    return document, row, weight / np.sqrt(sums(document, weight * weight, 0) + 1e-9)[document]


@dataclass(frozen=True)
class Detector:
    """Which category a corpus is about: a linear model of each document's opening, then a vote.

    The arrays but `bias` have the lexicon's rows. With no `register`, any text has a category.
    """

    names: tuple[str, ...]
    rarity: Vectors
    weights: Vectors
    bias: Vectors
    register: Vectors

    def detect(self, features: Features) -> str | None:
        opening = openings(features)
        if not len(opening) or (len(self.register) and not _is_news(features, opening, self.register)):
            return None
        document, row, weight = weighted_terms(features, opening, self.rarity)
        votes = self.weights.take(row, 0) * weight.astype(np.float32)[:, None]
        logits = np.add.reduceat(votes, run_starts(document).nonzero()[0]) + self.bias
        return self.names[int(softmax(logits).sum(axis=0).argmax())]


def _is_news(features: Features, opening: Ints, register: Vectors) -> bool:
    """Whether a corpus reads like news at all, rather than a story, a manual or a chat.

    `opening` is the content tokens of the documents' openings.
    `register` says, for each term, how much likelier it is in a reporter's opening than in quoted speech.
    """
    corpus = features.corpus
    read = np.bincount(corpus.tokens.sentence[opening]).nonzero()[0]
    length = int((corpus.sentences.after - corpus.sentences.first)[read].sum())
    reports = np.count_nonzero(rows_in(_REPORTING, corpus.vocabulary.terms)[corpus.tokens.term[opening]])
    dates = np.count_nonzero(corpus.tokens.flags[opening] & words.CALENDAR)
    evidence = (
        register[features.row[features.word[opening]]].sum() / len(opening)
        + _LENGTH_WEIGHT * log(min(max(length / len(read) / _USUAL_LENGTH, _SHORT), _LONG))
        + (_REPORTS_WEIGHT * reports**0.5 + _DATES_WEIGHT * dates**0.5) * (100 / length) ** 0.5
    )
    return bool(evidence > _NEWS_THRESHOLD)


def heads_of(aspects: dict[str, list[str]]) -> dict[str, Head]:
    ends = np.cumsum([len(names) for names in aspects.values()])
    return {
        category: Head(number, np.arange(ends[number] - len(names), ends[number]))
        for number, (category, names) in enumerate(aspects.items())
    }


def aspects_of(templates: dict[str, Template]) -> dict[str, list[str]]:
    return {name: [aspect.name for aspect in template.aspects] for name, template in templates.items()}


@dataclass(frozen=True)
class Recogniser:
    """`aspects` names each category's outputs. `own_templates` are those that are not shipped."""

    aspects: dict[str, list[str]]
    own_templates: dict[str, Template]
    lexicon: Lexicon
    terms: Table
    weights: dict[str, Vectors]
    detector: Detector

    def template(self, name: str) -> Template:
        return self.own_templates.get(name) or shipped_template(name)

    def head(self, category: str, aspects: list[str]) -> Head:
        number, outputs = self._heads[category]
        return Head(number, outputs[[self.aspects[category].index(name) for name in aspects]])

    @cached_property
    def _heads(self) -> dict[str, Head]:
        return heads_of(self.aspects)

    @classmethod
    def from_model(cls, model: Model) -> "Recogniser":
        header = model.header
        own = {table["name"]: template_from(table, "") for table in header["templates"]}
        if header["aspects"].keys() - own.keys() - set(NAMES):
            raise KeyError("templates")
        lexicon, terms = Lexicon(header["terms"].split(" ")), Table.stored(model, "terms")
        weights = {name: model.arrays[name].astype(np.float32) for name in header["weights"]}
        arrays = (model.arrays[f"detector.{name}"].astype(np.float32) for name in _DETECTOR_ARRAYS)
        detector = Detector(tuple(header["detected"]), *arrays)
        return cls(header["aspects"], own, lexicon, terms, weights, detector)

    def to_model(self) -> Model:
        header = {
            "aspects": self.aspects,
            "templates": [asdict(template) for template in self.own_templates.values()],
            "detected": self.detector.names,
            "weights": list(self.weights),
            "terms": " ".join(self.lexicon.terms),
        }
        detector = {f"detector.{name}": getattr(self.detector, name) for name in _DETECTOR_ARRAYS}
        floats = {name: each.astype(np.float16) for name, each in (self.weights | detector).items()}
        return Model(header, floats | self.terms.arrays("terms"))


def load_recogniser(folder: Path | None = None) -> Recogniser:
    return load_model(NAME, folder, Recogniser.from_model)


class Trained:
    """A recogniser's view of one corpus, for some aspects of one category."""

    def __init__(self, recogniser: Recogniser, features: Features, head: Head) -> None:
        weights = recogniser.weights
        words = recogniser.terms[features.row]
        words += weights["shape"].take(features.shape, 0)
        pooled = network.pool(NUMPY, weights, features, words, _BLOCKS_AT_A_TIME)
        self._skim: Skim = network.skim(NUMPY, weights, features, head, words, pooled)
        self._weights, self._clues, self._head = weights, features, head
        self.scores: Floats = sigmoid(self._skim.logits.astype(np.float64) + _LENIENCY)

    def read(self, stretch: Stretch) -> tuple[Floats, Floats]:
        sentences, tokens = network.read(NUMPY, self._weights, self._clues, self._head, self._skim, stretch)
        return sigmoid(sentences.astype(np.float64) + _LENIENCY), sigmoid(tokens)
