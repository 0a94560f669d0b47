"""`multigist train concepts`."""

from itertools import chain

from multigist.cli.output import emit
from multigist.cli.train._options import Data, Folder, Language
from multigist.readers.topics import read_topics
from multigist.storage.models import save_model
from multigist.training.concepts import train_concepts


def command(data: Data, output: Folder, language: Language = "en") -> None:
    """Learn what belongs in a brief from topics of three or more articles. No references are needed."""
    model = train_concepts(chain.from_iterable(map(read_topics, data)), language)
    save_model(output, "concepts", model)
    emit(f"fitted to {model.header['examples']:,} concepts\n")
