"""Keeping an answer true to its sentence: its negations, its hedges, and who says so."""

import re

from multigist.brief.facts.answer import Answer
from multigist.brief.facts.reports import Reports
from multigist.records.fact import Status

NEGATIONS = """no not never none nobody nothing neither nor without cannot t denied denies deny denying ruled
    rule rules unlikely unfounded false falsely wrongly dismissed rejected refused failed"""
HEDGES = """may might could would possibly perhaps probably allegedly reportedly apparently believe believes
    believed thought think fear fears feared suspect suspects unconfirmed if whether appear appears appeared seems
    seemed presumed claim claims claimed claiming allege alleges accuse accuses accused accusing blame blames blamed
    suspicion rumours rumors expected suggest suggests suggested"""
NEAR_HEDGES = "suspected alleged possible probable likely apparent potential"
SAYS = """said says say told tells added announced confirmed reported reports stated wrote estimated estimates
    testified argued insisted insists warned"""
CLAIMS = """claimed claims claim alleged alleges allege accused accuses accuse blamed blames blame believe believes
    believed suspect suspects suspected fear fears feared think thinks"""

UNKNOWN = r"""\b(?:unknown|unclear|undetermined|unexplained|unidentified|a\s+mystery
    |(?:not|n['’]t|yet\s+to|unable\s+to)\s+(?:(?:yet|immediately|officially|been|be)\s+)*
        (?:know|known|clear|determined?|establish(?:ed)?|identif(?:y|ied)|disclosed)
    |no\s+(?:\w+\s+){0,2}(?:motive|cause|reason|word|idea|claims?\s+of\s+responsibility)
    |(?:no\s+\w+|no-one|nobody)\s+(?:(?:has|had|yet|so\s+far|immediately)\s+)*(?:claimed|knows)
    |(?:cause|motive)\b[^,;]{0,50}(?:under\s+investigation|being\s+investigated)
    |(?:investigating|to\s+(?:determine|establish|find\s+out))\s+(?:the\s+|a\s+)?(?:exact\s+)?(?:cause|motive|why|what))\b"""


def _any(listed: str) -> str:
    return f"(?:{'|'.join(listed.split())})"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.VERBOSE | re.IGNORECASE)


_ROLE = {
    word: role
    for role, listed in (("negation", NEGATIONS), ("hedge", HEDGES), ("near", NEAR_HEDGES))
    for word in listed.split()
}
_PAUSE = r"[,;:](?!\d)|\s[-–—]+\s(?!year|old)|—|--|[\"“”]|``|''"
_BREAK = _pattern(rf"{_PAUSE}|\s(?=(?:but|while|although|though|whereas)\s)")
_UNKNOWN = _pattern(UNKNOWN)
_LEAD_IN = _pattern(
    rf"""[\s,"“`']*(?:(?:but|and|while|although|though|however|whereas)\s+)?
    (?:[^,;]{{0,80}}?(?<!\bnot)(?<!n['’]t)(?<!\bis)(?<!\bwas)(?<!\bare)(?<!\bto)\s(?:said|says|say)\s+(?:(?:on\s+)?\w+day\s+)?(?:that\s+)?(?!to\s))?"""
)
_TRAILING = " \t\n.,;:!?\"“”'’-–—("
_SOURCE = r"[^,;:\"“”—]{2,90}?"
_SAID = _any(f"{SAYS} {CLAIMS}")
_ACCORDING = _pattern(
    r"according\s+to\s+([^,;:\"“”—]{2,90}?)\s*(?:[,;:—]|\s(?:who|which|that|and\s+the)\s|[.\s]*$)"
)
_SAID_AFTER = _pattern(
    rf"""(?:,|--|—)[\s"”'’]*(?:(?:said|says)\s+({_SOURCE})\s*(?:,|[.\s]*$)
        |({_SOURCE})(?:,[^,]{{2,80}},)?\s+(?:ha(?:s|ve)\s+)?(?P<verb>{_SAID})\b(?:\s+(?:\S+\s+){{0,7}}?\S+)??\s*(?:,|[.\s]*$))"""
)
_SAID_BEFORE = _pattern(
    rf"""(?:^|(?<=[,;:]\s)|(?<=\sbut\s))(?:(?:but|and|however)\s+)?({_SOURCE})(?:,[^,]{{2,80}},)?
        \s+(?:(?:has|have|had|later|also|initially|earlier|now|quickly|immediately)\s+)*(?P<verb>{_SAID})\b(?!-)"""
)
_NO_SOURCE = _pattern(
    r"""(?:^|\s)(?:is|are|was|were|be|been|being|a|an|the|not|to|of|who|which|that|his|her|their|no|\d+)$
    |^(?:who|which|no|nobody|there|\w+ing\s+(?:a|the|at|\d+))\b|\b(?:was|were|killed|injured)\b"""
)
_PARTY = _pattern(
    r"\b(?:prosecut\w+|lawyers?|attorneys?|defen[cs]e\s+team|militants?|rebels?|insurgents?|activists|opposition)\b"
)
_DOUBT = _pattern(
    r"""\b(?:no|without(?:\s+\w+){0,2})\s+(?:evidence|proof)\b(?!\s+(?:of|that|to))
    |\bnot\s+(?:\w+\s+){0,3}(?:verif(?:y|ied)|substantiated)|\bunverified"""
)
_DENIAL = _pattern(
    r"""\b(?:den(?:y|ied|ies)|disputed?|disputes|reject(?:s|ed)|dismiss(?:es|ed))\s+(?:\w+\s+){0,2}
    (?:it|this|that|claims?|accusations?|allegations?|involvement|responsibility|role|reports?|figures?|account)\b
    |\b(?:claim|charge|accusation|allegation)s?\s+(?:\w+\s+){1,5}den(?:y|ied|ies)\b"""
)
_CLAIMING = frozenset(CLAIMS.split())
_NEAR = 30  # characters: how far before an answer "suspected" or "possible" still describes it
_FAR = 400  # characters: text with no full stops has no clauses to keep whole


