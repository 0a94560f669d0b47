"""The order in which a printed page is read: column by column, however its lines were drawn."""

from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

# As multiples of the type size.
_NARROWEST_COLUMN = 8  # the cells of a table are narrower, and are read across
_SECTION_GAP = 3.5  # between baselines, across all columns
_EDGES_TRIED = 12
_MOST_CUTS = 12  # one inside another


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


def in_order(lines: list[Line], cuts: int = _MOST_CUTS) -> list[Line]:
    """Cut at the gutter that parts most text: what is above it, left of it, right of it, and below it."""
    edges = Counter(round(line.left, 0) for line in lines).most_common(_EDGES_TRIED if cuts else 0)
    gutters = [gutter for edge, count in edges if count > 1 for gutter in _gutters(lines, edge - 1)]
    if not gutters:
        return _in_one_column(lines)
    _, x, top, bottom = max(gutters)
    parts: list[list[Line]] = [[], [], [], []]
    for line in lines:
        parts[0 if line.y > top else 3 if line.y < bottom else 1 if line.left < x else 2].append(line)
    return [line for part in parts for line in in_order(part, cuts - 1)]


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
