"""What a metric is given, what it declares and what it returns."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from multigist.records.note import Note
from multigist.records.topic import Summary, Topic

Need = Literal["references", "documents", "units", "unit labels"]
Options = Mapping[str, Any]
Analysis = TypeVar("Analysis")
PARTS = ("recall", "precision", "f")
NOTHING_TO_MATCH = "nothing-to-match"  # a note's code: the topic gives the metric nothing to look for


@dataclass(frozen=True)
class Case:
    """A topic and all of its summaries. When jackknifing, each fold is a case with one reference fewer."""

    topic: Topic
    summaries: Sequence[Summary]
    texts: tuple[str, ...]  # the distinct references, units and summaries of the topic, in all its folds
    options: Options  # every option that a chosen metric declares, defaults filled in
    surveys: Mapping[str, Any] = field(default_factory=dict)  # by metric: what it found in all the topics
    notes: list[Note] = field(default_factory=list)  # append what the user must be told
    analyses: dict[Hashable, Any] = field(default_factory=dict)

    def shared(self, analyse: Callable[..., Analysis], *arguments: Hashable) -> Analysis:
        """`analyse(*arguments)`, computed once for all the metrics and folds of this topic."""
        key = (analyse, arguments)
        if key not in self.analyses:
            self.analyses[key] = analyse(*arguments)
        return self.analyses[key]  # type: ignore[no-any-return]


class Measured(NamedTuple):
    """A value for each summary, in the cases' order. Details are plain data, written into score rows."""

    columns: Mapping[str, NDArray[np.float64]]
    details: Sequence[Any] | None = None


class Metric(Protocol):
    """Metrics are sent to worker processes, so they must pickle."""

    @property
    def name(self) -> str: ...

    @property
    def needs(self) -> tuple[Need, ...]: ...

    @property
    def higher_is_better(self) -> bool: ...

    @property
    def worst(self) -> float | None:
        """The score of an empty summary, and of one that `measure` gives NaN. No score is worse.

        With None, scores stand as they are measured, and NaN is no score.
        """

    @property
    def options(self) -> Options:
        """The keywords of `score` that it reads, with their defaults."""

    def survey(self, topics: Sequence[Topic], options: Options) -> Any:
        """What it must know of all the topics, found once before they are split into chunks."""

    def measure(self, cases: Sequence[Case]) -> Measured: ...


class Detailed(NamedTuple):
    """What a formula returns when it can show its working: a value and a detail a summary."""

    values: ArrayLike
    details: Sequence[Any]


@dataclass(frozen=True)
class TopicMetric:
    """The usual kind: a formula that gives a value for each summary of one case."""

    name: str
    formula: Callable[[Case], ArrayLike | Detailed]
    needs: tuple[Need, ...]
    higher_is_better: bool = True
    worst: float | None = 0.0
    options: Options = field(default_factory=dict)
    surveyor: Callable[[Sequence[Topic], Options], Any] | None = None
    parts: tuple[str, ...] = ()  # if the formula gives a row of values for each summary

    def survey(self, topics: Sequence[Topic], options: Options) -> Any:
        return self.surveyor and self.surveyor(topics, options)

    def measure(self, cases: Sequence[Case]) -> Measured:
        values, details = [], list[Any]()
        for case in cases:
            result = self.formula(case)
            if isinstance(result, Detailed):
                details += result.details
                result = result.values
            values.append(np.asarray(result, float))
        names = [f"{self.name}-{part}" for part in self.parts] or [self.name]
        columns = np.concatenate(values).reshape(-1, len(names)).T
        return Measured(dict(zip(names, columns, strict=True)), details or None)
