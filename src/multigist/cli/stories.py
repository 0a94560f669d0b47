"""The `digest` and `timeline` commands. Each imports its own work, to start quickly."""

import datetime as dt
import itertools
import os
import shutil
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec.structs import replace
from typer import Option

from multigist.briefs.settings import settings
from multigist.cli import options as shared
from multigist.cli.common import (
    Output,
    emit,
    protect_inputs,
    tell,
)
from multigist.cli.in_and_out import checked_format, deliver, load
from multigist.readers.files import suffix_of
from multigist.records.digest import Digest
from multigist.records.errors import MAX_TOPIC_DOCUMENTS, OptionError
from multigist.records.note import Note
from multigist.render.digest import topic_rows

_SAME_SITTING = dt.timedelta(hours=12)  # a run just after midnight is no more a new day's than one before it


@shared.with_brief_options
def digest(
    paths: shared.Paths,
    *,
    top: Annotated[int | None, Option(metavar="N", help="Only the N biggest stories.")] = None,
    query: Annotated[
        str | None, Option(metavar="TEXT", help="Only the stories on this subject; commas part several.")
    ] = None,
    since: Annotated[
        list[str] | None, Option(metavar="PATH", help="An earlier export. May be repeated.")
    ] = None,
    memory: Annotated[
        Path | None, Option(metavar="FILE", help="Remember here what is shown, and show only what is new.")
    ] = None,
    text_field: shared.TextField = None,
    full_text: shared.FullText = False,
    format: Annotated[
        Literal["text", "markdown", "json", "html", "docx", "topics"] | None,
        Option(help="Text, unless the name after -o ends in another's suffix. topics (.jsonl) is for batch."),
    ] = None,
    excerpts: shared.Excerpts = False,
    output: Output = None,
    options: dict[str, Any],
) -> None:
    """A mixed feed grouped into stories, with a cited brief of each."""
    from multigist.stories.digest import make_digest, plan
    from multigist.stories.feed import MAX_ARTICLES
    from multigist.stories.memory import opened

    protect_inputs(output, [*paths, *(since or ()), options["aspects"], memory])
    if not format and output and suffix_of(output) == ".jsonl":
        format = "topics"
    chosen, written = settings(**options), checked_format(format, output, excerpts)
    if memory and output and memory.resolve() == output.resolve():
        raise OptionError(f"{output}: is the memory and would be overwritten; choose another -o")
    if memory and written == "topics":
        raise OptionError("--memory remembers briefs, and topic rows have none; use --since with them")
    heard: list[Note] = []
    # The memory is committed when this block ends, which is after the digest has been written.
    with opened(memory) as database:
        documents = load(paths, text_field, full_text, cache=database, limit=MAX_ARTICLES, heard=heard)
        earlier = load(since, text_field, full_text, cache=database, limit=MAX_ARTICLES) if since else None
        if written == "topics":
            planned = plan(documents, chosen, top, query, earlier)
            for note in planned.notes:
                tell(note)
            emit(topic_rows([*planned.stories, *planned.singles]), output)
            return
        digest = make_digest(documents, chosen, top, query, earlier, database)
        _tell_of(digest)
        # Whoever reads the page must know that a source is missing from it.
        dead = [note for note in heard if note.code == "unreachable"]
        if memory and output and _written_today(output):
            if not digest.stories and not digest.singles:
                tell(Note("kept", f"{output} still holds today's earlier digest"))
                return
            tell(Note("kept", f"today's earlier digest is now {_copied(output)}"))
        deliver(replace(digest, notes=(*dead, *digest.notes)), written, output, excerpts)


def _tell_of(digest: Digest) -> None:
    for note in digest.notes:
        tell(note)
    for number, story in enumerate(digest.stories, 1):
        for note in story.brief.notes if story.brief else ():
            if note not in digest.notes:
                tell(Note(note.code, f"story {number}: {note}"))


def _written_today(path: Path) -> bool:
    """A memory shows nothing twice, so such a digest, which may be unread, could not be made again."""
    if not path.is_file() or not path.stat().st_size:
        return False
    written, now = dt.datetime.fromtimestamp(path.stat().st_mtime), dt.datetime.now()
    return written.date() == now.date() or now - written < _SAME_SITTING


def _copied(path: Path) -> Path:
    """As today.2024-03-05-1.html, or with the first number that is free."""
    stem, dot, suffixes = path.name.partition(".")
    day = dt.date.fromtimestamp(path.stat().st_mtime)
    names = (path.with_name(f"{stem}.{day}-{number}{dot}{suffixes}") for number in itertools.count(1))
    return Path(shutil.copy2(path, next(each for each in names if not os.path.lexists(each))))


def timeline(
    paths: shared.Paths,
    *,
    entries: Annotated[int, Option(metavar="N", help="At most this many days.")] = 10,
    query: Annotated[
        str | None, Option(metavar="TEXT", help="Only the days and sentences on this subject.")
    ] = None,
    text_field: shared.TextField = None,
    full_text: shared.FullText = False,
    format: shared.Format = None,
    excerpts: shared.Excerpts = False,
    output: Output = None,
    language: shared.Language = "en",
    model: shared.Model = None,
) -> None:
    """The days that matter in a dated story, with a cited sentence each."""
    from multigist.stories.timeline import timeline

    protect_inputs(output, paths)
    chosen = checked_format(format, output, excerpts)
    documents = load(paths, text_field, full_text, limit=MAX_TOPIC_DOCUMENTS)
    line = timeline(documents, entries, query, language=language, model=model)
    for note in line.notes:
        tell(note)
    deliver(line, chosen, output, excerpts)
