"""JSON values with their line numbers: JSON Lines as a stream, or a whole JSON text."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from multigist.readers import files
from multigist.records.errors import MAX_FILE_BYTES, InputError, LimitError

OnError = Callable[[InputError], object]

SUFFIXES = (".jsonl", ".ndjson")

_SURROGATE = re.compile("[\ud800-\udfff]")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_VALUE_START = re.compile(r"[^\s\ufeff\x1a]")
# Python and pandas write NaN for a missing value. Not strict: a typed tab inside a string is harmless.
_DECODER = json.JSONDecoder(parse_constant=lambda word: None if word == "NaN" else float(word), strict=False)


def rows(path: files.PathLike, on_error: OnError | None = None) -> Iterator[tuple[int, Any]]:
    """The number and decoded value of each line that is not blank, one in memory at a time.

    A bad line raises an InputError, or is handed to `on_error` while the rest go on.
    """
    return parse_lines(files.lines(path), files.name_of(path), on_error)


def parse_lines(
    lines: Iterable[tuple[int, str]], name: str, on_error: OnError | None = None
) -> Iterator[tuple[int, Any]]:
    """A value that is spread over lines, as a pretty-printed list is, makes the file one text."""
    lines = filled(lines, name)
    if (first := next(lines, None)) is None:
        return
    lines, opening = chain([first], lines), first[1].strip()
    if opening in ("{", "[") or (opening.startswith("[") and files.suffix_of(name) not in SUFFIXES):
        yield from values(joined(lines, name), name)
        return
    for number, line in lines:
        try:
            value = _line_value(files.checked(line, name, number).rstrip("\n"), name, number)
        except InputError as error:
            report(error, on_error)
        else:
            yield number, value


def filled(lines: Iterable[tuple[int, str]], name: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, nor the Markdown fence of data copied from a page or a chat."""
    blank = 0
    for number, line in lines:
        blank = 0 if _VALUE_START.search(line) else blank + 1
        if blank > files.MAX_BLANK_LINES:
            raise files.too_blank(name, number)
        if not blank and not line.startswith("```"):
            yield number, line


def joined(lines: Iterable[tuple[int, str]], name: str) -> str:
    """As one text, in which each line keeps its number."""
    pieces, size, last = [], 0, 0
    for number, line in lines:
        pieces.append("\n" * (number - last - 1) + files.checked(line.rstrip("\n"), name, number) + "\n")
        size, last = size + len(pieces[-1]), number
        if size > MAX_FILE_BYTES:
            raise files.too_large(name)
    return "".join(pieces)


def values(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """The first line and the value of each JSON value in a text, however they are spread over lines."""
    line, counted, end = 1, 0, 0
    while start := _VALUE_START.search(text, end):
        line += text.count("\n", counted, start.start())
        counted = start.start()
        value, end = _value(text, counted, name, line)
        yield line, value


def report(error: InputError, on_error: OnError | None) -> None:
    if on_error is None:
        raise error
    on_error(error)


def _line_value(line: str, name: str, number: int) -> Any:
    value, end = _value(line, len(line) - len(line.lstrip().lstrip("\ufeff")), name, number)
    if extra := _VALUE_START.search(line, end):
        raise InputError(f"{name}, line {number}: not valid JSON: extra text at column {extra.start() + 1}")
    return value


def _value(text: str, start: int, name: str, line: int) -> tuple[Any, int]:
    try:
        value, end = _DECODER.raw_decode(text, start)
        if _ESCAPED_SURROGATE.search(text, start, end):
            # Half an emoji, left by whoever cut the text short, could never be printed.
            value = _DECODER.decode(_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
    except json.JSONDecodeError as error:
        line += text.count("\n", start, error.pos)
        cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
        if text[error.pos : error.pos + 1] in ("]", "}") and text[: error.pos].rstrip().endswith(","):
            cause = "a comma has nothing after it"
        elif text.startswith(("//", "/*", "#"), error.pos):
            cause = "JSON allows no comment"
        raise InputError(f"{name}, line {line}: not valid JSON: {cause} at column {error.colno}") from None
    except RecursionError:
        raise LimitError(f"{name}, line {line}: the JSON is nested past the limit on depth") from None
    except ValueError:
        raise LimitError(f"{name}, line {line}: a number is past the limit on digits") from None
    return value, end
