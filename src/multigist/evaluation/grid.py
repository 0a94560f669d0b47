"""Score rows as arrays, and choosing among their columns by name.

An array has a row a system, a column a topic, and NaN where there is no value.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from operator import attrgetter, methodcaller
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from multigist.metrics import table
from multigist.records.errors import InputError, LimitError, OptionError
from multigist.records.note import Note, counted, listed
from multigist.records.results import RATING_PREFIX
from multigist.records.topic import Score
from multigist.text.arrays import Floats, Ints

Names = str | Iterable[str]
Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)

MAX_CELLS = 5_000_000


@dataclass(frozen=True)
class Grid:
    """Systems and topics are sorted, so that a seed gives one result in whatever order the rows come."""

    systems: tuple[str, ...]
    topics: tuple[str, ...]
    scores: dict[str, Floats]
    ratings: dict[str, Floats]

    @classmethod
    def of(cls, rows: Sequence[Score]) -> "Grid":
        """Rows of the same summary are joined, and its raters averaged."""
        if not any(row.scores or row.ratings for row in rows):
            raise InputError("there are no scores")
        systems = tuple(sorted({row.system for row in rows}))
        topics = tuple(sorted({row.topic for row in rows}))
        if len(systems) * len(topics) > MAX_CELLS:
            size = f"{len(systems):,} systems by {len(topics):,} topics"
            raise LimitError(f"{size} is past the limit of {MAX_CELLS:,} pairs")
        start = {system: number * len(topics) for number, system in enumerate(systems)}
        column = {topic: number for number, topic in enumerate(topics)}
        cells = np.array([start[row.system] + column[row.topic] for row in rows], int)

        def arrays(kind: str) -> dict[str, Floats]:
            return {
                name: _cell_means(*given, len(systems) * len(topics)).reshape(len(systems), -1)
                for name, given in judgements(rows, cells, kind).items()
            }

        return cls(systems, topics, arrays("scores"), arrays("ratings"))

    def columns(self) -> dict[str, Floats]:
        """Ratings are compared as metrics are. One that shares a metric's name gets a prefix."""
        ratings = {RATING_PREFIX * (name in self.scores) + name: each for name, each in self.ratings.items()}
        return self.scores | ratings

    def missing(self, columns: Iterable[Floats]) -> dict[str, tuple[str, ...]]:
        """By system, the topics for which it lacks one of these values, which another system has."""
        gaps = np.zeros((len(self.systems), len(self.topics)), bool)
        for values in columns:
            gaps |= np.isnan(values) & ~np.isnan(values).all(axis=0)
        return {
            system: tuple(self.topics[topic] for topic in np.flatnonzero(lacks))
            for system, lacks in zip(self.systems, gaps, strict=True)
            if lacks.any()
        }


def judgements(rows: Sequence[Score], cells: Ints, kind: str) -> dict[str, tuple[Ints, Floats]]:
    """By name, the cell and value of each rater's "scores" or "ratings". A repeat counts once."""
    mappings = list(map(attrgetter(kind), rows))
    raters: dict[str | None, int] = defaultdict(lambda: len(raters))
    keys = np.array([raters[row.rater] for row in rows], int) + cells * len(raters)
    found = {}
    for name in dict.fromkeys(name for names in dict.fromkeys(map(tuple, mappings)) for name in names):
        values = np.array(list(map(methodcaller("get", name, np.nan), mappings)), float)
        given = np.flatnonzero(~np.isnan(values))
        if np.isinf(values).any():
            raise InputError(f"{_place(rows[int(np.isinf(values).argmax())])}: {name!r} is infinite")
        _, first, group = np.unique(keys[given], return_index=True, return_inverse=True)
        kept = given[first]
        if (clash := given[~np.isclose(values[given], values[kept][group], rtol=1e-9, atol=0)]).size:
            raise InputError(
                f"{_place(rows[clash[0]])}: two rows give different values of {name!r}; "
                "give each its own system or rater"
            )
        if kept.size:
            found[name] = cells[kept], values[kept]
    return found


def _place(row: Score) -> str:
    return f"topic {row.topic!r}, system {row.system!r}"


def _cell_means(cells: Ints, values: Floats, size: int) -> Floats:
    means = ratio(np.bincount(cells, values, size), np.bincount(cells, None, size))
    # Three raters' copies of the score 0.1 must average to just that, or a tie would break.
    same = np.isclose(values, means[cells], rtol=1e-14, atol=0)
    means[cells[same]] = values[same]
    return means


def has_pairs(scores: Iterable[Floats], ratings: Iterable[Floats]) -> bool:
    """Whether some summary has both a score and a rating."""
    return any(not np.isnan(x + z).all() for x, z in product(scores, ratings))


def missing_notes(missing: Mapping[str, tuple[str, ...]], consequence: str) -> list[Note]:
    """Systems that lack the same topics share a note."""
    notes = []
    for topics, systems in grouped(missing, missing.__getitem__).items():
        who = f"{listed(systems)} {'lacks' if len(systems) == 1 else 'lack'}"
        what = f"{counted(len(topics), 'topic')} ({listed(topics)})"
        notes.append(Note("missing-topics", f"{who} {what}; {consequence}"))
    return notes


def ratio(above: NDArray[np.number], below: NDArray[np.number]) -> Floats:
    """NaN where `below` is not positive."""
    result = np.full(np.broadcast_shapes(np.shape(above), np.shape(below)), np.nan)
    np.divide(above, below, out=result, where=below > 0)
    return result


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


def lower_is_better_among(given: Names | None, known: Collection[str], rows: Iterable[Score]) -> list[str]:
    """Where lower is better: by the caller, by the rows' signatures, or among our own metrics."""
    named = some_of(given, known, "metric") if given else []
    for signature in {row.signature for row in rows}:
        named += ",".join(re.findall(r"\|lower-is-better:([^|]*)", signature)).split(",")
    return [name for name in known if name in named or table.lower_is_better(name)]


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups
