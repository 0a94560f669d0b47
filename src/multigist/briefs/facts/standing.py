"""Whether an answer is stated, claimed, disputed or unknown."""

import re

from multigist.briefs.facts.answer import Answer
from multigist.briefs.facts.clauses import FAR
from multigist.briefs.facts.reports import Reports
from multigist.briefs.facts.speakers import Speaker
from multigist.records.citation import Status

_PARTY = re.compile(r"prosecut|lawyer|attorney|militant|rebel|insurgent|activists|opposition|the group")
_OFFICIAL = re.compile(
    "police|official|authorit|investigat|sheriff|chief|board|agency|branch|bureau|department|service|report"
    "|fire|guard|engineer|court|judge|inspector|detective|coroner|survey|expert|scientist|doctor|^s?he$"
)
_DOUBT = re.compile(
    r"""no\s+(?:evidence|proof)\b(?!\s+(?:of|that|to))|without\s+(?:\w+\s+){0,2}(?:evidence|proof)
    |not\s+(?:\w+\s+){0,3}(?:verif(?:y|ied)|substantiated)|unverified""",
    re.VERBOSE,
)
_DENIAL = re.compile(
    r"""(?:den(?:y|ied|ies)|dispute[ds]?|reject(?:s|ed)|dismiss(?:es|ed))
    (?:(?:\s+(?:it|this|that))?\s*[.,]|\s+(?:\w+\s+){0,2}
    (?:claims?|accusations?|allegations?|involvement|responsibility|role|reports?|figures?|account)\b)""",
    re.VERBOSE,
)


def standing(reports: Reports, answer: Answer, speaker: Speaker | None, blames: bool) -> Status:
    """An answer that `blames` something or someone is a claim unless its speaker is an official."""
    if answer.unknown:
        return "unknown"
    hedged = answer.hedged or (blames and answer.suspected)
    if not speaker and not hedged:
        return "stated"
    end = min(reports.end[answer.sentence], answer.end + FAR)
    rest = f"{reports.text[answer.end : end]} {reports.following(answer.sentence)[:FAR]}"
    if not answer.negated and _DENIAL.search(rest):
        return "disputed"
    if hedged or not speaker or speaker.claims or _DOUBT.search(rest):
        return "claimed"
    name = speaker.name.lower()
    return "claimed" if _PARTY.search(name) or (blames and not _OFFICIAL.search(name)) else "stated"
