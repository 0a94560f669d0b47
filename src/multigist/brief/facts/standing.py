"""Who gives an answer, and whether it is stated, claimed or disputed."""

import re

from multigist.brief.facts.answer import Answer
from multigist.brief.facts.clauses import FAR, pattern
from multigist.brief.facts.reports import Reports
from multigist.records.fact import Status

_SAYS = """said says say told tells added announced confirmed reported stated wrote estimated testified argued
    insisted insists warned"""
_CLAIMS = """claimed claims claim alleged alleges allege accused accuses accuse blamed blames blame believe
    believes believed suspect suspects suspected fear fears feared think thinks"""
SPEECH = {"according": False} | dict.fromkeys(_SAYS.split(), False) | dict.fromkeys(_CLAIMS.split(), True)
Verb = tuple[int, int, str]  # where a word of `SPEECH` starts and ends, and the word

_LONGEST = 100  # characters of a source's name
_NAMED_NEXT = re.compile(
    r"\s+(?:(?:to|by)\s+)?([^,;:\"“”—]{2,100}?)\s*(?:[,;:—]|\s(?:who|which|that|in\sa)\s|[.\s]*$)"
)
_PAUSE = re.compile(r"[,;:—](?!\d)|--|[\"“”]|''|\s(?:but|while|although|that|after|when|as|because)\s")
_ADVERBS = pattern(
    r"(?:\s+(?:has|have|had|later|also|initially|earlier|now|quickly|immediately|(?:on\s+)?\w+day))+$"
)
_LINK = pattern(r"[\s'’]*(?:(?:but|and|however)\s+)?")
_NO_SOURCE = pattern(
    r"""(?:^|\s)(?:is|are|be|been|being|an?|the|not|to|of|on|in|with|for|by|and|his|her|their|two|\d+|\w+ly)$
    |^(?:who|which|no|nobody|there|i|we|according|\w+ing\s+(?:a|the|at|\d+))\b|\b(?:was|were|killed|injured|said|not|injuries)\b|(?:\S+\s){12}"""
)
_NOT_SPEECH = pattern(
    r"""claim\w*\s+(?:\S+\s+){1,4}?lives|\w+\s+(?:missing|dead|killed|to\s+(?:be|have)|of|hit)\b|accused\s+in\b
    |(?<![a-z]s\s)(?<!police\s)(?<!they\s)(?<!now\s)(?:suspect|fear|claim)\b|(?:suspects|fears)\s+(?!that\b)
    |suspected\s+(?!that|it|the|an?\s)|reported\s+(?:at|in|after)\b"""
)
_CONTRAST = pattern(r";|\s(?:but|while|although)\s")
_PARTY = pattern(
    r"\b(?:prosecut\w+|lawyers?|attorneys?|militants?|rebels?|insurgents?|activists|opposition|the\s+group)\b"
)
_OFFICIAL = pattern(
    r"""police|official|authorit|investigat|sheriff|chief|board|agency|branch|bureau|department|service|report
    |fire|court|judge|inspector|detective|coroner|survey|expert|scientist|doctor|^s?he$"""
)
_DOUBT = re.compile(
    r"""no\s+(?:evidence|proof)\b(?!\s+(?:of|that|to))|without\s+(?:\w+\s+){0,2}(?:evidence|proof)
    |not\s+(?:\w+\s+){0,3}(?:verif(?:y|ied)|substantiated)|unverified""",
    re.VERBOSE,
)
_DENIAL = re.compile(
    r"""(?:den(?:y|ied|ies)|dispute[ds]?|reject(?:s|ed)|dismiss(?:es|ed))
    (?:\s+(?:\w+\s+){0,2}(?:claims?|accusations?|allegations?|involvement|responsibility|role|reports?|figures?|account)\b
    |(?:\s+(?:it|this|that))?\s*[.,])""",
    re.VERBOSE,
)
_STEMS = ("den", "disput", "reject", "dismiss")


def standing(reports: Reports, answer: Answer, verbs: list[Verb], blames: bool) -> tuple[Status, str | None]:
    """`verbs` are the sentence's words of `SPEECH`. An answer that `blames` is a claim unless it is official."""
    source, claims = _source(reports, answer, verbs)
    if answer.unknown:
        return "unknown", source
    end = min(reports.end[answer.sentence], answer.end + FAR)
    rest = f"{reports.text[answer.end : end]} {reports.following(answer.sentence)[:FAR]}"
    claimed = (
        claims
        or answer.hedged
        or bool(source and (_PARTY.search(source) or (blames and not _OFFICIAL.search(source))))
    )
    if (
        (claimed or source)
        and not answer.negated
        and any(map(rest.__contains__, _STEMS))
        and _DENIAL.search(rest)
    ):
        return "disputed", source
    return "claimed" if claimed or (source and _DOUBT.search(rest)) else "stated", source


def _source(reports: Reports, answer: Answer, verbs: list[Verb]) -> tuple[str | None, bool]:
    """The nearest speaker before the answer's end, or else the first after it, and whether that one claims."""
    text, sentence = reports.text, answer.sentence
    verbs = [verb for verb in verbs if answer.start - FAR < verb[0] < answer.end + FAR]
    before = [verb for verb in verbs if verb[0] < answer.end]
    for first, after, word in (*reversed(before), *verbs[len(before) :]):
        if _NOT_SPEECH.match(text, first) or _CONTRAST.search(
            text, min(after, answer.end), max(first, answer.start)
        ):
            continue
        start, subject = _subject(text, max(reports.start[sentence], first - 2 * _LONGEST), first)
        if (
            word == "according"
            or (first < answer.end and text.startswith(" by ", after))
            or (not subject and word in ("said", "says") and first >= answer.end)
        ):
            named = _NAMED_NEXT.match(text, after, reports.end[sentence])
            subject = named[1] if named else ""
        elif first > answer.end + 1 and (
            start < answer.end or _opens_speech(text, after, reports.end[sentence])
        ):
            continue
        if subject and len(subject) <= _LONGEST and not _NO_SOURCE.search(subject):
            return " ".join(subject.split()), SPEECH[word]
    return None, False


def _subject(text: str, left: int, verb: int) -> tuple[int, str]:
    """The words from the last pause up to a verb; in "Ann Lee, the mayor, said", those before the aside."""
    starts, ends = [left], []
    for found in _PAUSE.finditer(text, left, verb):
        starts.append(found.end())
        ends.append(found.start())
    start, end = starts[-1], verb
    if not text[start:end].strip() and len(ends) > 1 and text[ends[-1]] == text[ends[-2]] == ",":
        named = text[starts[-3] : ends[-2]].split()
        if 1 < len(named) <= 8 and named[-1][0].isupper():
            start, end = starts[-3], ends[-2]
    start = _LINK.match(text, start, end).end()  # type: ignore[union-attr]
    return start, _ADVERBS.sub("", text[start:end].rstrip())


_OWN_SPEECH = re.compile(r"\s+(?:that|it|he|she|they|the|there)\s+\w+\s+\w")


def _opens_speech(text: str, after: int, end: int) -> bool:
    return bool(_OWN_SPEECH.match(text, after, end))
