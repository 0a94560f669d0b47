"""Any brief, digest or timeline in the format that is asked for."""

from msgspec.structs import asdict

from multigist.records.brief import Brief
from multigist.records.digest import Digest, Timeline
from multigist.render.brief import as_markdown, as_text, render_timeline
from multigist.render.digest import render_digest
from multigist.render.escape import as_json


def render(result: Brief | Digest | Timeline, format: str) -> str:
    """As text, markdown or json."""
    if isinstance(result, Digest):
        return render_digest(result, format)
    if format == "json":
        return as_json(asdict(result))
    if isinstance(result, Timeline):
        return render_timeline(result, format)
    return as_markdown(result) if format == "markdown" else as_text(result)
