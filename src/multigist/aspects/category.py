"""Which category a corpus is about: a linear model of each document's opening, then a vote."""

from dataclasses import dataclass

import numpy as np

from multigist.aspects.clues import Clues
from multigist.aspects.news import is_news
from multigist.text.arrays import Floats, Ints, run_starts, sums
from multigist.text.scorer import softmax
from multigist.text.semantic import Vectors

_OPENING = 16  # sentences, as in the labelled articles


def openings(clues: Clues) -> Ints:
    """The content tokens of each document's first sentences."""
    corpus = clues.corpus
    return (corpus.content & (corpus.sentences.position < _OPENING)[corpus.tokens.sentence]).nonzero()[0]


def weighted_terms(clues: Clues, token: Ints, rarity: Vectors) -> tuple[Ints, Ints, Floats]:
    """Document, row and weight of tokens. Early and new ones weigh more, and a document has unit length."""
    sentences, sentence = clues.corpus.sentences, clues.corpus.tokens.sentence[token]
    row, document = clues.row[clues.word[token]], sentences.document[sentence]
    weight = rarity[row] * (0.5 + 0.5 * clues.new[token]) * ((1 + sentences.position) ** -0.5)[sentence]
    return document, row, weight / np.sqrt(sums(document, weight * weight, 0) + 1e-9)[document]


@dataclass(frozen=True)
class Detector:
    """The arrays but `bias` have the lexicon's rows. With no `register`, any text has a category."""

    names: tuple[str, ...]
    rarity: Vectors
    weights: Vectors
    bias: Vectors
    register: Vectors

    def detect(self, clues: Clues) -> str | None:
        opening = openings(clues)
        if not len(opening) or (len(self.register) and not is_news(clues, opening, self.register)):
            return None
        document, row, weight = weighted_terms(clues, opening, self.rarity)
        votes = self.weights.take(row, 0) * weight.astype(np.float32)[:, None]
        logits = np.add.reduceat(votes, run_starts(document).nonzero()[0]) + self.bias
        return self.names[int(softmax(logits).sum(axis=0).argmax())]
