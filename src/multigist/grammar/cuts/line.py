"""One sentence, as the rules for cutting see it. Offsets count from its start."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from multigist.grammar.cuts import wording

WORD = re.compile(r"\w+")
_COMMA = re.compile(r",(?=\s)")


class Cut(NamedTuple):
    """It starts with the gap or comma before its words, or ends with that after them if it comes first."""

    start: int
    end: int


class Part(NamedTuple):
    """What lies between two commas. `start` is at the comma before it and `end` at the one after."""

    start: int
    end: int
    words: list[str]


class Line:
    def __init__(self, text: str, next_sentence: str, *, cased: bool) -> None:
        self.text, self.lower, self.next_sentence, self.cased = text, text.lower(), next_sentence, cased
        self.stop = len(text.removesuffix(".").rstrip())
        self.parts: list[Part] = []
        self.words: set[str] = set()
        start = 0
        for end in [*(comma.start() for comma in _COMMA.finditer(text)), self.stop]:
            found = WORD.findall(self.lower, start, end)
            self.parts.append(Part(start, end, found))
            self.words.update(found)
            start = end

    def words_in(self, start: int, end: int) -> list[str]:
        return WORD.findall(self.lower, start, end)

    def ends_in_name(self, part: Part) -> bool:
        if not (self.cased and part.words) or part.words[-1] in wording.CALENDAR:
            return False
        start = self.lower.rfind(part.words[-1], part.start, part.end)
        opening_plural = start == 0 and part.words[-1].endswith(("s", "en"))  # "Drivers", "Women"
        return self.text[start].isupper() and not opening_plural

    def is_name_or_year(self, part: Part) -> bool:
        """Such as the last parts of "in Austin, Texas" and "on May 4, 2011"."""
        found = WORD.findall(self.text, part.start, part.end)
        return 0 < len(found) <= 2 and all(
            each.isdecimal() or (self.cased and each.istitle()) for each in found
        )


def is_verb(word: str) -> bool:
    """Whether it can be a verb with a tense. Most forms of the present are missed."""
    return word in wording.VERBS or (word.endswith("ed") and len(word) > 3 and word not in wording.NOT_VERBS)


def has_figure(words: Iterable[str]) -> bool:
    return any(word in wording.NUMBERS or word[0].isdigit() for word in words)
