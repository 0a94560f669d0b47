"""`multigist summarize`."""

from typing import Annotated, Any

from typer import Option

from multigist.briefs.settings import settings
from multigist.briefs.summarize import make_brief
from multigist.cli.brief_options import (
    Excerpts,
    Format,
    FullText,
    Paths,
    Query,
    Since,
    TextField,
    with_brief_options,
)
from multigist.cli.news import checked_format, deliver, load
from multigist.cli.output import Output, protect_inputs, tell
from multigist.records.errors import MAX_TOPIC_DOCUMENTS
from multigist.render.brief import render


@with_brief_options
def command(
    paths: Paths,
    *,
    title: Annotated[str | None, Option(metavar="TEXT", help="What the subject is.")] = None,
    query: Query = None,
    since: Since = None,
    text_field: TextField = None,
    full_text: FullText = False,
    format: Format = None,
    excerpts: Excerpts = False,
    output: Output = None,
    options: dict[str, Any],
) -> None:
    """One cited brief from reports on one subject."""
    protect_inputs(output, [*paths, *(since or ()), options["aspects"]])
    chosen, written = settings(**options), checked_format(format, output, excerpts)
    documents = load(paths, text_field, full_text, limit=MAX_TOPIC_DOCUMENTS)
    earlier = load(since, text_field, full_text, limit=MAX_TOPIC_DOCUMENTS) if since else []
    brief = make_brief(documents, chosen, title, query, earlier)
    for note in brief.notes:
        tell(note)
    deliver(brief, render, written, output, excerpts)
