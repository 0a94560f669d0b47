"""`multigist train WHAT`: each module of this package is one WHAT."""

from importlib import import_module
from pkgutil import iter_modules

import typer

command = typer.Typer(help="Make a model from your own data, for use with --model.")

for module in iter_modules(__path__):
    if not module.name.startswith("_"):
        command.command(module.name.replace("_", "-"))(import_module(f"{__name__}.{module.name}").command)
