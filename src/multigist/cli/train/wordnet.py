"""`multigist train wordnet`."""

from pathlib import Path
from typing import Annotated

import typer

from multigist.cli.output import emit
from multigist.cli.train._options import Folder
from multigist.storage.models import save_model
from multigist.training.wordnet import train_wordnet

Database = Annotated[Path, typer.Argument(metavar="DATA", help="The folder of index.noun and its like.")]


def command(data: Database, output: Folder) -> None:
    """Make the table of word classes and synonyms from WordNet's database."""
    table = train_wordnet(data)
    save_model(output, "wordnet", table.to_model())
    emit(f"{len(table.row):,} stems in {table.concept.max():,} groups of synonyms\n")
