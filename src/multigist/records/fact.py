"""A short answer to one aspect."""

import datetime as dt
from typing import Literal

from msgspec import Struct

from multigist.records.citation import Citation

Status = Literal["stated", "claimed", "disputed", "unknown"]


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
