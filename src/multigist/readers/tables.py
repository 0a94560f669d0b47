"""Rows of named cells: from CSV and TSV as people save them, Excel, Parquet and data frames."""

import ast
import csv
import datetime as dt
import io
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, dropwhile, islice
from typing import Any

from multigist.readers import files
from multigist.readers.articles.raw import whole_characters
from multigist.records.errors import MAX_FILE_BYTES, InputError, MultigistError, needs_extra

IsColumn = Callable[[str], object]  # knows a name that the header holds, which tells it from a title
Record = tuple[int, list[str]]  # the first line, and the cells
Row = tuple[str, Any]  # the place for messages, and the values by name

SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet")

# Enough records to get past a title and to show which delimiter gives even rows.
_SAMPLE_RECORDS = 40
_DELIMITERS = ",;\t|"
_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?[,;\t]*(?=\n)', re.I)
# How Python, JSON and NumPy write a list of texts in a cell. NumPy puts no commas.
_QUOTED = re.compile(r""""(?>(?:[^"\\\n]|\\.)*)"|'(?>(?:[^'\\\n]|\\.)*)'""")
_LIST_OF_TEXTS = re.compile(rf"\[\s*+(?>(?:(?:{_QUOTED.pattern}),?\s*+)+)\]")
_ZIP, _PARQUET = b"PK\x03\x04", b"PAR1\x15"

_CELL_BYTES = 8  # what even an empty cell counts toward the limit on size
_BATCH_ROWS = 1024


def is_binary(data: bytes) -> bool:
    return data.startswith((_ZIP, _PARQUET))


def rows(data: bytes, name: str, is_column: IsColumn) -> Iterator[Row]:
    """The rows of a CSV, TSV, Excel or Parquet file."""
    if not is_binary(data):
        return delimited_rows(files.decode(data, name), name, is_column)
    if data.startswith(_ZIP):
        return _workbook_rows(data, name, is_column)
    return _parquet_rows(data, name)


def frame_rows(table: Any) -> Iterable[dict[str, Any]] | None:
    """The rows of a pandas or Polars frame or an Arrow table, which iterate over their columns."""
    if hasattr(table, "to_dict") and hasattr(table, "itertuples"):
        is_named = any(table.index.names) and not set(table.index.names) & set(table.columns)
        return list((table.reset_index() if is_named else table).to_dict("records"))
    if hasattr(table, "iter_rows") and hasattr(table, "schema"):
        return map(dict, table.iter_rows(named=True))
    return list(table.to_pylist()) if hasattr(table, "to_pylist") else None


def column_rows(table: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The rows of an object of columns, as pandas writes and a data set's slice gives. Otherwise none."""
    match table:
        case {"columns": [*names], "data": [*data]} if all(isinstance(cells, list) for cells in data):
            return [dict(zip(map(str, names), cells, strict=False)) for cells in data]
    columns = []
    for column in table.values():
        if isinstance(column, dict) and all(str(key).isdigit() for key in column):
            column = list(column.values())
        elif isinstance(column, tuple) or len(getattr(column, "shape", ())) == 1:  # an array or a series
            column = list(column)
        if not isinstance(column, list) or any(isinstance(cell, dict) for cell in column[:1]):
            return []
        columns.append(column)
    if len(columns) < 2 or len(set(map(len, columns))) > 1:
        return []
    return [dict(zip(table, cells, strict=True)) for cells in zip(*columns, strict=True)]


def delimited_rows(text: str, name: str, is_column: IsColumn) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    text = files.unfenced(text)
    hint = _EXCEL_HINT.match(text)
    text = text[hint.end() if hint else 0 :].rstrip("\x1a")
    delimiters = hint[1] if hint and hint[1] in _DELIMITERS else _DELIMITERS
    layouts = [_layout(text, delimiter, name, is_column) for delimiter in delimiters]
    _, delimiter, start = max(layouts, key=lambda layout: layout[0])
    try:
        records = islice(_all_records(text, delimiter, name), start, None)
        yield from _under_header(records, f"{name}, line", delimiter)
    except csv.Error as error:
        cause = "a quoted cell is not closed, or holds an undoubled quotation mark"
        raise InputError(f"{name}, line {error}: {cause}") from None


def _find_header(sample: list[list[str]], is_column: IsColumn) -> tuple[bool, int]:
    """Whether any record has a known name, and which is the header."""
    widths = Counter(map(len, reversed(sample))).most_common(1)
    named = [index for index, cells in enumerate(sample) if any(map(is_column, cells))]

    def likeness(index: int) -> tuple[bool, bool]:
        return sum(map(bool, sample[index])) > 1, len(sample[index]) >= widths[0][0]

    return bool(named), max(named or range(len(sample)), key=likeness, default=0)


def _under_header(records: Iterator[Record], place: str, delimiter: str | None = None) -> Iterator[Row]:
    """The records after the first, by its names. Cells are stripped; a missing one is empty."""
    _, header = next(records, (0, []))
    columns = _column_names(header)
    for line, cells in records:
        if cells == header:  # tables joined by `cat`
            continue
        if delimiter and any(cells[len(columns) :]):
            raise InputError(
                f"{place} {line}: has {len(cells)} cells where the header has {len(columns)}; "
                f"put double quotes round a cell that holds {delimiter!r}"
            )
        values = [_texts_in(cell) if cell.startswith("[") else cell for cell in cells]
        yield f"{place} {line}", dict(zip(columns, values + [""] * len(columns), strict=False))


def _texts_in(cell: str) -> str | list[str]:
    """The list that a data frame held, such as several references; or else the cell as it is."""
    if _LIST_OF_TEXTS.fullmatch(cell):
        with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):  # odd escapes
            return [whole_characters(ast.literal_eval(text)) for text in _QUOTED.findall(cell)]
    return cell


