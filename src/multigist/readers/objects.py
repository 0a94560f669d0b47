"""Documents from what a Python program holds. Other libraries' objects are known by their attributes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sized
from itertools import islice
from typing import Any

from multigist.readers import fields, tables
from multigist.readers.articles.drafts import settle_dates
from multigist.readers.articles.rows import from_rows
from multigist.records.document import Document
from multigist.records.errors import InputError, LimitError

Documents = Document | str | Mapping[str, Any] | Iterable[Any]

# The text, the id and the metadata of LangChain's, LlamaIndex's and Haystack's documents.
_ATTRIBUTES = (("page_content", "id", "metadata"), ("text", "id_", "metadata"), ("content", "id", "meta"))


def as_documents(given: Documents, limit: int | None = None) -> list[Document]:
    """From texts, Documents, dicts, a data frame or other libraries' documents; or from one alone."""
    size = len(given) if isinstance(given, Sized) and not isinstance(given, str | bytes | Mapping) else 0
    items = [] if limit and size > limit else list(islice(_items(given), limit and limit + 1))
    if limit and max(size, len(items)) > limit:
        raise LimitError(
            f"{f'{size:,}' if size else 'the'} documents are past the limit of {limit:,} a topic"
        )
    rows = [
        (f"document {number}", _row(item))
        for number, item in enumerate(items, 1)
        if not isinstance(item, Document | str)
    ]
    drafts = list(from_rows(rows, "the documents", "field", advice="call the right one 'text'"))
    settle_dates(drafts)
    uses = Counter(draft.id for draft in drafts)
    made = (draft.document(draft.id if uses[draft.id] == 1 else None) for draft in drafts)
    return [
        item if isinstance(item, Document) else Document(item) if isinstance(item, str) else next(made)
        for item in items
    ]


def _items(given: Any) -> Iterable[Any]:
    if isinstance(given, Mapping):
        return tables.column_rows(given) or [dict(given)]
    if (rows := tables.frame_rows(given)) is not None:
        return rows
    is_row = _is_series(given) and fields.find(tuple(given.keys()), "text")
    is_one = is_row or isinstance(given, str | bytes) or hasattr(given, "read") or _other_document(given)
    return given if isinstance(given, Iterable) and not is_one else [given]


def _row(item: Any) -> Mapping[str, Any]:
    if isinstance(item, Mapping):
        return item
    if row := _other_document(item):
        return row
    if hasattr(item, "_asdict") or _is_series(item):
        return dict(item.to_dict() if _is_series(item) else item._asdict())
    if fields.plain_values(item, "a document") is None:  # a gap in a column of texts
        return {"text": None}
    raise InputError(
        f"expected a Document, a string, a dict or a data frame, not {type(item).__name__}; "
        "mg.read reads files"
    )


def _is_series(item: Any) -> bool:
    """In pandas, a row or a column."""
    return hasattr(item, "keys") and hasattr(item, "to_dict")


def _other_document(item: Any) -> dict[str, Any] | None:
    for text, id, about in _ATTRIBUTES:
        if isinstance(getattr(item, about, None), Mapping) and isinstance(getattr(item, text, None), str):
            row = metadata_row(getattr(item, text), getattr(item, about))
            return {**row, "id": row.get("id") or getattr(item, id, None)}
    return None


def metadata_row(text: str, metadata: Mapping[str, Any]) -> dict[str, Any]:
    """What the metadata calls "content" or "body" is no rival of the text."""
    return {key: value for key, value in metadata.items() if not fields.is_named(key, "text")} | {
        "text": text
    }
