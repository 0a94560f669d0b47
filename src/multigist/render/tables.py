"""Scores, correlations and comparisons as tables."""

from collections.abc import Iterable, Iterator, Sequence
from math import isnan

import msgspec
from msgspec.structs import asdict

from multigist.evaluation.grid import (
    grouped,
)
from multigist.metrics.table import is_descriptive
from multigist.records.files import FORMAT
from multigist.records.results import Comparison, Correlations, Difference, Scores, SystemMean
from multigist.render.escape import as_json, as_row
from multigist.render.layouts import LAYOUTS, Table, as_csv, written

Result = Scores | Correlations | Comparison

UNDEFINED = "n/a"
TEST_NAMES = {
    "williams": "Williams test",
    "permutation": "Permutation test",
    "t": "Paired t-test",
    "wilcoxon": "Wilcoxon test",
}
METRICS_A_TABLE = 3  # with their intervals, these fit a terminal or a page


def render(result: Result, format: str) -> str:
    """As text, markdown, latex, csv or json."""
    if format in LAYOUTS:
        return written(tables_of(result), format, result.signature)
    if format == "csv":
        return _records_as_csv(result)
    if isinstance(result, Scores):
        fields = {name: value for name, value in vars(result).items() if name not in ("rows", "details")}
        return as_json(fields | {"rows": list(_row_fields(result))})
    return as_json(asdict(result))


def rows_as_jsonl(scores: Scores) -> str:
    return "".join(map(as_row, _row_fields(scores)))


def rows_as_csv(scores: Scores, delimiter: str = ",") -> str:
    columns = scores.columns()
    return as_csv(list(columns), zip(*columns.values(), strict=True), delimiter)


def tables_of(result: Result) -> list[Table]:
    if isinstance(result, Scores):
        return list(system_tables(result))
    if isinstance(result, Comparison):
        return list(difference_tables(result))
    return [*correlation_tables(result), *tables_of_tests(result), *agreement_tables(result)]


def system_tables(result: Scores | Comparison) -> Iterator[Table]:
    title = f"Mean {_interval_name(result)}"
    by_metric = grouped(result.systems, lambda mean: mean.metric)
    first = next(iter(by_metric))
    best_first = ranked(by_metric[first], first in result.lower_is_better)
    topics = {mean.system: mean.topics for mean in [*best_first, *result.systems]}
    cells = {
        (mean.system, mean.metric): with_interval(mean.mean, mean.low, mean.high) for mean in result.systems
    }
    names = {
        metric: metric + " (lower is better)" * (metric in result.lower_is_better) for metric in by_metric
    }
    if len(topics) == 1:
        (system,) = topics
        rows = [[name, cells[system, metric], str(topics[system])] for metric, name in names.items()]
        yield Table(title, ["metric", system, "topics"], rows)
        return
    for start in range(0, len(names), METRICS_A_TABLE):
        shown = list(names)[start : start + METRICS_A_TABLE]
        rows = [
            [system, *(cells.get((system, metric), UNDEFINED) for metric in shown), str(count)]
            for system, count in topics.items()
        ]
        yield Table(title, ["system", *(names[metric] for metric in shown), "topics"], rows)


def correlation_tables(result: Correlations) -> Iterator[Table]:
    for (rating, level), found in grouped(result.correlations, lambda one: (one.rating, one.level)).items():
        rows = [
            [metric, *(with_interval(one.value, one.low, one.high, 3) for one in each), str(each[0].n)]
            for metric, each in grouped(found, lambda one: one.metric).items()
        ]
        counts = {"system": "systems", "topic": "topics", "global": "summaries"}[level]
        header = ["metric", *dict.fromkeys(one.coefficient.capitalize() for one in found), counts]
        yield Table(f"Correlation with {rating} at {level} level {_interval_name(result)}", header, rows)


def tables_of_tests(result: Correlations) -> Iterator[Table]:
    by_way = grouped(result.tests, lambda one: (one.test, one.coefficient, one.rating, one.level))
    for (test, coefficient, rating, level), found in by_way.items():
        rows = [
            [
                one.metric,
                one.other,
                figure(one.difference, 3),
                p_value(one.p),
                p_value(one.p_adjusted),
                "yes" if one.significant else "no",
            ]
            for one in found
        ]
        title = f"{TEST_NAMES[test]} of {coefficient.capitalize()} with {rating} at {level} level"
        yield Table(title, ["stronger", "weaker", "difference", "p", "adjusted p", "significant"], rows, 2)


def agreement_tables(result: Correlations) -> Iterator[Table]:
    rows = [
        [
            one.rating,
            *(figure(value, 3) for value in (one.alpha, one.alpha_ordinal, one.exact)),
            str(one.raters),
            str(one.summaries),
        ]
        for one in result.agreement
    ]
    if rows:
        header = ["rating", "alpha", "ordinal alpha", "exact", "raters", "summaries"]
        yield Table("Agreement between raters (Krippendorff's alpha)", header, rows)


def difference_tables(result: Comparison) -> Iterator[Table]:
    for metric, found in grouped(result.differences, lambda one: one.metric).items():
        rows = [
            [
                one.system,
                one.baseline,
                with_interval(one.difference, one.low, one.high, sign="+"),
                p_value(one.p),
                p_value(one.p_adjusted),
                str(one.topics),
                verdict(one),
            ]
            for one in found
        ]
        header = ["system", "against", "difference", "p", "adjusted p", "topics", "verdict"]
        direction = ", where lower is better" * (metric in result.lower_is_better)
        yield Table(f"Difference in {metric}{direction} {_interval_name(result)}", header, rows, 2)


def verdict(one: Difference) -> str:
    if one.better is None:
        return "not significant"
    if is_descriptive(one.metric):
        return "higher" if one.difference > 0 else "lower"
    return "better" if one.better == one.system else "worse"


def ranked(means: Iterable[SystemMean], lower_is_better: bool) -> list[SystemMean]:
    return sorted(means, key=lambda one: one.mean if lower_is_better else -one.mean)


def figure(value: float, digits: int = 4, sign: str = "") -> str:
    return UNDEFINED if isnan(value) else f"{value:{sign}z.{digits}f}"


def with_interval(value: float, low: float, high: float, digits: int = 4, sign: str = "") -> str:
    interval = "" if isnan(low) else f" [{figure(low, digits, sign)}, {figure(high, digits, sign)}]"
    return figure(value, digits, sign) + interval


def p_value(p: float) -> str:
    return "< 0.0001" if p < 0.0001 else figure(p)


def _interval_name(result: Result) -> str:
    return f"[{result.confidence * 100:g}% interval]"


def _records_as_csv(result: Result) -> str:
    """A column for each field of any of the records."""
    records: Sequence[msgspec.Struct]
    if isinstance(result, Correlations):
        records = [*result.correlations, *result.tests, *result.agreement]
    else:
        records = result.systems if isinstance(result, Scores) else result.differences
    fields = dict.fromkeys(field for record in records for field in record.__struct_fields__)
    rows = ([*(getattr(record, field, None) for field in fields), result.signature] for record in records)
    return as_csv([*fields, "signature"], rows)


def _row_fields(scores: Scores) -> Iterator[dict[str, object]]:
    for row, details in zip(scores.rows, scores.details, strict=True):
        fields = {"format": FORMAT, **asdict(row), "details": details}
        yield {name: value for name, value in fields.items() if value or name == "scores"}
