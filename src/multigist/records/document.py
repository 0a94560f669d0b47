"""One report."""

import datetime as dt
import hashlib
from bisect import bisect_right
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from typing import Any

from multigist.records.citation import Citation
from multigist.records.dates import date_or_none
from multigist.records.errors import InputError


def made_id(text: str, source: str | None, url: str | None) -> str:
    """From the outlet and address too, so that each outlet that carries a text is cited."""
    return hashlib.sha256(f"{text}\0{source}\0{url}".encode(errors="surrogatepass")).hexdigest()[:12]


@dataclass(frozen=True, init=False)
class Document:
    """A text and what is known about it. Citations count code points of `text`."""

    text: str
    id: str
    headline: str | None
    date: dt.date | None
    source: str | None
    url: str | None
    meta: Mapping[str, Any] = field(hash=False)

    def __init__(
        self,
        text: str,
        id: str | int | None = None,
        headline: str | None = None,
        date: dt.date | str | None = None,
        source: str | None = None,
        url: str | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> None:
        if not isinstance(text, str):
            raise InputError(f"a document's text must be a string, not {type(text).__name__}")
        if id is None:
            id = made_id(text, source, url)
        vars(self).update(
            text=text,
            id=str(id),
            headline=headline,
            date=date_or_none(date),
            source=source,
            url=url,
            meta=dict(meta or {}),
        )

    def cite(self, start: int, end: int) -> Citation:
        """With the page, if `meta["page_starts"]` holds the offset and the number of each."""
        with suppress(TypeError, LookupError):  # it has no pages, or a user's field has that name
            starts = self.meta["page_starts"]
            return Citation(self.id, start, end, starts[bisect_right(starts, [start, inf]) - 1][1])
        return Citation(self.id, start, end)
