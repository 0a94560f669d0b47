"""RTF, through striprtf. It prints all text, so what a word processor would not show is marked first."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from multigist.readers.articles.raw import (
    SYMBOL_FONT,
    File,
    RawArticle,
    paragraphs,
    superscript,
    whole_characters,
)
from multigist.readers.articles.text import exported_articles
from multigist.records.errors import InputError, LimitError

MAX_DEPTH = 256
# Private characters that pass through the library. Each holds until the next.
_SHOWN, _HIDDEN, _RAISED = "\ue000", "\ue001", "\ue002"
_HIDING = frozenset(("v", "strike", "striked", "deleted"))
# The library would print a bar after a cell, and a link's address after its words.
_REPLACED = {"cell": "\\par ", "nestcell": "\\par ", "page": "\\par ", "field": "{}", "bin": ""}
_TOKEN = re.compile(
    r"\\[\\{}]|[{}]|\\(v|striked?|deleted|super|nosupersub|plain|field|(?:nest)?cell|page|bin|pict|fonttbl)"
    r"(?![a-z])(-?\d{1,10})? ?"
)
_FONT = re.compile(r"\\f(\d{1,9})[^;]{0,80}?\\fcharset(?!2\b)(\d{1,3})")


def read(file: File) -> list[RawArticle]:
    # After \bin come raw bytes, which are counted.
    text = file.data.decode("cp1252", "replace") if b"\\bin" in file.data else file.text()
    source = "".join(_marked(text[text.index("{") :], file.name))
    try:
        text = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError):
        raise InputError(f"{file.name}: the RTF file is corrupt") from None
    text = re.sub(f"{_HIDDEN}[^{_SHOWN}{_RAISED}]*", "", whole_characters(text))
    text = re.sub(f"{_RAISED}([^{_SHOWN}{_RAISED}]*)", lambda found: superscript(found[1]), text)
    text = text.translate(SYMBOL_FONT | {ord(_SHOWN): "", 0xAD: "", 0x2011: "-", 0: ""})
    text = paragraphs(text.split("\n"))
    return exported_articles(text, file.name) or [RawArticle(file.name, text)]


def _changed(state: frozenset[str], word: str | None, number: str | None) -> frozenset[str]:
    if word in ("plain", "nosupersub"):
        return state - {"super", *(_HIDING if word == "plain" else ())}
    name = "cut" if word in ("pict", "fonttbl") else word or ""
    return state - {name} if number == "0" else state | {name}


def _marked(source: str, name: str) -> Iterator[str]:
    """The source with a mark at each change of state. Pictures, which are slow to skip there, are cut out."""
    states: list[frozenset[str]] = [frozenset()]
    at, mark = 0, _SHOWN
    while token := _TOKEN.search(source, at):
        word, was_cut = token[1], "cut" in states[-1]
        piece, at = source[at : token.start()] + _REPLACED.get(word, token[0]), token.end()
        if token[0] == "}":
            states.pop()
        else:
            states[-1:] = [states[-1]] * 2 if token[0] == "{" else [_changed(states[-1], word, token[2])]
        if word == "bin":
            at += max(0, int(token[2] or 0))
        elif word == "fonttbl" and at < 1000:
            # The fonts are written again, since the library's pattern is slow on odd ones.
            for font, charset in _FONT.findall(source, at, 100_000):
                piece += f"{{\\f{font}\\fcharset{charset} x;}}"
        yield piece if not was_cut else "" if "cut" in states[-1] else "}"
        if len(states) == 1:
            return
        if len(states) > MAX_DEPTH:
            raise LimitError(f"{name}: the RTF is nested past the limit of {MAX_DEPTH} levels")
        now = _HIDDEN if states[-1] & _HIDING else _RAISED if "super" in states[-1] else _SHOWN
        if now != mark:
            yield (mark := now)
    raise InputError(f"{name}: the RTF file is cut short")
