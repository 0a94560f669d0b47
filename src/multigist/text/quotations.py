"""Which places in the text lie inside quotation marks."""

import numpy as np

from multigist.text.arrays import Bools, Ints, padded
from multigist.text.scan import QUOTE, SPACE, WORD, Scan

_LONGEST = 600  # characters; a mark that stays open for longer was a stray one


def quotations(scan: Scan, paragraph_start: Ints, paragraph_end: Ints) -> tuple[Ints, Ints]:
    """Where each quotation starts and ends. Speech that opens a paragraph may run to its end unclosed."""
    marks = (scan.kinds == QUOTE).nonzero()[0]
    sign, before, after = scan.characters[marks], scan.kinds[marks - 1], scan.kinds[marks + 1]
    doubled = (sign == scan.characters[marks + 1]) | (sign == scan.characters[marks - 1])
    single = ((sign == ord("'")) | (sign == ord("‘")) | (sign == ord("’"))) & ~doubled
    leads = (after & WORD > 0) & (before & WORD == 0) | (before == SPACE) & (after != SPACE) & ~doubled
    opens = (sign == ord("`")) | (sign == ord("„")) | leads | (before == SPACE) & (sign == ord("“"))
    # Single marks are mostly apostrophes. They count only around speech: "'We left,' she said".
    speech = np.where(opens, scan.characters[marks + 1] < ord("a"), (before & WORD == 0) & (before != SPACE))
    counted: Bools = ~single | speech & ~(opens & (scan.characters[marks + 1] <= ord("9")))
    marks, opens = marks[counted], opens[counted]
    start = marks[opens]
    next_mark = padded(marks[1:], len(scan.text))[opens]
    paragraph = paragraph_start.searchsorted(start, "right") - 1
    limit = paragraph_end[paragraph] + 1
    closed = (next_mark < limit) & padded(~opens[1:], False)[opens]
    end = np.minimum(next_mark, limit)
    kept = (closed | (start - paragraph_start[paragraph] <= 1)) & (end - start <= _LONGEST)
    return start[kept], end[kept]
