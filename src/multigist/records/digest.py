"""A feed's stories, each with its brief."""

from typing import Literal

from msgspec import Struct

from multigist.records.brief import Brief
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
        return self.topic.title or self.topic.documents[0].id


class Digest(Struct, frozen=True):
    """`stories` have briefs, and come biggest first. `singles` are lone articles, which have none."""

    stories: tuple[Story, ...]
    singles: tuple[Story, ...]
    articles: int  # in the feed
    notes: tuple[Note, ...]
    signature: str
