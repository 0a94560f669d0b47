"""The options and the output that score, correlate and compare share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import typer

from multigist.cli.output import emit, format_for, tell
from multigist.render.results import Result, render

ScoreFiles = Annotated[
    list[str],
    typer.Argument(metavar="SCORES...", help="Score rows or rated summaries: JSON Lines or CSV; - is stdin."),
]
Format = Annotated[
    Literal["text", "markdown", "latex", "csv", "json", "html"] | None,
    typer.Option("--format", help="By default text, or what the extension of -o says."),
]
Metrics = Annotated[list[str] | None, typer.Option("--metrics", metavar="A,B", help="Only these metrics.")]
Lower = Annotated[
    list[str] | None, typer.Option(metavar="A,B", help="Other tools' metrics on which lower is better.")
]
PairedTest = Annotated[str, typer.Option(help="The paired test: t, permutation or wilcoxon.")]
Correction = Annotated[str, typer.Option(help="For multiple tests: holm, bonferroni, fdr or none.")]
Rounds = Annotated[int, typer.Option(help="Rounds of resampling; 0 gives no intervals.")]
Confidence = Annotated[float, typer.Option(help="Of intervals and tests.")]
Seed = Annotated[int, typer.Option(help="Of the resampling.")]

FORMAT_OF_SUFFIX = {
    ".md": "markdown",
    ".tex": "latex",
    ".csv": "csv",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
}


def joined(values: list[str] | None) -> str | None:
    """An option that takes names may be repeated, or hold commas."""
    return ",".join(values) if values else None


def chosen_format(format: str | None, output: Path | None) -> str:
    return format_for(output, format, FORMAT_OF_SUFFIX)


def show(result: Result, format: str | None, output: Path | None, page: Callable[[], str]) -> None:
    for note in result.notes:
        tell(note)
    format = chosen_format(format, output)
    emit(page() if format == "html" else render(result, format), output)
