"""Where the words stand that facts turn on: qualifiers, verbs of speech, and cues."""

from bisect import bisect_left
from functools import cache

import numpy as np
from numpy.typing import NDArray

from multigist.briefs.facts.answer import Answer
from multigist.briefs.facts.clauses import FAR
from multigist.briefs.facts.cues import cues_of
from multigist.briefs.facts.qualifiers import QUALIFIERS
from multigist.briefs.facts.speakers import SPEECH
from multigist.text.corpus import Corpus
from multigist.text.keys import Index, string_keys

_CASES = (str.lower, str.title, str.upper)


class Signals:
    """`cues` lists the sentence, the place and the small letters of each word that may start a cue."""

    def __init__(self, corpus: Corpus, template: str) -> None:
        tokens, (listed, index) = corpus.tokens, _table(template)
        spelling = index[corpus.vocabulary.word_keys] * corpus.language.is_english
        found = (spelling > 0).take(tokens.word).nonzero()[0]
        sentence, number = tokens.sentence[found], (spelling[tokens.word[found]] - 1) // len(_CASES)
        self._places = tokens.start[found].tolist()
        self._words = listed[number].tolist()
        self._bounds = sentence.searchsorted(np.arange(len(corpus.sentences) + 1)).tolist()
        cues = (number < len(cues_of(template))).nonzero()[0]
        self.cues = [
            (held, self._places[row], self._words[row])
            for held, row in zip(sentence[cues].tolist(), cues.tolist(), strict=True)
        ]

    def near(self, answer: Answer) -> list[tuple[int, str]]:
        """The place and the small letters of each such word in an answer's sentence, within reach."""
        first, after = self._bounds[answer.sentence], self._bounds[answer.sentence + 1]
        if first == after:
            return []
        first = bisect_left(self._places, answer.start - FAR, first, after)
        after = bisect_left(self._places, answer.end + FAR, first, after)
        return [*zip(self._places[first:after], self._words[first:after], strict=True)]


@cache
def _table(template: str) -> tuple[NDArray[np.object_], Index]:
    """The words, the cues first, and an index of their spellings."""
    listed = list(dict.fromkeys([*cues_of(template), *QUALIFIERS, *SPEECH]))
    return np.array(listed, object), Index(string_keys([case(word) for word in listed for case in _CASES]))
