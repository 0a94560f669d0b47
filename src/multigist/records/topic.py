"""The rows of topic, summary and score files."""

from msgspec import Struct

from multigist.records.document import Document


class Unit(Struct, frozen=True):
    """A Pyramid content unit. Its weight is the number of references that express it."""

    text: str
    weight: float = 1


class Topic(Struct, frozen=True):
    """Documents on one subject. `since` holds the ids of topics that the reader has already seen."""

    id: str
    documents: tuple[Document, ...] = ()
    title: str | None = None
    query: str | None = None
    category: str | None = None
    since: tuple[str, ...] = ()
    references: tuple[str, ...] = ()
    units: tuple[Unit, ...] = ()


class Summary(Struct, frozen=True):
    """One system's summary of one topic, with what a person judged of it."""

    topic: str
    system: str
    summary: str
    ratings: dict[str, float] = {}
    units_present: tuple[int, ...] | None = None
    units_unmatched: int | None = None
    rater: str | None = None


class Score(Struct, frozen=True):
    """The metrics' values for one summary."""

    topic: str
    system: str
    scores: dict[str, float]
    ratings: dict[str, float] = {}
    signature: str = ""
    rater: str | None = None
