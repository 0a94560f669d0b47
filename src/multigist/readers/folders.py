"""The files in a folder and its subfolders, in an order that is the same everywhere."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from multigist.readers.files import PathLike, name_of
from multigist.records.errors import InputError

OnSkip = Callable[[str, str], object]
Allows = Callable[[str], bool]  # whether a path, which may be a link, may be read

# Lock files of Word and Excel, and the folder of resource forks that macOS puts in a zip file.
_HIDDEN_PREFIXES = (".", "~$", "__MACOSX")
_SAVED_PAGE_SUFFIXES = (".html", ".htm")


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


def children(folder: PathLike, on_skip: OnSkip = lambda path, why: None) -> list[str]:
    """What a folder holds directly, with 2.txt before 10.txt."""
    try:
        with os.scandir(folder) as entries:
            paths = {entry.name: entry.path for entry in entries}
    except OSError as error:
        raise InputError(f"{name_of(folder)}: cannot be read: {error.strerror}") from None
    kept = []
    for name in sorted(paths, key=natural_order):
        page = name.removesuffix("_files")
        if name.startswith(_HIDDEN_PREFIXES):
            on_skip(paths[name], "hidden")
        elif page != name and any(page + suffix in paths for suffix in _SAVED_PAGE_SUFFIXES):
            on_skip(paths[name], "belonging to a saved page")
        else:
            kept.append(paths[name])
    return kept


def natural_order(name: str) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name), name
