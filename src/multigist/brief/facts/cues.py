"""Answers in so many words, which need no model: "pleaded guilty", "the motive is unknown"."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from multigist.brief.facts.answer import Answer
from multigist.brief.facts.clauses import clause, pattern, with_subject
from multigist.brief.facts.openings import NAME
from multigist.brief.facts.qualifiers import is_unknown
from multigist.brief.facts.reports import Reports
from multigist.text.days import WEEKDAYS


class Cue(NamedTuple):
    """One of `words`, followed by `then`. In `then` a space stands for any whitespace.

    The answer runs from the word to its clause's end, or is the `whole` clause, or a group of `then`
    (the word itself, if the group is empty). A `whole` clause may say that the answer is unknown,
    and with a weight of 0 it counts only so.
    """

    aspect: str
    words: str
    then: str
    weight: float  # a span that the recogniser is sure of has 1
    whole: bool = False


_UNKNOWN_CAUSE = (
    Cue(
        "WHY", "cause caused causes motive motives motivation motivated reason sparked triggered", "", 0, True
    ),
    Cue(
        "WHY",
        "why what",
        r" (?:the (?:gunman|attacker|man|suspect|plane|train|bus)|he|she|it|started|led)\b",
        0,
        True,
    ),
)
_CAUSE = (
    *_UNKNOWN_CAUSE,
    Cue("WHY", "caused triggered sparked", r" by (?!the (?:\w*quake|tremor|crash|blast|fire))", 0.8),
    Cue("WHY", "blamed", " on ", 0.8),
    Cue("WHY", "caused", r" the (?!death|evacu|clos)\w+(?:[,.]| to\b)", 0.7, True),
    Cue("WHY", "cause", r" (?:of the \w+ )?(?:was|is|appear)", 0.7, True),
)
# A follow-up opens with its own day, and calls the event "Monday's crash".
_HAPPENING = r"(?:crash|accident|derailment|\w*quake|fire|storm|flood|blast|explosion|attack|bomb|shooting)"
_LOOKING_BACK = Cue("WHEN", " ".join(WEEKDAYS), rf"()\s?['’]s (?:\w+ ){{0,2}}{_HAPPENING}", 2.0)
_IDENTIFIED = r"(?:,|,? (?:(?:was|has been) )?(?:identified|named) (?:by \w+ )?as)"
_CUES = {
    "accident": (*_CAUSE, _LOOKING_BACK),
    "health": (*_CAUSE, Cue("WHY", "linked traced", " (?:back )?to ", 0.7)),
    "event": _CAUSE,
    "attack": (
        _LOOKING_BACK,
        *_UNKNOWN_CAUSE,
        Cue("WHY", "revenge retaliation reprisal", r"(?: attack\W?)? for ", 0.9),
        Cue("WHY", "motivated", " by ", 0.9),
        Cue("WHY", "motive", " (?:was|is|may|appear)", 0.8, True),
        Cue("PERPETRATORS", "claimed claims claim claiming", " (?:of )?responsibility", 1.5, True),
        Cue("PERPETRATORS", "claimed", " (?:by |the (?:attack|bombing|blast|killing|shooting))", 1.2, True),
        Cue("PERPETRATORS", "blamed blames", " (?!on an? )", 0.6, True),
        Cue("PERPETRATORS", "who", " (?:was behind|was responsible|carried out|planted)", 0, True),
        Cue(
            "PERPETRATORS",
            "gunman attacker bomber shooter suspect killer",
            rf"{_IDENTIFIED} (?:\d+[\s-]+year[\s-]+old )?((?-i:{NAME}))",
            0.9,
        ),
    ),
    "trial": (
        Cue("CHARGES", "charged indicted", r" (?:(?:on )?\w+day )?(?:with|on|for) ", 0.9),
        Cue("PLEAD", "pleaded pled pleads", " (?:not guilty|guilty|no contest|innocent)", 1.2),
        Cue(
            "PLEAD", "denied denies", r" (?:\w+ ){0,2}(?:charges?|allegations?|wrongdoing|accusations?)", 0.9
        ),
        Cue("SENTENCE", "sentenced", r" (?:[\w,]+ ){0,4}?to (?!be |have )", 1.2),
        Cue("SENTENCE", "jailed fined", r" (?:\w+ ){0,3}?(?:for (?:life|\w+ (?:years|months))|[$£€]\d)", 1.2),
        Cue("SENTENCE", "found", r" (?:\w+ ){0,3}guilty", 0.8),
        Cue("SENTENCE", "acquitted", "", 0.8),
        Cue("SENTENCE", "convicted", r"(?<=was\sconvicted)", 0.8),
    ),
}
_ENDING = pattern(r"\s+(?:on\s+\w+day|(?:and|after|when)\s+(?:was|is|will|he|she|they|the)\b)")
# "Damage caused by the quake" gives no cause of the quake.
_EFFECTS = tuple("damage injuries death deaths destruction devastation disruption delays chaos".split())
_UNKNOWN_WEIGHT = 1.0

Cues = dict[str, list[tuple[Cue, re.Pattern[str]]]]


@cache
def cues_of(template: str) -> Cues:
    """A shipped template's cues by word, each with its pattern."""
    by_word: Cues = defaultdict(list)
    for cue in _CUES.get(template, ()):
        then = pattern(cue.then.replace(" ", r"\s+"))
        for word in cue.words.split():
            by_word[word].append((cue, then))
    return dict(by_word)


def cued(reports: Reports, sentence: int, start: int, cue: Cue, then: re.Match[str]) -> Answer | None:
    """The answer of a cue whose word is at `start`."""
    text = reports.text
    if then.lastindex:
        return Answer(sentence, then.start(1) if then[1] else start, then.end(1), cue.weight)
    if text.endswith(_EFFECTS, 0, start - 1):
        return None
    left, right = clause(reports, sentence, start, max(then.end() - 1, then.start()))
    if cue.whole:
        start = with_subject(reports, sentence, left)
        if is_unknown(text, start, right):
            return Answer(sentence, start, right, _UNKNOWN_WEIGHT, unknown=True)
    if not cue.weight:
        return None
    ending = _ENDING.search(text, then.end(), right)
    return Answer(sentence, start, ending.start() if ending else right, cue.weight)
