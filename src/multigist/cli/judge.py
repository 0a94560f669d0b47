"""multigist judge"""

from typing import Annotated

import typer

from multigist.cli.output import Output, emit, format_for, protect_inputs
from multigist.evaluation.manual import judge


def command(
    topics: Annotated[str, typer.Argument(metavar="TOPICS", help="Topic rows, as JSON Lines.")],
    summaries: Annotated[
        list[str], typer.Argument(metavar="SUMMARIES...", help="Summary rows: JSON Lines or CSV.")
    ],
    seed: Annotated[int, typer.Option(help="Of the shuffle; give each rater another.")] = 0,
    output: Output = None,
) -> None:
    """Write a page for rating summaries by hand, with their systems hidden."""
    format_for(output, None, {".html": "html", ".htm": "html"})
    protect_inputs(output, [topics, *summaries])
    emit(judge(topics, summaries, seed), output)
