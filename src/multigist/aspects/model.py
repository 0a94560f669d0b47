"""A trained recogniser: its weights, its categories and their detector."""

from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from multigist.aspects import network
from multigist.aspects.category import Detector
from multigist.aspects.clues import Clues
from multigist.aspects.network import NUMPY, Head, Skim, Stretch
from multigist.aspects.templates import NAMES, shipped_template, template_from
from multigist.aspects.word_vectors import Lexicon
from multigist.records.models import Model, Table, load_model
from multigist.records.template import Template
from multigist.text.arrays import Floats
from multigist.text.scorer import sigmoid
from multigist.text.semantic import Vectors

NAME = "aspects"

# F1 is best when a probability of about a third is accepted. This moves that point to a score of one half.
_LENIENCY = 0.65
_BLOCKS_AT_A_TIME = 96  # of eight tokens: what stays in the processor's cache
_DETECTOR_ARRAYS = ("rarity", "weights", "bias", "register")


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
        return cls(
            header["aspects"],
            own,
            Lexicon(header["terms"].split(" ")),
            Table.stored(model, "terms"),
            {name: model.arrays[name].astype(np.float32) for name in header["weights"]},
            Detector(
                tuple(header["detected"]),
                *(model.arrays[f"detector.{name}"].astype(np.float32) for name in _DETECTOR_ARRAYS),
            ),
        )

    def to_model(self) -> Model:
        header = {
            "aspects": self.aspects,
            "templates": [asdict(template) for template in self.own_templates.values()],
            "detected": self.detector.names,
            "weights": list(self.weights),
            "terms": " ".join(self.lexicon.terms),
        }
        floats = self.weights | {
            f"detector.{name}": getattr(self.detector, name) for name in _DETECTOR_ARRAYS
        }
        return Model(
            header,
            {name: each.astype(np.float16) for name, each in floats.items()} | self.terms.arrays("terms"),
        )


def load_recogniser(folder: Path | None = None) -> Recogniser:
    return load_model(NAME, folder, Recogniser.from_model)


class Trained:
    """A recogniser's view of one corpus, for some aspects of one category."""

    def __init__(self, recogniser: Recogniser, clues: Clues, head: Head) -> None:
        weights = recogniser.weights
        words = recogniser.terms[clues.row]
        words += weights["shape"].take(clues.shape, 0)
        pooled = network.pool(NUMPY, weights, clues, words, _BLOCKS_AT_A_TIME)
        self._skim: Skim = network.skim(NUMPY, weights, clues, head, words, pooled)
        self._weights, self._clues, self._head = weights, clues, head
        self.scores: Floats = sigmoid(self._skim.logits.astype(np.float64) + _LENIENCY)

    def read(self, stretch: Stretch) -> tuple[Floats, Floats]:
        sentences, tokens = network.read(NUMPY, self._weights, self._clues, self._head, self._skim, stretch)
        return sigmoid(sentences.astype(np.float64) + _LENIENCY), sigmoid(tokens)
