"""`multigist mcp`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def command(
    folders: Annotated[
        list[Path] | None, Argument(metavar="FOLDER...", help="The only folders that the agent may read.")
    ] = None,
    *,
    fetch: Annotated[bool, Option("--fetch", help="Let the agent fetch public feeds and pages.")] = False,
    fetch_private: Annotated[
        bool, Option("--fetch-private", help="Let it also fetch from this machine and its private network.")
    ] = False,
) -> None:
    """Serve summarize, digest, timeline and attribute to an agent, over stdio. Needs the mcp extra."""
    from multigist.integrations.mcp import server

    server(folders or (), fetch=fetch, private=fetch_private).run("stdio")
