"""A table in text, Markdown, LaTeX or CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from math import isnan
from typing import NamedTuple

from rich.cells import cell_len

from multigist.records.files import FORMAT
from multigist.render.escape import markdown, plain, spreadsheet

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[*"}  # after a row's end they would be its arguments
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"†": r"\textsuperscript{\dag}", "‡": r"\textsuperscript{\ddag}"}
)

LAYOUTS = ("text", "markdown", "latex")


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
