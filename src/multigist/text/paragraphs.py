"""Lines to paragraphs: a line break either ends a paragraph or is a hard wrap."""

from typing import NamedTuple

import numpy as np

from multigist.text import words
from multigist.text.arrays import Bools, Ints, padded, run_starts
from multigist.text.scan import NUMERAL, QUOTE, SPACE, WORD, Scan

_WIDEST_WRAP = 140  # characters; longer lines were not wrapped by an editor or a wire
# The share of the longest line that a line and the next word must fill for the break to count as a wrap,
# and how much less will do beside a plain wrap.
_FULL, _BESIDE_WRAPS = 0.8, 0.2
# A first line may be a headline. It needs this share with none, one or both of the marks of prose: a verb
# that reports, and an article or a day.
_FIRST_LINE = (1.2, 1.0, 0.35)


class _Lines(NamedTuple):
    start: Ints
    end: Ints
    gap: Ints  # the line breaks after each
    first_word: Ints  # its length


def paragraphs(scan: Scan) -> tuple[Ints, Ints]:
    """Where each paragraph starts and ends."""
    after_break = scan.field_start.searchsorted((scan.characters == ord("\n")).nonzero()[0])
    distinct = run_starts(after_break).nonzero()[0]
    fields = after_break[distinct]
    start, end = scan.field_start[fields[:-1]], scan.field_end[fields[1:] - 1]
    gap = padded(distinct, len(after_break))[2:] - distinct[1:]
    ends = padded(~_wraps(scan, _Lines(start, end, gap, scan.field_end[fields[:-1]] - start)), True)
    return start[ends[np.arange(len(start)) - 1]], end[ends]


def _wraps(scan: Scan, lines: _Lines) -> Bools:
    """For each line but the last, whether the next one continues it."""
    start, end, gap, first_word = lines
    document, first, after = scan.document_at(start), *scan.start.searchsorted([start, end])
    last = scan.characters[end - 1 - (scan.kinds[end - 1] == QUOTE)]
    closed = (last == ord(".")) | (last == ord("!")) | (last == ord("?"))
    if not (~closed & (gap <= 2) | (gap == 1) & (end - start <= _WIDEST_WRAP)).any():
        return np.zeros(len(start) - 1, bool)
    ending, opening, cased = scan.flags_of(after - 1)[:-1], scan.flags_of(first[1:]), scan.cased[document[1:]]
    near = (gap[:-1] <= 2) & ~_bullets(scan, lines, closed | (last == ord(":")))[1:]
    # "The flood" opens a sentence; "The Salvation Army" need not.
    opens = cased & (opening & (words.STARTER | words.CAPITAL) == words.STARTER | words.CAPITAL)
    opens &= (scan.flags_of(np.minimum(first[1:] + 1, len(scan.start))) & words.CAPITAL == 0) | (gap[:-1] > 1)

    runs_on = near & (opening & words.LOWER > 0) & ~closed[:-1]
    double_spaced = np.bincount(document[1:], runs_on & cased & (gap[:-1] == 2), len(scan.cased)) > 0
    adjacent = gap[:-1] <= 1 + double_spaced[document[1:]]
    # A run is a group of lines with no blank line between them.
    run_first = np.concatenate([[0], (~adjacent).nonzero()[0] + 1])
    run = run_first.searchsorted(np.arange(len(adjacent)), "right") - 1
    width = np.maximum.reduceat(end - start, run_first)[run]
    punctuated = np.logical_or.reduceat(closed, run_first)[run]
    unfinished = (scan.kinds[end[:-1] - 1] & WORD > 0) & (ending & words.STOP > 0) & ~opens
    evident = (
        adjacent & near & (unfinished | (last[:-1] == ord(",")) | runs_on & (punctuated | (gap[:-1] == 2)))
    )

    wrapped = np.logical_or.reduceat(padded(evident, False), run_first)[run]
    needed = _FULL - _BESIDE_WRAPS * wrapped
    for line in (run_starts(document)[:-1] & adjacent & ~closed[:-1] & ~evident).nonzero()[0].tolist():
        flags = scan.flags[first[line] : after[line]]
        marks = (flags & words.PAST).any(), (flags & (words.ARTICLE | words.CALENDAR)).any()
        needed[line] = _FIRST_LINE[marks.count(True)] - _BESIDE_WRAPS * wrapped[line]
    full = (end[:-1] - start[:-1] + 1 + first_word[1:] > needed * width) & (width <= _WIDEST_WRAP)
    indented = scan.characters[start - 1] != ord("\n")
    stop_is_no_end = wrapped & (gap[:-1] == 1) | (ending & (words.ABBREVIATION | words.INITIAL) > 0)
    continues = np.where(closed[:-1], stop_is_no_end & (indented[1:] <= indented[:-1]), ~opens)
    wraps: Bools = evident | adjacent & near & full & punctuated & continues
    return wraps


def _bullets(scan: Scan, lines: _Lines, finished: Bools) -> Bools:
    """Whether each line opens with a list mark. A lone dash or number in mid-sentence is none."""
    kind, last = scan.kinds[lines.start], scan.characters[lines.start + lines.first_word - 1]
    numbered = (kind & NUMERAL > 0) & (lines.first_word <= 3) & ((last == ord(".")) | (last == ord(")")))
    marked = padded(numbered | (kind == 0) & (scan.kinds[lines.start + 1] == SPACE), False)
    before = np.arange(len(kind)) - 1
    listed = marked[before] | marked[1:] | finished[before] | (lines.gap[before] > 1)
    bullets: Bools = marked[:-1] & listed | (scan.characters[lines.start] == ord("•"))
    return bullets
