"""The page of one brief, or of several under an index."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from multigist.records.brief import Brief, PageContext, Sentence
from multigist.records.citation import Citation, Fact
from multigist.records.note import Note
from multigist.records.template import Aspect
from multigist.render.brief import show_date
from multigist.render.escape import plain
from multigist.render.pages.frame import page

_HUES = (255, 150, 55, 15, 305, 200, 345, 125)  # of aspects; none is the yellow of a highlight
_SHOWN = 2  # answers to an aspect
_WORD = re.compile(r"\w{4,}")
_SURROGATE = re.compile("[\ud800-\udfff]")  # JavaScript would count two lone ones as one character


class Titled(NamedTuple):
    """Without a title, the brief's own or a source's headline is shown."""

    title: str | None
    brief: Brief
    status: str | None = None  # a word or two, such as "new" or "continuing"
    sources: int | None = None  # those of the brief, unless given


def brief_page(brief: Brief) -> str:
    view = _View(Titled(None, brief))
    return _page(view.title, [view], brief.signature, index=False, notes=())


def briefs_page(
    briefs: Sequence[Titled], title: str = "Digest", notes: Sequence[Note] = (), subtitle: str = ""
) -> str:
    """An index, then each brief. `notes` are those about the whole."""
    signature = briefs[0].brief.signature.partition("|title=")[0].partition("|since=")[0] if briefs else ""
    return _page(
        plain(title), list(map(_View, briefs)), signature, index=True, notes=notes, subtitle=subtitle
    )


def _page(title: str, views: list["_View"], signature: str, **header: Any) -> str:
    return page(
        "brief",
        title,
        scripts=("dom",),
        signature=plain(signature),
        data=[view.data() for view in views],
        views=views,
        plain=plain,
        show_date=show_date,
        **header,
    )


class Row(NamedTuple):
    """An aspect's answers, each a fact followed by the figures that differ from it."""

    label: str
    hue: int
    shown: list[list[Fact]]
    further: list[list[Fact]]


class _View:
    """A brief as the template and the script need it. Sources are numbered as they are first cited."""

    def __init__(self, titled: Titled) -> None:
        self.brief = brief = titled.brief
        self.context: PageContext = brief.context
        self.status = titled.status
        self.count = len(brief.sources) if titled.sources is None else titled.sources
        self.update = self.context.already_reported is not None
        facts = brief.facts if brief.sentences else {}
        quoted: list[Sentence | Fact] = [
            *brief.sentences,
            *(fact for each in facts.values() for fact in each),
        ]
        cited = [citation.document for each in quoted for citation in each.citations]
        self.number = {id: number for number, id in enumerate(dict.fromkeys([*cited, *brief.sources]), 1)}

        known = {aspect.name: aspect for aspect, _ in self.context.aspects}
        self.aspects = {name: known.get(name) or Aspect(name) for name in [*known, *facts, *brief.not_found]}
        self.hue = {name: _HUES[place % len(_HUES)] for place, name in enumerate(self.aspects)}
        self.rows = [
            Row(self.aspects[name].label, self.hue[name], *_answers(each))
            for name, each in facts.items()
            if each
        ]
        self.not_found = [self.aspects[name] for name in brief.not_found] if brief.sentences else []

        self.title = plain(titled.title or self.context.title or _headline(brief))
        days = sorted({f"{each.date:%Y-%m-%d}" for each in brief.sources.values() if each.date})
        self.period = " to ".join(dict.fromkeys(days[:1] + days[-1:]))

    def places(self, citations: Sequence[Citation]) -> list[tuple[int, int, int]]:
        return [(self.number[each.document], each.start, each.end) for each in citations]

    def numbers(self, citations: Sequence[Citation]) -> list[int]:
        first, *others = dict.fromkeys(self.number[each.document] for each in citations)
        return [first, *sorted(others)]

    def data(self) -> dict[str, Any]:
        context = self.context
        return {
            "texts": {
                self.number[each.id]: _SURROGATE.sub("\ufffd", each.text) for each in context.documents
            },
            "aspects": [
                {"label": plain(aspect.label), "hue": self.hue[aspect.name], "places": self.places(spans)}
                for aspect, spans in context.aspects
            ],
            "told": self.places(context.already_reported or ()),
        }


def _headline(brief: Brief) -> str:
    """The one that shares most words with the brief's opening."""
    opening = set(_WORD.findall(brief.sentences[0].text.lower())) if brief.sentences else set()
    headlines = [source.headline for source in brief.sources.values() if source.headline]
    return max(headlines, key=lambda each: len(opening & set(_WORD.findall(each.lower()))), default="Brief")


def _answers(facts: Sequence[Fact]) -> tuple[list[list[Fact]], list[list[Fact]]]:
    """Those that are shown at once, among them every kind of toll, and the rest."""
    answers: list[list[Fact]] = []
    for fact in facts:
        if fact.differs and answers:
            answers[-1].append(fact)
        else:
            answers.append([fact])
    later = answers[_SHOWN:]
    shown = answers[:_SHOWN] + [each for each in later if each[0].counts]
    return shown, [each for each in later if not each[0].counts]
