"""The page of a brief, a timeline, an attribution, or a digest's briefs under an index."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from msgspec.structs import replace

from multigist.records.brief import Brief, PageContext, Sentence, Source
from multigist.records.citation import Attribution, Citation, Fact, Side
from multigist.records.digest import Digest, Story, Timeline
from multigist.records.document import Document
from multigist.records.errors import InputError
from multigist.records.note import counted
from multigist.records.template import Aspect
from multigist.render import digest as wording
from multigist.render.attribution import tally
from multigist.render.brief import Numbers, as_brief, as_text, day, is_web, show_date, with_rivals
from multigist.render.escape import plain
from multigist.render.pages import page
from multigist.render.sharing import note_without_paths, origin, without_paths
from multigist.stories.headlines import heading

_HUES = (255, 150, 55, 15, 305, 200, 345, 125)  # of aspects; none is the yellow of a highlight
_SHOWN = 2  # answers to an aspect
_SURROGATE = re.compile("[\ud800-\udfff]")  # JavaScript would count two lone ones as one character


def brief_page(brief: Brief, excerpts: bool = False) -> str:
    view = View(brief, brief.context.title or heading(brief) or "Brief", excerpts)
    return _page("Update" if view.update else "Brief", [view])


def timeline_page(line: Timeline, excerpts: bool = False) -> str:
    view = View(as_brief(line), _period(each.date for each in line.entries) or "Timeline", excerpts)
    return _page("Timeline", [view], entries=line.entries)


def attribution_page(
    checked: Sequence[Attribution], documents: Sequence[Document], language: str, excerpts: bool = False
) -> str:
    cited = tuple(Sentence(each.text, each.support, (), each.citations) for each in checked if each.citations)
    sources = {each.id: Source(each.headline, each.date, each.source, each.url, {}) for each in documents}
    brief = Brief("", cited, {}, sources, None, (), (), "")
    view = View(brief.with_context(PageContext(tuple(documents), language)), tally(checked), excerpts)
    return _page("Attribution", [view], checked=checked)


def digest_page(digest: Digest, excerpts: bool = False) -> str:
    views = [View(each.brief, each.title, excerpts, each) for each in digest.stories if each.brief]
    ids = [each.id for story in digest.stories for each in story.topic.documents]
    notes = tuple(note_without_paths(note, ids) for note in digest.notes)
    return _page("Briefs", views, digest=replace(digest, notes=notes))


def _page(
    kind: str,
    views: list["View"],
    digest: Digest | None = None,
    entries: Any = None,
    checked: Sequence[Attribution] = (),
) -> str:
    signature = views[0].brief.signature if views else ""
    return page(
        "brief",
        "Digest" if digest else views[0].title,
        scripts=("dom", "copy"),
        signature=plain(re.split(r"\|(?:title|since)=", signature)[0] if digest else signature),
        data=[view.data() for view in views],
        kind=kind,
        views=views,
        digest=digest,
        entries=entries,
        checked=checked,
        wording=wording,
        **{each.__name__: each for each in (plain, day, show_date, counted, origin, is_web)},
    )


class Row(NamedTuple):
    """An aspect's answers, each a fact followed by the figures that differ from it."""

    label: str
    hue: int
    shown: list[list[Fact]]
    further: list[list[Fact]]


