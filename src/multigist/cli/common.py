"""What the commands share: a few options, results to stdout or a file, and notes and progress to stderr."""

import errno
import inspect
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from multigist.readers import files
from multigist.records.errors import InputError, OptionError
from multigist.records.files import write_whole
from multigist.records.note import Note
from multigist.render.escape import plain

Command = Callable[..., None]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here instead of to stdout.")
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Work on this Dask scheduler's cluster (the dask extra)."),
]
Folders = Annotated[
    list[str] | None,
    typer.Option(
        "--folder",
        metavar="DIR",
        help="Where a NIST topic file's documents and references are, if not beside it. May be repeated.",
    ),
]

_PLAIN = (".txt", ".text", ".log", ".out")
_NOT_TEXT = ".7z .bz2 .doc .docx .epub .odt .parquet .pdf .png .pptx .rtf .xls .xlsx .xz .zip .zst".split()

_BETWEEN_DRAWINGS = 0.1  # seconds


def with_options(shared: Callable[..., dict[str, Any]]) -> Callable[[Command], Command]:
    """Gives a command the parameters of `shared` in place of `options`, which gets what that returns."""
    added = inspect.signature(shared).parameters

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            command(options=shared(**{name: given.pop(name) for name in added}), **given)

        own = [each for each in inspect.signature(command).parameters.values() if each.name != "options"]
        parameters = [*own, *added.values()]
        vars(run)["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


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
    files.refuse_folder(output or "")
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


@contextmanager
def progress_bar(
    unit: str, expected: Callable[[], int | None] = lambda: None, *, forks: bool = False
) -> Iterator[Callable[..., None]]:
    """On standard error, if that is a terminal. Gives a function of the number done and any new total."""
    if not sys.stderr.isatty():
        yield lambda done, total=None: None
        return
    from rich import progress
    from rich.console import Console

    total = expected()
    clock = progress.TimeRemainingColumn() if total else progress.TimeElapsedColumn()
    columns = progress.BarColumn(), progress.MofNCompleteColumn(), unit, clock
    console = Console(stderr=True, soft_wrap=True)
    # A thread that draws must not be running when workers are forked.
    with progress.Progress(
        *columns, console=console, auto_refresh=not forks, transient=True, redirect_stdout=False
    ) as bar:
        task, drawn = bar.add_task("", total=total), 0.0

        def show(done: int, total: int | None = total) -> None:
            nonlocal drawn
            bar.update(task, completed=done, total=total and max(total, done))
            if time.monotonic() - drawn > _BETWEEN_DRAWINGS:
                drawn = time.monotonic()
                bar.refresh()

        yield show
