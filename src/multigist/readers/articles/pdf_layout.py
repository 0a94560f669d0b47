"""Printed lines back to paragraphs, column by column, without running heads, footnotes and hyphenation."""

import re
from collections import Counter
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

# Columns, as multiples of the type size.
_NARROWEST_COLUMN = 8  # the cells of a table are narrower, and are read across
_SECTION_GAP = 3.5  # between baselines, across all columns
_EDGES_TRIED = 12
_MOST_CUTS = 12  # one inside another

# Typesetting conventions, as multiples of the type size or of the usual distance between lines.
_OTHER_SIZE = 1.15
_HEADING_SIZE = 1.35  # small capitals differ less from the words around them
_SMALLER = 0.95
_PARAGRAPH_GAP = 1.25
_INDENT = 0.8
_WIDEST_LEADING = 2.3  # double spacing
_HEAD_GAP = 1.8
_MARGIN = 0.12  # of the page's height or width
_SHORT_LINE = 0.7  # of the usual width
_HEADLINE_WORDS = 30
_BODY_SHARE = 0.3  # of the characters; footnotes and references may have more

_PAGE_NUMBER = re.compile(
    r"\W*(?:page |p\. |seite |página )?(?:\d{1,3}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?\W*", re.I
)
_SENTENCE_END = re.compile(r"[.!?:…。][\"'”’»)]*$")
_NOTE_OPENING = re.compile(r"([⁰¹²³⁴-⁹]{1,3}|\d{1,3}(?!\d)|[*∗†‡§]+)(?:([.)]) | (?=\D)|(?=[A-Z“‘\"(]))")
_MARK = re.compile(r"(?<=\S) ?([⁰¹²³⁴-⁹]{1,3})(?:[,–⁻] ?[⁰¹²³⁴-⁹]{1,3})*(?![\w/⁄])")
_UNIT = re.compile(r"(?:\b|\d)(?:[kcm]?m|ft|mi|yd)[²³]$|⁻.+$")
_BASE = re.compile(r"(?<![\w.,’'])(?:10|\d|[^\W\d⁰¹²³⁴-⁹]{1,2})[⁰¹²³⁴-⁹]+$")
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_BULLET = re.compile(r"[•◦▪●\uf0b7]\s*")
_WORD = re.compile(r"\w+(?:-\w+)*")
_KEEPS_HYPHEN = re.compile(
    r"self|well|two|three|five|half|year|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|.*[\d-].*"
)


class Line(NamedTuple):
    text: str
    left: float
    right: float
    y: float  # of the baseline; grows upward
    size: float
    page: int


class Page(NamedTuple):
    lines: list[Line]
    left: float
    right: float
    bottom: float
    top: float


def _in_reading_order(lines: list[Line], cuts: int = _MOST_CUTS) -> list[Line]:
    """Cut at the gutter that parts most text: what is above it, left of it, right of it, and below it."""
    edges = Counter(round(line.left, 0) for line in lines).most_common(_EDGES_TRIED if cuts else 0)
    gutters = [gutter for edge, count in edges if count > 1 for gutter in _gutters(lines, edge - 1)]
    if not gutters:
        return _in_one_column(lines)
    _, x, top, bottom = max(gutters)
    parts: list[list[Line]] = [[], [], [], []]
    for line in lines:
        parts[0 if line.y > top else 3 if line.y < bottom else 1 if line.left < x else 2].append(line)
    return [line for part in parts for line in _in_reading_order(part, cuts - 1)]


