"""Keeping an answer true to its sentence: widening it over the negations and hedges that govern it."""

import re

from multigist.briefs.facts.answer import Answer
from multigist.briefs.facts.clauses import CONTRAST, clause, pattern
from multigist.briefs.facts.reports import Reports

_NEGATIONS = """no not never none nobody nothing neither nor without cannot t denied denies deny denying ruled
    rule unlikely unfounded false falsely wrongly dismissed rejected refused failed"""
_HEDGES = """may might possibly perhaps probably allegedly reportedly apparently believe believes believed
    thought think fear fears feared suspect suspects unconfirmed appear appears appeared seems seemed presumed
    claim claims claimed claiming allege alleges accuse accuses accused accusing blame blames blamed rumours
    rumors suggest suggests suggested unclear unknown"""
_ADJECTIVES = "suspected alleged possible probable likely apparent potential"
_CONDITIONS = "if whether would could expected suspicion"  # kept like hedges, but they make no claim
_NEGATION, _HEDGE, _ADJECTIVE, _CONDITION = range(4)
QUALIFIERS = {
    word: role
    for role, listed in enumerate((_NEGATIONS, _HEDGES, _ADJECTIVES, _CONDITIONS))
    for word in listed.split()
}

_NO_QUALIFIER = pattern(
    r"""(?<![’'])t\b|no\.\s*\d|not\s+only|(?-i:May)\b|ruled?\b(?!\s+(?:\w+\s+){0,3}out)|failed(?!\s+to)
    |without\s+(?:power|water|electricity|(?:\w+\s+){0,3}parole)|claim\w*\s+(?:\S+\s+){1,4}?lives|no\s+contest
    |(?:(?<=the\s)|(?<=\ba\s)|(?<=two\s))(?:suspects?|accused)\b|appear\w*\s+(?!to\b|that\b)"""
)
# What may lie between a qualifier and what it governs: an adjective, and any qualifier of a time or a name.
_NAMING = r"(?:\s+\w+){0,2}(?:,|,?\s+(?:(?:was|has\s+been)\s+)?(?:identified|named)\s[^,]{0,20}as)\s+"
_DESCRIBING = re.compile(r"\s+(?:to|that|of|by|an?|the|was|were)\s.*|[^,;]{0,30}", re.DOTALL)
_ADJOINING = re.compile(r"\s+(?:(?:in|on|at|near|to\s+(?:be|have)\s[^,;]{0,30})\s+)?")
_NAMED = re.compile(_NAMING)  # "the suspect, Ann Lee", "the alleged driver was named as Ann Lee"
_NEW_CLAUSE = re.compile(r"\b(?:and|after|when|as|who|which|because|before|where|if)\b")
_COMPLEMENT = re.compile(r"\s+(?:\w+\s+){0,2}(?:that|whether)\s|[^,]*,[^,]{1,40},\s*$|\s*[\"“]")
_LIST = re.compile(r"(?:\s+\w+){1,3}(?:,(?:\s+\w+){1,3})+,?\s+n?or\s")
_UNKNOWN = re.compile(
    r"""un(?:known|clear|determined|explained|certain)(?!\s+(?:soldier|number))|a\s+mystery
    |(?:not|n['’]t|yet\s+to|unable\s+to)\s+(?:(?:yet|immediately|officially|been|be)\s+)*
        (?:know|clear|determine|establish|disclose|(?:identif|found|given)\w*(?:\s+(?:a|the|any)\s+(?:motive|cause)|$))
    |\bno\s+(?:\w+\s+){0,2}(?:motive|cause|(?<!no\s)reason|word|idea|claims?\s+of\s+responsibility)
    |\b(?:no[\s-]+\w+|nobody)\s+(?:(?:has|had|yet|so\s+far|immediately)\s+)*(?:claimed|knows)
    |(?:\bcause|motive)\b[^,;]{0,50}(?:under\s+investigation|being\s+investigated)
    |(?:investigat\w+|to\s+(?:determine|establish|find\s+out))\s+(?:the\s+|a\s+)?(?:exact\s+)?
        (?:cause|motive|why|what)\b""",
    re.VERBOSE,
)


def is_unknown(text: str, start: int, end: int) -> bool:
    """Whether a stretch says that the answer is not known."""
    return bool(_UNKNOWN.search(text[start:end].lower()))


def qualify(
    reports: Reports, answer: Answer, marks: list[tuple[int, str]], *, onward: bool = True, wide: bool = True
) -> None:
    """`marks` are the sentence's signals. With `onward`, qualifiers after the answer count too.

    Without `wide` only those beside it do: "no one died in Lyon" does not deny Lyon.
    """
    text, start, end = reports.text, answer.start, answer.end
    bounds = None
    for first, word in marks:
        role, after = QUALIFIERS.get(word), first + len(word)
        if role is None or (first >= end and not (onward and wide)):
            continue
        if (
            word in ("suspect", "suspected", "alleged")
            and text[start].isupper()
            and first < start
            and _NAMED.fullmatch(text, after, start)
        ):
            answer.start, answer.suspected = min(answer.start, first), True
            continue
        narrow = _ADJOINING if not wide else _DESCRIBING if role == _ADJECTIVE else None
        if (first < start and narrow and not narrow.fullmatch(text, after, start)) or _NO_QUALIFIER.match(
            text, first
        ):
            continue
        if not start <= first < end:
            left, right = bounds = bounds or clause(reports, answer.sentence, start, end)
            if first >= right or _NEW_CLAUSE.search(text, end, first):
                continue
            if first < left:
                if not _reaches(text, after, start, end):
                    continue
                left = clause(reports, answer.sentence, first, after)[0]
            answer.start = min(answer.start, left if wide else first)
            answer.end = right if first >= end else answer.end
        answer.negated |= role == _NEGATION
        answer.hedged |= role == _HEDGE
        answer.suspected |= role == _ADJECTIVE


def _reaches(text: str, after: int, start: int, end: int) -> bool:
    """Whether a word governs past a pause: "denied that Lee, 45, was", "no homes, shops or schools"."""
    governs = _COMPLEMENT.match(text, after, start) or _LIST.match(text, after, end)
    return bool(governs) and not CONTRAST.search(text, after, start)
