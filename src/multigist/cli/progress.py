"""A progress bar, on standard error when that is a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from multigist.readers import files
from multigist.records.errors import InputError

_EVERY = 0.1  # seconds between drawings
_MOST_BYTES = 200_000_000  # a larger file would take seconds to count


@contextmanager
def progress_bar(
    unit: str, expected: Callable[[], int | None] = lambda: None, *, forks: bool = False
) -> Iterator[Callable[..., None]]:
    """Gives a function to call with the number done and, if it has changed, the total."""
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
            if time.monotonic() - drawn > _EVERY:
                drawn = time.monotonic()
                bar.refresh()

        yield show


def expected_topics(topics: str) -> int | None:
    """About how many topics there are, where that is quick to tell."""
    path = Path(topics)
    with suppress(OSError, InputError):
        if path.is_dir():
            return sum(each.is_dir() for each in path.iterdir()) or None
        if files.suffix_of(path) == ".jsonl" and path.is_file() and path.stat().st_size < _MOST_BYTES:
            return sum(not line.isspace() for _, line in files.lines(path))
    return None
