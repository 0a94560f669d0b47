"""JSON and JSON Lines: articles, lists of articles, and objects that hold such a list."""

from collections.abc import Iterator
from typing import Any

from multigist.readers import fields, jsonl
from multigist.readers.articles.drafts import Draft, File
from multigist.readers.files import suffix_of, unfenced
from multigist.records.errors import InputError

# Where topic rows, news APIs and JSON Feed keep their articles.
_LIST_NAMES = ("documents", "articles", "items", "results", "data", "docs", "posts", "entries", "response")
_DEEPEST_LIST = 3


def drafts(file: File) -> list[Draft]:
    text = unfenced(file.text())
    if suffix_of(file.name) in (".jsonl", ".ndjson") and not text.lstrip().startswith(("{\n", "[\n")):
        values = jsonl.parse_lines(enumerate(text.split("\n"), 1), file.name)
    else:
        values = jsonl.values(text, file.name)
    rows = [
        row for line, value in values for row in _rows(value, f"{file.name}, line {line}", file.text_field)
    ]
    fields.require_text_field((key for _, row in rows for key in row), file.name, file.text_field, "field")
    return [fields.from_row(row, place, file.text_field) for place, row in rows]


def _rows(value: Any, place: str, text_field: str | None) -> Iterator[tuple[str, dict[str, Any]]]:
    items = _articles(value, text_field, _DEEPEST_LIST)
    for number, item in enumerate([value] if items is None else items, 1):
        here = place if items is None else f"{place}, item {number}"
        if isinstance(item, str):
            yield here, {text_field or "text": item}
        elif isinstance(item, dict) and isinstance(item.get("documents"), list) and items is value:
            yield from _rows(item, here, text_field)  # a list of topics
        elif isinstance(item, dict):
            yield here, item
        elif item is not None:
            raise InputError(f"{here}: a document must be an object or text, not {fields.kind_of(item)}")


def _articles(value: Any, text_field: str | None, depth: int) -> list[Any] | None:
    """The list of articles that a value is or holds; None when it is one article."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or not depth:
        return None
    if isinstance(value.get("documents"), list):
        return list(value["documents"])
    if _is_article(value, text_field):
        return None
    lists = [
        found
        for key, inner in value.items()
        if (found := _articles(inner, text_field, depth - 1)) is not None
        and (key.lower() in _LIST_NAMES or any(_is_article(item, text_field) for item in found))
    ]
    if lists:
        return [item for found in lists for item in found]
    # Articles by their ids, or one article in a wrapper.
    keyed = {key: inner for key, inner in value.items() if _is_article(inner, text_field)}
    return [{"id": key, **inner} if len(keyed) > 1 else inner for key, inner in keyed.items()] or None


def _is_article(value: Any, text_field: str | None) -> bool:
    return isinstance(value, dict) and any(
        fields.is_text_field(key, text_field) and not _holds_objects(inner) for key, inner in value.items()
    )


def _holds_objects(value: Any) -> bool:
    if isinstance(value, list):
        return any(isinstance(item, dict) for item in value)
    return isinstance(value, dict) and "rendered" not in value