class View:
    """A brief as the template and the script need it. Its sources have the numbers that its text gives."""

    def __init__(self, brief: Brief, title: str, excerpts: bool, story: Story | None = None) -> None:
        self.brief = brief = without_paths(brief)
        self.context, self.title, self.excerpts, self.story = brief.context, plain(title), excerpts, story
        self.update = self.context.already_reported is not None
        facts = brief.facts if brief.sentences else {}
        quoted: list[Sentence | Fact | Side] = [
            *brief.sentences,
            *(fact for each in facts.values() for fact in each),
            *(side for each in brief.conflicts for side in each.sides),
        ]
        self.cited = [citation for each in quoted for citation in each.citations]
        self.text = as_text(brief, marks := Numbers())
        ids = dict.fromkeys([*marks.of, *(each.document for each in self.cited), *brief.sources])
        self.number = {id: number for number, id in enumerate(ids, 1)}
        self.unread = [each for each in story.topic.documents if each.id not in ids] if story else []

        self.spans = () if excerpts else self.context.aspects
        known = {aspect.name: aspect for aspect, _ in self.context.aspects}
        aspects = {name: known.get(name) or Aspect(name) for name in [*known, *facts, *brief.not_found]}
        self.hue = {name: _HUES[place % len(_HUES)] for place, name in enumerate(aspects)}
        rows = [
            Row(aspects[name].label, self.hue[name], *_answers(each)) for name, each in facts.items() if each
        ]
        self.rows = sorted(rows, key=lambda row: not row.shown[0][0].new)
        self.not_found = [aspects[name] for name in brief.not_found] if brief.sentences else []
        self.period = _period(each.date for each in brief.sources.values())

    @cached_property
    def so_far(self) -> Timeline | None:
        if not (self.story and self.story.earlier):
            return None
        from multigist.stories.timeline import so_far

        try:
            return so_far(self.story, self.context.language)
        except InputError:  # such as more reports than a topic may have; the brief stands without it
            return None

    @cached_property
    def passages(self) -> dict[str, list[tuple[int, int]]]:
        """For each source, the stretches of its text that the page holds."""
        if not self.excerpts:
            return {each.id: [(0, len(each.text))] for each in self.context.documents}
        found: dict[str, list[tuple[int, int]]] = {}
        for each in sorted(self.cited, key=lambda each: each.start):
            own = found.setdefault(each.document, [])
            start, end = own.pop() if own and each.start <= own[-1][1] else (each.start, each.end)
            own.append((start, max(end, each.end)))
        return found

    def places(self, citations: Iterable[Citation]) -> list[tuple[int, int, int]]:
        """Each as a source's number and offsets into the text that the page holds of it."""
        places = []
        for each in citations:
            at = 0
            for start, end in self.passages.get(each.document, [(0, each.end)]):
                if start <= each.start < end:
                    places.append(
                        (self.number[each.document], at + each.start - start, at + each.end - start)
                    )
                at += end - start + len("\n\n")
        return places

    def marks(self, citations: Sequence[Citation], most: int) -> list[tuple[int, int | None]]:
        """Sources and pages in the text's order: the quoted one, the others of the first `most`, the rest."""
        pages: dict[int, int | None] = {}
        for each in citations:
            pages.setdefault(self.number[each.document], each.page)
        first, *others = pages.items()
        return [first, *sorted(others[: most - 1]), *sorted(others[most - 1 :])]

    def data(self) -> dict[str, Any]:
        texts = {
            self.number[each.id]: "\n\n".join(each.text[start:end] for start, end in stretches)
            for each in self.context.documents
            if (stretches := self.passages.get(each.id))
        }
        return {
            "title": self.title,
            "text": self.text,
            "texts": {number: _SURROGATE.sub("\ufffd", text) for number, text in texts.items()},
            "excerpts": self.excerpts,
            "aspects": [
                {"label": plain(aspect.label), "hue": self.hue[aspect.name], "places": self.places(spans)}
                for aspect, spans in self.spans
            ],
            "told": [] if self.excerpts else self.places(self.context.already_reported or ()),
        }


def _answers(facts: Sequence[Fact]) -> tuple[list[list[Fact]], list[list[Fact]]]:
    """Those that are shown at once, the new ones first and every kind of toll among them, and the rest."""
    answers = sorted(with_rivals(facts), key=lambda each: not each[0].new)
    later = answers[_SHOWN:]
    shown = answers[:_SHOWN] + [each for each in later if each[0].counts or each[0].new]
    return shown, [each for each in later if not (each[0].counts or each[0].new)]


def _period(dates: Iterable[dt.date | None]) -> str:
    days = sorted({each.isoformat()[:10] for each in dates if each})
    return " to ".join(dict.fromkeys(days[:1] + days[-1:]))
