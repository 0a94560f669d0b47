"""The main event's tolls as groups of answers: for each kind the best figure, and then its rivals."""

import re

from multigist.briefs.facts.answer import Answer, Group
from multigist.briefs.facts.clauses import clause
from multigist.briefs.facts.qualifiers import qualify
from multigist.briefs.facts.reports import Reports
from multigist.briefs.facts.signals import Signals
from multigist.claims.toll_wording import Toll
from multigist.claims.tolls import rivals
from multigist.grammar.figures import MISSING

# Patterns over text.roles: the words that belong to a toll on either side of its number and its harm.
_BEFORE_NUMBER = re.compile(r"(?:J )?(?:[aqm] |(?<=q )t |d (?=[qm])|(?<=q )d )*(?:d )?$")
_BEFORE_HARM = re.compile(r"(?:r (?:[^,.] ){1,3}|(?:d )?T o (?:p )?|d (?:[wAx] )?|J d |(?<![bd] )x )?$")
_AFTER_NUMBER = re.compile(r"(?:(?: [mwN]){0,2} [pz]| [wN](?: w(?=[,.]| [ic]))?| m)?")
_AFTER_HARM = re.compile(r"(?: c (?:g )?[VS](?! [#aqmd])| b A(?=[,.]))?")
_JOINING = re.compile(r"\s+(?:after|when|as|and)\s+")
_SHORT = 8  # tokens between a number and its harm


def toll_groups(reports: Reports, signals: Signals) -> list[Group]:
    groups = []
    ranked = rivals(reports.corpus).ranked
    # "No one was killed" is less news than "five were hurt".
    for kind in sorted(ranked, key=lambda kind: (kind > MISSING, not ranked[kind][0][0].value, kind)):
        for place, same in enumerate(ranked[kind]):
            answers: dict[int, Answer] = {}
            for toll in sorted(same, key=_plainness, reverse=True):
                if toll.document not in answers:
                    answer = answers[toll.document] = Answer(toll.sentence, *_bounds(reports, toll), 1.0)
                    qualify(reports, answer, signals.near(answer), onward=False)
            denied = all(toll.doubted and "X" in toll.before for toll in same)
            groups.append(
                Group(
                    [*answers.values()],
                    differs=place > 0,
                    contradicted=denied,
                    kind=kind,
                    value=int(same[0].value),
                )
            )
    return groups


def _plainness(toll: Toll) -> tuple[bool, bool, bool, int, int]:
    """Best is a clause that stands alone, "nine people were killed", near the top of a recent report."""
    told = toll.rest[: max(0, 2 * (toll.harm - toll.after))]
    return not toll.doubted, len(told) < 2 * _SHORT, "b" in told or "p" in told, -toll.position, toll.document


def _bounds(reports: Reports, toll: Toll) -> tuple[int, int]:
    tokens, harm = reports.corpus.tokens, 2 * (toll.harm - toll.first)
    if toll.kind == MISSING and not toll.value and toll.found(reports.corpus):
        return _finding(reports, toll)
    if harm > 0:
        first = toll.first - _width(_BEFORE_NUMBER.search(toll.before[-12:]))
        last = toll.harm + _width(_AFTER_HARM.match(toll.rest, 2 * (toll.harm - toll.after + 1)))
    else:
        verb = toll.before[harm] == "V" and "T o" not in toll.before[harm - 6 : harm]
        first = toll.harm - (0 if verb else _width(_BEFORE_HARM.search(toll.before[harm - 10 : harm])))
        last = toll.after - 1 + _width(_AFTER_NUMBER.match(toll.rest))
    end = tokens.end.item(last)
    return tokens.start.item(first), end + len(" for") * reports.text.startswith("counted for", end - 7)


def _finding(reports: Reports, toll: Toll) -> tuple[int, int]:
    """The clause in which the missing are found, without those joined to it."""
    start, end = reports.corpus.tokens.start.item(toll.first), reports.corpus.tokens.end.item(toll.harm)
    left, right = clause(reports, toll.sentence, start, end)
    left = max([left, *(found.end() for found in _JOINING.finditer(reports.text, left, start))])
    return left, found.start() if (found := _JOINING.search(reports.text, end, right)) else right


def _width(found: re.Match[str] | None) -> int:
    return len(found[0]) // 2 if found else 0
