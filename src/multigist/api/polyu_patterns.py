"""The PolyU system's induced patterns, to be read."""

import os
from pathlib import Path

from multigist.aspects.polyu.recogniser import listing, load_recognisers


def polyu_patterns(model: str | os.PathLike[str] | None = None) -> list[str]:
    """A line for each pattern, shipped or in `model`, after its category, aspect, precision and matches."""
    return listing(load_recognisers(None if model is None else Path(model)))
