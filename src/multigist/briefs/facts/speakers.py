"""Who gives an answer: "police said", "said Ann Lee", "according to the army"."""

import re
from typing import NamedTuple

from multigist.briefs.facts.answer import Answer
from multigist.briefs.facts.clauses import CONTRAST, FAR, pattern
from multigist.briefs.facts.reports import Reports

_SAYS = """according said says say told tells added announced confirmed reported stated wrote estimated
    testified argued insisted insists warned"""
_CLAIMS = """claimed claims claim alleged alleges allege accused accuses accuse blamed blames blame believe
    believes believed suspect suspects suspected fear fears feared think thinks
    took taken takes admitted asserted"""
SPEECH = dict.fromkeys(_SAYS.split(), False) | dict.fromkeys(_CLAIMS.split(), True)

_LONGEST = 12  # words of a speaker's name
_NAMED_NEXT = re.compile(
    r"\s+(?:(?:to|by)\s+)?([^,;:\"“”—]{2,100}?)\s*(?:[,;:—]|\s(?:who|which|that|in\sa)\s|[.\s]*$)"
)
_PAUSE = re.compile(r"[,;:—](?!\d)|--|[\"“”]|''|\s(?:but|while|although|that|after|when|as|because)\s")
_OWN_SPEECH = re.compile(r"\s+(?:that|it|he|she|they|the|there)\s+\w+\s+\w")
_NOT_SPEECH = pattern(
    r"""claim\w*\s+(?:\S+\s+){1,4}?lives|\w+\s+(?:missing|dead|killed|to\s+(?:be|have)|of|hit)\b
    |(?<![a-z]s\s)(?<!police\s)(?<!they\s)(?<!now\s)(?:suspect|fear|claim)\b|(?:suspects|fears)\s+(?!that\b)
    |suspected\s+(?!that|it|the|an?\s)|reported\s+(?:at|in|after)\b|accused\s+in\b
    |(?:took|take[ns]|admitted|asserted)\s(?!\s*responsibility)"""
)
_LINKS = frozenset("but and however ' ’".split())
_ADVERBS = frozenset("has have had later also initially earlier now quickly immediately on".split())
_NOT_FIRST = frozenset("who which no nobody there i we according killing leaving injuring".split())
_NOT_LAST = frozenset("is are be been being a an the to of in with for by and his her their two".split())
_NOT_INSIDE = frozenset("was were killed injured said not injuries".split())


class Speaker(NamedTuple):
    name: str
    claims: bool  # with a verb such as "claimed" or "believes"


def speaker_of(reports: Reports, answer: Answer, marks: list[tuple[int, str]]) -> Speaker | None:
    """The nearest before the answer's end, or else the first after it. `marks` are the sentence's signals."""
    text, start, end = reports.text, answer.start, answer.end
    verbs = [(place, word) for place, word in marks if word in SPEECH]
    for place, word in sorted(verbs, key=lambda verb: (verb[0] >= end, abs(verb[0] - end))):
        between = min(place + len(word), end), max(place, start)
        if not _NOT_SPEECH.match(text, place) and not CONTRAST.search(text, *between):
            name = _tidied(_named_at(reports, answer, place, word))
            if name:
                return Speaker(name, SPEECH[word])
    return None


def _named_at(reports: Reports, answer: Answer, verb: int, word: str) -> str:
    text, after, end = reports.text, verb + len(word), reports.end[answer.sentence]
    start, subject = _subject(text, max(reports.start[answer.sentence], verb - FAR), verb)
    trailing = verb >= answer.end
    inverted = trailing and word in ("said", "says") and not subject.strip(" '’")
    if word == "according" or inverted or (not trailing and text.startswith(" by ", after)):
        named = _NAMED_NEXT.match(text, after, end)
        return named[1] if named else ""
    if verb > answer.end + 1 and (start < answer.end or _OWN_SPEECH.match(text, after, end)):
        return ""  # it speaks of something else
    return subject


def _subject(text: str, left: int, verb: int) -> tuple[int, str]:
    """The words from the last pause up to a verb; in "Ann Lee, the mayor, said", those before the aside."""
    pauses = [(left, left), *(found.span() for found in _PAUSE.finditer(text, left, verb))]
    start = pauses[-1][1]
    if len(pauses) > 2 and text[start:verb].isspace() and text[pauses[-1][0]] == text[pauses[-2][0]] == ",":
        named = text[pauses[-3][1] : pauses[-2][0]]
        if named.strip() and named.split()[-1][0].isupper():
            return pauses[-3][1], named
    return start, text[start:verb]


def _tidied(subject: str) -> str:
    """The name alone, or nothing if these words are no speaker."""
    words = subject.split()
    while words and words[0].lower() in _LINKS:
        del words[0]
    while words and (words[-1].lower() in _ADVERBS or words[-1].endswith("day")):
        del words[-1]
    lower = [word.lower() for word in words]
    if not 0 < len(words) <= _LONGEST or not _NOT_INSIDE.isdisjoint(lower):
        return ""
    adverb = words[-1].endswith("ly") and words[-1].islower() and lower[-1] != "family"
    return "" if lower[0] in _NOT_FIRST or lower[-1] in _NOT_LAST or adverb else " ".join(words)
