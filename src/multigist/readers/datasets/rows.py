"""Rows about summaries, from JSON, tables, dicts or records; and which of their fields is which."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from multigist.readers import fields, files, jsonl, tables
from multigist.readers.fields import ambiguous, find, kind_of, label
from multigist.records.errors import InputError
from multigist.records.files import FORMAT

Item = files.PathLike | Mapping[str, Any] | Struct
Source = Item | Iterable[Item]

ROLES = ("topic", "system", "summary", "rater", "units_present", "units_unmatched", "signature", "metric")

_ABSENT = frozenset(("", "na", "n/a", "nan", "null", "none", "-", "–", "#n/a"))
_OPENS_JSON = re.compile(r"\s*(\{|\[\s*(\{|\]|$))")
_GUARDED_FORMULA = re.compile(r"\A'(?=[-=+@])")  # as our own CSV files write it


class Rows(NamedTuple):
    """One file's rows, or the rows given directly, each with its place for messages."""

    file: str | None
    is_table: bool
    rows: list[tuple[str, Any]]


def items_of(source: Source, what: str) -> list[Item]:
    if isinstance(source, str | os.PathLike | Mapping | Struct):
        return [source]
    if (rows := tables.frame_rows(source)) is not None:
        return [fields.plain_values(row, f"the {what}") for row in rows]
    if not isinstance(source, Iterable):
        raise InputError(f"the {what} must be a path or a list of rows, not {type(source).__name__}")
    return list(source)


def gather(items: Iterable[Item], what: str) -> Iterator[Rows]:
    given = []
    for number, item in enumerate(items, 1):
        if isinstance(item, str | os.PathLike):
            found = _read(item)
            if not found.rows:
                raise InputError(f"{found.file}: holds no {what}")
            yield found
        else:
            given.append((f"{what}, row {number}", item))
    if given:
        yield Rows(None, False, given)


@lru_cache(maxsize=4096)
def is_known(name: str) -> bool:
    """Without a metric's name beside it, a field called "value" or "score" is a score itself."""
    return "." not in name and fields.is_named(name, *ROLES, "unused")


def is_absent(value: Any) -> bool:
    if isinstance(value, str):
        return value.strip().lower() in _ABSENT
    return value is None or (isinstance(value, float) and value != value)


@lru_cache(maxsize=256)
def role_keys(keys: tuple[Any, ...]) -> dict[str, tuple[str, ...]]:
    """The keys that could play each role."""
    flat = tuple(key for key in keys if "." not in str(key))
    return {
        role: found[0] for role in (*ROLES, "value", "reference", "documents") if (found := find(flat, role))
    }


def field_of(row: Mapping[str, Any], role: str, place: str) -> Any:
    first, *others = role_keys(tuple(row)).get(role) or [""]
    for other in others:
        if row[first] is None:
            first = other
        elif row[other] is not None and row[other] != row[first]:
            raise ambiguous(place, first, other, role)
    return row[first] if first else None


def name_in(row: Mapping[str, Any], role: str, place: str) -> str | None:
    value = field_of(row, role, place)
    if (name := label(value)) is None and not is_absent(value):
        raise InputError(f'{place}: "{role}" must be a name or a number, not {kind_of(value)}')
    return name


def as_mapping(row: Any, place: str) -> Mapping[str, Any]:
    if isinstance(row, Struct):
        return asdict(row)
    if not isinstance(row, Mapping):
        raise InputError(f"{place}: a row must be an object, not {kind_of(row)}")
    if type(version := row.get("format")) is int and version > FORMAT:
        raise InputError(f"{place}: is in format {version}, which needs a newer multigist")
    keys = {role: found[0] for role, found in role_keys(tuple(row)).items()}
    if "metric" in keys and "value" in keys:  # a long table, with a row a value
        rest = {key: value for key, value in row.items() if key != keys["value"]}
        return {**rest, "metrics": {str(row[keys["metric"]]): row[keys["value"]]}}
    return row


def _read(path: files.PathLike) -> Rows:
    name = files.name_of(path)
    if files.suffix_of(path) == ".jsonl":
        return Rows(name, False, list(_json_rows(jsonl.rows(path), name)))
    data = files.read_bytes(path)
    if not tables.is_binary(data) and _OPENS_JSON.match(text := files.decode(data, name)):
        return Rows(name, False, list(_json_rows(jsonl.values(text, name), name)))
    rows = [(place, _unguarded(row)) for place, row in tables.rows(data, name, is_known)]
    return Rows(name, True, rows)


def _unguarded(row: dict[str, Any]) -> dict[str, Any]:
    return {key: _GUARDED_FORMULA.sub("", cell) if type(cell) is str else cell for key, cell in row.items()}


def _json_rows(values: Iterable[tuple[int, Any]], name: str) -> Iterator[tuple[str, Any]]:
    for line, value in values:
        rows = value.get("rows") if isinstance(value, dict) else value  # as `score --format json` has them
        if isinstance(rows, list):
            yield from ((f"{name}, row {number}", row) for number, row in enumerate(rows, 1))
        else:
            yield f"{name}, line {line}", value
