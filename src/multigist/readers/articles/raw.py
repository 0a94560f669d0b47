"""What a format's reader gets and gives, and the last step from there to Documents."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from multigist.readers import files
from multigist.records import dates
from multigist.records.document import Document
from multigist.records.errors import InputError
from multigist.records.note import Note, OnNote, counted

_SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
# Word processors keep the signs of the Symbol font at private code points, from U+F020 and from U+F0A0.
_SYMBOLS = {
    0xF020: " !∀#∃%&∋()*+,-./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xF0A0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",
}
SYMBOL_FONT = {start + at: sign for start, signs in _SYMBOLS.items() for at, sign in enumerate(signs)}


class File(Struct, frozen=True):
    name: str
    data: bytes
    text_field: str | None = None
    on_note: OnNote = lambda note: None

    def text(self) -> str:
        return files.decode(self.data, self.name)


class RawArticle(Struct):
    """A document as its file gives it. `place` is for messages; `id` is its own, if it has one."""

    place: str
    text: str
    id: str | None = None
    headline: str | None = None
    date: Any = None
    source: str | None = None
    url: str | None = None
    meta: dict[str, Any] = {}
    is_teaser: bool = False

    def document(self, id: str | None) -> Document:
        meta = self.meta if self.id in (None, id) else {**self.meta, "id": self.id}
        return Document(self.text, id, self.headline, self.date, self.source, self.url, meta)


def given(**fields: Any) -> dict[str, Any]:
    """For `meta`: those that have a value."""
    return {name: value for name, value in fields.items() if value}


def paragraphs(blocks: Iterable[str]) -> str:
    """Blocks of text, each on one line, with a blank line between them."""
    return "\n\n".join(filter(None, (" ".join(block.split()) for block in blocks)))


def split_paragraphs(text: str) -> list[str]:
    return re.split(r"\n\s*\n", text)


def whole_characters(text: str) -> str:
    """Joins the UTF-16 halves in which some libraries give an emoji."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def superscript(text: str) -> str:
    """Superscript text with its digits kept raised, so that 10 squared does not become 102."""
    return text.translate(_SUPERSCRIPTS)


def with_text(articles: Sequence[RawArticle], on_note: OnNote) -> list[tuple[int, RawArticle]]:
    """Those of one file's articles that have text, numbered from 1 and dated. The rest get a note."""
    kept = [(row, article) for row, article in enumerate(articles, 1) if article.text.strip()]
    if kept and (blank := [article for article in articles if not article.text.strip()]):
        rows = counted(len(blank), "row")
        on_note(Note("no-text", f"passed over {rows} with no text, starting at {blank[0].place}"))
    if cut := [article for _, article in kept if article.is_teaser]:
        has = counted(len(cut), "article has", "articles have")
        on_note(Note("excerpts", f"{has} only a teaser, read up to its last whole sentence: {cut[0].place}"))
    settle_dates([article for _, article in kept], on_note)
    return kept


def settle_dates(articles: Sequence[RawArticle], on_note: OnNote | None = None) -> None:
    """Parse the dates of one file together, since one row can settle how all of them are written.

    With `on_note`, a value that is no date moves to `meta` instead of being an error.
    """
    dated = [article for article in articles if article.date is not None]
    order = dates.order_of([article.date for article in dated])
    problems = []
    for article in dated:
        value, article.date = article.date, None
        try:
            article.date = dates.date_or_none(value, order)
        except InputError as error:
            if on_note is None or isinstance(error, dates.AmbiguousDateError):
                raise InputError(f"{article.place}: {error}") from None
            article.date = error.day if isinstance(error, dates.UnknownZoneError) else None
            article.meta["date"] = value
            problems.append(f"{article.place}: {error}")
    if problems and on_note:
        on_note(Note("unread-date", f"{counted(len(problems), 'date')} not read in full: {problems[0]}"))


def distinct(ids: Iterable[str]) -> list[str]:
    """The ids, with ~2, ~3 and so on after those that came before."""
    taken: dict[str, None] = {}
    copies: Counter[str] = Counter()
    for id in ids:
        unique = id
        while unique in taken:
            copies[id] += 1
            unique = f"{id}~{copies[id] + 1}"
        taken[unique] = None
    return list(taken)
