"""`multigist digest`."""

from typing import Annotated, Any, Literal

from typer import Argument, Option

from multigist.briefs.settings import settings
from multigist.cli.brief_options import TextField, format_of, with_brief_options
from multigist.cli.output import Output, emit, protect_inputs, tell
from multigist.readers.documents import read
from multigist.records.note import Note
from multigist.render.digest import render, topic_rows
from multigist.stories.digest import make_digest, plan


@with_brief_options
def command(
    paths: Annotated[list[str], Argument(metavar="PATH...", help="Files or folders; - is standard input.")],
    *,
    top: Annotated[int | None, Option(metavar="N", help="Only the N biggest stories.")] = None,
    query: Annotated[
        str | None, Option(metavar="TEXT", help="Only the stories on this subject; commas part several.")
    ] = None,
    since: Annotated[
        list[str] | None, Option(metavar="PATH", help="An earlier export. May be repeated.")
    ] = None,
    text_field: TextField = None,
    format: Annotated[
        Literal["text", "markdown", "json", "html", "topics"] | None,
        Option(help="Text, unless the name after -o ends in another's suffix. topics (.jsonl) is for batch."),
    ] = None,
    output: Output = None,
    options: dict[str, Any],
) -> None:
    """A mixed feed grouped into stories, with a cited brief of each."""
    protect_inputs(output, [*paths, *(since or ()), options["aspects"]])
    chosen = settings(**options)
    documents = read(paths, text_field=text_field, on_note=tell)
    earlier = read(since, text_field=text_field, on_note=tell) if since else None
    if format == "topics" or (not format and output and output.suffix.lower() == ".jsonl"):
        planned = plan(documents, chosen, top, query, earlier)
        notes, result = planned.notes, topic_rows([*planned.stories, *planned.singles])
    else:
        digest = make_digest(documents, chosen, top, query, earlier)
        notes, result = list(digest.notes), render(digest, format_of(format, output))
        for number, story in enumerate(digest.stories, 1):
            own = [note for note in story.brief.notes if note not in digest.notes] if story.brief else []
            notes += [Note(note.code, f"story {number}: {note}") for note in own]
    for note in notes:
        tell(note)
    emit(result, output)
