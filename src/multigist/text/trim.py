"""Shorter forms of a sentence, by deletion only."""

from multigist.text.corpus import Corpus
from multigist.text.passage import Passage


def shortened(corpus: Corpus, sentence: int) -> list[Passage]:
    return []
