"""Lines to paragraphs: a line break either ends a paragraph or is a hard wrap."""

import numpy as np

from multigist.text import words
from multigist.text.arrays import Bools, Ints, padded, run_starts
from multigist.text.scan import QUOTE, SPACE, WORD, Scan

_WIDEST_WRAP = 140  # characters; longer lines were not wrapped by an editor or a wire
# The share of the longest line that a line and the next word must fill for the break to count as a wrap.
# Less will do beside a plain wrap, and more is needed of a first line, which may be a headline.
_FULL, _BESIDE_WRAPS, _FIRST_LINE = 0.8, -0.2, 0.2


def paragraphs(scan: Scan) -> tuple[Ints, Ints]:
    """Where each paragraph starts and ends."""
    after_break = scan.field_start.searchsorted((scan.characters == ord("\n")).nonzero()[0])
    distinct = run_starts(after_break).nonzero()[0]
    fields = after_break[distinct]
    start, end = scan.field_start[fields[:-1]], scan.field_end[fields[1:] - 1]
    if len(start) < 2:
        return start, end
    breaks = distinct[2:] - distinct[1:-1]
    next_word = scan.field_end[fields[1:-1]] - start[1:]
    kept = ~_wraps(scan, start, end, breaks, next_word)
    return start[np.append(True, kept)], end[padded(kept, True)]


def _wraps(scan: Scan, start: Ints, end: Ints, breaks: Ints, next_word: Ints) -> Bools:
    """For each line but the last, whether the next one continues it."""
    document = scan.document_at(start)
    cased = scan.cased[document[1:]]
    last = scan.characters[end - 1 - (scan.kinds[end - 1] == QUOTE)]
    closed = (last == ord(".")) | (last == ord("!")) | (last == ord("?"))
    before = scan.flags_of(scan.start.searchsorted(end[:-1]) - 1)
    after = scan.flags_of(scan.start.searchsorted(start[1:]))
    # A run is a group of lines with no blank line between them.
    firsts = np.append(True, breaks > 1)
    run, run_first = firsts.cumsum()[:-1] - 1, firsts.nonzero()[0]
    width = np.maximum.reduceat(end - start, run_first)[run]
    punctuated = np.logical_or.reduceat(closed, run_first)[run]

    bullet = _bullets(scan, start[1:], next_word)
    adjacent = (breaks == 1) & ~bullet
    opens = cased & (after & words.STARTER > 0) & (after & words.CAPITAL > 0)
    unfinished = (last[:-1] == ord(",")) | (scan.kinds[end[:-1] - 1] & WORD > 0) & (
        before & words.STOP > 0
    ) & ~opens
    runs_on = (after & words.LOWER > 0) & ~closed[:-1] & ~bullet & (document[1:] == document[:-1])
    evident = adjacent & unfinished | runs_on & (adjacent & punctuated | cased & (breaks == 2))

    wrapped = np.logical_or.reduceat(padded(evident, False), run_first)[run]
    needed = _FULL + _BESIDE_WRAPS * wrapped + _FIRST_LINE * run_starts(document)[:-1]
    full = (end[:-1] - start[:-1] + 1 + next_word > needed * width) & (width <= _WIDEST_WRAP)
    indented = scan.characters[start - 1] != ord("\n")
    abbreviated = before & (words.ABBREVIATION | words.INITIAL) > 0
    continues = np.where(closed[:-1], (wrapped | abbreviated) & (indented[1:] <= indented[:-1]), ~opens)
    wraps: Bools = evident | adjacent & full & punctuated & continues
    return wraps


def _bullets(scan: Scan, start: Ints, size: Ints) -> Bools:
    """Whether each line opens with a list mark: one sign, or a number with a bracket or a dot."""
    kind, last = scan.kinds[start], scan.characters[start + size - 1]
    numbered = (kind > WORD) & (kind & WORD > 0) & (size <= 3) & ((last == ord(".")) | (last == ord(")")))
    sign = (kind == 0) & (scan.kinds[start + 1] == SPACE) | (scan.characters[start] == ord("•"))
    marked: Bools = numbered | sign
    return marked
