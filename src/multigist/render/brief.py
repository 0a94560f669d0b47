"""A brief as text or Markdown, with numbered citations and a list of sources."""

import datetime as dt
from collections.abc import Callable, Iterable
from urllib.parse import quote

from msgspec.structs import asdict

from multigist.records.brief import Brief, Sentence, Source
from multigist.records.citation import Citation
from multigist.render import escape
from multigist.render.facts import conflict_lines, day, fact_lines
from multigist.render.rows import as_json

_MOST_MARKS = 6  # after one sentence; the JSON has every citation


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


def render(brief: Brief, format: str) -> str:
    if format == "json":
        return as_json(asdict(brief))
    if format == "html":
        return brief.to_html()
    return as_markdown(brief) if format == "markdown" else as_text(brief)


def as_text(brief: Brief, marks: Numbers | None = None) -> str:
    """The page passes `marks` in, to number the sources as the text does."""
    marks = marks or Numbers()
    sentences = [_sentence(brief, each, marks, escape.plain) for each in brief.sentences]
    facts = fact_lines(brief, marks, escape.plain) if brief.sentences else []
    facts += conflict_lines(brief, marks, escape.plain)
    sources = [
        f"[{number}] {_source(id, brief.sources[id], escape.plain, escape.plain)}"
        for id, number in marks.of.items()
    ]
    return _blocks(sentences, facts, sources and ["Sources", *sources])


def as_markdown(brief: Brief) -> str:
    marks = Numbers(r"\[{}\]")
    sentences = [_sentence(brief, each, marks, escape.markdown) for each in brief.sentences]
    facts = [f"- {line}" for line in fact_lines(brief, marks, escape.markdown)] if brief.sentences else []
    facts += [f"- {line}" for line in conflict_lines(brief, marks, escape.markdown)]
    sources = [
        f"{number}. {_source(id, brief.sources[id], escape.markdown, _link)}"
        for id, number in marks.of.items()
    ]
    return _blocks(sentences, facts, sources and ["**Sources**"], sources)


def _sentence(brief: Brief, sentence: Sentence, marks: Numbers, text: Callable[[str], str]) -> str:
    """What is ours to say of a sentence stands after its citations, outside the quotation."""
    remarks = [day(sentence.date)] if sentence.date and brief.shows_dates else []
    remarks += ["reports disagree"] * sentence.disputed
    return f"{text(sentence.text)} {marks(sentence.citations)}" + f" ({'; '.join(remarks)})" * bool(remarks)


def show_date(date: dt.date) -> str:
    return f"{date:%Y-%m-%d %H:%M %Z}".strip() if isinstance(date, dt.datetime) else date.isoformat()


def _source(id: str, source: Source, text: Callable[[str], str], link: Callable[[str], str]) -> str:
    named = ", ".join(text(each) for each in (source.source, source.date and show_date(source.date)) if each)
    headline = f'"{text(source.headline)}"' if source.headline else ""
    return ", ".join(filter(None, [named, headline, link(source.url) if source.url else text(id)]))


def _link(url: str) -> str:
    if not url.lower().startswith(("http://", "https://")):
        return escape.markdown(url)
    return f"<{quote(url, safe='/:?#[]@!$&()*+,;=%~', errors='replace')}>"


def _blocks(*blocks: list[str]) -> str:
    return "\n".join("".join(f"{line}\n" for line in block) for block in blocks if block)
