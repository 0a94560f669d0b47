"""The `batch` command."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from multigist.cli import options as shared
from multigist.cli.common import (
    Folders,
    Scheduler,
    emit,
    progress_bar,
    protect_inputs,
    tell,
    tell_error,
)
from multigist.readers.documents import read
from multigist.readers.files import lines, suffix_of
from multigist.records.errors import InputError
from multigist.records.note import Note

_NOTES_SHOWN = 5  # of each kind; the rows hold them all
_MOST_COUNTED = 200_000_000  # bytes; a larger file would take seconds to count


@shared.with_brief_options
def batch(
    topics: Annotated[
        str, Argument(metavar="TOPICS", help="JSON Lines, a folder of topic folders, or a NIST topic file.")
    ],
    *,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Add rows here, and resume from those that it has."),
    ] = None,
    system: Annotated[
        str | None, Option(metavar="NAME", help="The system's name in the rows.", show_default="the method")
    ] = None,
    jobs: Annotated[
        int | None, Option(metavar="N", help="How many processes work at once.", show_default="one a core")
    ] = None,
    scheduler: Scheduler = None,
    folders: Folders = None,
    query: Annotated[str | None, Option(metavar="TEXT", help="For each topic that has no query.")] = None,
    since: shared.Since = None,
    text_field: shared.TextField = None,
    options: dict[str, Any],
) -> None:
    """A brief for each of many topics. Here --method may also be oracle, which reads their references."""
    from multigist.batch.executors import cores
    from multigist.batch.run import summarize_topics

    protect_inputs(output, [*([] if Path(topics).is_dir() else [topics]), *(since or ()), options["aspects"]])
    noted: Counter[str] = Counter()

    def note(each: Note) -> None:
        noted[each.code] += 1
        if noted[each.code] <= _NOTES_SHOWN:
            tell(each)

    with progress_bar("topics", lambda: _expected_topics(topics), forks=True) as show:
        tally = summarize_topics(
            topics,
            output or emit,
            system=system,
            jobs=cores() if jobs is None and scheduler is None else jobs,
            scheduler=scheduler,
            query=query,
            since=read(since, text_field=text_field, on_note=tell) if since else (),
            folders=folders or (),
            text_field=text_field,
            on_error=tell_error,
            on_note=note,
            on_progress=lambda tally: show(tally.written + tally.resumed + tally.failed),
            **options,
        )
    for code, count in noted.items():
        if count > _NOTES_SHOWN:
            tell(Note(code, f"and {count - _NOTES_SHOWN:,} more notes of the kind {code}"))
    counts = f"{tally.written:,} written, {tally.resumed:,} already there, {tally.failed:,} failed"
    tell(Note("tally", f"topics: {counts}"))
    if tally.failed:
        raise Exit(2)


def _expected_topics(topics: str) -> int | None:
    """About how many topics there are, where that is quick to tell."""
    path = Path(topics)
    with suppress(OSError, InputError):
        if path.is_dir():
            return sum(each.is_dir() for each in path.iterdir()) or None
        if suffix_of(path) == ".jsonl" and path.is_file() and path.stat().st_size < _MOST_COUNTED:
            return sum(not line.isspace() for _, line in lines(path))
    return None
