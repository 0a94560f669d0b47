"""What a brief quotes of one sentence."""

from typing import NamedTuple

from multigist.text.corpus import Corpus


class Passage(NamedTuple):
    sentence: int
    text: str
    kept: tuple[tuple[int, int], ...] = ()  # if it is shortened: its stretches of `Corpus.text`


def whole(corpus: Corpus, sentence: int) -> Passage:
    return Passage(sentence, corpus.sentence_text(sentence))


def token_ranges(corpus: Corpus, passage: Passage) -> list[list[int]]:
    """The first token of each of its stretches, and the one after the last."""
    if not passage.kept:
        return [
            [int(corpus.sentences.first[passage.sentence]), int(corpus.sentences.after[passage.sentence])]
        ]
    ranges: list[list[int]] = corpus.tokens.start.searchsorted(passage.kept).tolist()
    return ranges
