"""How the commands that quote reports get them, and write their result."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from multigist.cli.common import (
    emit,
    format_for,
    progress_bar,
    tell,
)
from multigist.fetching import is_address, is_list
from multigist.readers.documents import read_all_but
from multigist.records.brief import Brief
from multigist.records.digest import Digest, Timeline
from multigist.records.document import Document
from multigist.records.errors import OptionError
from multigist.records.note import Note
from multigist.render.results import render

if TYPE_CHECKING:
    from multigist.fetching.client import Cache

FORMAT_OF_SUFFIX = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
    ".docx": "docx",
}


def load(
    paths: Sequence[str],
    text_field: str | None,
    full_text: bool = False,
    *,
    cache: "Cache | None" = None,
    left_out: Sequence[str] = (),
    limit: int | None = None,
    heard: list[Note] | None = None,
) -> list[Document]:
    """Notes go to standard error, and those of fetching to `heard` as well."""
    remote = [path for path in paths if is_address(path) or is_list(path)]
    local = [path for path in paths if path not in remote]
    documents = read_all_but(local, left_out, text_field, tell, limit) if local else []
    if not remote and not full_text:
        return documents
    from multigist.fetching.fetch import Fetching

    notes = [] if heard is None else heard
    with progress_bar("downloads") as show:
        documents = Fetching(cache, notes.append, show).documents(remote, full_text, documents, text_field)
    for note in notes:
        tell(note)
    return documents


def checked_format(format: str | None, output: Path | None, excerpts: bool) -> str:
    chosen = format_for(output, format, FORMAT_OF_SUFFIX)
    if chosen == "docx" and output is None and sys.stdout.isatty():
        raise OptionError("a Word document cannot be shown in a terminal; name a file with -o")
    if excerpts and chosen == "topics":
        raise OptionError("topic rows hold the whole articles, so they cannot be had with --excerpts")
    return chosen


def deliver(result: Brief | Digest | Timeline, format: str, output: Path | None, excerpts: bool) -> None:
    if format == "html":
        emit(result.to_html(excerpts=excerpts), output)
    elif format == "docx":
        from multigist.render.sharing import as_docx

        emit(as_docx(result), output)
    else:
        emit(render(result, format), output)
