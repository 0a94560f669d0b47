"""multigist judge and pyramid"""

from typing import Annotated, Literal

import msgspec
from typer import Argument, Option

from multigist.cli.common import Output, emit, format_for, protect_inputs, tell
from multigist.cli.statistics import TABLE_SUFFIXES
from multigist.evaluation.entries import found_entries
from multigist.evaluation.manual import PyramidScores, judge, pyramid
from multigist.readers.datasets.ducview import read_ducview
from multigist.readers.files import PathLike, files_in
from multigist.records import __version__
from multigist.records.errors import OptionError
from multigist.render import escape, layouts
from multigist.render.escape import as_row

_HEADER = ("file", "pyramid", "pyramid-modified")


def judge_command(
    topics: Annotated[str, Argument(metavar="TOPICS", help="As for multigist score.")],
    summaries: Annotated[list[str] | None, Argument(metavar="SUMMARIES...", help="Likewise.")] = None,
    seed: Annotated[int, Option(help="Of the shuffle; give each rater another.")] = 0,
    output: Output = None,
) -> None:
    """Write a page for rating summaries by hand, with their systems hidden."""
    format_for(output, None, {".html": "html", ".htm": "html"})
    protect_inputs(output, [topics, *(summaries or ())])
    emit(judge(*found_entries(topics, summaries or (), (), tell), seed), output)


def pyramid_command(
    files: Annotated[list[str], Argument(metavar="FILE.pan...", help="Files, or folders of them.")],
    format: Annotated[
        Literal["text", "markdown", "latex", "csv", "json"] | None,
        Option(help="By default text, or what the extension of -o says."),
    ] = None,
    topics: Annotated[
        bool, Option("--topics", help="Print each file's references and units as a topic row instead.")
    ] = False,
    round_up: Annotated[
        bool, Option("--round-up", help="Round the mean number of units up, as TAC did.")
    ] = False,
    output: Output = None,
) -> None:
    """Print the original and modified Pyramid scores of DUCView annotations."""
    protect_inputs(output, files)
    if topics and format:
        raise OptionError("--topics writes JSON Lines, and takes no --format")
    if topics:
        format_for(output, None, {".jsonl": "jsonl"})
        emit("".join(_topic_row(file) for path in files for file in files_in(path, [".pyr", ".pan"])), output)
    else:
        format_name = format_for(output, format, TABLE_SUFFIXES | {".json": "json"})
        emit(_rendered(pyramid(*files, round_up=round_up, on_note=tell), format_name, round_up), output)


def _rendered(scores: list[PyramidScores], format: str, round_up: bool) -> str:
    if format == "json":
        return msgspec.json.format(escape.json(msgspec.json.encode(scores).decode())) + "\n"
    if format == "csv":
        return layouts.as_csv(_HEADER, map(msgspec.structs.astuple, scores))
    rows = [(one.file, f"{one.original:.4f}", f"{one.modified:.4f}") for one in scores]
    signature = f"multigist:{__version__}" + "|round_up:yes" * round_up
    return layouts.written([layouts.Table("Pyramid scores", _HEADER, rows)], format, signature)


def _topic_row(path: PathLike) -> str:
    topic = read_ducview(path, tell).topic
    return as_row({"id": topic.id, "references": topic.references, "units": topic.units})
