"""multigist correlate"""

from typing import Annotated

import typer

from multigist.cli import results
from multigist.cli.output import Output, protect_inputs
from multigist.cli.results import joined
from multigist.evaluation.correlate import correlate
from multigist.evaluation.resampling import Resampling
from multigist.readers.datasets.scores import read_scores


def command(
    files: results.ScoreFiles,
    metrics: results.Metrics = None,
    ratings: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="The human ratings; any column may be named.")
    ] = None,
    lower_is_better: results.Lower = None,
    levels: Annotated[
        list[str] | None, typer.Option("--level", metavar="A,B", help="Of system, topic and global.")
    ] = None,
    coefficients: Annotated[
        list[str] | None,
        typer.Option(
            "--coefficient", metavar="A,B", help="Of pearson, spearman, kendall, kendall-c and accuracy."
        ),
    ] = None,
    test: Annotated[
        str | None, typer.Option(help="Test each pair of metrics: williams or permutation.")
    ] = None,
    correction: results.Correction = "holm",
    resample: Annotated[str, typer.Option(help="What to resample: both, systems or topics.")] = "both",
    rounds: results.Rounds = 1000,
    confidence: results.Confidence = 0.95,
    seed: results.Seed = 0,
    format: results.Format = None,
    output: Output = None,
) -> None:
    """Correlate metrics with human ratings, and measure the raters' agreement."""
    protect_inputs(output, files)
    rows = read_scores(files)
    result = correlate(
        rows,
        joined(metrics),
        joined(ratings),
        lower_is_better=joined(lower_is_better),
        levels=joined(levels),
        coefficients=joined(coefficients),
        test=test,
        correction=correction,
        resample=resample,
        rounds=rounds,
        confidence=confidence,
        seed=seed,
    )

    def page() -> str:
        from multigist.render.pages.report import report

        return report(result, rows, Resampling(rounds, confidence, seed))

    results.show(result, format, output, page)
