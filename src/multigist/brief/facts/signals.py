"""Where the words stand that facts turn on: qualifiers, verbs of speech, and cues."""

from functools import cache
from itertools import repeat

import numpy as np

from multigist.brief.facts.cues import cues_of
from multigist.brief.facts.qualifiers import QUALIFIERS
from multigist.brief.facts.speakers import SPEECH
from multigist.text.corpus import Corpus


class Signals:
    """`signals[sentence]` lists the place and the small letters of each such word in it."""

    def __init__(self, corpus: Corpus, template: str) -> None:
        tokens, spelled = corpus.tokens, corpus.vocabulary.words
        listed, numbers = _table(template)
        number = np.fromiter(map(numbers.get, spelled, repeat(0)), np.int64, len(spelled)).take(tokens.word)
        found = number.nonzero()[0] if corpus.language.is_english else number[:0]
        sentence, number = tokens.sentence[found], number[found]
        self._marks = list(
            zip(tokens.start[found].tolist(), map(listed.__getitem__, number.tolist()), strict=True)
        )
        self._bounds = sentence.searchsorted(np.arange(len(corpus.sentences) + 1)).tolist()
        cues = (number <= len(cues_of(template))).nonzero()[0]
        self.cues = [
            (held, *self._marks[row])
            for held, row in zip(sentence[cues].tolist(), cues.tolist(), strict=True)
        ]

    def __getitem__(self, sentence: int) -> list[tuple[int, str]]:
        return self._marks[self._bounds[sentence] : self._bounds[sentence + 1]]


@cache
def _table(template: str) -> tuple[list[str], dict[str, int]]:
    """The words, the cues first, and the number of each spelling."""
    listed = list(dict.fromkeys(["", *cues_of(template), *QUALIFIERS, *SPEECH]))
    return listed, {
        form: number for number, word in enumerate(listed) for form in (word, word.title(), word.upper())
    }