def clause(reports: Reports, sentence: int, start: int, end: int) -> tuple[int, int]:
    """The clause around a stretch, without a leading "police said"."""
    text = reports.text
    left, right = max(reports.start[sentence], start - _FAR), min(reports.end[sentence], end + _FAR)
    for found in _BREAK.finditer(text, left, start + 1):
        left = min(found.end(), start)
    closing = _BREAK.search(text, end, right)
    return opening(text, left, start), closed(text, end, closing.start() if closing else right)


def opening(text: str, left: int, start: int) -> int:
    lead_in = _LEAD_IN.match(text, left, start)
    return lead_in.end() if lead_in else left


def closed(text: str, end: int, right: int) -> int:
    return end + len(text[end:right].rstrip(_TRAILING))


def qualify(reports: Reports, answer: Answer, marks: list[tuple[int, int, str]], onward: bool = True) -> None:
    """Widens an answer over those of its sentence's negations and hedges, the `marks`, that govern it."""
    text, start, end = reports.text, answer.start, answer.end
    left, right = clause(reports, answer.sentence, start, end)
    for first, after, word in marks:
        role = _role(text, first, after, word)
        if not role:
            continue
        if first < start:
            if (
                role == "near"
                and start - after > _NEAR
                and not text.startswith((" to ", " that ", " of "), after)
            ):
                continue
            if first < left and not _reaches(text, after, start, end):
                continue
            answer.start = min(
                answer.start, left if first >= left else clause(reports, answer.sentence, first, after)[0]
            )
        elif first >= end:
            if not onward or first >= right or _NEW_CLAUSE.search(text, end, first):
                continue
            answer.start, answer.end = min(answer.start, left), right
        answer.negated |= role == "negation"
        answer.hedged |= role != "negation"


_NEW_CLAUSE = _pattern(r"\b(?:and|after|when|as|who|which|because|before|where|if)\b")
_NO_QUALIFIER = _pattern(
    r"""(?<=[^'’])t\b|no\.\s*\d|not\s+only|(?-i:May)\b|rules?\b(?!\s+out)|ruled\b(?!\s+(?:\w+\s+){0,3}out)
    |failed(?!\s+to)|without\s+(?:power|water|electricity|parole)|claim(?:ed|s|ing)\s+(?:\S+\s+){1,4}?lives
    |(?:(?<=the\s)|(?<=\ba\s)|(?<=two\s))suspects?\b"""
)


def _role(text: str, first: int, after: int, word: str) -> str | None:
    return None if _NO_QUALIFIER.match(text, first) else _ROLE.get(word.lower())


def _reaches(text: str, after: int, start: int, end: int) -> bool:
    """Whether a word governs past a pause: "denied that the driver, 45, was", "no homes, shops or schools"."""
    between = text[after:start]
    if len(between) > _FAR or re.search(r";|\s(?:but|while|although)\s", between):
        return False
    return bool(_COMPLEMENT.match(between) or _LIST.match(text, after, end))


_COMPLEMENT = _pattern(r"\s+(?:\w+\s+){0,2}(?:that|whether)\s|\s*,[^,]*,\s*$|[^,]*,[^,]{1,40},\s*$|\s*[\"“]")
_LIST = _pattern(r"(?:\s+\w+){1,3}(?:,(?:\s+\w+){1,3})+,?\s+n?or\s")


def is_unknown(text: str, start: int, end: int) -> bool:
    return bool(_UNKNOWN.search(text, start, end))


def standing(reports: Reports, answer: Answer, contestable: bool) -> tuple[Status, str | None]:
    """An answer's status, and who gives it."""
    offset = reports.start[answer.sentence]
    left = max(offset, answer.start - _FAR)
    sentence = reports.text[left : min(reports.end[answer.sentence], answer.end + _FAR)]
    source, claims = _source(sentence, answer.start - left, answer.end - left)
    if answer.unknown:
        return "unknown", source
    if not contestable:
        return "stated", source
    rest = f"{sentence[answer.end - left :]} {reports.following(answer.sentence)[:_FAR]}"
    claimed = claims or answer.hedged or bool(source and _PARTY.search(source))
    if (claimed or source) and not answer.negated and _DENIAL.search(rest):
        return "disputed", source
    return "claimed" if claimed or _DOUBT.search(rest) else "stated", source


def _source(sentence: str, start: int, end: int) -> tuple[str | None, bool]:
    """Who is speaking at a stretch of a sentence, and whether with a word such as "claims"."""
    before = [each for each in _SAID_BEFORE.finditer(sentence, 0, end + 30) if each.start() <= end]
    after = _SAID_AFTER.finditer(sentence, end)
    for found in (*reversed(before), *after):
        source = " ".join(next(each for each in found.groups() if each).split())
        if not _NO_SOURCE.search(source) and not re.search(
            r";|\sbut\s", sentence[min(found.end(), end) : max(start, found.start())]
        ):
            return source, (found["verb"] or "").lower() in _CLAIMING
    according = _ACCORDING.search(sentence)
    return (" ".join(according[1].split()) if according else None), False
