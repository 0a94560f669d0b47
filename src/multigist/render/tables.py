"""Scores, correlations and comparisons as tables in text, Markdown, LaTeX or CSV, and a paper's table."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import isnan
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict
from rich.cells import cell_len

from multigist.evaluation.compare import compare
from multigist.evaluation.grid import (
    Grid,
    Names,
    grouped,
    lower_is_better_among,
    missing_notes,
    one_of,
    some_of,
)
from multigist.evaluation.resampling import means
from multigist.metrics.table import has_own_scale, is_descriptive
from multigist.readers.datasets.rows import Source
from multigist.readers.datasets.scores import read_scores
from multigist.records.errors import OptionError
from multigist.records.files import FORMAT
from multigist.records.note import OnNote, counted
from multigist.records.results import Comparison, Correlations, Difference, Scores, SystemMean
from multigist.render.escape import as_json, as_row, markdown, plain, spreadsheet

Result = Scores | Correlations | Comparison

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[*"}  # after a row's end they would be its arguments
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"†": r"\textsuperscript{\dag}", "‡": r"\textsuperscript{\ddag}"}
)

LAYOUTS = ("text", "markdown", "latex")
UNDEFINED = "n/a"
TEST_NAMES = {
    "williams": "Williams test",
    "permutation": "Permutation test",
    "t": "Paired t-test",
    "wilcoxon": "Wilcoxon test",
}
METRICS_A_TABLE = 3  # with their intervals, these fit a terminal or a page

_MARKS = {"better": "†", "higher": "†", "worse": "‡", "lower": "‡"}
_MOST_DIGITS = 12


class Bold(str):
    """A figure that stands out."""


class Table(NamedTuple):
    """The first `labels` columns hold names. The others hold figures that we formatted."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1


def written(tables: Iterable[Table], format: str, signature: str = "") -> str:
    """In one of `LAYOUTS`."""
    if format == "latex":
        return "\n".join([f"% Needs \\usepackage{{booktabs}}. {plain(signature)}", *map(_latex, tables)])
    layout, escape = (_markdown, markdown) if format == "markdown" else (_text, plain)
    footer = [f"{escape(signature)}\n"] if signature else []
    return "\n".join([*map(layout, tables), *footer])


