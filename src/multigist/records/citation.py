"""A place in a document, and the results that quote one: facts, spans and attributions."""

import datetime as dt
from typing import Literal

from msgspec import Struct


class Citation(Struct, frozen=True, omit_defaults=True):
    """`document` is an id. The offsets count code points of that document's text."""

    document: str
    start: int
    end: int
    page: int | None = None  # of a PDF, the one on which the passage starts, counted from 1


Status = Literal["stated", "claimed", "disputed", "earlier", "unknown"]


class Fact(Struct, frozen=True):
    """`text` is quoted from the first citation; further ones give the same answer in other documents."""

    text: str
    citations: tuple[Citation, ...]
    status: Status = "stated"
    attribution: str | None = None  # who says so, in the first citation's words
    date: dt.date | None = None  # of the day that the text names
    counts: str | None = None  # of a toll: "dead", "injured", "missing"...
    value: int | None = None  # of a toll
    differs: bool = False  # its figure is a rival of that of the last fact before it that does not differ
    new: bool | None = None  # under `since`, whether the earlier documents lack it
    confidence: float = 1.0  # the probability that it is a good answer


class Span(Struct, frozen=True):
    """`document` is an id, and the offsets count code points of its text. `score` is from 0.5 to 1."""

    document: str
    start: int
    end: int
    aspect: str
    score: float
    text: str
    category: str


class Attribution(Struct, frozen=True):
    """`unmatched` holds the sentence's numbers, names and quotations that the cited passages do not."""

    text: str
    citations: tuple[Citation, ...]  # the best match first; none when no passage comes near
    unmatched: tuple[str, ...]
    overlap: float  # the share of its content words, weighted by rarity, that the passages hold
    verdict: Literal["supported", "contradicted", "unverified"] = "unverified"
    support: float = 0.0  # the probability that the sources bear it out
    reason: str | None = None  # the words that differ


class Side(Struct, frozen=True):
    """One version of a fact. `text` is quoted from the first citation, and `date` is that report's."""

    text: str
    citations: tuple[Citation, ...]
    date: dt.date | None = None


class Conflict(Struct, frozen=True):
    """Two or more sides that cannot all be true."""

    sides: tuple[Side, ...]
