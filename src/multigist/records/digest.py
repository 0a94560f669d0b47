"""A feed's stories, each with its brief, and a story's timeline."""

import datetime as dt
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import astuple

from multigist.records.brief import Brief, PageContext, Source
from multigist.records.citation import Citation
from multigist.records.note import Note
from multigist.records.topic import Topic


class Story(Struct, frozen=True):
    """`sources` counts independent ones. `status` and `new_sources` need earlier exports."""

    topic: Topic
    sources: int
    status: Literal["new", "continuing"] | None = None
    new_sources: int | None = None  # among the articles that the earlier exports lack
    earlier: tuple[Topic, ...] = ()  # the stories that it continues
    brief: Brief | None = None

    @property
    def title(self) -> str:
        return self.topic.title or "Untitled"


class Digest(Struct, frozen=True):
    """`stories` have briefs, and come biggest first. `singles` are lone articles, which have none."""

    stories: tuple[Story, ...]
    singles: tuple[Story, ...]
    articles: int  # in the feed; with a memory, those not shown before
    notes: tuple[Note, ...]
    signature: str

    def to_html(self, *, excerpts: bool = False) -> str:
        """One self-contained page. With `excerpts`, it holds only the cited passages of the sources."""
        from multigist.render.pages.brief import digest_page

        return digest_page(self, excerpts)


class Entry(Struct, frozen=True):
    """`text` is quoted from the first citation; further ones have the same words in other documents."""

    date: dt.date
    text: str
    citations: tuple[Citation, ...]


class Timeline(Struct, frozen=True, dict=True):
    """`entries` are in order of date. `sources` are the documents that they cite."""

    entries: tuple[Entry, ...]
    sources: dict[str, Source]
    notes: tuple[Note, ...]
    signature: str

    def __str__(self) -> str:
        return "\n".join(f"{each.date}  {each.text}" for each in self.entries)

    @property
    def context(self) -> PageContext:
        """As a brief's, it holds the sources' whole texts and is no field."""
        context: PageContext = vars(self).get("_context", PageContext())
        return context

    def __reduce__(self) -> tuple[Any, ...]:
        return Timeline, astuple(self), vars(self)

    def to_html(self, *, excerpts: bool = False) -> str:
        """One self-contained page. With `excerpts`, it holds only the cited passages of the sources."""
        from multigist.render.pages.brief import timeline_page

        return timeline_page(self, excerpts)

    def _repr_html_(self) -> str:
        from multigist.render.pages import for_notebook

        return for_notebook(self.to_html(), "Timeline")
