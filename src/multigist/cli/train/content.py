"""`multigist train content`."""

from multigist.api.entries import entries
from multigist.cli.train._options import Folder, Language
from multigist.cli.train._rated import Rating, Semantic, Summaries, Topics, save, text_options
from multigist.metrics.weights import model_name
from multigist.training.content import examples, fit


def command(
    topics: Topics,
    summaries: Summaries,
    output: Folder,
    rating: Rating = None,
    semantic: Semantic = False,
    language: Language = "en",
) -> None:
    """Fit the content metric to rated summaries and their references."""
    options = text_options(language, output) | {"semantic": semantic}
    found = examples(*entries(topics, summaries), rating, options)
    save(output, model_name("content", semantic), fit(found, semantic))
