"""`multigist timeline`."""

from typing import Annotated

from typer import Option

from multigist.cli.brief_options import Excerpts, Format, FullText, Language, Model, Paths, TextField
from multigist.cli.news import checked_format, deliver, load
from multigist.cli.output import Output, protect_inputs, tell
from multigist.records.errors import MAX_TOPIC_DOCUMENTS
from multigist.render.timeline import render
from multigist.stories.timeline import timeline


def command(
    paths: Paths,
    *,
    entries: Annotated[int, Option(metavar="N", help="At most this many days.")] = 10,
    query: Annotated[
        str | None, Option(metavar="TEXT", help="Only the days and sentences on this subject.")
    ] = None,
    text_field: TextField = None,
    full_text: FullText = False,
    format: Format = None,
    excerpts: Excerpts = False,
    output: Output = None,
    language: Language = "en",
    model: Model = None,
) -> None:
    """The days that matter in a dated story, with a cited sentence each."""
    protect_inputs(output, paths)
    chosen = checked_format(format, output, excerpts)
    documents = load(paths, text_field, full_text, limit=MAX_TOPIC_DOCUMENTS)
    line = timeline(documents, entries, query, language=language, model=model)
    for note in line.notes:
        tell(note)
    deliver(line, render, chosen, output, excerpts)
