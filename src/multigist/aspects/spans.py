"""From a probability for each token to spans that read well."""

from dataclasses import dataclass

import numpy as np

from multigist.text.arrays import Floats, Ints


@dataclass(frozen=True)
class Spans:
    """Parallel arrays, by sentence, then aspect, then place. `start` and `end` are in `Corpus.text`."""

    sentence: Ints
    aspect: Ints  # into Template.aspects
    first: Ints  # into Corpus.tokens
    after: Ints
    start: Ints
    end: Ints
    score: Floats

    def __len__(self) -> int:
        return len(self.sentence)
