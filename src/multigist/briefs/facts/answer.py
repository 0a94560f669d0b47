"""One report's answer to one aspect, and the groups that such answers are merged into."""

import datetime as dt
from dataclasses import dataclass


@dataclass(slots=True)
class Answer:
    """A stretch of `Corpus.text` inside one sentence."""

    sentence: int
    start: int
    end: int
    weight: float
    rough: bool = False  # its bounds are the recogniser's
    negated: bool = False
    hedged: bool = False
    suspected: bool = False  # it holds an adjective such as "alleged"
    unknown: bool = False
    senses: frozenset[int] = frozenset()  # but for its numbers
    values: frozenset[float] = frozenset()  # its numbers
    units: frozenset[tuple[int, float]] = frozenset()  # the senses beside them, each with its number
    date: dt.date | None = None


@dataclass(slots=True)
class Group:
    """Answers that say the same, the one to quote first."""

    answers: list[Answer]
    differs: bool = False
    contradicted: bool = False

    kind: int = 0  # of toll
    value: int | None = None
