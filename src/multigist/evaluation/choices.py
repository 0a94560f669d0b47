"""Checking the names that a caller gives to score, correlate and compare."""

import re
from collections.abc import Collection, Iterable

from multigist.metrics import table
from multigist.records.errors import OptionError
from multigist.records.note import listed
from multigist.records.topic import Score

Names = str | Iterable[str]


def names_in(given: Names) -> list[str]:
    """A list of names, or one string with commas between them."""
    names = given.split(",") if isinstance(given, str) else given
    return list(dict.fromkeys(name for item in names if (name := str(item).strip())))


def one_of(name: str, known: Collection[str], what: str) -> str:
    if name not in known:
        raise OptionError(f"there is no {what} {name!r}; choose from {listed(list(known))}")
    return name


def some_of(given: Names | None, known: Collection[str], what: str) -> list[str]:
    """All that are known, if none is given. `rouge2` stands for `rouge2-recall` and its like."""
    if given is None:
        return list(known)
    chosen = []
    for name in [given] if isinstance(given, str) and given in known else names_in(given):
        family = [] if name in known else [other for other in known if other.startswith(f"{name}-")]
        chosen += family or [one_of(name, known, what)]
    if not chosen:
        raise OptionError(f"name at least one {what}")
    return list(dict.fromkeys(chosen))


def lower_ones(given: Names | None, known: Collection[str], rows: Iterable[Score]) -> list[str]:
    """Where lower is better: by the caller, by the rows' signatures, or among our own metrics."""
    named = some_of(given, known, "metric") if given else []
    for signature in {row.signature for row in rows}:
        named += ",".join(re.findall(r"\|lower-is-better:([^|]*)", signature)).split(",")
    return [name for name in known if name in named or table.lower_is_better(name)]
