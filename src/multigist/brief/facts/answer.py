"""One report's answer to one aspect, before it is merged with the others'."""

import datetime as dt
from dataclasses import dataclass


@dataclass(slots=True)
class Answer:
    """`start` and `end` are in `Corpus.text`, as are the bounds of its `sentence`."""

    sentence: int
    start: int
    end: int
    weight: float
    negated: bool = False
    hedged: bool = False
    unknown: bool = False
    senses: frozenset[int] = frozenset()
    figures: tuple[tuple[int, float], ...] = ()  # the sense that each number counts, and its value
    date: dt.date | None = None


@dataclass(slots=True)
class Group:
    """Answers that say the same, the one to quote first."""

    answers: list[Answer]
    differs: bool = False
    kind: int = 0  # of toll
    value: int | None = None
