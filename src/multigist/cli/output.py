"""Results to stdout or a file; notes to stderr."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from multigist.records.errors import OptionError
from multigist.records.files import write_whole
from multigist.records.note import Note
from multigist.render.escape import plain

Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here instead of to stdout.")
]


def tell(note: Note) -> None:
    print(f"multigist: note: {plain(note.message)}", file=sys.stderr)


def protect_inputs(output: Path | None, inputs: Iterable[Path | str]) -> None:
    """Refuse an output that is one of the inputs, or that already lies in an input folder."""
    if output is None or not output.is_file():
        return
    for path in map(Path, inputs):
        if path.exists() and (output.samefile(path) or output.resolve().is_relative_to(path.resolve())):
            raise OptionError(f"{output}: is one of the inputs and would be overwritten; choose another -o")


def emit(result: str | bytes, output: Path | None = None) -> None:
    content = result.encode(errors="replace") if isinstance(result, str) else result
    if output is not None:
        write_whole(output, content)
        return
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush complains
        raise typer.Exit from None
