"""Where the words stand that facts turn on: qualifiers, verbs of speech, and cues."""

from bisect import bisect_left
from functools import cache
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from multigist.brief.facts.answer import Answer
from multigist.brief.facts.clauses import FAR
from multigist.brief.facts.cues import cues_of
from multigist.brief.facts.qualifiers import QUALIFIERS
from multigist.brief.facts.speakers import SPEECH
from multigist.text.corpus import Corpus


class Signals:
    """`cues` lists the sentence, the place and the small letters of each word that may start a cue."""

    def __init__(self, corpus: Corpus, template: str) -> None:
        tokens, spelled = corpus.tokens, corpus.vocabulary.words
        listed, numbers = _table(template)
        number = np.fromiter(map(numbers.get, spelled, repeat(0)), np.int64, len(spelled)).take(tokens.word)
        found = number.nonzero()[0] if corpus.language.is_english else number[:0]
        sentence, number = tokens.sentence[found], number[found]
        self._places = tokens.start[found].tolist()
        self._words = listed[number].tolist()
        self._bounds = sentence.searchsorted(np.arange(len(corpus.sentences) + 1)).tolist()
        cues = (number <= len(cues_of(template))).nonzero()[0]
        self.cues = [
            (held, self._places[row], self._words[row])
            for held, row in zip(sentence[cues].tolist(), cues.tolist(), strict=True)
        ]

    def near(self, answer: Answer) -> list[tuple[int, str]]:
        """The place and the small letters of each such word in an answer's sentence, within reach."""
        first, after = self._bounds[answer.sentence], self._bounds[answer.sentence + 1]
        first = bisect_left(self._places, answer.start - FAR, first, after)
        after = bisect_left(self._places, answer.end + FAR, first, after)
        return [*zip(self._places[first:after], self._words[first:after], strict=True)]


@cache
def _table(template: str) -> tuple[NDArray[np.object_], dict[str, int]]:
    """The words, the cues first, and the number of each spelling."""
    listed = list(dict.fromkeys(["", *cues_of(template), *QUALIFIERS, *SPEECH]))
    return np.array(listed, object), {
        form: number for number, word in enumerate(listed) for form in (word, word.title(), word.upper())
    }
