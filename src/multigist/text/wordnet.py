"""Word classes and synonyms from WordNet, by stem."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multigist.records.models import Model, load_model
from multigist.text.arrays import Ints, rows_in
from multigist.text.corpus import Corpus

# The lexicographer files in the order of their numbers, as in lexnames(5WN). 0 stands for no class here.
CLASSES = (
    *("", "adj.pert", "adv.all"),
    *(
        f"noun.{name}"
        for name in """Tops act animal artifact attribute body cognition communication event feeling food
            group location motive object person phenomenon plant possession process quantity relation
            shape state substance time""".split()
    ),
    *(
        f"verb.{name}"
        for name in """body change cognition communication competition consumption contact creation emotion
            motion perception possession social stative weather""".split()
    ),
)


@dataclass(frozen=True)
class WordNet:
    """Values by row. Row 0 stands for every stem that WordNet lacks."""

    row: dict[str, int]
    noun_class: Ints  # into CLASSES: that of its commonest sense as a noun
    verb_class: Ints
    concept: Ints  # stems whose commonest sense is the same synset share a number; the others have 0

    def to_model(self) -> Model:
        arrays: dict[str, NDArray[Any]] = {
            "terms": np.frombuffer("\n".join(self.row).encode(), np.uint8),
            "noun_class": self.noun_class.astype(np.uint8),
            "verb_class": self.verb_class.astype(np.uint8),
            "concept": self.concept.astype(np.uint32),
        }
        return Model({}, arrays)

    @staticmethod
    def from_model(model: Model) -> "WordNet":
        terms = model.arrays["terms"].tobytes().decode().split("\n")
        columns = (model.arrays[name].astype(np.int64) for name in ("noun_class", "verb_class", "concept"))
        return WordNet(dict(zip(terms, range(1, len(terms) + 1), strict=True)), *columns)


def word_classes(corpus: Corpus) -> tuple[Ints, Ints]:
    """For each term, its class as a noun and as a verb."""
    table, rows = _look_up(corpus)
    return table.noun_class[rows], table.verb_class[rows]


def concept_terms(corpus: Corpus) -> Ints:
    """For each token, the first term of the corpus that is its own or a synonym."""
    table, rows = _look_up(corpus)
    concept = table.concept[rows]
    _, first, inverse = np.unique(concept, return_index=True, return_inverse=True)
    return np.where(concept > 0, first[inverse], np.arange(len(concept)))[corpus.tokens.term]


def _look_up(corpus: Corpus) -> tuple[WordNet, Ints]:
    table, terms = load_model("wordnet", corpus.model, WordNet.from_model), corpus.vocabulary.terms
    rows = rows_in(table.row, terms)
    return table, rows * corpus.language.is_english
