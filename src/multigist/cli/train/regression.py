"""`multigist train regression`."""

from itertools import chain

from multigist.cli.output import emit
from multigist.cli.train._options import Data, Folder, Language
from multigist.readers.topics import read_topics
from multigist.storage.models import save_model
from multigist.training.regression import train_regression


def command(data: Data, output: Folder, language: Language = "en") -> None:
    """Fit the regression method to topics' references, or to held-out openings where there are none."""
    model = train_regression(chain.from_iterable(map(read_topics, data)), language)
    save_model(output, "regression", model)
    emit(f"fitted to {model.header['examples']:,} bigrams\n")
