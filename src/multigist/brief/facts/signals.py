"""Where the words stand that facts turn on: qualifiers, verbs of speech, and cues."""

from collections import defaultdict
from itertools import repeat

import numpy as np

from multigist.brief.facts.cues import BY_WORD
from multigist.brief.facts.qualifiers import QUALIFIERS, Mark
from multigist.brief.facts.standing import SPEECH, Verb
from multigist.text import words
from multigist.text.corpus import Corpus

_WORDS = ["", *sorted({*QUALIFIERS, *SPEECH, *BY_WORD})]
_NUMBERS = {form: number for number, word in enumerate(_WORDS) for form in (word, word.title(), word.upper())}


class Signals:
    def __init__(self, corpus: Corpus) -> None:
        self.qualifiers: defaultdict[int, list[Mark]] = defaultdict(list)  # by sentence
        self.speech: defaultdict[int, list[Verb]] = defaultdict(list)
        self.cues: list[tuple[int, int, str]] = []  # sentence, place and word
        tokens, spelled = corpus.tokens, corpus.vocabulary.words
        if not corpus.language.is_english:
            for token in (tokens.flags & words.NEGATION).nonzero()[0].tolist():
                self.qualifiers[int(tokens.sentence[token])].append(
                    (int(tokens.start[token]), int(tokens.end[token]), 1)
                )
            return
        number = np.fromiter(map(_NUMBERS.get, spelled, repeat(0)), np.int64, len(spelled)).take(tokens.word)
        found = number.nonzero()[0]
        for which, sentence, start in zip(
            number[found].tolist(), tokens.sentence[found].tolist(), tokens.start[found].tolist(), strict=True
        ):
            word = _WORDS[which]
            if word in QUALIFIERS:
                self.qualifiers[sentence].append((start, start + len(word), QUALIFIERS[word]))
            if word in SPEECH:
                self.speech[sentence].append((start, start + len(word), word))
            if word in BY_WORD:
                self.cues.append((sentence, start, word))
