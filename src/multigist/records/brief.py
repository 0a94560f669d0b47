"""A brief: quoted sentences, the facts found, and where each comes from."""

import datetime as dt
from typing import Any

from msgspec import Struct

from multigist.records.citation import Citation
from multigist.records.fact import Fact
from multigist.records.note import Note


class Sentence(Struct, frozen=True):
    """The first citation is where the words come from; further ones say the same in other documents."""

    text: str
    score: float
    aspects: tuple[str, ...]
    citations: tuple[Citation, ...]
    kept: tuple[Citation, ...] = ()  # of a trimmed or cut sentence, the stretches that it consists of


class Source(Struct, frozen=True):
    headline: str | None
    date: dt.date | None
    source: str | None
    url: str | None
    meta: dict[str, Any]


class Brief(Struct, frozen=True):
    """`text` is the sentences alone. `signature` names the version and every setting that shaped them."""

    text: str
    sentences: tuple[Sentence, ...]
    facts: dict[str, tuple[Fact, ...]]
    sources: dict[str, Source]
    category: str | None
    not_found: tuple[str, ...]
    notes: tuple[Note, ...]
    signature: str

    def __str__(self) -> str:
        return self.text