def _layout(
    text: str, delimiter: str, name: str, is_column: IsColumn
) -> tuple[tuple[bool, bool, float, int], str, int]:
    """How well a delimiter fits, the delimiter, and which record is then the header."""
    sample: list[list[str]] = []
    with suppress(csv.Error):
        for _, cells in islice(_records(text, delimiter, name, strict=False), _SAMPLE_RECORDS):
            sample.append(cells)
    if not sample:
        return (False, False, 0, 0), delimiter, 0
    is_known, start = _find_header(sample, is_column)
    width, below = len(sample[start]), sample[start:]
    evenness = sum(len(cells) == width for cells in below) / len(sample)
    return (is_known, width > 1 and len(below) > 1, evenness, width), delimiter, start


def _all_records(text: str, delimiter: str, name: str) -> Iterable[Record]:
    # Many programs write TSV with no quoting, where a cell may open with a quotation mark.
    plain = list(_records(text, delimiter, name, quoted=False)) if delimiter == "\t" and '"' in text else []
    rows = [cells for _, cells in dropwhile(lambda record: len(record[1]) == 1, plain)]
    if len(set(map(len, rows))) != 1:
        return _records(text, delimiter, name)
    try:
        quoted = list(_records(text, delimiter, name))
    except csv.Error:
        return plain
    # Two stray marks can pair up and swallow the rows between them. An indented line is no row.
    return plain if len(quoted) < len(plain) and all(cells[0] for cells in rows[1:]) else quoted


def _records(
    text: str, delimiter: str, name: str, *, strict: bool = True, quoted: bool = True
) -> Iterator[Record]:
    """The records that are not blank. A csv.Error holds the line on which the bad one starts."""
    lines = (found[0] for found in re.finditer(r"[^\n]*\n|[^\n]+", text))
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=strict)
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


def _column_names(header: list[str]) -> list[str]:
    """Names that differ, so that no column hides another."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        column = cell or f"column {number}"
        while column in names:
            column = f"{column} ({number})"
        names[column] = None
    return list(names)


def _workbook_rows(data: bytes, name: str, is_column: IsColumn) -> Iterator[Row]:
    """Of each visible sheet that has a known column, or else of the first. Cells are text, as in CSV."""
    import openpyxl

    from multigist.readers.markup import unzipped

    unzipped(data, name)  # for its limits
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it does not know
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        size = _Size(name)
        sheets = []
        for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
            place = f"{name}, {sheet.title[:40]!r} row" if book.worksheets[1:] else f"{name}, row"
            records = _sheet_records(sheet, name, size)
            sample = list(islice(records, _SAMPLE_RECORDS))
            is_known, start = _find_header([cells for _, cells in sample], is_column)
            sheets.append((is_known, _under_header(chain(sample[start:], records), place)))
        for rows in [rows for is_known, rows in sheets if is_known] or [rows for _, rows in sheets[:1]]:
            yield from rows
    except MultigistError:
        raise
    except Exception:  # openpyxl has no error of its own
        raise InputError(f"{name}: the workbook is corrupt or cut short") from None


def _parquet_rows(data: bytes, name: str) -> Iterator[Row]:
    with needs_extra("parquet"):
        import pyarrow
        from pyarrow import parquet
    try:
        file = parquet.ParquetFile(pyarrow.BufferReader(data))
        groups = [file.metadata.row_group(at) for at in range(file.metadata.num_row_groups)]
        columns = [group.column(at) for group in groups for at in range(group.num_columns)]
        size, number = _Size(name), 0
        size.add(sum(max(each.total_uncompressed_size, _CELL_BYTES * each.num_values) for each in columns))
        # One stored value can fill every row, so a batch is small enough even then.
        batch_rows, size = min(_BATCH_ROWS, 1 + MAX_FILE_BYTES // 16 // max(1, size.total)), _Size(name)
        for batch in file.iter_batches(batch_rows, use_threads=False):
            for row in batch.to_pylist():
                size.add(len(str(row)))
                number += 1
                yield f"{name}, row {number}", row
    except MultigistError:
        raise
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError):
        raise InputError(f"{name}: the Parquet file is corrupt, cut short or nested too deeply") from None


class _Size:
    """Both formats store a repeated text once, so what is read can far outgrow the file."""

    def __init__(self, name: str) -> None:
        self.name, self.total = name, 0

    def add(self, size: int) -> None:
        self.total += size
        if self.total > MAX_FILE_BYTES:
            raise files.too_large(self.name)


def _sheet_records(sheet: Any, name: str, size: _Size) -> Iterator[Record]:
    sheet.reset_dimensions()  # some programs state them wrongly
    last_filled = 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = ["" if value is None else _cell(value) for value in row]
        size.add(_CELL_BYTES * len(cells) + sum(map(len, cells)))
        if any(cells):
            last_filled = number
            yield number, cells
        elif number - last_filled > files.MAX_BLANK_LINES + 50_000:  # a sheet has 1,048,576 rows
            raise files.too_blank(name, number)


def _cell(value: Any) -> str:
    if isinstance(value, dt.datetime):
        return value.isoformat().removesuffix("T00:00:00")
    return str(value).replace("_x000D_\n", "\n").replace("_x000D_", "\n").strip()
