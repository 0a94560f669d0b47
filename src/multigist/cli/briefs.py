"""The `summarize` and `attribute` commands. Each imports its own work, to start quickly."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Exit, Option

from multigist.briefs.settings import settings
from multigist.cli import options as shared
from multigist.cli.common import (
    Output,
    emit,
    format_for,
    protect_inputs,
    tell,
)
from multigist.cli.in_and_out import FORMAT_OF_SUFFIX, checked_format, deliver, load
from multigist.readers.documents import read_all_but
from multigist.readers.files import STDIN, name_of, read_text, suffix_of
from multigist.records.errors import MAX_TOPIC_DOCUMENTS, InputError, OptionError
from multigist.render.attribution import render_attribution
from multigist.text.language import language_of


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
    chosen, written = settings(**options), checked_format(format, output, excerpts)
    documents = load(paths, text_field, full_text, limit=MAX_TOPIC_DOCUMENTS)
    earlier = load(since, text_field, full_text, limit=MAX_TOPIC_DOCUMENTS) if since else []
    brief = make_brief(documents, chosen, title, query, earlier)
    for note in brief.notes:
        tell(note)
    deliver(brief, written, output, excerpts)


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
    if (chosen := format_for(output, format, FORMAT_OF_SUFFIX)) == "docx":
        raise OptionError(f"{output}: attribute writes text, Markdown, JSON or HTML, not DOCX")
    if summary == STDIN and STDIN in paths:
        raise OptionError("standard input can hold the summary or the sources, not both")
    text = _summary(summary)
    # A summary that lies in the sources' folder must not be matched with itself.
    documents = load(paths, text_field, left_out=[summary], limit=MAX_TOPIC_DOCUMENTS)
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
