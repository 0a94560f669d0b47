"""CSV and TSV tables as spreadsheets and people save them."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import dropwhile, islice
from typing import NamedTuple

from multigist.readers import files
from multigist.records.errors import MAX_FILE_BYTES, InputError

IsColumn = Callable[[str], object]
_Record = tuple[int, list[str]]

_DELIMITERS = ",;\t|"
# Enough records to get past a title and to show which delimiter gives even rows.
_SAMPLE_RECORDS = 40
_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?[,;\t]*(?=\n)', re.I)


class Table(NamedTuple):
    """`rows` holds each row's first line and its cells by column, stripped; a missing cell is empty."""

    columns: list[str]
    rows: list[tuple[int, dict[str, str]]]


def parse_table(text: str, name: str, is_column: IsColumn = bool) -> Table:
    """`is_column` knows a name that the header holds, which tells it from a title."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    text = files.unfenced(text)
    hint = _EXCEL_HINT.match(text)
    text = text[hint.end() if hint else 0 :].rstrip("\x1a")
    delimiters = hint[1] if hint and hint[1] in _DELIMITERS else _DELIMITERS
    layouts = [_layout(text, delimiter, name, is_column) for delimiter in delimiters]
    _, delimiter, start = max(layouts, key=lambda layout: layout[0])
    records = _all_records(text, delimiter, name)[start:]
    if not records:
        return Table([], [])
    header = records[0][1]
    columns = _column_names(header)
    rows = []
    for line, cells in records[1:]:
        if cells == header:  # tables joined by `cat`
            continue
        if any(cells[len(columns) :]):
            raise InputError(
                f"{name}, line {line}: has {len(cells)} cells where the header has {len(columns)}; "
                f"put double quotes round a cell that holds {delimiter!r}"
            )
        rows.append((line, dict(zip(columns, cells + [""] * len(columns), strict=False))))
    return Table(columns, rows)


def _layout(
    text: str, delimiter: str, name: str, is_column: IsColumn
) -> tuple[tuple[bool, bool, float, int], str, int]:
    """How well a delimiter fits, the delimiter, and which record is then the header."""
    sample: list[list[str]] = []
    with suppress(csv.Error):
        sample.extend(
            cells for _, cells in islice(_records(text, delimiter, name, strict=False), _SAMPLE_RECORDS)
        )
    if not sample:
        return (False, False, 0, 0), delimiter, 0
    usual_width = Counter(map(len, reversed(sample))).most_common(1)[0][0]
    named = [index for index, cells in enumerate(sample) if any(map(is_column, cells))]

    def header_likeness(index: int) -> tuple[bool, bool]:
        return sum(map(bool, sample[index])) > 1, len(sample[index]) >= usual_width

    start = max(named or range(len(sample)), key=header_likeness)
    width, below = len(sample[start]), sample[start:]
    evenness = sum(len(cells) == width for cells in below) / len(sample)
    return (bool(named), width > 1 and len(below) > 1, evenness, width), delimiter, start


def _all_records(text: str, delimiter: str, name: str) -> list[_Record]:
    # Many programs write TSV with no quoting, where a cell may open with a quotation mark.
    plain = list(_records(text, delimiter, name, quoted=False)) if delimiter == "\t" and '"' in text else []
    rows = [cells for _, cells in dropwhile(lambda record: len(record[1]) == 1, plain)]
    a_row_a_line = len(set(map(len, rows))) == 1
    try:
        quoted = list(_records(text, delimiter, name))
    except csv.Error as error:
        if a_row_a_line:
            return plain
        raise InputError(
            f"{name}, line {error}: a quoted cell is not closed, or holds an undoubled quotation mark"
        ) from None
    # Two stray marks can pair up and swallow the rows between them. An indented line is no row.
    swallowed = a_row_a_line and len(quoted) < len(plain) and all(cells[0] for cells in rows[1:])
    return plain if swallowed else quoted


def _records(
    text: str, delimiter: str, name: str, *, strict: bool = True, quoted: bool = True
) -> Iterator[_Record]:
    """The records that are not blank. A csv.Error holds the line on which the bad one starts."""
    reader = csv.reader(
        _lines(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )
    line = last_filled = 1
    try:
        for record in reader:
            if any(cells := [cell.strip() for cell in record]):
                yield line, cells
                last_filled = reader.line_num
            elif line - last_filled > files.MAX_BLANK_LINES:
                raise files.too_blank(name, line)
            line = reader.line_num + 1
    except csv.Error:
        raise csv.Error(line) from None


def _lines(text: str) -> Iterator[str]:
    return (found[0] for found in re.finditer(r"[^\n]*\n|[^\n]+", text))


def _column_names(header: list[str]) -> list[str]:
    """Names that differ, so that no column hides another."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        column = cell or f"column {number}"
        while column in names:
            column = f"{column} ({number})"
        names[column] = None
    return list(names)
