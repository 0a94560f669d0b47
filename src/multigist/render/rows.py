"""Results as JSON, each with the version of its format."""

from collections.abc import Mapping

import msgspec

from multigist.records.files import FORMAT
from multigist.render import escape

_ENCODER = msgspec.json.Encoder(enc_hook=str)  # a value in `meta` that JSON has no form for becomes its text


def as_json(fields: Mapping[str, object]) -> str:
    return msgspec.json.format(as_row(fields)) + "\n"


def as_row(fields: Mapping[str, object]) -> str:
    """One line of a JSON Lines file."""
    return escape.json(_ENCODER.encode({"format": FORMAT, **fields}).decode()) + "\n"
