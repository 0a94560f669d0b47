"""From a recogniser's span, which may stop anywhere, to words that read as an answer."""

import re

from multigist.briefs.facts.answer import Answer
from multigist.briefs.facts.clauses import clause, closed
from multigist.briefs.facts.openings import TIME
from multigist.briefs.facts.reports import Reports
from multigist.briefs.facts.speakers import SPEECH
from multigist.records.template import Aspect
from multigist.text import words

_SUBORDINATE = "when|after|as|before|because|while|where|who|which|that|until|including|following"
_DAY = r"\s+(?:(?:early|late|last|on)\s+)*(?:[A-Z]\w+day|yesterday|today)\b"
_OPENER = re.compile(rf"(?:{_SUBORDINATE}|about)\s+")
_LAST_OPENER = re.compile(rf".*\s(?:{_SUBORDINATE}|and(?=\s+(?:the|an?|\w+ed|was|were)\s))\s+", re.DOTALL)
_CLAUSE_END = re.compile(
    rf"\s+(?:{_SUBORDINATE}|and|killing|injuring|leaving|left(?=\s[^,]*dead)|said|says)\s|{_DAY}"
)
_PHRASE_END = re.compile(r"\s+(?:in|on|at|near|during|outside)\s(?!suspicion)")
_NOUN_PHRASE = re.compile(r"(?:an?|the)\s")
_TAIL = re.compile(r",[\s\"”']+(?:[^,]{0,40}\b(?:said|says|warned)\b[^,]*|([^,]{0,28}))$")
_NOT_PLACE = re.compile(
    rf"{_DAY}|,?\s+(?:after|when|killing)\s|\s+(?:on\s+New\s+Year|(?:early|late|last|this)\b)"
)
_HAPPENING = re.compile(
    r"(?:\w+\s+){0,2}(?:crash|derailment|attack|blast|fire|\w*quake)\s+(?:(?:in|at)\s+|(?=near\s))"
)
_BEFORE_PLACE = re.compile(r"\s+(?:(?:in|at|into|through|across)\s+|(?=(?:the|an?|near|off)\s|[A-Z]))")
_BEFORE_ADJECTIVE = ("-", " a ", " an ", "the ", "The ", "A ", "An ")
_AFTER_NAME = re.compile(
    r"[A-Z]\w*(\s+)(?:((?:is|are|was|were|ha[sd]|have)\s)|(?!armed|masked|suspected|alleged)(?:\w+ed|will|plans?|sa(?:id|ys)|won|lost|took)\b)"
)
# What is cut from an answer after its verb: the day, which is an aspect of its own, and further clauses.
_ON_A_DAY = (
    r"(?:\s+(?:early|late))?\s+(?:on\s+[A-Z]\w+day|yesterday)(?:\s+(?:morning|afternoon|evening|night))?"
)
_LAST_DAY = re.compile(rf"{_ON_A_DAY}$")
_EXTRAS = {
    "WHAT/event": re.compile(rf"{_ON_A_DAY}(?=$|,|\s+(?:in|at|to|over|after|because)\s)|,?\s+because\s"),
    "COUNTERMEASURES": re.compile(
        rf"{_ON_A_DAY}(?=$|,|\s+(?:in|at|to|for|after|as|while)\s)|,?\s+(?:while|after|because)\s"
    ),
}
_LEANING = re.compile(  # on the words that would be cut
    r"\s(?:until|shortly|only|just|soon|partly|hours|days|minutes|weeks|looked|starting|beginning|due"
    r"|scheduled|expected|effect)$"
)
_DIGIT = re.compile(r"\d")
_REACH = 70  # characters that an answer may grow by on either side
_ENOUGH = 5  # words; a shorter clause runs on past a preposition


def tidy(reports: Reports, answer: Answer, aspect: Aspect, shipped: str) -> tuple[int, int]:
    """Better bounds for an answer. They may have lost a qualifier at either end.

    `shipped` is the aspect's template, or empty if the aspect is a user's own.
    """
    text, start, end, kind = reports.text, answer.start, answer.end, aspect.kind
    if kind == "clause":
        start, end = _complete(reports, answer)
        extra = _EXTRAS.get(f"{aspect.name}/{shipped}") or _EXTRAS.get(aspect.name, _LAST_DAY)
        verbs = _verbs(reports, start, end) if shipped and not answer.negated else []
        found = extra.search(text, verbs[0][1], end) if verbs else None
        if (
            found
            and text.count(" ", start, found.start()) > 1
            and not _LEANING.search(text, start, found.start())
        ):
            end = found.start()
    if kind == "name" and (shipped == "event" or aspect.name == "WHO_INV"):
        found = _AFTER_NAME.search(text, start, end)
        end = found.start(1) if found and (shipped == "event" or found[2]) else end
    if kind == "time" and (found := TIME.search(text, start, end)):
        start = start if _DIGIT.search(text, start, found.start()) else found.start()
        end = end if _DIGIT.search(text, found.end(), end) else found.end()
    if kind == "place":
        end = found.start() if (found := _NOT_PLACE.search(text, start, end)) else end
        start = found.end() if (found := _HAPPENING.match(text, start, end)) else start
        for _, after in _verbs(reports, start, end):  # "The river flooded the town"
            start = found.end() if (found := _BEFORE_PLACE.match(text, after, end)) else start
        start -= len("near ") * text.endswith(" near ", 0, start)
    return start, end


def _verbs(reports: Reports, start: int, end: int) -> list[tuple[int, int]]:
    """The bounds of the words that look like a clause's verb, but for verbs of speech."""
    tokens, text = reports.corpus.tokens, reports.text
    first, after = tokens.start.searchsorted((start, end)).tolist()
    verbs = [
        (tokens.start.item(token), tokens.end.item(token))
        for token, flags in enumerate(tokens.flags[first:after].tolist(), first)
        if flags & (words.PAST | words.CAPITAL) == words.PAST
    ]
    return [
        (low, high)
        for low, high in verbs
        if text[low:high] not in SPEECH and not text.endswith(_BEFORE_ADJECTIVE, 0, low)
    ]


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
    if (found := _CLAUSE_END.search(text, end, right)) and not _LEANING.search(text, start, found.start()):
        right = found.start()
    for found in _PHRASE_END.finditer(text, end, right):
        if text.count(" ", start, found.start()) >= _ENOUGH - 1:
            right = found.start()
            break
    return start, closed(text, end, right) if right - end <= _REACH else end
