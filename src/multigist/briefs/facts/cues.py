"""Answers in so many words, which need no model: "pleaded guilty", "the motive is unknown"."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from multigist.briefs.facts.answer import Answer
from multigist.briefs.facts.clauses import clause, pattern, with_subject
from multigist.briefs.facts.openings import NAME
from multigist.briefs.facts.qualifiers import is_unknown
from multigist.briefs.facts.reports import Reports
from multigist.grammar.days import WEEKDAYS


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
    before: str = ""  # what the sentence must have just before the word
    lead: bool = False  # it counts only in a report's first two sentences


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
_HAPPENING = r"(?:crash|accident|derailment|\w*quake|fire|storm|flood|blast|explosion|attack|bomb|shooting)"
_GIVES_REASON = r"(?:(?<=because)|(?<=due) to(?! be)|(?<=owing) to|(?<=a\sresult) of) (?!I\b|we\b)"
_SOON = r"\w*(?:\W+(?!(?:and|but|were|was|after|when)\b)\w+){0,9}?\W+$"  # a few words of the same clause


def _because(verbs: str, lead: bool = False) -> Cue:
    """A reason that is given for one of these, and not for a road's closing or a search's end."""
    before = verbs and rf"\b(?:{'|'.join(verbs.split())}){_SOON}"
    return Cue("WHY", "because due owing result", _GIVES_REASON, 0.9, before=before, lead=lead)


_RESPONSE = Cue(
    "COUNTERMEASURES",
    """declared ordered banned launched deployed dispatched evacuated recalled created introduced fought
    battled""",
    r" (?!dead|that)",
    0.45,
    True,
    r"\b(?:government|authorities|officials|ministry|agency|council|firefighters|crews)\s+(?:(?:ha[sd]|have)\s+)?$",
)
_CAUSE = (
    *_UNKNOWN_CAUSE,
    Cue("WHY", "caused triggered sparked", r" by (?!the (?:\w*quake|tremor|crash|blast|fire))", 0.8),
    Cue("WHY", "blamed", " on ", 0.8),
    Cue(
        "WHY",
        "attributed",
        r" (?:the \w+ )?to ",
        0.7,
        True,
        rf"(?:officials|police|investigators|{_HAPPENING}\s+was)\s+$",
    ),
    Cue("WHY", "led", rf" to the {_HAPPENING}", 0.7, True),
    Cue("WHY", "caused", r" the (?!death|evacu|clos)\w+(?:[,.]| to\b)", 0.7, True),
    Cue("WHY", "cause", r" (?:of the \w+ )?(?:was|is|appear)", 0.7, True),
)
# A follow-up opens with its own day, and calls the event "Monday's crash".
_LOOKING_BACK = Cue("WHEN", " ".join(WEEKDAYS), rf"()\s?['’]s (?:\w+ ){{0,2}}{_HAPPENING}", 2.0)
_IDENTIFIED = r"(?:,|,? (?:(?:was|has been) )?(?:identified|named) (?:by \w+ )?as)"
_BY_SOMEONE = r"(?<!who\s)\b(?:was|were|is|are|be)\s+$"
_CUES = {
    "accident": (
        *_CAUSE,
        _LOOKING_BACK,
        _RESPONSE,
        _because("""crashed sank derailed collapsed exploded collided capsized overturned flooded burst
            happened occurred started broke.out caught.fire spread"""),
    ),
    "resource": (
        _RESPONSE,
        Cue(
            "IMPORTANCE",
            "vital crucial essential important",
            " (?:to|for|because|role|source|part) ",
            0.6,
            True,
        ),
        Cue("IMPORTANCE", "depend depends rely relies", " on (?:it|them|the) ", 0.6, True),
    ),
    "health": (
        *_CAUSE,
        _RESPONSE,
        _because("recalled ill sick spread"),
        Cue("WHY", "spread spreads transmitted", " (?:through|by|via) ", 0.6),
        Cue("WHY", "linked traced", " (?:back )?to ", 0.7),
    ),
    "event": (
        *_CAUSE,
        _because("", lead=True),
        _because("resign quit stepp decided decision did.so"),
        Cue("WHY", "citing", " ", 0.8, before=rf"\b(?:resign|quit|stepp|cancel|clos|suspend|withdr){_SOON}"),
        Cue(
            "WHY",
            "over",
            r" (?!\d|the (?:next|past|last|week))",
            0.7,
            before=rf"\b(?:strike|protest|resign|quit|sued|row){_SOON}",
            lead=True,
        ),
        Cue(
            "WHY",
            "protest curb combat prevent avoid demand reduce save",
            " ",
            0.7,
            before=r"\b(?:to|in)\s+$",
            lead=True,
        ),
    ),
    "attack": (
        _LOOKING_BACK,
        *_UNKNOWN_CAUSE,
        Cue("WHY", "revenge retaliation reprisal", r"(?: attack\W?)? for ", 0.9),
        _because(
            """attacked shot killed stabbed planted targeted bombed did.it opened.fire carried.out set.fire
            acted"""
        ),
        Cue(
            "WHY", "response meant intended", " to ", 0.7, before=rf"{_HAPPENING}\w*\s+was\s+(?:in\s+|a\s+)?$"
        ),
        Cue("WHY", "motivated", " by ", 0.9),
        Cue("WHY", "motive", " (?:was|is|may|appear)", 0.8, True),
        Cue("PERPETRATORS", "claimed claims claim claiming", r" (?:\w+ )?responsibility", 1.5, True),
        Cue("PERPETRATORS", "took taken takes admitted asserted", " responsibility", 1.2, True),
        Cue("PERPETRATORS", "denied denies", " (?:any )?(?:responsibility|involvement)", 0.45, True),
        Cue(
            "PERPETRATORS",
            "behind responsible",
            rf"(?: for)? the {_HAPPENING}|(?<=ible)[.,]",
            0.7,
            True,
            _BY_SOMEONE,
        ),
        Cue(
            "PERPETRATORS",
            "carried",
            rf" out (?:by|the {_HAPPENING})",
            0.7,
            True,
            r"\b(?:sa(?:id|ys)\s+(?:it|they|the\s+group)(?:\s+had)?|was|were)\s+$",
        ),
        Cue(
            "PERPETRATORS",
            "suspect",
            " (?:the )?(?-i:[A-Z])",
            0.7,
            True,
            r"(?:police|officials|investigators)\s+$",
        ),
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
        Cue(
            "CHARGES",
            "charges",
            " (?:have|had|were) (?:yet )?(?:been )?(?:filed|brought|laid)",
            0.6,
            True,
            r"\bno\s+$",
        ),
        Cue(
            "WHY",
            "sentenced jailed fined convicted guilty",
            r"(?:[^,;]{0,70}? for| of) ((?!\w+thing)\w+ing [^,;.]{3,80})(?=[,;]|\.(?!\w))",
            0.7,
        ),
        Cue("PLEAD", "pleaded pled pleads", " (?:not guilty|guilty|no contest|innocent)", 1.2),
        Cue(
            "PLEAD",
            "denied denies",
            r" (?:\w+ ){0,2}(?:charges?|allegations?|wrongdoing|accusations?|killing|murder)",
            0.9,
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
_LEADING = re.compile(r"\b(?:to|in|as\sa)\s$")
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


def _comes_after(cue: Cue, text: str, left: int, word: int) -> bool:
    return not cue.before or bool(re.search(cue.before, text[max(left, word - 120) : word].lower()))


def cued(reports: Reports, sentence: int, start: int, cue: Cue, then: re.Match[str]) -> Answer | None:
    """The answer of a cue whose word is at `start`."""
    text = reports.text
    if (cue.lead and reports.position[sentence] > 1) or not _comes_after(
        cue, text, reports.start[sentence], start
    ):
        return None
    if then.lastindex:
        return Answer(sentence, then.start(1) if then[1] else start, then.end(1), cue.weight)
    if text.endswith(_EFFECTS, 0, start - 1):
        return None
    left, right = clause(reports, sentence, start, max(then.end() - 1, then.start()))
    start -= len(found[0]) if (found := _LEADING.search(text, max(left, start - 5), start)) else 0
    if cue.whole:
        start = with_subject(reports, sentence, left)
        if is_unknown(text, start, right):
            return Answer(sentence, start, right, _UNKNOWN_WEIGHT, unknown=True)
    if not cue.weight:
        return None
    ending = _ENDING.search(text, then.end(), right)
    return Answer(sentence, start, ending.start() if ending else right, cue.weight)
