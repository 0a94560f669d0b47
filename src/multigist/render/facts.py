"""The facts, as the lines under a brief."""

from collections.abc import Callable, Sequence

from multigist.records.brief import Brief
from multigist.records.citation import Citation, Fact

Marks = Callable[[Sequence[Citation]], str]
Escape = Callable[[str], str]

_SHOWN = 2  # answers to an aspect; every kind of toll is shown
_ONE_ANSWER = ("WHAT", "WHEN", "WHERE")  # a second is mostly the first in other words
_RIVALS = 4
_NOBODY_NAMED = ("he", "she", "it", "they")


def fact_lines(brief: Brief, marks: Marks, escape: Escape) -> list[str]:
    """A line for each aspect that has facts, and one for those that have none. No line has a list mark."""

    def label(name: str) -> str:
        return escape(brief.labels.get(name, name))

    lines = [
        f"{label(name)}: {_answers(facts, 1 if name in _ONE_ANSWER else _SHOWN, marks, escape)}"
        for name, facts in brief.facts.items()
        if facts
    ]
    if brief.not_found:
        lines.append(f"Not found: {', '.join(map(label, brief.not_found))}")
    return lines


def _answers(facts: Sequence[Fact], most: int, marks: Marks, escape: Escape) -> str:
    answers: list[list[Fact]] = []
    for fact in facts:
        if fact.differs and answers:
            answers[-1].append(fact)
        else:
            answers.append([fact])
    sources = len(facts[0].citations)
    shown = [
        _answer(best, rivals, marks, escape)
        for place, (best, *rivals) in enumerate(answers)
        if not place or best.counts or (place < most and (best.new or 2 * len(best.citations) >= sources))
    ]
    return "; ".join(shown)


def _answer(best: Fact, rivals: Sequence[Fact], marks: Marks, escape: Escape) -> str:
    remarks = [*(["new"] if best.new else []), *_standing(best, escape)]
    if best.date and str(best.date.year) not in best.text:
        weekday = (
            f"{best.date:%A}"  # in mid-answer it is repeated, so that the date is not taken for the whole's
        )
        inside = len(best.text.partition(weekday)[2].split()) > 2
        remarks.insert(0, f"{weekday} " * inside + f"{best.date.day} {best.date:%B %Y}")
    line = f"{escape(best.text)}{_bracketed(remarks)} {marks(best.citations)}"
    others = [f"{escape(each.text)} {marks(each.citations)}" for each in rivals[:_RIVALS]]
    if len(rivals) > _RIVALS:
        others.append(f"and {len(rivals) - _RIVALS} more")
    return f"{line} (differing: {', '.join(others)})" if others else line


def _standing(fact: Fact, escape: Escape) -> list[str]:
    speaker = fact.attribution or ""
    source = "" if speaker in fact.text or speaker.lower() in _NOBODY_NAMED else escape(speaker)
    if fact.status == "claimed":
        return [f"claimed by {source}" if source else "claimed"]
    return [*([fact.status] if fact.status != "stated" else []), *([f"per {source}"] if source else [])]


def _bracketed(remarks: Sequence[str]) -> str:
    return f" ({', '.join(remarks)})" if remarks else ""
