"""`multigist train simetrix`."""

from typing import Annotated

import typer

from multigist.api.entries import entries
from multigist.cli.train._options import Folder, Language
from multigist.cli.train._rated import Rating, Summaries, Topics, save, text_options
from multigist.training.simetrix import examples, fit


def command(
    topics: Topics,
    summaries: Summaries,
    output: Folder,
    rating: Rating = None,
    keep_directions: Annotated[
        bool, typer.Option("--keep-directions", help="Fit less closely, and carry over to other data better.")
    ] = False,
    language: Language = "en",
) -> None:
    """Fit the simetrix regression to rated summaries and their documents."""
    found = examples(*entries(topics, summaries), rating, text_options(language, output))
    save(output, "simetrix", fit(found, keep_directions))
