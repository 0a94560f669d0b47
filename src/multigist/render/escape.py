"""Users' text stays text: in a terminal, Markdown, JSON and a spreadsheet. HTML is left to Jinja2."""

import re
from collections.abc import Mapping

import msgspec

from multigist.records.files import FORMAT

# Control characters start terminal escapes, direction overrides reorder a line, and lone surrogates
# (from file names and broken JSON) cannot be encoded.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|#(?=#*$)")
_BLOCK_MARKUP = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+#=]))")

_ENCODER = msgspec.json.Encoder(enc_hook=str)  # a value in `meta` that JSON has no form for becomes its text


def plain(text: str) -> str:
    """One line that a terminal only displays."""
    return _UNPRINTABLE.sub("\ufffd", " ".join(text.split()))


def markdown(text: str) -> str:
    """One line that Markdown shows as it is."""
    return _BLOCK_MARKUP.sub(r"\1\\", _INLINE_MARKUP.sub(r"\\\g<0>", plain(text)))


def json(encoded: str) -> str:
    """One line of JSON, with the same values, that a terminal only displays."""
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", encoded)


def spreadsheet(text: str) -> str:
    """A CSV cell that a spreadsheet does not run as a formula."""
    text = plain(text)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def as_json(fields: Mapping[str, object]) -> str:
    return msgspec.json.format(as_row(fields)) + "\n"


def as_row(fields: Mapping[str, object]) -> str:
    """One line of a JSON Lines file, with the version of its format."""
    return json(_ENCODER.encode({"format": FORMAT, **fields}).decode()) + "\n"
