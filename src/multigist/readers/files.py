"""Bytes, text and lines from a file, a gzip file or standard input; and the files in a folder."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import IO, cast

from multigist.records.errors import MAX_FILE_BYTES, InputError, LimitError, OptionError

PathLike = str | os.PathLike[str]
Readable = PathLike | IO[bytes]

STDIN = "-"
# In a row. This is what stops a gzip file of nothing but line ends.
MAX_BLANK_LINES = 1_000_000
_GZIP_MAGIC = b"\x1f\x8b"
# How much of a stream decides its encoding.
_HEAD_BYTES = 1 << 20
# Exports leave a stray zero byte in text. Even compressed data has four times this share of them.
_MOST_ZERO_BYTES = 0.001
_CONTROL = re.compile("[\x01-\x06\x0e-\x19]")  # none that a terminal's log or a printout holds
_MOST_CONTROLS = 0.02
# An extension that names a type of file, unlike the end of APW19990421.0284 or of "Report no. 4".
_TYPE_SUFFIX = re.compile(r"\.(?:[a-z][a-z\d]{0,9}|7z)")
# Any but Latin-1, which on the web means Windows-1252.
_DECLARES_ISO = re.compile(rb"(?i)(?:charset|encoding) ?= ?['\"]?iso.?8859.?(?!1\b)\d")
_FENCE = re.compile(r"\s*```\w*(?=\n)")

# The file that a command will write. It may turn up as standard input, behind a link or in an option.
OUTPUT: ContextVar[Path | None] = ContextVar("output", default=None)

OnSkip = Callable[[str, str], object]
Allows = Callable[[str], bool]  # whether a path, which may be a link, may be read

# Lock files of Word and Excel, and the folder of resource forks that macOS puts in a zip file.
_HIDDEN_PREFIXES = (".", "~$", "__MACOSX")
_SAVED_PAGE_SUFFIXES = (".html", ".htm")


class OtherTypeError(InputError):
    """The file is of no type that we read."""


def name_of(path: Readable) -> str:
    """What messages and ids call the file: the path as given, with undecodable bytes escaped."""
    name = path if isinstance(path, str | os.PathLike) else getattr(path, "name", None)
    if not isinstance(name, str | os.PathLike):
        return "file"
    return "stdin" if os.fspath(name) == STDIN else os.fsencode(name).decode(errors="backslashreplace")


def suffix_of(path: Readable) -> str:
    """The extension in lower case, looking through .gz."""
    return Path(Path(name_of(path)).name.lower().removesuffix(".gz")).suffix


def stem_of(name: str) -> str:
    """Without the folder and the extension, looking through .gz."""
    return Path(Path(name).name.removesuffix(".gz")).stem


def is_folder(path: Readable) -> bool:
    # Path.is_dir raises on a long name.
    return isinstance(path, str | os.PathLike) and path != STDIN and os.path.isdir(path)  # noqa: PTH112


def refuse_folder(path: Readable) -> None:
    if is_folder(path):
        raise InputError(f"{name_of(path)}: is a folder, where a file is needed; name a file in it")


def names_a_type(suffix: str) -> bool:
    return bool(_TYPE_SUFFIX.fullmatch(suffix))


def overwritten(output: Path) -> OptionError:
    return OptionError(f"{output}: is one of the inputs and would be overwritten; choose another -o")


def too_large(place: str) -> LimitError:
    return LimitError(f"{place}: holds more than the limit of {MAX_FILE_BYTES // 1_000_000} MB; split it")


def too_blank(name: str, line: int) -> LimitError:
    return LimitError(f"{name}, line {line}: past the limit of {MAX_BLANK_LINES:,} blank lines in a row")


def refuse_entities(text: str, name: str) -> None:
    if (at := text.find("<!ENTITY")) >= 0:
        line = text.count("\n", 0, at) + 1
        raise LimitError(f"{name}, line {line}: declares an XML entity; entities are never expanded")


def read_bytes(path: Readable) -> bytes:
    """The whole content, inflated if it is gzip. `-` is standard input."""
    with _opened(path) as stream:
        pieces, size = [], 0
        while piece := stream.read(_HEAD_BYTES):
            pieces.append(piece)
            size += len(piece)
            if size > MAX_FILE_BYTES:
                raise too_large(name_of(path))
    return b"".join(pieces)


def read_text(path: PathLike) -> str:
    """The whole content as text, with every line ending as a line feed."""
    return decode(read_bytes(path), name_of(path))


def decode(data: bytes, name: str) -> str:
    encoding = _encoding(data)
    is_wide = encoding.lower().startswith(("utf-16", "utf-32"))
    if not is_wide and data.rstrip(b"\0").count(0) > max(1, _MOST_ZERO_BYTES * len(data)):
        raise OtherTypeError(f"{name}: is not text: it holds binary data")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _undecodable(name, data.count(b"\n", 0, error.start) + 1) from None
    if len(_CONTROL.findall(text, 0, 4096)) > max(4, _MOST_CONTROLS * len(text[:4096])):
        raise OtherTypeError(f"{name}: is not text: it holds binary data")
    return text.lstrip("\ufeff").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def unfenced(text: str) -> str:
    """The text without the Markdown fence that comes with data copied from a page or a chat."""
    opening = _FENCE.match(text)
    return text[opening.end() :].rstrip().removesuffix("```") if opening else text


def _undecodable(name: str, line: int) -> InputError:
    return OtherTypeError(f"{name}, line {line}: holds bytes that are not text; save the file as UTF-8")


def lines(path: PathLike) -> Iterator[tuple[int, str]]:
    """Numbered lines, one in memory at a time. The size limit applies to a line, not to the file.

    Undecodable bytes arrive as lone surrogates, so that `checked` can refuse one line alone.
    """
    with _opened(path) as stream:
        head = stream.read(_HEAD_BYTES)
        text = io.TextIOWrapper(_rewound(head, stream), _encoding(head), errors="surrogateescape")
        number = 0
        try:
            while line := text.readline(MAX_FILE_BYTES + 1):
                number += 1
                if len(line) > MAX_FILE_BYTES:
                    raise too_large(f"{name_of(path)}, line {number}")
                yield number, line.lstrip("\ufeff")  # files joined by `cat` have a mark each
        except UnicodeError:
            raise _undecodable(name_of(path), number + 1) from None


def checked(line: str, name: str, number: int) -> str:
    """One of `lines`, refused if it holds undecodable bytes."""
    try:
        line.encode()
    except UnicodeEncodeError:
        raise _undecodable(name, number) from None
    return line


def _encoding(data: bytes) -> str:
    import chardet

    # With every era allowed, short Windows-1252 texts are taken for DOS or Mac ones.
    era = chardet.EncodingEra.MODERN_WEB
    if _DECLARES_ISO.search(data, 0, 4096):  # chardet heeds a declaration only within its eras
        era |= chardet.EncodingEra.LEGACY_ISO
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=False)["encoding"]
    # A stream may leave ASCII after its head, and text with terminal escapes gets no answer.
    return "utf-8" if found in (None, "ascii") else str(found)


@contextmanager
def _opened(path: Readable) -> Iterator[IO[bytes]]:
    name = name_of(path)
    refuse_folder(path)
    try:
        with ExitStack() as stack:
            if not isinstance(path, str | os.PathLike):
                file = getattr(path, "buffer", path)
            elif os.fspath(path) != STDIN:
                file = stack.enter_context(open(path, "rb"))  # noqa: PTH123 (to Path, "" is a folder)
            else:
                file = sys.stdin and sys.stdin.buffer
            if file is None or getattr(file, "closed", False):
                raise InputError(f"{name}: cannot be read: it is closed")
            with suppress(OSError):
                if (output := OUTPUT.get()) and os.path.samestat(os.fstat(file.fileno()), output.stat()):
                    raise overwritten(output)
            magic = file.read(len(_GZIP_MAGIC))
            if not isinstance(magic, bytes):
                raise InputError(f"{name}: is open as text; open it in binary mode")
            stream = _rewound(magic, file)
            yield cast(IO[bytes], gzip.GzipFile(fileobj=stream)) if magic == _GZIP_MAGIC else stream
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name}: is a damaged gzip file: {error}") from None
    except OSError as error:
        raise InputError(f"{name}: cannot be read: {error.strerror or error}") from None


def _rewound(head: bytes, rest: IO[bytes]) -> IO[bytes]:
    return io.BufferedReader(_Joined(head, rest), 1 << 16)


class _Joined(io.RawIOBase):
    """Puts back what was read from a stream, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        piece = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(piece)] = piece
        return len(piece)