def _gutters(lines: list[Line], x: float) -> list[tuple[int, float, float, float]]:
    """Each stretch where no line crosses `x` and prose stands on both sides: its worth, x, top and bottom."""
    stretches: list[list[Line]] = [[]]
    for line in sorted(lines, key=lambda line: -line.y):
        crosses = line.left < x < line.right
        if crosses or (stretches[-1] and stretches[-1][-1].y - line.y > _SECTION_GAP * line.size):
            stretches.append([])
        if not crosses:
            stretches[-1].append(line)
    found = []
    for stretch in stretches:
        sides = [[line for line in stretch if (line.left < x) == is_left] for is_left in (True, False)]
        if all(map(_is_prose, sides)):
            worth = min(sum(len(line.text) for line in side) for side in sides)
            found.append((worth, x, stretch[0].y, stretch[-1].y))
    return found


def _is_prose(lines: list[Line]) -> bool:
    widths = [
        0 if "...." in line.text else (line.right - line.left) / line.size  # dots pad the cell of a table
        for line in lines
        for _ in range(1 + len(line.text) // 10)
    ]
    return len(lines) > 1 and median(widths) >= _NARROWEST_COLUMN


def _in_one_column(pieces: list[Line]) -> list[Line]:
    """From the top down. Where lines still stand side by side, the order of drawing is the best guide."""
    rows: list[list[Line]] = []
    for piece in pieces:
        if rows and _is_level(rows[-1][-1], piece):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    lines = [
        max(row, key=lambda piece: len(piece.text))._replace(
            text=" ".join(piece.text for piece in row), left=row[0].left, right=row[-1].right
        )
        for row in rows
    ]
    downward = sorted(lines, key=lambda line: -line.y)
    return lines if any(_is_level(*pair) for pair in pairwise(downward)) else downward


def _is_level(one: Line, other: Line) -> bool:
    return abs(one.y - other.y) < 0.6 * max(one.size, other.size)


def flowed(pages: list[Page]) -> tuple[str | None, str, list[list[int]]]:
    """The headline, if the text opens in larger type; the paragraphs; and where each page starts."""
    kept = _without_margins(pages)
    if not any(kept):
        return None, "", []
    size = typical([(line.size, len(line.text)) for page in kept for line in page], _BODY_SHARE)
    lines = [line for page in kept for line in _without_footnotes(_in_reading_order(page), size)]
    blocks = _paragraphs(lines, size, pages)
    words = {word for line in lines for word in _whole_words(line.text)}
    texts = [_joinable(block, words) for block in blocks]
    headline = None
    if texts[1:] and lines[0].size > _OTHER_SIZE * size and len("".join(texts[0]).split()) <= _HEADLINE_WORDS:
        headline, blocks, texts = "".join(texts[0]), blocks[1:], texts[1:]
        headline = None if headline.isdigit() else headline  # a journal's page number
    at, starts = 0, [[0, blocks[0][0].page]]
    for block, pieces in zip(blocks, texts, strict=True):
        for line, piece in zip(block, pieces, strict=True):
            starts += [[at, line.page]] if line.page != starts[-1][1] else []
            at += len(piece)
        at += 2
    return headline, "\n\n".join(map("".join, texts)), starts


def typical(values: list[tuple[float, int]], share: float = 0.5) -> float:
    """The largest value that this share of the characters reach: by default, their median."""
    left = share * sum(length for _, length in values)
    for value, length in sorted(values, reverse=True):
        if (left := left - length) <= 0:
            return value
    return 0


def _paragraphs(lines: list[Line], size: float, pages: list[Page]) -> list[list[Line]]:
    """A caption or a heading that interrupts a sentence comes after that sentence's paragraph."""
    width = typical([(line.right - line.left, len(line.text)) for line in lines])
    drops = [above.y - below.y for above, below in pairwise(lines) if abs(below.size - size) < 1]
    drops = sorted(drop for drop in drops if size / 2 < drop < _WIDEST_LEADING * size)
    leading = drops[len(drops) // 4] if drops else _OTHER_SIZE * size
    blocks: list[list[Line]] = []
    body: list[Line] = []
    for stretch in _stretches(lines, leading / size):
        first = stretch[0]
        is_short = not stretch[1:] and first.right - first.left < _SHORT_LINE * width
        is_prose = _SENTENCE_END.search(first.text) or first.text[0].islower()
        is_head = is_short and not is_prose and _in_margin(first, pages[first.page - 1])
        scale = typical([(line.size, len(line.text)) for line in stretch]) / size
        is_aside = is_head or not _SMALLER < scale < _OTHER_SIZE
        block = (blocks[-1] if blocks and blocks[-1] is not body else []) if is_aside else body
        for line in stretch:
            is_interrupted = bool(blocks) and block is not blocks[-1]
            own_leading = leading * max(1, line.size / size)
            if not block or _starts_paragraph(block[-1], line, own_leading, width, is_interrupted):
                blocks.append(block := [])
            block.append(line)
        body = body if is_aside else block
    return blocks


def _stretches(lines: list[Line], spacing: float) -> list[list[Line]]:
    """Lines that stand right under each other. `spacing` is the usual leading, in type sizes."""
    stretches = [[lines[0]]]
    for above, below in pairwise(lines):
        smaller, larger = sorted((above.size, below.size))
        is_next = above.page == below.page and 0 < above.y - below.y < _PARAGRAPH_GAP * spacing * larger
        if not is_next or larger > _HEADING_SIZE * smaller:
            stretches.append([])
        stretches[-1].append(below)
    return stretches


def _without_margins(pages: list[Page]) -> list[list[Line]]:
    margins = list(map(_margin_rows, pages))
    repeats = Counter(key for rows in margins for key in set(map(_running_key, rows)))
    # A third of the pages, since left and right pages may have different heads.
    needed = max(2, len(pages) // 3)
    kept = []
    for page, rows in zip(pages, margins, strict=True):
        noise = {line for row in rows if repeats[_running_key(row)] >= needed for line in row}
        for row in rows[:1] + rows[-1:]:
            if not row[1:] or _stands_apart(row[0], page):
                noise |= {line for line in row if _PAGE_NUMBER.fullmatch(line.text) and line.text[-1] != "."}
        kept.append([line for line in _without_sides(page) if line not in noise])
    return kept


def _margin_rows(page: Page) -> list[list[Line]]:
    """From the bottom up. Where margins are deep, a head is known by the gap between it and the rest."""
    rows = [list(row) for _, row in groupby(sorted(page.lines, key=lambda line: line.y), lambda line: line.y)]
    return [
        row
        for row in rows
        if _in_margin(row[0], page) or ((row is rows[0] or row is rows[-1]) and _stands_apart(row[0], page))
    ]


def _stands_apart(line: Line, page: Page) -> bool:
    return not any(0.5 < abs(other.y - line.y) / line.size < _HEAD_GAP for other in page.lines)


def _in_margin(line: Line, page: Page) -> bool:
    return min(line.y - page.bottom, page.top - line.y) < _MARGIN * (page.top - page.bottom)


def _without_sides(page: Page) -> list[Line]:
    """Stamps and the numbers of lines stand in a side margin, clear of the prose."""
    margin = _MARGIN * (page.right - page.left)
    left_edge, right_edge = page.left + margin, page.right - margin
    inner = [line for line in page.lines if line.right > left_edge and line.left < right_edge]
    left = min((line.left for line in inner), default=page.left)
    right = max((line.right for line in inner), default=page.right)
    rows = Counter(line.y for line in inner)
    return [
        line
        for line in page.lines
        if (left < line.right and line.left < right)
        or _BULLET.match(line.text)
        or rows[line.y] > 2  # a table
    ]


def _without_footnotes(lines: list[Line], size: float) -> list[Line]:
    """Of one page, in reading order. The marks go too, but not the powers in 10⁶ and km²."""
    marks = {mark.translate(_LOWERED) for line in lines for mark in _MARK.findall(line.text)}
    body = [line for line in lines if line.size >= _SMALLER * size]
    notes, kept, note = set(), [], None
    for above, line in pairwise(lines[:1] + lines):
        opening = _NOTE_OPENING.match(line.text)
        is_apart = above.y - line.y > _PARAGRAPH_GAP * size
        if line.size < _SMALLER * size:  # one that opens in lower case began at the foot of an earlier column
            is_note = bool(opening or (is_apart and line.text[0].islower())) and _is_at_foot(line, body)
        else:
            is_marked = opening and not opening[2] and opening[1].translate(_LOWERED) in marks
            is_note = bool(is_marked and (note or above.y - line.y > _WIDEST_LEADING * size))
        if is_note:
            note = line
            notes.add(opening[1].translate(_LOWERED) if opening else "")
        elif not (note and line.size <= note.size and 0 < above.y - line.y < _WIDEST_LEADING * line.size):
            note = None
            kept.append(line)

    def unmarked(mark: re.Match[str]) -> str:
        so_far = mark.string[max(0, mark.start() - 4) : mark.end()]
        is_power = _UNIT.search(so_far) or (_BASE.search(so_far) and mark[1].translate(_LOWERED) not in notes)
        return mark[0] if is_power else ""

    return [line._replace(text=_MARK.sub(unmarked, line.text)) for line in kept]


def _is_at_foot(line: Line, body: list[Line]) -> bool:
    heights = [other.y for other in body if other.left < line.right and line.left < other.right]
    return bool(heights) and min(heights) > line.y


def _running_key(row: list[Line]) -> tuple[str, int]:
    # Sentences that differ in a figure are different sentences; heads that do are the same head.
    text = " ".join(sorted(line.text for line in row if not line.text.isdigit()))
    return text if _SENTENCE_END.search(text) else re.sub(r"\d+", "0", text), round(row[0].y / 10)


def _starts_paragraph(above: Line, below: Line, leading: float, width: float, is_interrupted: bool) -> bool:
    smaller, larger = sorted((above.size, below.size))
    ended = bool(_SENTENCE_END.search(above.text))
    short = above.right - above.left < _SHORT_LINE * width
    drop = above.y - below.y
    if _BULLET.match(below.text) or larger > (_OTHER_SIZE if ended or short else _HEADING_SIZE) * smaller:
        return not below.text[:1].islower()
    if is_interrupted or drop < -above.size or above.page != below.page:  # as in the next column
        return (ended or short) and not below.text[:1].islower()
    if drop > _PARAGRAPH_GAP * leading:
        return ended or not below.text[:1].islower()
    return ended and (short or below.left - above.left > _INDENT * below.size)


def _whole_words(text: str) -> list[str]:
    words = _WORD.findall(text.lower())
    return words[:-1] if text.endswith(("-", "\xad")) else words


def _joinable(block: list[Line], words: set[str]) -> list[str]:
    texts = [_BULLET.sub("", line.text, 1) if _BULLET.match(line.text) else line.text for line in block]
    pieces = [_line_end(above, below, words) for above, below in pairwise(texts)]
    return [piece.replace("\xad", "") for piece in [*pieces, texts[-1]]]


def _line_end(above: str, below: str, words: set[str]) -> str:
    """`above`, ending so that `below` can follow it directly."""
    if above.endswith("\xad") or (above[-1:] in ("–", "—", "/") and above[-2:-1].strip()):
        return above
    after = _WORD.match(below)
    if not (above.endswith("-") and above[-2:-1].isalnum() and after) or after[0] in ("and", "or"):
        return above + " "
    head, tail = _WORD.findall(above)[-1].lower(), after[0].lower()
    # The document's own spelling elsewhere decides; failing that, the look of the two halves.
    if head + tail in words:
        return above[:-1]
    compound = f"{head}-{tail}" in words or (head in words and len(head) > 3)
    new_word = below[0].isdigit() or (not below[0].islower() and not above[-2].isupper())
    return above if compound or new_word or "-" in tail or _KEEPS_HYPHEN.fullmatch(head) else above[:-1]
