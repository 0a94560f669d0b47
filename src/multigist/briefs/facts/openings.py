"""The time, the place and the main clause of a report's first sentence, read without a model."""

import re

from multigist.briefs.facts.answer import Answer
from multigist.briefs.facts.clauses import clause, pattern
from multigist.briefs.facts.reports import Reports
from multigist.grammar.days import DAY

_WORD = r"[A-Z][\w'’]*(?:\.(?<=\b[A-Z]\.))?"
NAME = rf"{_WORD}(?:(?:\s|\s?-\s?)(?:(?:al|el|bin|de|van|von|da|i|e)[\s-])?{_WORD}){{0,4}}"

_CLOCK = r"\d\d?(?:[:.]\s?\d\d)?\s?[ap]\.?\s?m\b\.?(?:\s+local\s+time)?"
TIME = pattern(
    rf"""\b(?=[\dadefjlmnostwy])((?:(?:{_CLOCK}|early|late)\s+(?:on\s+)?)?{DAY}
    (?:\s+(?:morning|afternoon|evening|night))?)"""
)
_PLACE = r"""\s+((?:the\s+)?(?:(?:(?:north|south|east|west)\w*|central|downtown)\s+)?
    (?:(?:[A-Z]\w+\s+)?(?:city|town|village|province|island|coast|port|state)\s+of\s+)?
    (?!\w+day\b|(?:Jan|Febr)uary|March|April|May\b|Ju(?:ne|ly)|August|(?:Septem|Octo|Novem|Decem)ber)"""
_WHERE = re.compile(rf"\b(?:[Ii]n|near|outside|off|at|struck|hit){_PLACE}{NAME})(?<!['’]s)", re.VERBOSE)
_WEIGHT = 0.4  # below that of any span that the recogniser accepts
_SHORTEST = 3  # words of a main clause; fewer are an opening phrase, such as "On Monday,"


def in_opening(reports: Reports, sentence: int, kind: str) -> Answer | None:
    text, start, end = reports.text, reports.start[sentence], reports.end[sentence]
    if kind != "clause":
        found = (TIME if kind == "time" else _WHERE).search(text, start, end)
        return Answer(sentence, *found.span(1), _WEIGHT) if found else None
    for _ in range(2):
        _, right = clause(reports, sentence, start, start)
        left, right = clause(reports, sentence, max(start, right - 1), right)
        if len(text[left:right].split()) >= _SHORTEST:
            return Answer(sentence, left, right, _WEIGHT)
        start = min(right + 2, end)
    return None
