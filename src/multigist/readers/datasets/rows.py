"""Rows about summaries, from JSON, tables, dicts or records; and which of their fields is which."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from multigist.readers import fields, files, jsonl, tables
from multigist.records.errors import InputError
from multigist.records.files import FORMAT

Item = files.PathLike | Mapping[str, Any] | Struct
Source = Item | Iterable[Item]

_ROLES = ("topic", "system", "summary", "rater", "units_present", "units_unmatched", "signature", "metric")
_KNOWN = fields.names_of(*_ROLES, "unused")

_ABSENT = frozenset(("", "na", "n/a", "nan", "null", "none", "-", "–", "#n/a"))
_OPENS_JSON = re.compile(r"\s*(\{|//|\[\s*(\{|\]|$))")
_GUARDED_FORMULA = re.compile(r"\A'(?=[-=+@])")  # as our own CSV files write it


class Row(NamedTuple):
    """Fields are asked for by their role, such as "topic", whatever the row calls them."""

    place: str
    fields: dict[str, Any]

    def keys(self, role: str) -> tuple[str, ...]:
        return _keys_by_role(tuple(self.fields)).get(role, ())

    def value(self, role: str) -> Any:
        filled = [key for key in self.keys(role) if self.fields[key] is not None]
        for other in filled[1:]:
            if self.fields[other] != self.fields[filled[0]]:
                raise fields.ambiguous(self.place, filled[0], other, role)
        return self.fields[filled[0]] if filled else None

    def name(self, role: str) -> str | None:
        value = self.value(role)
        if (name := fields.label(value)) is None and not is_absent(value):
            raise self.error(f'"{role}" must be a name or a number, not {fields.kind_of(value)}')
        return name

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")


class Rows(NamedTuple):
    """One file's rows, or the rows given directly."""

    file: str | None
    is_table: bool
    rows: list[Row]


def items_of(source: Source, what: str) -> list[Item]:
    if isinstance(source, str | os.PathLike | Struct):
        return [source]
    rows = (tables.column_rows(source) or None) if isinstance(source, Mapping) else tables.frame_rows(source)
    if rows is not None:
        return [fields.plain_values(row, f"the {what}") for row in rows]
    if isinstance(source, Mapping):
        return [source]
    if not isinstance(source, Iterable):
        raise InputError(f"the {what} must be a path or a list of rows, not {type(source).__name__}")
    return list(source)


def gather(items: Iterable[Item], what: str) -> Iterator[Rows]:
    given = []
    for number, item in enumerate(items, 1):
        if isinstance(item, str | os.PathLike):
            is_table, placed = read_rows(item)
            if not (rows := [_row(*each) for each in placed]):
                raise InputError(f"{files.name_of(item)}: holds no {what}")
            yield Rows(files.name_of(item), is_table, rows)
        else:
            given.append(_row(f"{what}, row {number}", item))
    if given:
        yield Rows(None, False, given)


def read_rows(path: files.PathLike) -> tuple[bool, Iterator[tables.Row]]:
    """Whether the file is a table, and its rows as they stand."""
    name = files.name_of(path)
    if files.suffix_of(path) in jsonl.SUFFIXES:
        return False, json_rows(jsonl.rows(path), name)
    data = files.read_bytes(path)
    if not tables.is_binary(data) and _OPENS_JSON.match(text := files.unfenced(files.decode(data, name))):
        values = list(jsonl.values(text, name))
        match values:
            case [(line, dict(only))]:
                values = [(line, tables.column_rows(only) or only)]
        return False, json_rows(values, name)
    return True, ((place, _unguarded(row)) for place, row in tables.rows(data, name, is_known))


def is_known(name: str) -> bool:
    """Without a metric's name beside it, a field called "value" or "score" is a score itself."""
    return "." not in name and fields.plain(name) in _KNOWN


def is_absent(value: Any) -> bool:
    if isinstance(value, str):
        return value.strip().lower() in _ABSENT
    return value is None or (isinstance(value, float) and value != value)


@lru_cache(maxsize=256)
def _keys_by_role(keys: tuple[Any, ...]) -> dict[str, tuple[str, ...]]:
    flat = tuple(key for key in keys if "." not in str(key))
    roles = (*_ROLES, "value", "reference", "documents")
    return {role: found[0] for role in roles if (found := fields.find(flat, role))}


def _row(place: str, given: Any) -> Row:
    if not isinstance(given, Struct | Mapping):
        raise InputError(f"{place}: a row must be an object, not {fields.kind_of(given)}")
    row = Row(place, asdict(given) if isinstance(given, Struct) else dict(given))
    if type(version := row.fields.get("format")) is int and version > FORMAT:
        raise row.error(f"is in format {version}, which needs a newer multigist")
    if (metric := row.keys("metric")) and (value := row.keys("value")):  # a long table, with a row a value
        row.fields["metrics"] = {str(row.fields[metric[0]]): row.fields.pop(value[0])}
    return row


def _unguarded(row: dict[str, Any]) -> dict[str, Any]:
    return {key: _GUARDED_FORMULA.sub("", cell) if type(cell) is str else cell for key, cell in row.items()}


def json_rows(values: Iterable[tuple[int, Any]], name: str) -> Iterator[tables.Row]:
    for line, value in values:
        rows = value.get("rows") if isinstance(value, dict) else value  # as `score --format json` has them
        if isinstance(rows, list) and all(isinstance(row, dict) for row in rows[:1]):
            yield from ((f"{name}, line {line}, item {number}", row) for number, row in enumerate(rows, 1))
        else:
            yield f"{name}, line {line}", value
