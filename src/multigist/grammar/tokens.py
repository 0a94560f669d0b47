"""A sentence's tokens as the parser sees them. Punctuation marks are tokens, and "didn't" is two."""

import re
from functools import lru_cache
from zlib import crc32

from multigist.text import english, words
from multigist.text.language import FOOTNOTE_MARKS

HASHED_ROWS = 4096

_ABBREVIATIONS = "|".join(each.title() for each in english.LISTS[words.ABBREVIATION].split())
_LETTER = r"[^\W_]"
_TOKEN = re.compile(
    rf"""[a-z]++(?=[\ ,])                             # the commonest case, first for speed
    |(?:[A-Za-z]\.){{2,}}(?!{_LETTER})                # U.S., a.m.
    |(?:{_ABBREVIATIONS}|[A-Z])\.(?=[\s,]+\S)|No\.(?=\s*\d)
    |\d+(?:[.,:]\d+)+{_LETTER}*
    |{_LETTER}+?(?=(?i:n['’]t)\b)|(?i:n['’]t|['’](?:s|d|m|ll|re|ve))\b
    |(?:{_LETTER}|[\u0300-\u036f\u00ad]|&(?=[A-Z])|(?<=\b[OD])['’](?=[A-Z]))+
    |``|''|--+|\.\.\.+|\S""",
    re.VERBOSE,
)
_PLAIN_MARKS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": "—", "\u00ad": ""})
_SAME_MARK = {"``": '"', "''": '"', "--": "—"}


def token_spans(text: str, start: int, end: int) -> list[tuple[int, int]]:
    return [found.span() for found in _TOKEN.finditer(text, start, end)]


@lru_cache(maxsize=50_000)
def spelling(word: str) -> tuple[str, int, int, int]:
    """A token in small letters and plain marks, and the hashed rows of its two endings and its shape."""
    lower = word.translate(_PLAIN_MARKS).rstrip(FOOTNOTE_MARKS).lower() or word
    lower = _SAME_MARK.get(lower, lower)
    kinds = "".join("X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word)
    shape = re.sub(r"(.)\1{4,}", r"\1\1\1\1", kinds)
    three, two, form = (
        crc32(each.encode(errors="replace")) % HASHED_ROWS
        for each in (f"3{lower[-3:]}", f"2{lower[-2:]}", shape)
    )
    return lower, three, two, form
