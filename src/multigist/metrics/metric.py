"""What a metric is given, what it declares and what it returns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

from multigist.records.errors import InputError
from multigist.records.note import Note
from multigist.records.topic import Summary, Topic

Need = Literal["references", "documents", "units", "unit labels"]
Options = Mapping[str, Any]
Analysis = TypeVar("Analysis")
PARTS = ("recall", "precision", "f")
NOTHING_TO_MATCH = "nothing-to-match"  # a note's code: the topic gives the metric nothing to look for


class Case(Struct, frozen=True):
    """A topic and all of its summaries. When jackknifing, each fold is a case with one reference fewer."""

    topic: Topic
    summaries: Sequence[Summary]
    texts: tuple[str, ...]  # the distinct references, units and summaries of the topic, in all its folds
    options: Options  # every option that a chosen metric declares, defaults filled in
    surveys: Mapping[str, Any] = {}  # by metric: what it found in all the topics
    notes: list[Note] = []  # append what the user must be told
    analyses: dict[Hashable, Any] = {}

    @classmethod
    def of(cls, topic: Topic, summaries: Sequence[Summary], options: Options, **rest: Any) -> "Case":
        texts = (*topic.references, *(unit.text for unit in topic.units), *(row.summary for row in summaries))
        return cls(topic, summaries, tuple(dict.fromkeys(texts)), options, **rest)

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


@dataclass(frozen=True, kw_only=True)
class Metric(ABC):
    """Metrics are sent to worker processes, so they must pickle."""

    name: str = field(kw_only=False)
    needs: tuple[Need, ...]
    higher_is_better: bool = True
    # The score of an empty summary, and of one that `measure` gives NaN. No score is worse.
    # With None, scores stand as they are measured, and NaN is no score.
    worst: float | None = 0.0
    options: Options = field(default_factory=dict)  # the keywords of `score` that it reads, with defaults
    takes_blanks: bool = False  # whether a blank text will do as a topic's only reference

    def survey(self, topics: Sequence[Topic], options: Options) -> Any:
        """What it must know of all the topics, found once before they are split into chunks."""
        return None

    @abstractmethod
    def measure(self, cases: Sequence[Case]) -> Measured: ...


class Detailed(NamedTuple):
    """What a formula returns when it can show its working: a value and a detail a summary."""

    values: ArrayLike
    details: Sequence[Any]


@dataclass(frozen=True)
class TopicMetric(Metric):
    """The usual kind: a formula that gives a value for each summary of one case."""

    formula: Callable[[Case], ArrayLike | Detailed]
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


def check_needs(metric: Metric, topic: Topic, summaries: Sequence[Summary]) -> None:
    has = {
        "references": any(metric.takes_blanks or text.strip() for text in topic.references),
        "documents": any(document.text.strip() for document in topic.documents),
        "units": topic.units,
    }
    for need in metric.needs:
        if need != "unit labels" and not has[need]:
            raise InputError(f"{metric.name} needs {need}, and topic {topic.id!r} has none")
    for row in summaries if "unit labels" in metric.needs else ():
        if row.units_present is None and row.summary.strip():
            raise InputError(
                f'{metric.name} needs "units_present", and the summary of topic {topic.id!r} '
                f"by system {row.system!r} has none"
            )


def label(row: Summary) -> str:
    """How notes name a summary."""
    return f"{row.system} on {row.topic}"
