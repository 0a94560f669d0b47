"""`multigist train word-vectors`."""

from multigist.aspects.word_vectors import NAME
from multigist.cli.output import emit, tell
from multigist.cli.train._options import Data, Folder
from multigist.readers.documents import read
from multigist.storage.models import save_model
from multigist.training.word_vectors import train_word_vectors


def command(data: Data, output: Folder) -> None:
    """Distil a vector for each common term of plain English documents. Needs the semantic extra."""
    vectors = train_word_vectors(read(*data, on_note=tell))
    save_model(output, NAME, vectors.to_model())
    emit(f"{len(vectors.lexicon.terms):,} terms\n")
