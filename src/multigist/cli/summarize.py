"""`multigist summarize`."""

from typing import Annotated, Any

from typer import Argument, Option

from multigist.briefs.settings import settings
from multigist.briefs.summarize import make_brief
from multigist.cli.brief_options import Format, Query, Since, TextField, format_of, with_brief_options
from multigist.cli.output import Output, emit, protect_inputs, tell
from multigist.readers.documents import read
from multigist.render.brief import render


@with_brief_options
def command(
    paths: Annotated[list[str], Argument(metavar="PATH...", help="Files or folders; - is standard input.")],
    *,
    title: Annotated[str | None, Option(metavar="TEXT", help="What the subject is.")] = None,
    query: Query = None,
    since: Since = None,
    text_field: TextField = None,
    format: Format = None,
    output: Output = None,
    options: dict[str, Any],
) -> None:
    """One cited brief from reports on one subject."""
    protect_inputs(output, [*paths, *(since or ()), options["aspects"]])
    chosen = settings(**options)
    documents = read(paths, text_field=text_field, on_note=tell)
    earlier = read(since, text_field=text_field, on_note=tell) if since else []
    brief = make_brief(documents, chosen, title, query, earlier)
    for note in brief.notes:
        tell(note)
    emit(render(brief, format_of(format, output)), output)