def as_csv(header: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    """Figures keep every digit; one that is undefined leaves its cell empty."""

    def cell(value: object) -> object:
        if isinstance(value, str):
            return spreadsheet(value)
        return None if isinstance(value, float) and isnan(value) else value

    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
    writer.writerow(map(cell, [*header, "format"]))
    writer.writerows(map(cell, [*row, FORMAT]) for row in rows)
    return file.getvalue()


def _text(table: Table) -> str:
    rows = [list(map(plain, row)) for row in (table.header, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])

    def padded(column: int, cell: str) -> str:
        space = " " * (widths[column] - cell_len(cell))
        return cell + space if column < table.labels else space + cell

    lines = ("  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows)
    return "\n".join([plain(table.title), *lines, ""])


def _markdown(table: Table) -> str:
    rule = ["---"] * table.labels + ["---:"] * (len(table.header) - table.labels)
    body = ([*map(markdown, row[: table.labels]), *map(_strong, row[table.labels :])] for row in table.rows)
    lines = (f"| {' | '.join(row)} |" for row in (list(map(markdown, table.header)), rule, *body))
    return "\n".join([markdown(table.title), "", *lines, ""])


def _strong(figure: str) -> str:
    return f"**{figure}**" if isinstance(figure, Bold) else figure


def _latex(table: Table) -> str:
    def escaped(text: str) -> str:
        return plain(text).translate(_LATEX)

    def cell(text: str) -> str:
        return rf"\textbf{{{escaped(text)}}}" if isinstance(text, Bold) else escaped(text)

    header, *body = (" & ".join(map(cell, row)) + r" \\" for row in (table.header, *table.rows))
    columns = "l" * table.labels + "r" * (len(table.header) - table.labels)
    # A signature has no spaces at which to break a line.
    caption = re.sub(r",(?=\S)|textbar{}", r"\g<0>\\allowbreak{}", escaped(table.title))
    start = [r"\begin{table}", r"\centering", rf"\caption{{{caption}}}"]
    tabular = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, r"\midrule", *body, r"\bottomrule"]
    return "\n".join([*start, *tabular, r"\end{tabular}", r"\end{table}", ""])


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


def table(
    scores: Source,
    metrics: Names | None = None,
    baseline: str | None = None,
    format: str = "markdown",
    *,
    digits: int = 2,
    lower_is_better: Names | None = None,
    on_note: OnNote | None = None,
    **testing: Any,
) -> str:
    """Each system's means as markdown, latex, csv or text. Shares are times 100, and the best are bold.

    With a `baseline`, significant differences from it are marked. Further keywords go to `compare`.
    """
    one_of(format, [*LAYOUTS, "csv"], "format")
    if digits not in range(_MOST_DIGITS + 1):
        raise OptionError(f"digits must be a whole number from 0 to {_MOST_DIGITS}, not {digits!r}")
    rows = read_scores(scores)
    grid = Grid.of(rows)
    known = grid.columns()
    names, lower = some_of(metrics, known, "metric"), lower_is_better_among(lower_is_better, known, rows)
    tested = None if baseline is None else compare(rows, baseline, names, lower_is_better=lower, **testing)
    verdicts = {(one.system, one.metric): verdict(one) for one in tested or ()}
    systems = sorted(dict.fromkeys(row.system for row in rows), key=lambda system: system != baseline)
    gaps = missing_notes(grid.missing(known[name] for name in names), "means are over those that it has")
    for note in tested.notes if tested else gaps:
        if on_note:
            on_note(note)

    cells, scaled = {}, []
    for name in names:
        values = means(known[name])
        if not has_own_scale(name) and not (abs(values) > 1).any():
            values = 100 * values
            scaled.append(name)
        cells[name] = dict(zip(grid.systems, (figure(value, digits) for value in values), strict=True))
    signatures = [*dict.fromkeys(row.signature for row in rows), tested.signature if tested else ""]
    caption = " ".join([*_caption(grid, names, scaled, bool(gaps), tested), *filter(None, signatures)])
    if format == "csv":
        return _paper_csv(systems, cells, verdicts, baseline, caption)
    body = [[system] for system in systems]
    for name, column in cells.items():
        best = (min if name in lower else max)(
            (each for each in column.values() if each != UNDEFINED), key=float
        )
        for row, system in zip(body, systems, strict=True):
            cell = column[system] + _MARKS.get(verdicts.get((system, name), ""), "")
            is_best = column[system] == best and len(systems) > 1 and not is_descriptive(name)
            row.append(Bold(cell) if is_best else cell)
    header = ["System", *(name + " (lower is better)" * (name in lower) for name in names)]
    return written([Table(caption, header, body)], format)


def _caption(
    grid: Grid, names: Sequence[str], scaled: Sequence[str], has_gaps: bool, tested: Comparison | None
) -> Iterator[str]:
    which = "" if len(scaled) == len(names) else f" for {', '.join(scaled)}"
    topics = "up to " * has_gaps + counted(len(grid.topics), "topic")
    yield f"Means over {topics}, times 100{which}." if scaled else f"Means over {topics}."
    if tested:
        level = f"p < {1 - tested.confidence:.3g}"
        corrected = f", {tested.correction} correction" * (tested.correction != "none")
        yield f"† is significantly better than {tested.differences[0].baseline} and ‡ worse"
        if described := list(filter(is_descriptive, names)):
            yield f"(for {', '.join(described)}: higher and lower)"
        yield f"({TEST_NAMES[tested.test]}{corrected}, {level})."


def _paper_csv(
    systems: Sequence[str],
    cells: Mapping[str, Mapping[str, str]],
    verdicts: Mapping[tuple[str, str], str],
    baseline: str | None,
    caption: str,
) -> str:
    """The figures stay numbers, so the verdicts have columns of their own."""
    table: dict[str, Sequence[object]] = {"system": systems}
    for name, column in cells.items():
        table[name] = [None if column[each] == UNDEFINED else float(column[each]) for each in systems]
        if verdicts:
            table[f"{name} against {baseline}"] = [verdicts.get((each, name)) for each in systems]
    table["caption"] = [caption] * len(systems)
    return as_csv(list(table), zip(*table.values(), strict=True))
