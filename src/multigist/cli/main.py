"""The `multigist` command."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from contextvars import copy_context
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from multigist.cli.common import tell_error
from multigist.records import __version__
from multigist.records.errors import MultigistError, needs_extra

COMMANDS = {
    "summarize": "briefs.summarize",
    "digest": "stories.digest",
    "timeline": "stories.timeline",
    "attribute": "briefs.attribute",
    "batch": "batch.batch",
    "score": "score.command",
    "correlate": "statistics.correlate_command",
    "compare": "statistics.compare_command",
    "table": "statistics.table_command",
    "pyramid": "manual.pyramid_command",
    "rouge155": "rouge155.command",
    "judge": "manual.judge_command",
    "train": "train.command",
    "mcp": "main.mcp",
}

_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # rows hold no cycles, and searching them took a fifth of a large run


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115 (or notes would go to stdout)
    name = next(iter(sys.argv[1:] if arguments is None else arguments), None)
    # Left to read sys.argv itself, typer expands * on Windows, whose shells do not.
    arguments = ["--help"] if name is None else arguments and list(arguments)
    # Only the command that was asked for is imported, which keeps the start quick.
    app = _app([name] if name in COMMANDS else list(COMMANDS))
    try:
        # Each trainer imports its libraries when it comes to need them.
        with needs_extra("train") if name == "train" else nullcontext():
            return int(copy_context().run(app, arguments, prog_name="multigist", standalone_mode=False) or 0)
    except typer.TyperException as error:
        tell_error(error.format_message())
    except MultigistError as error:
        tell_error(error)
    except OSError as error:
        tell_error(f"{error.filename or 'output'}: {error.strerror or error}")
    return 2


def _app(names: Sequence[str]) -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback(context_settings={"help_option_names": ["-h", "--help"]})(_options)
    for name in names:
        file, _, attribute = COMMANDS[name].partition(".")
        module = import_module(f"multigist.cli.{file}")
        command = getattr(module, attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name, **getattr(module, "SETTINGS", {}))(command)
    return app


def mcp(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FOLDER...", help="The only folders that the agent may read."),
    ] = None,
    *,
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Let the agent fetch public feeds and pages.")
    ] = False,
    fetch_private: Annotated[
        bool,
        typer.Option("--fetch-private", help="Let it also fetch from this machine and its private network."),
    ] = False,
    precise: Annotated[
        bool, typer.Option("--precise", help="Let it use the precise extra's models.")
    ] = False,
    precise_model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Let it use the entailment model in this folder.")
    ] = None,
) -> None:
    """Serve summarize, digest, timeline and attribute to an agent, over stdio. Needs the mcp extra."""
    from multigist.integrations.mcp import server

    server(folders or (), fetch=fetch, private=fetch_private, precise=precise_model or precise).run("stdio")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"multigist {__version__}")
        raise typer.Exit


def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Short, cited briefs from many reports on one subject, and metrics for anyone's summaries."""
