"""From a recogniser's span, which may stop anywhere, to words that read as an answer."""

import re

from multigist.brief.facts.answer import Answer
from multigist.brief.facts.clauses import clause, closed
from multigist.brief.facts.openings import TIME
from multigist.brief.facts.reports import Reports

_SUBORDINATE = "when|after|as|before|because|while|where|who|which|that|until|including|following"
_DAY = r"\s+(?:(?:early|late|last|on)\s+)*(?:[A-Z]\w+day|yesterday|today)\b"
_OPENER = re.compile(rf"(?:{_SUBORDINATE}|about)\s+")
_LAST_OPENER = re.compile(rf".*\s(?:{_SUBORDINATE}|and(?=\s+(?:the|an?|\w+ed|was|were)\s))\s+", re.DOTALL)
_CLAUSE_END = re.compile(
    rf"\s+(?:{_SUBORDINATE}|and|killing|injuring|leaving|left(?=\s[^,]*dead)|said|says)\s|{_DAY}"
)
_PHRASE_END = re.compile(r"\s+(?:in|on|at|near|during|outside)\s(?!suspicion)")
_NOUN_PHRASE = re.compile(r"(?:an?|the)\s")
_TAIL = re.compile(r",[\s\"”']+(?:[^,]{0,40}\bsa(?:id|ys)\b[^,]*|([^,]{0,28}))$")
_NOT_PLACE = re.compile(
    rf"{_DAY}|,?\s+(?:after|when|killing)\s|\s+(?:on\s+New\s+Year|(?:early|late|last|this)\b)"
)
_HAPPENING = re.compile(
    r"(?:\w+\s+){0,2}(?:crash|derailment|attack|blast|fire|\w*quake)\s+(?:(?:in|at)\s+|(?=near\s))"
)
_DIGIT = re.compile(r"\d")
_REACH = 70  # characters that an answer may grow by on either side
_ENOUGH = 5  # words; a shorter clause runs on past a preposition


def tidy(reports: Reports, answer: Answer, kind: str) -> tuple[int, int]:
    """Better bounds for an answer. They may have lost a qualifier at either end."""
    text, start, end = reports.text, answer.start, answer.end
    if kind == "clause":
        return _complete(reports, answer)
    if kind == "time" and (found := TIME.search(text, start, end)):
        start = start if _DIGIT.search(text, start, found.start()) else found.start()
        end = end if _DIGIT.search(text, found.end(), end) else found.end()
    if kind == "place":
        end = found.start() if (found := _NOT_PLACE.search(text, start, end)) else end
        start = found.end() if (found := _HAPPENING.match(text, start, end)) else start
    return start, end


def _complete(reports: Reports, answer: Answer) -> tuple[int, int]:
    text, start, end = reports.text, answer.start, answer.end
    end -= len(" early") * text.endswith(" early", start + 1, end)
    tail = _TAIL.search(text, start, end)
    if (
        tail
        and tail.start() - start > _REACH / 3
        and not (tail[1] and clause(reports, answer.sentence, end, end)[1] == end)
    ):
        end = closed(text, start, tail.start())
    left, right = clause(reports, answer.sentence, start, end)
    if opener := _OPENER.match(text, start, end):
        start = opener.end()
    elif not _NOUN_PHRASE.match(text, start):
        left = found.end() if (found := _LAST_OPENER.match(text, max(left - 1, 0), start)) else left
        start = left if start - left <= _REACH else start
    right = found.start() if (found := _CLAUSE_END.search(text, end, right)) else right
    for found in _PHRASE_END.finditer(text, end, right):
        if text.count(" ", start, found.start()) >= _ENOUGH - 1:
            right = found.start()
            break
    return start, closed(text, end, right) if right - end <= _REACH else end
