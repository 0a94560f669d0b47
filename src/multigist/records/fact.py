"""A short answer to one aspect."""

from typing import Literal

from msgspec import Struct

from multigist.records.citation import Citation


class Fact(Struct, frozen=True):
    text: str
    citations: tuple[Citation, ...]
    status: Literal["stated", "claimed", "disputed", "unknown"] = "stated"
    attribution: str | None = None
