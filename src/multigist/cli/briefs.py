"""The commands that write briefs. Each imports its own work, so that none waits for another's libraries."""

import datetime as dt
import itertools
import os
import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec.structs import replace
from typer import Argument, Exit, Option

from multigist.briefs.settings import settings
from multigist.cli import options as shared
from multigist.cli.common import (
    Folders,
    Output,
    Scheduler,
    emit,
    format_for,
    progress_bar,
    protect_inputs,
    tell,
    tell_error,
)
from multigist.fetching import is_address, is_list
from multigist.readers.documents import read, read_all_but
from multigist.readers.files import STDIN, lines, name_of, read_text, suffix_of
from multigist.records.brief import Brief
from multigist.records.digest import Digest, Timeline
from multigist.records.document import Document
from multigist.records.errors import MAX_TOPIC_DOCUMENTS, InputError, OptionError
from multigist.records.note import Note
from multigist.render.attribution import render_attribution
from multigist.render.digest import topic_rows
from multigist.render.results import render
from multigist.text.language import language_of

if TYPE_CHECKING:
    from multigist.fetching.client import Cache

_FORMAT_OF_SUFFIX = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
    ".docx": "docx",
}
_SAME_SITTING = dt.timedelta(hours=12)  # a run just after midnight is no more a new day's than one before it

_NOTES_SHOWN = 5  # of each kind; the rows hold them all
_MOST_COUNTED = 200_000_000  # bytes; a larger file would take seconds to count


@shared.with_brief_options
def summarize(
    paths: shared.Paths,
    *,
    title: Annotated[str | None, Option(metavar="TEXT", help="What the subject is.")] = None,
    query: shared.Query = None,
    since: shared.Since = None,
    text_field: shared.TextField = None,
    full_text: shared.FullText = False,
    format: shared.Format = None,
    excerpts: shared.Excerpts = False,
    output: Output = None,
    options: dict[str, Any],
) -> None:
    """One cited brief from reports on one subject."""
    from multigist.briefs.summarize import make_brief

    protect_inputs(output, [*paths, *(since or ()), options["aspects"]])
    chosen, written = settings(**options), _checked_format(format, output, excerpts)
    documents = _load(paths, text_field, full_text, limit=MAX_TOPIC_DOCUMENTS)
    earlier = _load(since, text_field, full_text, limit=MAX_TOPIC_DOCUMENTS) if since else []
    brief = make_brief(documents, chosen, title, query, earlier)
    for note in brief.notes:
        tell(note)
    _deliver(brief, written, output, excerpts)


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
    chosen, written = settings(**options), _checked_format(format, output, excerpts)
    if memory and output and memory.resolve() == output.resolve():
        raise OptionError(f"{output}: is the memory and would be overwritten; choose another -o")
    if memory and written == "topics":
        raise OptionError("--memory remembers briefs, and topic rows have none; use --since with them")
    heard: list[Note] = []
    # The memory is committed when this block ends, which is after the digest has been written.
    with opened(memory) as database:
        documents = _load(paths, text_field, full_text, cache=database, limit=MAX_ARTICLES, heard=heard)
        earlier = _load(since, text_field, full_text, cache=database, limit=MAX_ARTICLES) if since else None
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
        _deliver(replace(digest, notes=(*dead, *digest.notes)), written, output, excerpts)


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
    chosen = _checked_format(format, output, excerpts)
    documents = _load(paths, text_field, full_text, limit=MAX_TOPIC_DOCUMENTS)
    line = timeline(documents, entries, query, language=language, model=model)
    for note in line.notes:
        tell(note)
    _deliver(line, chosen, output, excerpts)


def attribute(
    summary: Annotated[str, Argument(metavar="SUMMARY", help="A file that holds it; - is standard input.")],
    paths: Annotated[
        list[str], Argument(metavar="PATH...", help="The sources: files, folders or addresses.")
    ],
    *,
    text_field: shared.TextField = None,
    language: shared.Language = "en",
    semantic: shared.Semantic = False,
    semantic_model: shared.SemanticModel = None,
    model: shared.Model = None,
    precise: shared.Precise = False,
    precise_model: shared.PreciseModel = None,
    strict: Annotated[
        bool, Option("--strict", help="Exit with 1 unless every sentence is supported.")
    ] = False,
    format: Annotated[
        Literal["text", "markdown", "json", "html"] | None,
        Option(help="Text, unless the name after -o ends in another's suffix."),
    ] = None,
    excerpts: shared.Excerpts = False,
    output: Output = None,
) -> None:
    """Whether the sources support each sentence of any summary, with the passages that match it."""
    from multigist.briefs.attribution.attribute import attribute

    protect_inputs(output, [summary, *paths])
    if (chosen := format_for(output, format, _FORMAT_OF_SUFFIX)) == "docx":
        raise OptionError(f"{output}: attribute writes text, Markdown, JSON or HTML, not DOCX")
    if summary == STDIN and STDIN in paths:
        raise OptionError("standard input can hold the summary or the sources, not both")
    text = _summary(summary)
    # A summary that lies in the sources' folder must not be matched with itself.
    documents = _load(paths, text_field, left_out=[summary], limit=MAX_TOPIC_DOCUMENTS)
    found = attribute(
        text,
        documents,
        language=language,
        semantic=semantic_model or semantic,
        precise=precise_model or precise,
        model=model,
    )
    if chosen == "html":
        from multigist.render.pages.brief import attribution_page  # Jinja is slow to import

        emit(attribution_page(found, documents, language_of(language).code, excerpts), output)
    else:
        emit(render_attribution(found, documents, chosen), output)
    if strict and any(each.verdict != "supported" for each in found):
        raise Exit(1)


def _summary(path: str) -> str:
    """Text is taken as it is, since a reader of articles would set a first line aside as a headline."""
    if suffix_of(path) in ("", ".txt", ".md", ".markdown") and not Path(path).is_dir():
        if not (text := read_text(path)).strip():
            raise InputError(f"{name_of(path)}: the summary is empty or blank")
        return text
    first, *others = read_all_but([path], (), None, tell)
    if others:
        raise InputError(f"{name_of(path)}: holds {len(others) + 1:,} texts; the summary must be one")
    return first.text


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


def _load(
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


def _checked_format(format: str | None, output: Path | None, excerpts: bool) -> str:
    chosen = format_for(output, format, _FORMAT_OF_SUFFIX)
    if chosen == "docx" and output is None and sys.stdout.isatty():
        raise OptionError("a Word document cannot be shown in a terminal; name a file with -o")
    if excerpts and chosen == "topics":
        raise OptionError("topic rows hold the whole articles, so they cannot be had with --excerpts")
    return chosen


def _deliver(result: Brief | Digest | Timeline, format: str, output: Path | None, excerpts: bool) -> None:
    if format == "html":
        emit(result.to_html(excerpts=excerpts), output)
    elif format == "docx":
        from multigist.render.sharing import as_docx

        emit(as_docx(result), output)
    else:
        emit(render(result, format), output)
