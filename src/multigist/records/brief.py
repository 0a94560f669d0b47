"""A brief: quoted sentences, the facts found, and where each comes from."""

import datetime as dt
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from multigist.records.citation import Citation, Conflict, Fact
from multigist.records.document import Document
from multigist.records.note import Note
from multigist.records.template import Aspect

FEW_DAYS = 3


class Sentence(Struct, frozen=True):
    """The first citation is where the words come from; further ones say the same in other documents."""

    text: str
    score: float
    aspects: tuple[str, ...]
    citations: tuple[Citation, ...]
    kept: tuple[Citation, ...] = ()  # of a trimmed or cut sentence, the stretches that it consists of
    date: dt.date | None = None  # the day that it speaks of, or else its report's
    disputed: bool = False  # it states one side of a conflict


class Source(Struct, frozen=True):
    headline: str | None
    date: dt.date | None
    source: str | None
    url: str | None
    meta: dict[str, Any]


class PageContext(Struct, frozen=True):
    """What a brief's page shows besides the brief."""

    documents: tuple[Document, ...] = ()
    language: str = "en"
    title: str | None = None
    query: str | None = None
    aspects: tuple[tuple[Aspect, tuple[Citation, ...]], ...] = ()  # each with all its spans
    already_reported: tuple[Citation, ...] | None = None  # of an update, the sentences that the reader knows


class Brief(Struct, frozen=True, dict=True):
    """`text` is the sentences alone. `signature` names the version and every setting that shaped them."""

    text: str
    sentences: tuple[Sentence, ...]
    facts: dict[str, tuple[Fact, ...]]
    sources: dict[str, Source]
    category: str | None
    not_found: tuple[str, ...]
    notes: tuple[Note, ...]
    signature: str
    labels: dict[str, str] = {}  # what each aspect is called for readers
    conflicts: tuple[Conflict, ...] = ()

    def __str__(self) -> str:
        return self.text

    @property
    def shows_dates(self) -> bool:
        """Whether the reports span so many days that "Monday" needs its date."""
        days = [each.date.toordinal() for each in self.sources.values() if each.date]
        return bool(days) and max(days) - min(days) > FEW_DAYS

    @property
    def context(self) -> PageContext:
        """It holds the sources' whole texts, so it is no field: JSON and comparisons leave it out."""
        context: PageContext = vars(self).get("_context", PageContext())
        return context

    def with_context(self, context: PageContext) -> "Brief":
        brief = replace(self)
        vars(brief)["_context"] = context
        return brief

    def __reduce__(self) -> tuple[Any, ...]:
        return Brief, astuple(self), vars(self)

    def to_html(self, *, excerpts: bool = False) -> str:
        """One self-contained page of the brief and its sources: with `excerpts`, only cited passages."""
        from multigist.render.pages.brief import brief_page

        return brief_page(self, excerpts)

    def _repr_html_(self) -> str:
        from multigist.render.pages import for_notebook

        return for_notebook(self.to_html(), "Brief")
