"""Templates as TOML: the shipped ones, and a user's files."""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from multigist.readers import files
from multigist.records.errors import InputError, LimitError
from multigist.records.models import SHIPPED
from multigist.records.template import Aspect, Template

CATEGORIES = ("accident", "attack", "health", "resource", "trial")
EVENT = "event"
NAMES = (*CATEGORIES, EVENT)

_MAX_CHARACTERS = 100_000
_MAX_DOTS = 200  # in a line: tomllib takes quadratic time over a dotted key
_TEMPLATE_KEYS = ("name", "aspects")
_ASPECT_KEYS = ("name", "question", "examples", "label", "kind")


@cache
def shipped_template(name: str) -> Template:
    return template_from(tomllib.loads((SHIPPED / "templates" / f"{name}.toml").read_text("utf-8")), name)


def read_template(path: files.PathLike) -> Template:
    """A TOML file's template. Without a `name` it takes the file's."""
    place, text = files.name_of(path), files.unfenced(files.read_text(path))
    if len(text) > _MAX_CHARACTERS:
        raise LimitError(f"{place}: is past the limit of {_MAX_CHARACTERS:,} characters for a template")
    if any(line.count(".") > _MAX_DOTS for line in text.split("\n")):
        raise LimitError(f"{place}: a line is past the limit of {_MAX_DOTS} full stops")
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise LimitError(f"{place}: the TOML is nested past the limit on depth") from None
    except ValueError as error:
        hint = '; use straight quotation marks (")' if "“" in text else ""
        raise InputError(f"{place}: not valid TOML: {error}{hint}") from None
    try:
        return template_from(table, Path(os.fspath(path)).stem)
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None


def template_from(table: dict[str, Any], default_name: str) -> Template:
    """`aspects` is a list of names or tables, or a table of questions or tables by name."""
    _check_keys(table, _TEMPLATE_KEYS, "the template")
    aspects = table.get("aspects", [])
    if isinstance(aspects, dict) and isinstance(aspects.get("name"), str) and "question" in aspects:
        aspects = [aspects]  # [aspects] typed for [[aspects]]
    if isinstance(aspects, dict):
        aspects = [
            {"name": name, **(each if isinstance(each, dict) else {"question": each})}
            for name, each in aspects.items()
        ]
    if isinstance(aspects, list):
        aspects = [_aspect(each, number) for number, each in enumerate(aspects, 1)]
    return Template(table.get("name", default_name), aspects)


def _aspect(entry: Any, number: int) -> Aspect:
    if not isinstance(entry, dict):
        return Aspect(entry)
    _check_keys(entry, _ASPECT_KEYS, f"aspect {number}")
    if "name" not in entry:
        raise InputError(f"aspect {number} has no name")
    return Aspect(**entry)


def _check_keys(table: dict[str, Any], known: tuple[str, ...], what: str) -> None:
    for key in table:
        if key not in known:
            raise InputError(f"{what} has an unknown key {key[:40]!r}; the keys are {', '.join(known)}")
