"""Results to stdout or a file; notes to stderr."""

import errno
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated

import typer

from multigist.readers import files
from multigist.records.errors import InputError, OptionError
from multigist.records.files import write_whole
from multigist.records.note import Note
from multigist.render.escape import plain

Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here instead of to stdout.")
]

_PLAIN = (".txt", ".text", ".log", ".out")
_NOT_TEXT = ".7z .bz2 .doc .docx .epub .odt .parquet .pdf .png .pptx .rtf .xls .xlsx .xz .zip .zst".split()


def tell(note: Note) -> None:
    print(f"multigist: note: {plain(note.message)}", file=sys.stderr)


def tell_error(error: object) -> None:
    print(f"multigist: error: {plain(str(error))}", file=sys.stderr)


def format_for(
    output: Path | None, format: str | None, by_suffix: Mapping[str, str], usual: str = "text"
) -> str:
    """The format that was asked for, or else the one that the output's name promises."""
    suffix = files.suffix_of(output or "")
    chosen = format or by_suffix.get(suffix, usual)
    is_unknown = not format and files.names_a_type(suffix) and suffix not in (*by_suffix, *_PLAIN)
    if is_unknown or (suffix in _NOT_TEXT and by_suffix.get(suffix) != chosen):
        written = f"{chosen} is no {suffix} file" if format else f"this command writes no {suffix} files"
        raise OptionError(f"{output}: {written}; end the name in {', '.join([*by_suffix, '.txt'])}")
    return chosen


def protect_inputs(output: Path | None, inputs: Iterable[Path | str | None]) -> None:
    """Refuse an output that is an input, or would be one next time. From now on, it cannot be read either."""
    if output is None or (output.exists() and not output.is_file()):
        return
    files.OUTPUT.set(output)
    real = Path(os.path.realpath(output))
    for path in map(Path, filter(None, inputs)):
        if not real.is_relative_to(os.path.realpath(path)):
            continue
        if output.exists() or (path.suffix and not path.exists()):  # a word such as "auto" is no file
            raise files.overwritten(output)
        if path.is_dir():
            raise OptionError(f"{output}: would be among the inputs in {path} next time; choose another -o")


def emit(result: str | bytes, output: Path | None = None) -> None:
    content = result.encode(errors="replace") if isinstance(result, str) else result
    if output is not None:
        write_whole(output, content)
        return
    if sys.stdout is None:
        raise InputError("standard output is closed")
    try:
        left = memoryview(content)
        while left:  # unbuffered, a write may take only a part
            if not (written := sys.stdout.buffer.write(left)):
                raise BlockingIOError(errno.EAGAIN, os.strerror(errno.EAGAIN))
            left = left[written:]
        sys.stdout.buffer.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush complains
        if isinstance(error, BrokenPipeError):
            raise typer.Exit from None
        raise
