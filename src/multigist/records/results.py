"""What scoring, correlating and comparing return. A figure that the data cannot give is NaN."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, overload

from msgspec import Struct

from multigist.records.note import Note
from multigist.records.topic import Score

RATING_PREFIX = "rating:"


class SystemMean(Struct, frozen=True):
    """A system's mean over its topics, with a bootstrap interval."""

    system: str
    metric: str
    mean: float
    low: float
    high: float
    topics: int


@dataclass(frozen=True)
class Scores(Sequence[Score]):
    """A row a summary. `details[i]` holds, by metric, how row i came by its score."""

    rows: tuple[Score, ...]
    details: tuple[dict[str, Any], ...]
    systems: tuple[SystemMean, ...]
    lower_is_better: tuple[str, ...]
    confidence: float
    notes: tuple[Note, ...]
    signature: str

    @overload
    def __getitem__(self, index: int) -> Score: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Score]: ...
    def __getitem__(self, index: int | slice) -> Score | Sequence[Score]:
        return self.rows[index]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Score]:
        return iter(self.rows)

    def columns(self) -> dict[str, list[Any]]:
        """The rows by column, as in a CSV file: `pandas.DataFrame` and its like take this."""
        names = ("topic", "system", "rater")[: 3 if any(row.rater for row in self) else 2]
        columns = {name: [getattr(row, name) for row in self] for name in names}
        for name in dict.fromkeys(name for row in self for name in row.scores):
            columns[name] = [row.scores.get(name) for row in self]
        for name in dict.fromkeys(name for row in self for name in row.ratings):
            columns[RATING_PREFIX + name] = [row.ratings.get(name) for row in self]
        return columns | {"signature": [row.signature for row in self]}

    def to_pandas(self) -> Any:
        """A data frame with a row a summary. Needs pandas."""
        return import_module("pandas").DataFrame(self.columns())

    def __repr__(self) -> str:
        return f"<Scores of {len(self)} summaries: {self.signature}>"


class Correlation(Struct, frozen=True):
    """`n` counts what was correlated: systems, topics with a defined coefficient, or summaries."""

    metric: str
    rating: str
    level: str
    coefficient: str
    value: float
    low: float
    high: float
    n: int


class MetricTest(Struct, frozen=True):
    """Whether `metric` follows a rating more closely than `other`, on the summaries that have all three."""

    metric: str
    other: str
    rating: str
    level: str
    coefficient: str
    test: str
    difference: float
    p: float
    p_adjusted: float
    significant: bool


class Agreement(Struct, frozen=True):
    """Krippendorff's alpha, and the share of pairs of ratings that are equal, on summaries rated twice."""

    rating: str
    alpha: float
    alpha_ordinal: float
    exact: float
    raters: int
    summaries: int


class Correlations(Struct, frozen=True):
    correlations: tuple[Correlation, ...]
    tests: tuple[MetricTest, ...]
    agreement: tuple[Agreement, ...]
    confidence: float
    notes: tuple[Note, ...]
    signature: str
    lower_is_better: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[Correlation]:
        return iter(self.correlations)


class Difference(Struct, frozen=True):
    """`system` minus `baseline`, over the topics that both have. `better` names one if it is significant."""

    metric: str
    system: str
    baseline: str
    difference: float
    low: float
    high: float
    p: float
    p_adjusted: float
    significant: bool
    better: str | None
    topics: int


class Comparison(Struct, frozen=True):
    """`missing` gives, by system, the topics that it lacks."""

    differences: tuple[Difference, ...]
    systems: tuple[SystemMean, ...]
    missing: dict[str, tuple[str, ...]]
    lower_is_better: tuple[str, ...]
    test: str
    correction: str
    confidence: float
    notes: tuple[Note, ...]
    signature: str

    def __iter__(self) -> Iterator[Difference]:
        return iter(self.differences)
