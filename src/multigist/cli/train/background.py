"""`multigist train background`."""

from multigist.cli.output import emit, tell
from multigist.cli.train._options import Data, Folder, Language
from multigist.readers.documents import read
from multigist.storage.models import save_model
from multigist.training.background import train_background


def command(data: Data, output: Folder, language: Language = "en") -> None:
    """Count how common each term is in plain documents."""
    background = train_background(read(*data, on_note=tell), language)
    save_model(output, "background", background.to_model())
    emit(f"{len(background.terms):,} terms in {background.documents:,} documents\n")
