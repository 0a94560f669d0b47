"""multigist compare, correlate and table; and the options and output that score shares with them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from multigist.cli.common import Output, emit, format_for, protect_inputs, tell, with_options
from multigist.evaluation.compare import compare
from multigist.evaluation.correlate import correlate
from multigist.evaluation.resampling import Resampling
from multigist.readers.datasets.scores import read_scores
from multigist.records.topic import Score
from multigist.render.paper import table
from multigist.render.tables import Result, render

ScoreFiles = Annotated[
    list[str],
    Argument(metavar="SCORES...", help="Scores or rated summaries: JSON Lines, CSV, folders; - is stdin."),
]
Format = Annotated[
    Literal["text", "markdown", "latex", "csv", "json", "html"] | None,
    Option("--format", help="By default text, or what the extension of -o says."),
]
Metrics = Annotated[list[str] | None, Option("--metrics", metavar="A,B", help="Only these metrics.")]
PairedTest = Annotated[str, Option(help="The paired test: t, permutation or wilcoxon.")]
Correction = Annotated[str, Option(help="For multiple tests: holm, bonferroni, fdr or none.")]

TABLE_SUFFIXES = {".md": "markdown", ".tex": "latex", ".csv": "csv"}
FORMAT_OF_SUFFIX = TABLE_SUFFIXES | {".json": "json", ".html": "html", ".htm": "html"}


def joined(values: list[str] | None) -> str | None:
    """An option that takes names may be repeated, or hold commas."""
    return ",".join(values) if values else None


def _shared(
    *,
    lower_is_better: Annotated[
        list[str] | None, Option(metavar="A,B", help="Metrics from elsewhere on which lower is better.")
    ] = None,
    rounds: Annotated[int, Option(help="Rounds of resampling; 0 gives no intervals.")] = 1000,
    confidence: Annotated[float, Option(help="Of intervals and tests.")] = 0.95,
    seed: Annotated[int, Option(help="Of the resampling.")] = 0,
) -> dict[str, Any]:
    return {
        "lower_is_better": joined(lower_is_better),
        "rounds": rounds,
        "confidence": confidence,
        "seed": seed,
    }


with_shared_options = with_options(_shared)


def resampling(options: dict[str, Any]) -> Resampling:
    return Resampling(options["rounds"], options["confidence"], options["seed"])


def show(result: Result, format: str | None, output: Path | None, page: Callable[[], str]) -> None:
    for note in result.notes:
        tell(note)
    format = format_for(output, format, FORMAT_OF_SUFFIX)
    emit(page() if format == "html" else render(result, format), output)


def _page(result: Result, rows: Sequence[Score], options: dict[str, Any]) -> str:
    from multigist.render.pages.report import report  # jinja2 is slow to load

    return report(result, rows, resampling(options))


@with_shared_options
def compare_command(
    files: ScoreFiles,
    options: dict[str, Any],
    baseline: Annotated[
        str | None, Option(metavar="SYSTEM", help="Compare each system with this one; by default all pairs.")
    ] = None,
    metrics: Metrics = None,
    test: PairedTest = "t",
    correction: Correction = "holm",
    format: Format = None,
    output: Output = None,
) -> None:
    """Test which systems differ, topic by topic."""
    protect_inputs(output, files)
    rows = read_scores(files)
    result = compare(rows, baseline, joined(metrics), test=test, correction=correction, **options)
    show(result, format, output, lambda: _page(result, rows, options))


@with_shared_options
def correlate_command(
    files: ScoreFiles,
    options: dict[str, Any],
    metrics: Metrics = None,
    ratings: Annotated[
        list[str] | None, Option(metavar="A,B", help="The human ratings; any column may be named.")
    ] = None,
    levels: Annotated[
        list[str] | None, Option("--level", metavar="A,B", help="Of system, topic and global.")
    ] = None,
    coefficients: Annotated[
        list[str] | None,
        Option("--coefficient", metavar="A,B", help="Of pearson, spearman, kendall, kendall-c and accuracy."),
    ] = None,
    test: Annotated[str | None, Option(help="Test each pair of metrics: williams or permutation.")] = None,
    correction: Correction = "holm",
    resample: Annotated[str, Option(help="What to resample: both, systems or topics.")] = "both",
    format: Format = None,
    output: Output = None,
) -> None:
    """Correlate metrics with human ratings, and measure the raters' agreement."""
    protect_inputs(output, files)
    rows = read_scores(files)
    result = correlate(
        rows,
        joined(metrics),
        joined(ratings),
        levels=joined(levels),
        coefficients=joined(coefficients),
        test=test,
        correction=correction,
        resample=resample,
        **options,
    )
    show(result, format, output, lambda: _page(result, rows, options))


@with_shared_options
def table_command(
    files: ScoreFiles,
    options: dict[str, Any],
    metrics: Metrics = None,
    baseline: Annotated[
        str | None, Option(metavar="SYSTEM", help="Mark significant differences from this system.")
    ] = None,
    digits: Annotated[int, Option(help="After the decimal point.")] = 2,
    test: PairedTest = "t",
    correction: Correction = "holm",
    format: Annotated[
        Literal["text", "markdown", "latex", "csv"] | None,
        Option(help="By default text, or what the extension of -o says."),
    ] = None,
    output: Output = None,
) -> None:
    """Write one table for a paper: systems by metrics, with the best in bold."""
    protect_inputs(output, files)
    written = table(
        files,
        joined(metrics),
        baseline,
        format_for(output, format, TABLE_SUFFIXES),
        digits=digits,
        on_note=tell,
        test=test,
        correction=correction,
        **options,
    )
    emit(written, output)
