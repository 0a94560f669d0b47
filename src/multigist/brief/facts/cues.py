"""Answers in so many words, which need no model: "pleaded guilty", "the motive is unknown", "on Monday"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from multigist.brief.facts.answer import Answer
from multigist.brief.facts.clauses import clause, closed, pattern, with_subject
from multigist.brief.facts.qualifiers import is_unknown
from multigist.brief.facts.reports import Reports
from multigist.text.days import DAY


class Cue(NamedTuple):
    """Where one of `words` starts a match of `phrase`, the answer runs from there to the clause's end.

    With `whole` it is the whole clause. A group in the phrase is the answer by itself.
    """

    aspect: str
    templates: str
    words: str
    phrase: re.Pattern[str]
    weight: float
    whole: bool = False


_NAME = r"[A-Z][\w'’]*(?:\.(?<=\b[A-Z]\.))?(?:(?:\s|\s?-\s?)(?:(?:al|el|bin|de|van|von|da)[\s-])?[A-Z][\w'’]*(?:\.(?<=\b[A-Z]\.))?){0,4}"
_ANY = pattern(r"\w")
_UNKNOWN_WORDS = "cause caused causes motive motives motivation motivated reason sparked triggered"
_CAUSED = pattern(
    r"(?:(?<=was\s)|(?<=been\s)|(?<=ly\s)|(?<=not\s))(?:caused|triggered|sparked|started)\s+by\s|blamed\s+on\s"
)
_MOTIVE = pattern(r"(?:revenge|retaliation|reprisal)(?:\s+attack\W?)?\s+for\s|motivated\s+by\s")
CUES = (
    Cue("WHY", "accident attack health event", _UNKNOWN_WORDS, _ANY, 0, whole=True),
    Cue(
        "WHY",
        "accident attack",
        "why what",
        pattern(r"why\s+(?:the|he|she|it)\s|what\s+(?:started|led)"),
        0,
        whole=True,
    ),
    Cue("WHY", "accident health event", "caused triggered sparked started blamed", _CAUSED, 0.8),
    Cue(
        "WHY",
        "accident",
        "caused",
        pattern(r"caused\s+the\s+(?!death|evacu|clos)\w+\s*(?:[,.]|to\b)"),
        0.7,
        whole=True,
    ),
    Cue(
        "WHY",
        "accident",
        "cause",
        pattern(r"cause\s+(?:of\s+the\s+\w+\s+)?(?:was|is|appear)"),
        0.7,
        whole=True,
    ),
    Cue("WHY", "attack", "revenge retaliation reprisal motivated", _MOTIVE, 0.9),
    Cue("WHY", "attack", "motive", pattern(r"motive\s+(?:was|is|may|appear)"), 0.8, whole=True),
    Cue(
        "PERPETRATORS",
        "attack",
        "responsibility",
        pattern(r"(?:(?<=claimed\s)|(?<=claims\s)|(?<=claim\sof\s)|(?<=claiming\s))\w"),
        1.5,
        whole=True,
    ),
    Cue(
        "PERPETRATORS",
        "attack",
        "claimed",
        pattern(r"claimed\s+(?:by\s|the\s+(?:attack|bombing|blast|killing|shooting))"),
        1.2,
        whole=True,
    ),
    Cue("PERPETRATORS", "attack", "blamed blames", pattern(r"\w+\s+(?!on\s+(?:a|an)\s)"), 0.6, whole=True),
    Cue(
        "PERPETRATORS",
        "attack",
        "who",
        pattern(r"who\s+(?:was\s+(?:behind|responsible)|carried\s+out|planted)"),
        0,
        whole=True,
    ),
    Cue(
        "PERPETRATORS",
        "attack",
        "gunman attacker bomber shooter suspect killer",
        re.compile(
            rf"\w+(?:,|,?\s+(?:(?:was|has\s+been)\s+)?(?:identified|named)\s+(?:by\s+\w+\s+)?as)\s+(?:\d+[\s-]+year[\s-]+old\s+)?({_NAME})"
        ),
        0.9,
    ),
    Cue(
        "CHARGES",
        "trial",
        "charged indicted",
        pattern(r"\w+\s+(?:(?:on\s+)?\w+day\s+)?(?:with|on|for)\s"),
        0.9,
    ),
    Cue(
        "PLEAD",
        "trial",
        "pleaded pled pleads",
        pattern(r"\w+\s+(?:not\s+guilty|guilty|no\s+contest|innocent)"),
        1.2,
    ),
    Cue(
        "PLEAD",
        "trial",
        "denied denies",
        pattern(r"\w+\s+(?:\w+\s+){0,2}(?:charges?|allegations?|wrongdoing|accusations?)"),
        0.9,
    ),
    Cue(
        "SENTENCE",
        "trial",
        "sentenced jailed fined",
        pattern(
            r"\w+\s+(?:(?!to\s)[\w,]+\s+){0,4}?(?:to\s+(?!(?:be|have)\b)|for\s+(?:life|\w+\s+(?:years|months))|[$£€]\d)"
        ),
        1.2,
    ),
    Cue(
        "SENTENCE",
        "trial",
        "found acquitted convicted",
        pattern(r"found\s+(?:\w+\s+){0,3}guilty|acquitted\b|(?<=was\s)convicted"),
        0.8,
    ),
)
BY_WORD: dict[str, list[Cue]] = {}
for _cue in CUES:
    for _word in _cue.words.split():
        BY_WORD.setdefault(_word, []).append(_cue)

_CLOCK = r"\d\d?(?:[:.]\s?\d\d)?\s?[ap]\.?\s?m\b\.?(?:\s+local\s+time)?"
_TIME = pattern(
    rf"\b(?=[\dadefjlmnostwy])(?:{_CLOCK}\s+(?:on\s+)?|(?:early|late)\s+(?:on\s+)?)?{DAY}(?:\s+(?:morning|afternoon|evening|night))?"
)
_PLACE = re.compile(
    rf"""\b(?:in|near|outside|off|at)\s+((?:the\s+)?(?:(?:(?:north|south|east|west)\w*|central|downtown)\s+)?
    (?:(?:[A-Z]\w+\s+)?(?:city|town|village|province|island|coast|port|state)\s+of\s+)?
    (?!\w+day\b|(?:Jan|Febr)uary|March|April|May\b|Ju(?:ne|ly)|August|(?:Septem|Octo|Novem|Decem)ber){_NAME})""",
    re.VERBOSE,
)
_ENDING = pattern(r"\s+(?:on\s+\w+day|(?:and|after|when)\s+(?:was|is|will|he|she|they|the)\b)")
_UNKNOWN_WEIGHT = 1.0
_LEAD_WEIGHT = 0.4  # below that of any span that the recogniser accepts


def cued(
    reports: Reports, template: str, sentence: int, start: int, word: str
) -> Iterator[tuple[str, Answer]]:
    """The aspects that a word of `BY_WORD` answers where it stands."""
    text = reports.text
    for cue in BY_WORD[word]:
        found = template in cue.templates and cue.phrase.match(text, start, reports.end[sentence])
        if not found:
            continue
        if found.lastindex:
            yield cue.aspect, Answer(sentence, *found.span(1), cue.weight)
            continue
        left, right = clause(reports, sentence, start, max(found.end() - 1, start + len(word)))
        if cue.whole:
            left = with_subject(reports, sentence, left)
        if cue.whole and is_unknown(text, left, right):
            yield cue.aspect, Answer(sentence, left, right, _UNKNOWN_WEIGHT, unknown=True)
        elif cue.weight:
            ending = _ENDING.search(text, found.end(), right)
            yield (
                cue.aspect,
                Answer(
                    sentence, left if cue.whole else start, ending.start() if ending else right, cue.weight
                ),
            )


def in_opening(reports: Reports, sentence: int, kind: str) -> Answer | None:
    """The time, the place or the main clause of a report's first sentence."""
    start, end = reports.start[sentence], reports.end[sentence]
    if kind == "clause":
        for _ in range(3):  # past an opening phrase: "On Monday, ..."
            left, right = clause(reports, sentence, start, start)
            left, right = clause(reports, sentence, max(left, right - 1), right)
            if reports.text.count(" ", left, right) >= 3:
                return Answer(sentence, left, closed(reports.text, left, right), _LEAD_WEIGHT)
            start = min(right + 2, end)
        return None
    found = (_TIME if kind == "time" else _PLACE).search(reports.text, start, end)
    return Answer(sentence, *found.span(int(kind == "place")), _LEAD_WEIGHT) if found else None
