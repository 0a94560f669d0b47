"""The facts and conflicts, as the lines under a brief."""

import datetime as dt
import re
from collections.abc import Callable, Sequence

from multigist.records.brief import Brief
from multigist.records.citation import Citation, Fact, Side

Marks = Callable[[Sequence[Citation]], str]
Escape = Callable[[str], str]

_RIVALS = 4
_SHORT = 6  # words; a name, a place or a day is worth its line even if a sentence has it too
_REPEATS = 0.8  # of an answer's words, in one sentence or in the answers before it
_SECOND = 0.75  # the confidence that a second answer needs
_WORD = re.compile(r"\w{4,}|\d+")


def fact_lines(brief: Brief, marks: Marks, escape: Escape) -> list[str]:
    """A line for each aspect with a fact that adds to the sentences, and one for those with none."""

    def label(name: str) -> str:
        return escape(brief.labels.get(name, name))

    told, lines = [_words(each.text) for each in brief.sentences], []
    for name, facts in brief.facts.items():
        if shown := _worth_showing(facts, told):
            lines.append(f"{label(name)}: {'; '.join(_answer(*each, marks, escape) for each in shown)}")
    if brief.not_found:
        lines.append(f"No sure answer: {', '.join(map(label, brief.not_found))}")
    return lines


def conflict_lines(brief: Brief, marks: Marks, escape: Escape) -> list[str]:
    return [
        "Reports disagree: " + " against ".join(_side(side, marks, escape) for side in each.sides)
        for each in brief.conflicts
    ]


def _side(side: Side, marks: Marks, escape: Escape) -> str:
    return f'"{escape(side.text)}"{_bracketed([day(side.date)] if side.date else [])} {marks(side.citations)}'


def day(date: dt.date) -> str:
    return f"{date.day} {date:%B %Y}"


def _words(text: str) -> set[str]:
    return {each[:5] for each in _WORD.findall(text.lower())}


def _worth_showing(facts: Sequence[Fact], told: list[set[str]]) -> list[tuple[Fact, list[Fact]]]:
    """Each answer with its rivals. `told` has the words of each sentence, and gains those of the answers."""
    answers: list[tuple[Fact, list[Fact]]] = []
    for fact in facts:
        if fact.differs and answers:
            answers[-1][1].append(fact)
        else:
            answers.append((fact, []))
    shown = []
    for place, (best, rivals) in enumerate(answers):
        own = _words(best.text)
        repeats = any(len(own & each) >= _REPEATS * len(own) for each in told)
        adds = (
            not repeats
            or rivals
            or best.status != "stated"
            or (not place and not best.counts and len(best.text.split()) < _SHORT)
        )
        if adds and (not place or best.counts or (place == 1 and best.confidence >= _SECOND and not repeats)):
            shown.append((best, rivals))
            told.append(own)
    return shown


def _answer(best: Fact, rivals: Sequence[Fact], marks: Marks, escape: Escape) -> str:
    remarks = [*_dated(best), *["new"] * bool(best.new), *_standing(best, escape)]
    line = f"{escape(best.text)}{_bracketed(remarks)} {marks(best.citations)}"
    for status, heading in (("earlier", "earlier"), ("disputed", "differing")):
        own = [each for each in rivals if (each.status == "earlier") == (status == "earlier")]
        others = [
            f"{escape(each.text)}{_bracketed(_dated(each))} {marks(each.citations)}" for each in own[:_RIVALS]
        ]
        others += [f"and {len(own) - _RIVALS} more"] * (len(own) > _RIVALS)
        line += f" ({heading}: {', '.join(others)})" * bool(others)
    return line


def _dated(fact: Fact) -> list[str]:
    """In mid-answer the weekday is repeated, so that the date is not taken for the whole's."""
    if not fact.date or str(fact.date.year) in fact.text:
        return []
    weekday = f"{fact.date:%A}"
    return [f"{weekday} " * (len(fact.text.partition(weekday)[2].split()) > 2) + day(fact.date)]


def _standing(fact: Fact, escape: Escape) -> list[str]:
    source = "" if (fact.attribution or "") in fact.text else escape(fact.attribution or "")
    if fact.status == "claimed":
        return [f"claimed by {source}" if source else "claimed"]
    return [*([fact.status] if fact.status != "stated" else []), *([f"per {source}"] if source else [])]


def _bracketed(remarks: Sequence[str]) -> str:
    return f" ({', '.join(remarks)})" if remarks else ""