def walk(
    folder: PathLike, on_skip: OnSkip = lambda path, why: None, allows: Allows | None = None
) -> Iterator[str]:
    """Each file's path, starting as `folder` does. `on_skip` gets each path left out, and why."""
    visited = set()
    pending = [os.fspath(folder)]
    while pending:
        path = pending.pop()
        here = Path(path)
        if allows and not allows(path):
            on_skip(path, "leading outside the allowed folders")
        elif here.is_file():
            yield path
        elif not here.is_dir():
            on_skip(path, "not a file")
        elif (real := here.resolve()) not in visited:  # links can form a loop
            visited.add(real)
            pending.extend(reversed(children(path, on_skip)))


def files_in(path: PathLike, suffixes: Sequence[str]) -> Sequence[PathLike]:
    """The file itself; or of a folder and its subfolders, the files with these extensions."""
    if not is_folder(path):
        return [path]
    if not (found := [file for file in walk(path) if suffix_of(file) in suffixes]):
        raise InputError(f"{name_of(path)}: holds no file that ends in {' or '.join(suffixes)}")
    return found


def children(folder: PathLike, on_skip: OnSkip = lambda path, why: None) -> list[str]:
    """What a folder holds directly, with 2.txt before 10.txt."""
    try:
        with os.scandir(folder) as entries:
            paths = {entry.name: entry.path for entry in entries}
    except OSError as error:
        raise InputError(f"{name_of(folder)}: cannot be read: {error.strerror}") from None
    kept = []
    for name in sorted(paths, key=_natural_order):
        page = name.removesuffix("_files")
        if name.startswith(_HIDDEN_PREFIXES):
            on_skip(paths[name], "hidden")
        elif page != name and any(page + suffix in paths for suffix in _SAVED_PAGE_SUFFIXES):
            on_skip(paths[name], "belonging to a saved page")
        else:
            kept.append(paths[name])
    return kept


def _natural_order(name: str) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name), name
