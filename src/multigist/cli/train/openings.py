"""`multigist train openings`."""

from multigist.cli.output import emit, tell
from multigist.cli.train._options import Data, Folder
from multigist.readers.documents import read
from multigist.storage.models import save_model
from multigist.training.openings import train_openings


def command(data: Data, output: Folder) -> None:
    """Learn how a report opens from plain English articles."""
    model = train_openings(read(*data, on_note=tell))
    save_model(output, "openings", model)
    emit(f"AUC on held-out articles: {model.header['auc']:.3f}\n")
