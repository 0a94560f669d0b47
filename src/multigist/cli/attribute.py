"""`multigist attribute`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from multigist.briefs.attribution.attribute import attribute
from multigist.cli.brief_options import Excerpts, Precise, PreciseModel, TextField, format_of
from multigist.cli.news import load
from multigist.cli.output import Output, emit, protect_inputs, tell
from multigist.readers.documents import read_all_but
from multigist.readers.files import STDIN, name_of, read_text, suffix_of
from multigist.records.errors import MAX_TOPIC_DOCUMENTS, InputError, OptionError
from multigist.render.attribution import render
from multigist.text.language import language_of


def command(
    summary: Annotated[str, Argument(metavar="SUMMARY", help="A file that holds it; - is standard input.")],
    paths: Annotated[
        list[str], Argument(metavar="PATH...", help="The sources: files, folders or addresses.")
    ],
    *,
    text_field: TextField = None,
    language: Annotated[str, Option(metavar="CODE", help="The language of the texts.")] = "en",
    semantic: Annotated[
        bool, Option("--semantic", help="Also match paraphrase, by embeddings (the semantic extra).")
    ] = False,
    semantic_model: Annotated[
        Path | None, Option(metavar="DIR", help="Use the embedding model in this folder.")
    ] = None,
    model: Annotated[Path | None, Option(metavar="DIR", help="A folder made by multigist train.")] = None,
    precise: Precise = False,
    precise_model: PreciseModel = None,
    strict: Annotated[
        bool, Option("--strict", help="Exit with 1 unless every sentence is supported.")
    ] = False,
    format: Annotated[
        Literal["text", "markdown", "json", "html"] | None,
        Option(help="Text, unless the name after -o ends in another's suffix."),
    ] = None,
    excerpts: Excerpts = False,
    output: Output = None,
) -> None:
    """Whether the sources support each sentence of any summary, with the passages that match it."""
    protect_inputs(output, [summary, *paths])
    if (chosen := format_of(format, output)) == "docx":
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
        emit(render(found, documents, chosen), output)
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
