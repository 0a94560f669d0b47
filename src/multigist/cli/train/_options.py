"""The arguments that the trainers share."""

from pathlib import Path
from typing import Annotated

import typer

Data = Annotated[list[Path], typer.Argument(metavar="DATA...", help="Files or folders to learn from.")]
Folder = Annotated[
    Path, typer.Option("--output", "-o", metavar="DIR", help="The model folder to write into.")
]
Language = Annotated[str, typer.Option(help="The language of the documents.")]
