"""A regular expression from a file, in Java's syntax, run within bounds of time and memory."""

import re
from itertools import islice
from math import prod

from multigist.records.errors import InputError, LimitError

MOST_CHARACTERS = 1000
MOST_REPEATS = 100_000  # the product of its least counts: compiling writes each repeat out
MOST_MATCHES = 10_000
SECONDS = 1.0

_QUOTED_OR_ESCAPED = re.compile(r"\\Q(.*?)(?:\\E|\Z)|\\.", re.S)
_LEAST_COUNT = re.compile(r"\{([\d\s]+)")


def match_spans(pattern: str, text: str, place: str) -> list[tuple[int, int]]:
    # Unlike re, it has Java's classes and named groups, and a time limit.
    import regex

    if len(pattern) > MOST_CHARACTERS:
        raise LimitError(f"{place}: the pattern is past the limit of {MOST_CHARACTERS:,} characters")
    if prod(int("0" + "".join(count.split())) or 1 for count in _LEAST_COUNT.findall(pattern)) > MOST_REPEATS:
        raise LimitError(f"{place}: the pattern is past the limit of {MOST_REPEATS:,} counted repeats")
    plain = _QUOTED_OR_ESCAPED.sub(
        lambda found: found[0] if found[1] is None else re.escape(found[1]), pattern
    )
    try:
        compiled = regex.compile(plain, regex.VERSION1 if "&&" in plain else regex.VERSION0)
    except Exception as error:  # its parser also lets KeyError, RecursionError and others through
        cause = f": {' '.join(str(error).split())}" if isinstance(error, regex.error) else ""
        raise InputError(f"{place}: not a valid pattern{cause}") from None
    try:
        spans = [found.span() for found in islice(compiled.finditer(text, timeout=SECONDS), MOST_MATCHES + 1)]
    except (TimeoutError, MemoryError):
        raise LimitError(f"{place}: the pattern is past the limit of {SECONDS:g} s of matching") from None
    if len(spans) > MOST_MATCHES:
        raise LimitError(f"{place}: the pattern is past the limit of {MOST_MATCHES:,} matches")
    return sorted(spans)
