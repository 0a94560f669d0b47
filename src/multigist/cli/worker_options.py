"""The options that `batch` and `score` share."""

from typing import Annotated

from typer import Option

Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Work on this Dask scheduler's cluster (the dask extra).")
]
Folders = Annotated[
    list[str] | None,
    Option(
        "--folder",
        metavar="DIR",
        help="Where a NIST topic file's documents and references are, if not beside it. May be repeated.",
    ),
]
