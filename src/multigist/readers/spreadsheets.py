"""The rows of Excel workbooks and Parquet files."""

import datetime as dt
import io
import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from multigist.readers import files, tables
from multigist.readers.markup import unzipped
from multigist.records.errors import MAX_FILE_BYTES, InputError, MultigistError, needs_extra

_CELL_BYTES = 8  # what even an empty cell counts toward the limit on size
_BATCH_ROWS = 1024


def workbook_rows(data: bytes, name: str, is_column: tables.IsColumn) -> Iterator[tables.Row]:
    """Of each visible sheet that has a known column, or else of the first. Cells are text, as in CSV."""
    import openpyxl

    unzipped(data, name)  # for its limits
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions that it does not know
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        size = _Size(name)
        sheets = []
        for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
            place = f"{name}, {sheet.title[:40]!r} row" if book.worksheets[1:] else f"{name}, row"
            records = _records(sheet, name, size)
            sample = list(islice(records, tables.SAMPLE_RECORDS))
            is_known, start = tables.find_header([cells for _, cells in sample], is_column)
            sheets.append((is_known, tables.under_header(chain(sample[start:], records), place)))
        for rows in [rows for is_known, rows in sheets if is_known] or [rows for _, rows in sheets[:1]]:
            yield from rows
    except MultigistError:
        raise
    except Exception:  # openpyxl has no error of its own
        raise InputError(f"{name}: the workbook is corrupt or cut short") from None


def parquet_rows(data: bytes, name: str) -> Iterator[tables.Row]:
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


def _records(sheet: Any, name: str, size: _Size) -> Iterator[tables.Record]:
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
