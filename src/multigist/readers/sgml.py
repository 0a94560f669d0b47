"""NIST's markup, which is seldom well-formed: no root, bare ampersands, tags in either case."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

_TAG = re.compile(r"</?[A-Za-z][\w.:-]*+(?:\s[^<>]*+|/)?>")
_COMMENT_OR_CDATA = re.compile(r"<!--.*?(?:-->|\Z)|<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'>/]++))""")
_ENTITY = re.compile(r"&(#\d{1,7}|#x[\da-fA-F]{1,6}|[A-Za-z]\w{1,10});")
# Typesetting codes of the newswires, and TREC's names for characters.
_WIRE_ENTITIES = {"MD": "—", "hyph": "-", "blank": " "} | dict.fromkeys(
    ("UR", "LR", "QL", "QC", "QR", "HT"), ""
)


class Tagged(NamedTuple):
    attributes: dict[str, str]
    inside: str
    line: int
    closed: bool


def without_comments(text: str) -> str:
    """The text with comments blanked and CDATA escaped. Every line keeps its number."""

    def replacement(found: re.Match[str]) -> str:
        if found[1] is None:
            return "\n" * found[0].count("\n")
        return found[1].replace("&", "&amp;").replace("<", "&lt;")

    return _COMMENT_OR_CDATA.sub(replacement, text)


def elements(text: str, names: str) -> Iterator[Tagged]:
    """The elements with one of the names, given as `a|b`. One left open ends where the next starts."""
    line, counted = 1, 0
    opened: re.Match[str] | None = None
    for tag in re.finditer(rf"<(/?)(?:{names})(\s[^<>]*+|/)?>|\Z", text, re.I):
        if opened:
            line += text.count("\n", counted, opened.start())
            counted = opened.start()
            written = opened[2] or ""
            empty = written.endswith("/")
            attributes = {key.lower(): plain("".join(value)) for key, *value in _ATTRIBUTE.findall(written)}
            yield Tagged(
                attributes, "" if empty else text[opened.end() : tag.start()], line, empty or bool(tag[1])
            )
        opened = tag if tag[0] and not tag[1] else None


def field(text: str, names: str) -> str | None:
    """The plain text of the first such element that has any."""
    for element in elements(text, names):
        if value := plain(element.inside if element.closed else element.inside.partition("<")[0]):
            return value
    return None


def plain(text: str) -> str:
    """One line without tags, with the standard character references resolved."""
    return " ".join(_ENTITY.sub(_character, _TAG.sub(_gap, text)).split())


def _gap(tag: re.Match[str]) -> str:
    return " " if tag[0].lower().strip("</ >") in ("p", "br") else ""


def _character(entity: re.Match[str]) -> str:
    if entity[1] in _WIRE_ENTITIES:
        return _WIRE_ENTITIES[entity[1]]
    resolved = unescape(entity[0])
    return resolved if len(resolved) <= 2 else entity[0]  # unescape makes "¬es;" of "&notes;"
