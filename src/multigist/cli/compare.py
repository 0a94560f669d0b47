"""multigist compare"""

from typing import Annotated

import typer

from multigist.cli import results
from multigist.cli.output import Output, protect_inputs
from multigist.evaluation.compare import compare
from multigist.evaluation.resampling import Resampling
from multigist.readers.datasets.scores import read_scores


def command(
    files: results.ScoreFiles,
    baseline: Annotated[
        str | None,
        typer.Option(metavar="SYSTEM", help="Compare each system with this one; by default all pairs."),
    ] = None,
    metrics: results.Metrics = None,
    lower_is_better: results.Lower = None,
    test: results.PairedTest = "t",
    correction: results.Correction = "holm",
    rounds: results.Rounds = 1000,
    confidence: results.Confidence = 0.95,
    seed: results.Seed = 0,
    format: results.Format = None,
    output: Output = None,
) -> None:
    """Test which systems differ, topic by topic."""
    protect_inputs(output, files)
    rows = read_scores(files)
    result = compare(
        rows,
        baseline,
        results.joined(metrics),
        lower_is_better=results.joined(lower_is_better),
        test=test,
        correction=correction,
        rounds=rounds,
        confidence=confidence,
        seed=seed,
    )

    def page() -> str:
        from multigist.render.pages.report import report

        return report(result, rows, Resampling(rounds, confidence, seed))

    results.show(result, format, output, page)
