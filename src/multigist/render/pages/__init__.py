"""The frame of every page: one file that asks nothing of the network, in which users' text stays text."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from multigist.records import __version__
from multigist.records.files import FORMAT

_FOLDER = Path(__file__).parent
_TEMPLATES = Environment(
    loader=FileSystemLoader(_FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)


def page(
    name: str,
    title: str,
    *,
    scripts: Sequence[str] = (),
    signature: str = "",
    data: Any = None,
    **context: Any,
) -> str:
    """Fill NAME.html, which extends frame.html. NAME.css and NAME.js go in too, if they exist.

    The script finds `data` as JSON in the element with the id "data". It is the only script that may
    run, so a template can have no `onclick` or the like. `scripts` names .js files to put before it.
    """
    script = "".join(_asset(f"{part}.js") for part in (*scripts, name))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
    return _TEMPLATES.get_template(f"{name}.html").render(
        context,
        title=title,
        signature=signature,
        data=data,
        policy=Markup(policy),
        style=Markup(_asset("frame.css") + _asset(f"{name}.css")),
        script=Markup(script),
        version=__version__,
        format_version=FORMAT,
    )


def for_notebook(html: str, title: str) -> str:
    """A page in a frame of its own, so that it and the notebook see none of each other's styles or data."""
    # The <div> keeps IPython from warning about a bare frame.
    frame = Markup(
        '<div><iframe title="{}" sandbox="allow-scripts allow-popups allow-popups-to-escape-sandbox" '
        'style="width: 100%; height: 44rem; border: 1px solid #8884; border-radius: 10px; resize: vertical" '
        'srcdoc="{}"></iframe></div>'
    )
    return str(frame.format(title, html))


@cache
def _asset(name: str) -> str:
    path = _FOLDER / name
    return path.read_text(encoding="utf-8") if path.exists() else ""
