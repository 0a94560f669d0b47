"""The main event's tolls as groups of answers: for each kind the best figure, and then its rivals."""

import re

from multigist.brief.facts.answer import Answer, Group
from multigist.brief.facts.qualifiers import qualify
from multigist.brief.facts.reports import Reports
from multigist.brief.facts.signals import Signals
from multigist.text.figures import DEAD
from multigist.text.toll_wording import Toll
from multigist.text.tolls import rivals

# Patterns over text.roles: the words that belong to a toll on either side of its number and its harm.
_BEFORE_NUMBER = re.compile(r"(?:(?:[aqm] |(?<=q )t |d (?=q))*(?:(?<=q )d )?|d )$")
_BEFORE_HARM = re.compile(r"(?:r (?:[^,.] ){1,3}|d (?:[wAx] )?|(?<![bd] )x (?=$))?$")
_AFTER_NUMBER = re.compile(r"(?:(?: [mwN]){0,2} [pz]| [wN]{1}(?: w(?=[,.]| [ic]))?| m)?")
_AFTER_HARM = re.compile(r"(?: c (?:g )?[VS](?! [#aqmd]))?")
_LIVES = re.compile(r"(?:claim\w+|cost|took|taken|lost)\s+$")


def toll_groups(reports: Reports, signals: Signals) -> list[Group]:
    groups = []
    ranked = rivals(reports.corpus).ranked
    # "No one was killed" is less news than "five were hurt".
    for kind in sorted(ranked, key=lambda kind: (not ranked[kind][0][0].value and kind != DEAD, kind)):
        for place, same in enumerate(ranked[kind]):
            answers = []
            for toll in sorted(
                {toll.document: toll for toll in sorted(same, key=_plainness)}.values(),
                key=_plainness,
                reverse=True,
            ):
                answer = Answer(toll.sentence, *_bounds(reports, toll), 1.0)
                if toll.sentence in signals.qualifiers:
                    qualify(reports, answer, signals.qualifiers[toll.sentence], onward=toll.doubted)
                answers.append(answer)
            groups.append(Group(answers, differs=place > 0, kind=kind, value=int(same[0].value)))
    return groups


def _plainness(toll: Toll) -> tuple[bool, bool, bool, int, int]:
    """Best is a clause that stands alone, "nine people were killed", near the top of a recent report."""
    told = toll.rest[: 2 * (toll.harm - toll.after)] if toll.harm > toll.first else ""
    return (
        not (toll.former or toll.doubted),
        len(told) < 16,
        "b" in told or "p" in told,
        -toll.position,
        toll.document,
    )


def _bounds(reports: Reports, toll: Toll) -> tuple[int, int]:
    tokens = reports.corpus.tokens
    if toll.harm > toll.first:
        first = toll.first - _width(_BEFORE_NUMBER.search(toll.before[-12:]))
        last = toll.harm + _width(_AFTER_HARM.match(toll.rest, 2 * (toll.harm - toll.after + 1)))
    else:
        leading = toll.before[: max(0, len(toll.before) - 2 * (toll.first - toll.harm))]
        head = toll.before[len(leading) :][:3]
        if head[:1] != "V" and leading.endswith("T o "):
            leading = leading[:-4]
        first = toll.first - (len(toll.before) - len(leading)) // 2
        first -= (
            _width(_BEFORE_HARM.search(leading[-10:]))
            if head[:1] != "V" or "T" in toll.before[len(leading) :]
            else 0
        )
        last = toll.after - 1 + _width(_AFTER_NUMBER.match(toll.rest))
    start, end = int(tokens.start[first]), int(tokens.end[last])
    if reports.text.endswith("lives", start, end) and (
        verb := _LIVES.search(reports.text, max(start - 12, 0), start)
    ):
        start = verb.start()
    return start, end + 4 * reports.text.startswith("unaccounted for", end - 11)


def _width(found: re.Match[str] | None) -> int:
    return len(found[0]) // 2 if found else 0
