"""A brief with its facts, or a timeline, as text or Markdown."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Sequence
from urllib.parse import quote

from multigist.records.brief import Brief, Sentence, Source
from multigist.records.citation import Citation, Fact, Side
from multigist.records.digest import Timeline
from multigist.render.escape import markdown, plain

Marks = Callable[[Sequence[Citation]], str]
Escape = Callable[[str], str]

_MOST_MARKS = 6  # after one sentence; the JSON has every citation

_RIVALS = 4
_SHORT = 6  # words; a name, a place or a day is worth its line even if a sentence has it too
_REPEATS = 0.8  # of an answer's words, in one sentence or in the answers before it
_SECOND = 0.75  # the confidence that a second answer needs
_WORD = re.compile(r"\w{4,}|\d+")


class Numbers:
    """Numbers the sources in the order in which they are first cited."""

    def __init__(self, mark: str = "[{}]") -> None:
        self.of: dict[str, int] = {}
        self._mark = mark

    def __call__(self, citations: Iterable[Citation]) -> str:
        pages: dict[str, str] = {}
        for each in citations:
            pages.setdefault(each.document, f", p. {each.page}" if each.page else "")
        first, *others = [
            (self.of.setdefault(id, len(self.of) + 1), page) for id, page in [*pages.items()][:_MOST_MARKS]
        ]
        more = f" +{len(pages) - _MOST_MARKS}" if len(pages) > _MOST_MARKS else ""
        return (
            "".join(self._mark.format(f"{number}{page}") for number, page in [first, *sorted(others)]) + more
        )


def as_text(brief: Brief, marks: Numbers | None = None) -> str:
    """The page passes `marks` in, to number the sources as the text does."""
    marks = marks or Numbers()
    sentences = [_sentence(brief, each, marks, plain) for each in brief.sentences]
    facts = fact_lines(brief, marks, plain) if brief.sentences else []
    facts += conflict_lines(brief, marks, plain)
    sources = [
        f"[{number}] {_source(id, brief.sources[id], plain, plain)}" for id, number in marks.of.items()
    ]
    return _blocks(sentences, facts, sources and ["Sources", *sources])


def as_markdown(brief: Brief) -> str:
    marks = Numbers(r"\[{}\]")
    sentences = [_sentence(brief, each, marks, markdown) for each in brief.sentences]
    facts = [f"- {line}" for line in fact_lines(brief, marks, markdown)] if brief.sentences else []
    facts += [f"- {line}" for line in conflict_lines(brief, marks, markdown)]
    sources = [
        f"{number}. {_source(id, brief.sources[id], markdown, _link)}" for id, number in marks.of.items()
    ]
    return _blocks(sentences, facts, sources and ["**Sources**"], sources)


def _sentence(brief: Brief, sentence: Sentence, marks: Numbers, escape: Escape) -> str:
    """What is ours to say of a sentence stands after its citations, outside the quotation."""
    remarks = [day(sentence.date)] if sentence.date and brief.shows_dates else []
    remarks += ["reports disagree"] * sentence.disputed
    return f"{escape(sentence.text)} {marks(sentence.citations)}" + f" ({'; '.join(remarks)})" * bool(remarks)


def show_date(date: dt.date) -> str:
    return f"{date:%Y-%m-%d %H:%M %Z}".strip() if isinstance(date, dt.datetime) else date.isoformat()


def _source(id: str, source: Source, escape: Escape, link: Escape) -> str:
    named = ", ".join(
        escape(each) for each in (source.source, source.date and show_date(source.date)) if each
    )
    headline = f'"{escape(source.headline)}"' if source.headline else ""
    return ", ".join(filter(None, [named, headline, link(source.url) if source.url else escape(id)]))


def is_web(address: str | None) -> bool:
    return (address or "").lower().startswith(("http://", "https://"))


def _link(url: str) -> str:
    if not is_web(url):
        return markdown(url)
    return f"<{quote(url, safe='/:?#[]@!$&()*+,;=%~', errors='replace')}>"


def _blocks(*blocks: list[str]) -> str:
    return "\n".join("".join(f"{line}\n" for line in block) for block in blocks if block)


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


def with_rivals(facts: Sequence[Fact]) -> list[list[Fact]]:
    """Each answer, followed by the figures that differ from it."""
    answers: list[list[Fact]] = []
    for fact in facts:
        if fact.differs and answers:
            answers[-1].append(fact)
        else:
            answers.append([fact])
    return answers


def _worth_showing(facts: Sequence[Fact], told: list[set[str]]) -> list[tuple[Fact, list[Fact]]]:
    """Each answer with its rivals. `told` has the words of each sentence, and gains those of the answers."""
    shown = []
    for place, (best, *rivals) in enumerate(with_rivals(facts)):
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


def render_timeline(line: Timeline, format: str) -> str:
    if format == "text":
        return as_text(as_brief(line))
    entries, gap, sources = as_markdown(as_brief(line)).partition("\n\n")
    return "\n".join(f"- {entry}" for entry in entries.splitlines()) + gap + sources


def as_brief(line: Timeline) -> Brief:
    """A timeline is laid out as a brief whose sentences start with their dates."""
    sentences = tuple(Sentence(f"{each.date}: {each.text}", 0, (), each.citations) for each in line.entries)
    brief = Brief("", sentences, {}, line.sources, None, (), line.notes, line.signature)
    return brief.with_context(line.context)
