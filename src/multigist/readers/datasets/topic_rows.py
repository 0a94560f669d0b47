"""One decoded row of a topic file to a Topic."""

import math
from collections.abc import Callable
from typing import Any

from multigist.readers.articles.drafts import Draft, distinct, settle_dates
from multigist.readers.fields import kind_of, plain_values
from multigist.records.document import Document, made_id
from multigist.records.errors import InputError
from multigist.records.topic import Topic, Unit

Entry = tuple[str, Callable[[], Topic]]  # a topic's place, and a function that reads it

_DOCUMENT_KEYS = frozenset(("text", "id", "headline", "date", "source", "url"))


def topic_from_row(row: Any, place: str) -> Topic:
    """Null means absent. `place` opens the message of any error."""
    if not isinstance(row, dict):
        raise InputError(f"{place}: a topic must be an object, not {kind_of(row)}")
    if row.get("id") is None:
        raise InputError(f'{place}: the topic has no "id"')
    if row.get("documents") is None and row.get("references") is None and row.get("units") is None:
        raise InputError(f'{place}: the topic has no "documents"')
    return Topic(
        id=_id(row["id"], "id", place),
        documents=_documents(_list(row, "documents", place), place),
        title=_optional(row, "title", place),
        query=_optional(row, "query", place),
        category=_optional(row, "category", place),
        since=tuple(_id(id, "since", place) for id in _list(row, "since", place)),
        references=tuple(_text(text, "references", place) for text in _list(row, "references", place)),
        units=tuple(
            _unit(unit, f"{place}, unit {n}") for n, unit in enumerate(_list(row, "units", place), 1)
        ),
    )


def _documents(rows: list[Any], place: str) -> tuple[Document, ...]:
    drafts = [_draft(row, f"{place}, document {number}") for number, row in enumerate(rows, 1)]
    settle_dates(drafts)
    # An id made from the text, unlike a position, does not depend on the order of the documents.
    ids = distinct(draft.id or made_id(draft.text, None, None) for draft in drafts)
    return tuple(draft.document(id) for draft, id in zip(drafts, ids, strict=True))


def _draft(row: Any, place: str) -> Draft:
    if isinstance(row, str):
        return Draft(place, row)
    if not isinstance(row, dict):
        raise InputError(f"{place}: must be an object or text, not {kind_of(row)}")
    if row.get("text") is None:
        raise InputError(f'{place}: has no "text"')
    meta = {key: value for key, value in row.items() if key not in _DOCUMENT_KEYS and value is not None}
    if meta:
        meta = plain_values(meta, place)
        if isinstance(meta.get("meta"), dict):  # a Document written field for field
            meta = meta.pop("meta") | meta
    if isinstance(row.get("date"), dict | list):
        raise InputError(f'{place}: "date" must be text, not {kind_of(row["date"])}')
    return Draft(
        place,
        text=_text(row["text"], "text", place),
        id=None if row.get("id") in (None, "") else _id(row["id"], "id", place),
        headline=_optional(row, "headline", place),
        date=row.get("date"),
        source=_optional(row, "source", place),
        url=_optional(row, "url", place),
        meta=meta,
    )


def _unit(row: Any, place: str) -> Unit:
    if not isinstance(row, dict):
        return Unit(_text(row, "units", place))
    weight = 1 if row.get("weight") is None else row["weight"]
    try:
        usable = not isinstance(weight, bool) and 0 <= float(weight) < math.inf
    except (TypeError, ValueError, OverflowError):
        usable = False
    if not usable:
        raise InputError(f'{place}: "weight" must be a number of 0 or more')
    return Unit(_text(row.get("text"), "text", place), float(weight))


def _list(row: dict[str, Any], key: str, place: str) -> list[Any]:
    """A lone text or id stands for a list of one."""
    value = row.get(key)
    if isinstance(value, dict):
        raise InputError(f'{place}: "{key}" must be a list, not an object')
    return [item for item in (value if isinstance(value, list) else [value]) if item is not None]


def _id(value: Any, key: str, place: str) -> str:
    if isinstance(value, float) and value.is_integer():  # pandas, in a column with a gap
        value = int(value)
    if type(value) not in (str, int) or value == "":
        raise InputError(f'{place}: "{key}" must be a name or a whole number')
    return str(value)


def _optional(row: dict[str, Any], key: str, place: str) -> str | None:
    value = row.get(key)
    if type(value) is int:  # a title such as 1984
        return str(value)
    return None if value is None else _text(value, key, place) or None


def _text(value: Any, key: str, place: str) -> str:
    if not isinstance(value, str):
        raise InputError(f'{place}: "{key}" must be text, not {kind_of(value)}')
    return value
