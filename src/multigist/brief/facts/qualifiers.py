"""Keeping an answer true to its sentence: widening it over the negations and hedges that govern it."""

from multigist.brief.facts.answer import Answer
from multigist.brief.facts.clauses import FAR, clause, pattern
from multigist.brief.facts.reports import Reports

_NEGATIONS = """no not never none nobody nothing neither nor without cannot t denied denies deny denying ruled
    rule unlikely unfounded false falsely wrongly dismissed rejected refused failed"""
_HEDGES = """may might could would possibly perhaps probably allegedly reportedly apparently believe believes
    believed thought think fear fears feared suspect suspects unconfirmed if whether appear appears appeared
    seems seemed presumed claim claims claimed claiming allege alleges accuse accuses accused accusing blame
    blames blamed suspicion rumours rumors expected suggest suggests suggested unclear unknown"""
_ADJECTIVES = "suspected alleged possible probable likely apparent potential"
NEGATION, HEDGE, ADJECTIVE = 1, 2, 3
QUALIFIERS = {
    word: role for role, listed in enumerate((_NEGATIONS, _HEDGES, _ADJECTIVES), 1) for word in listed.split()
}
Mark = tuple[int, int, int]  # where a qualifier starts and ends, and which kind it is

_NEAR = 30  # characters: how far before an answer "suspected" or "possible" still describes it
_NO_QUALIFIER = pattern(
    r"""(?<![’'])t\b|no\.\s*\d|not\s+only|(?-i:May)\b|ruled?\b(?!\s+(?:\w+\s+){0,3}out)|failed(?!\s+to)
    |without\s+(?:power|water|electricity|(?:\w+\s+){0,3}parole)|claim\w*\s+(?:\S+\s+){1,4}?lives|no\s+contest
    |(?:(?<=the\s)|(?<=\ba\s)|(?<=two\s))(?:suspects?|accused)\b|appear\w*\s+(?!to\b|that\b)"""
)
_NEW_CLAUSE = pattern(r"\b(?:and|after|when|as|who|which|because|before|where|if)\b")
_CONTRAST = pattern(r";|\s(?:but|while|although)\s")
_COMPLEMENT = pattern(r"\s+(?:\w+\s+){0,2}(?:that|whether)\s|[^,]*,[^,]{1,40},\s*$|\s*[\"“]")
_LIST = pattern(r"(?:\s+\w+){1,3}(?:,(?:\s+\w+){1,3})+,?\s+n?or\s")
_UNKNOWN = pattern(
    r"""\b(?:un(?:known|clear|determined|explained|certain)(?!\s+(?:soldier|number))|a\s+mystery
    |(?:not|\w+n['’]t|yet\s+to|unable\s+to)\s+(?:(?:yet|immediately|officially|been|be)\s+)*
        (?:known?|clear|determined?|establish(?:ed)?|disclosed?|(?:identif|found|given)\w*\s+(?:a|the|any)\s+(?:motive|cause))
    |no\s+(?:\w+\s+){0,2}(?:motive|cause|(?<!no\s)reason|word|idea|claims?\s+of\s+responsibility)
    |(?:no[\s-]+\w+|nobody)\s+(?:(?:has|had|yet|so\s+far|immediately)\s+)*(?:claimed|knows)
    |(?:cause|motive)\b[^,;]{0,50}(?:under\s+investigation|being\s+investigated|not\s+(?:yet\s+)?been\s+(?:identified|found|given))
    |(?:investigat\w+|to\s+(?:determine|establish|find\s+out))\s+(?:the\s+|a\s+)?(?:exact\s+)?(?:cause|motive|why|what))\b"""
)


def is_unknown(text: str, start: int, end: int) -> bool:
    """Whether a stretch says that the answer is not known."""
    return bool(_UNKNOWN.search(text, start, end))


def qualify(reports: Reports, answer: Answer, marks: list[Mark], onward: bool = True) -> None:
    """`marks` are the sentence's qualifiers. With `onward`, those after the answer count too."""
    text, start, end = reports.text, answer.start, answer.end
    marks = [
        mark for mark in marks if start - FAR < mark[0] < end + FAR and not _NO_QUALIFIER.match(text, mark[0])
    ]
    if not marks:
        return
    inside = start <= marks[0][0] and marks[-1][0] < end
    left, right = (start, end) if inside else clause(reports, answer.sentence, start, end)
    for first, after, role in marks:
        if first < start:
            if (
                role == ADJECTIVE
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
        answer.negated |= role == NEGATION
        answer.hedged |= role != NEGATION


def _reaches(text: str, after: int, start: int, end: int) -> bool:
    """Whether a word governs past a pause: "denied that the driver, 45, was", "no homes, shops or schools"."""
    between = text[after:start]
    return not _CONTRAST.search(between) and bool(_COMPLEMENT.match(between) or _LIST.match(text, after, end))
