"""multigist table"""

from typing import Annotated, Literal

import typer

from multigist.cli import results
from multigist.cli.output import Output, emit, protect_inputs, tell
from multigist.render.paper import table


def command(
    files: results.ScoreFiles,
    metrics: results.Metrics = None,
    baseline: Annotated[
        str | None, typer.Option(metavar="SYSTEM", help="Mark significant differences from this system.")
    ] = None,
    digits: Annotated[int, typer.Option(help="After the decimal point.")] = 2,
    lower_is_better: results.Lower = None,
    test: results.PairedTest = "t",
    correction: results.Correction = "holm",
    rounds: results.Rounds = 1000,
    confidence: results.Confidence = 0.95,
    seed: results.Seed = 0,
    format: Annotated[
        Literal["text", "markdown", "latex", "csv"] | None,
        typer.Option(help="By default text, or what the extension of -o says."),
    ] = None,
    output: Output = None,
) -> None:
    """Write one table for a paper: systems by metrics, with the best in bold."""
    protect_inputs(output, files)
    written = table(
        files,
        results.joined(metrics),
        baseline,
        results.chosen_format(format, output),
        digits=digits,
        lower_is_better=results.joined(lower_is_better),
        on_note=tell,
        test=test,
        correction=correction,
        rounds=rounds,
        confidence=confidence,
        seed=seed,
    )
    emit(written, output)
