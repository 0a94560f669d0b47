"""Printed lines back to paragraphs: running heads, page numbers and hyphenation undone."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from multigist.readers.articles.drafts import paragraphs

# Typesetting conventions, as multiples of the type size or of the usual distance between lines.
_OTHER_SIZE = 1.15
_PARAGRAPH_GAP = 1.25
_INDENT = 0.8
_WIDEST_LEADING = 2.3  # double spacing
_MARGIN = 0.12  # of the page's height
_SHORT_LINE = 0.7  # of the usual width
_HEADLINE_WORDS = 30

_PAGE_NUMBER = re.compile(
    r"\W*(?:page |p\. |seite |página )?(?:\d{1,3}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?\W*", re.I
)
_SENTENCE_END = re.compile(r"[.!?:…。][\"'”’»)]*$")
_BULLET = re.compile(r"[•◦▪●\uf0b7]\s*")
_WORD = re.compile(r"\w+(?:-\w+)*")
_KEEPS_HYPHEN = re.compile(r"self|well|half|year|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|.*[\d-].*")


class Line(NamedTuple):
    text: str
    left: float
    right: float
    y: float  # grows upward
    size: float


class Page(NamedTuple):
    lines: list[Line]
    bottom: float
    top: float


def article(pages: list[Page]) -> tuple[str | None, str]:
    """The headline, if the text opens in larger type, and the paragraphs."""
    lines = _body_lines(pages)
    if not lines:
        return None, ""
    size = _by_characters([(line.size, len(line.text)) for line in lines])
    width = _by_characters([(line.right - line.left, len(line.text)) for line in lines])
    drops = [above.y - below.y for above, below in pairwise(lines) if abs(below.size - size) < 1]
    drops = sorted(drop for drop in drops if size / 2 < drop < _WIDEST_LEADING * size)
    leading = drops[len(drops) // 4] if drops else size
    blocks = [[lines[0]]]
    for above, below in pairwise(lines):
        if _starts_paragraph(above, below, leading * max(1, above.size / size), width):
            blocks.append([])
        blocks[-1].append(below)
    words = {word for line in lines for word in _whole_words(line.text)}
    texts = [_joined(block, words) for block in blocks]
    if texts[1:] and lines[0].size > _OTHER_SIZE * size and len(texts[0].split()) <= _HEADLINE_WORDS:
        return texts[0], paragraphs(texts[1:])
    return None, paragraphs(texts)


def _by_characters(values: list[tuple[float, int]]) -> float:
    """The median over the text rather than over its lines."""
    return median_low(value for value, length in values for _ in range(1 + length // 10))


def _body_lines(pages: list[Page]) -> list[Line]:
    margins = [{line for line in page.lines if _in_margin(line, page)} for page in pages]
    repeats = Counter(key for margin in margins for key in set(map(_running_key, margin)))
    # A third of the pages, since left and right pages may have different heads.
    needed = max(2, len(pages) // 3)
    body = []
    for page, margin in zip(pages, margins, strict=True):
        heights = [line.y for line in page.lines]
        ends = (min(heights, default=0), max(heights, default=0))
        body += [
            line
            for line in page.lines
            if not (line.y in ends and _PAGE_NUMBER.fullmatch(line.text) and line.text[-1] != ".")
            and not (line in margin and repeats[_running_key(line)] >= needed)
        ]
    return body


def _in_margin(line: Line, page: Page) -> bool:
    return min(line.y - page.bottom, page.top - line.y) < _MARGIN * (page.top - page.bottom)


def _running_key(line: Line) -> tuple[str, int]:
    # Sentences that differ in a figure are different sentences; heads that do are the same head.
    text = line.text if _SENTENCE_END.search(line.text) else re.sub(r"\d+", "0", line.text)
    return text, round(line.y / 10)


def _starts_paragraph(above: Line, below: Line, leading: float, width: float) -> bool:
    if _BULLET.match(below.text) or max(above.size, below.size) > _OTHER_SIZE * min(above.size, below.size):
        return not below.text[:1].islower()
    ended = bool(_SENTENCE_END.search(above.text))
    short = above.right - above.left < _SHORT_LINE * width
    drop = above.y - below.y
    if drop > _PARAGRAPH_GAP * leading:
        return ended or not below.text[:1].islower()
    if drop < -above.size:  # the next column or page
        return (ended or short) and not below.text[:1].islower()
    return ended and (short or below.left - above.left > _INDENT * below.size)


def _whole_words(text: str) -> list[str]:
    words = _WORD.findall(text.lower())
    return words[:-1] if text.endswith(("-", "\xad")) else words


def _joined(block: list[Line], words: set[str]) -> str:
    texts = [_BULLET.sub("", line.text, 1) if _BULLET.match(line.text) else line.text for line in block]
    pieces = [_line_end(above, below, words) for above, below in pairwise(texts)]
    return "".join([*pieces, texts[-1]]).replace("\xad", "")


def _line_end(above: str, below: str, words: set[str]) -> str:
    """`above`, ending so that `below` can follow it directly."""
    if above.endswith("\xad"):
        return above
    after = _WORD.match(below)
    if not (above.endswith("-") and above[-2:-1].isalnum() and after) or after[0] in ("and", "or"):
        return above + " "
    head, tail = _WORD.findall(above)[-1].lower(), after[0].lower()
    # The document's own spelling elsewhere decides; failing that, the look of the two halves.
    if head + tail in words:
        return above[:-1]
    compound = f"{head}-{tail}" in words or (head in words and len(head) > 3)
    new_word = not below[0].islower() and not above[-2].isupper()
    return above if compound or new_word or "-" in tail or _KEEPS_HYPHEN.fullmatch(head) else above[:-1]
