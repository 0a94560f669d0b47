"""A paper's table of results: each system's means, with the best in bold and significance marked."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from multigist.evaluation.compare import compare
from multigist.evaluation.grid import (
    Grid,
    Names,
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
from multigist.records.note import OnNote, counted
from multigist.records.results import Comparison
from multigist.render.layouts import LAYOUTS, Bold, Table, as_csv, written
from multigist.render.tables import TEST_NAMES, UNDEFINED, figure, verdict

_MARKS = {"better": "†", "higher": "†", "worse": "‡", "lower": "‡"}
_MOST_DIGITS = 12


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
