"""`multigist digest`."""

from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec.structs import replace
from typer import Option

from multigist.briefs.settings import settings
from multigist.cli.brief_options import Excerpts, FullText, Paths, TextField, with_brief_options
from multigist.cli.news import checked_format, deliver, load
from multigist.cli.output import Output, emit, protect_inputs, tell
from multigist.readers.files import suffix_of
from multigist.records.errors import OptionError
from multigist.records.note import Note
from multigist.render.digest import render, topic_rows
from multigist.stories.database import opened
from multigist.stories.digest import make_digest, plan
from multigist.stories.feed import MAX_ARTICLES


@with_brief_options
def command(
    paths: Paths,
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
    text_field: TextField = None,
    full_text: FullText = False,
    format: Annotated[
        Literal["text", "markdown", "json", "html", "docx", "topics"] | None,
        Option(help="Text, unless the name after -o ends in another's suffix. topics (.jsonl) is for batch."),
    ] = None,
    excerpts: Excerpts = False,
    output: Output = None,
    options: dict[str, Any],
) -> None:
    """A mixed feed grouped into stories, with a cited brief of each."""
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
        for note in digest.notes:
            tell(note)
        for number, story in enumerate(digest.stories, 1):
            for note in story.brief.notes if story.brief else ():
                if note not in digest.notes:
                    tell(Note(note.code, f"story {number}: {note}"))
        # Whoever reads the page must know that a source is missing from it.
        dead = [note for note in heard if note.code == "unreachable"]
        deliver(replace(digest, notes=(*dead, *digest.notes)), render, written, output, excerpts)
