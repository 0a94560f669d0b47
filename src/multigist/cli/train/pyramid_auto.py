"""`multigist train pyramid-auto`."""

from multigist.api.entries import entries
from multigist.cli.train._options import Folder, Language
from multigist.cli.train._rated import Semantic, Summaries, Topics, save, text_options
from multigist.metrics.weights import model_name
from multigist.training.pyramid_auto import examples, fit


def command(
    topics: Topics,
    summaries: Summaries,
    output: Folder,
    semantic: Semantic = False,
    language: Language = "en",
) -> None:
    """Fit the pyramid-auto metric to summaries whose units people have labelled."""
    found = examples(*entries(topics, summaries), text_options(language, output) | {"semantic": semantic})
    save(output, model_name("pyramid-auto", semantic), fit(found, semantic))
