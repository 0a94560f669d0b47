"""What a brief quotes of one sentence."""

from typing import NamedTuple

from multigist.text.corpus import Corpus


class Passage(NamedTuple):
    sentence: int
    text: str
    kept: tuple[tuple[int, int], ...] = ()  # if it is shortened: its stretches of `Corpus.text`


def whole(corpus: Corpus, sentence: int) -> Passage:
    return Passage(sentence, corpus.sentence_text(sentence))
