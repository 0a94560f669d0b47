"""Users' text stays text: in a terminal, in Markdown and in a spreadsheet. HTML is left to Jinja2."""

import re

# Control characters start terminal escapes, direction overrides reorder a line, and lone surrogates
# (from file names and broken JSON) cannot be encoded.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|#(?=#*$)")
_BLOCK_MARKUP = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+#=]))")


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
