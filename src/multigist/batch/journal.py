"""A JSON Lines file, plain or gzip, that only grows and can be taken up again after any interruption."""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from multigist.readers.files import name_of
from multigist.records.errors import InputError, OptionError

Row = TypeVar("Row")
# Some of the file's text, and the size of the file up to there if one of our writes could have ended there.
Pieces = Iterator[tuple[bytes, int | None]]

_OPENING = b'{"format":'
_BLOCK = 1 << 14


class Journal:
    def __init__(self, path: Path, file: io.FileIO) -> None:
        self._name, self._file = name_of(path), file
        self._is_gzip, self._is_file = path.suffix.lower() == ".gz", file.readable()
        self._missing_line_end = b""  # a line end that an editor took from the last row

    def resume(self, read: Callable[[bytes, str], Row]) -> Iterator[Row]:
        """The rows so far, as `read(line, place)` makes them. Once all have passed, a torn end is dropped."""
        if not self._is_file:
            return
        rows: list[Row] = []
        rest, number, whole = b"", 0, 0
        for text, size in self._members() if self._is_gzip else self._lines():
            *lines, rest = (rest + text).split(b"\n")
            unended = size is not None and _is_json(rest)
            if unended:
                lines, rest = [*lines, rest], b""
            for line in lines:
                number += 1
                if line.strip():
                    rows.append(read(line, f"{self._name}, line {number}"))
            if size is not None and not rest:
                yield from rows
                rows, whole, self._missing_line_end = [], size, b"\n" * unended
        if not _OPENING.startswith(rest.strip(b"\0")[: len(_OPENING)]):  # a power cut can leave zeros
            read(rest, f"{self._name}, line {number + 1}")
        self._file.truncate(whole)

    def append(self, rows: str) -> None:
        """All of the rows are written, or none. In gzip, each write is a member of its own."""
        content = self._missing_line_end + rows.encode()
        left = memoryview(gzip.compress(content, 6, mtime=0) if self._is_gzip else content)
        size = self._file.seek(0, os.SEEK_END) if self._is_file else 0
        try:
            while left:
                left = left[self._file.write(left) :]
        except OSError as error:
            with suppress(OSError):
                self._file.truncate(size)
            advice = "; finished rows are kept, and the same command resumes" * self._is_file
            raise InputError(f"{self._name}: cannot be written: {error.strerror}{advice}") from None
        self._missing_line_end = b""

    def _lines(self) -> Pieces:
        size = self._file.seek(0)
        reader = io.BufferedReader(self._file)
        try:
            for line in reader:
                size += len(line)
                yield line, size
        finally:
            if not self._file.closed:
                reader.detach()

    def _members(self) -> Pieces:
        self._file.seek(0)
        member, block = zlib.decompressobj(wbits=31), b""
        while block := block or self._file.read(_BLOCK):
            try:
                text, block = member.decompress(block), member.unused_data
            except zlib.error:
                raise OptionError(f"{self._name}: is damaged, or not gzip; choose another -o") from None
            yield text, self._file.tell() - len(block) if member.eof else None
            if member.eof:
                member = zlib.decompressobj(wbits=31)


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """A file that gets no row is not left behind. A pipe or a device is only written to."""
    try:
        is_new = not path.exists()
        file = io.FileIO(path, "a+" if is_new or path.is_file() else "a")
    except OSError as error:
        raise InputError(f"{name_of(path)}: cannot be written: {error.strerror}") from None
    with file:
        if file.readable():
            _lock(file, path)
        try:
            yield Journal(path, file)
            if file.readable():
                os.fsync(file.fileno())
        finally:
            if is_new and not file.seek(0, os.SEEK_END):
                with suppress(OSError):
                    path.unlink()


def _lock(file: io.FileIO, path: Path) -> None:
    """Two runs at once would write each row twice. Unlike lockf, this also parts two threads."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise OptionError(f"{name_of(path)}: another batch is writing to it") from None
        except OSError:  # some network file systems have no locks
            pass


def _is_json(text: bytes) -> bool:
    try:
        return bool(text and msgspec.json.decode(text, type=msgspec.Raw))
    except (ValueError, RecursionError, msgspec.DecodeError):
        return False
