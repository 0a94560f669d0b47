"""Where paragraphs, sentences and quotations start and end."""

import re
from typing import NamedTuple

import numpy as np

from multigist.text import words
from multigist.text.arrays import Bools, Ints, padded, run_starts
from multigist.text.scan import JOINER, NUMERAL, QUOTE, SPACE, WORD, Scan

_WIDEST_WRAP = 140  # characters; longer lines were not wrapped by an editor or a wire
# The share of the longest line that a line and the next word must fill for the break to count as a wrap,
# and how much less will do beside a plain wrap.
_FULL, _BESIDE_WRAPS = 0.8, 0.2
# A first line may be a headline. It needs this share with none, one or both of the marks of prose: a verb
# that reports, and an article or a day.
_FIRST_LINE = (1.2, 1.0, 0.35)

# A full stop with the brackets, quotation marks and footnotes after it; tokenised text spaces them.
_ENDING = re.compile(r"""(\.(?:[.)\]”’»]|\[\d+\]|["'“«](?!\w)|[ ](?:''|[.)\]”»]|["'’](?=\s*\n)))*)""")
_OTHER_STOPS = "!?…।؟"
_PLAIN_OPENERS = frozenset(["The", "They", "There", "This"])
# "He" is a surname too, and the others may end a name or a title. They open a sentence only after these.
_OPENERS_AFTER = {
    "He": words.CALENDAR | words.DIGIT,
    "She": words.CALENDAR | words.DIGIT | words.LOWER,
    "It": words.CALENDAR | words.DIGIT | words.LOWER,
}

_LONGEST_QUOTATION = 600  # characters; a mark that stays open for longer was a stray one


class _Lines(NamedTuple):
    start: Ints
    end: Ints
    gap: Ints  # the line breaks after each
    first_word: Ints  # its length


def paragraphs(scan: Scan) -> tuple[Ints, Ints]:
    """Where each paragraph starts and ends. A line break either ends one or is a hard wrap."""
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
    mid_sentence = unfinished | (last[:-1] == ord(",")) | runs_on & (punctuated | (gap[:-1] == 2))
    evident = adjacent & near & mid_sentence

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


def sentences(scan: Scan, start: Ints, end: Ints) -> tuple[Ints, Ints, Bools]:
    """Where each sentence of these paragraphs starts and ends, and whether it ends in a full stop."""
    text = scan.text
    # A pattern that starts with one fixed sign is searched for several times as fast.
    for stop in _OTHER_STOPS:
        text = text.replace(stop, ".")
    spans = np.fromiter(map(len, _ENDING.split(text)[:-1]), np.int64).cumsum()
    mark, after = spans[::2], spans[1::2]
    goes_on = (scan.kinds[after] & (JOINER | NUMERAL) > 0) | (scan.characters[after] == ord(";"))
    mark, after = mark[~goes_on], after[~goes_on]
    cuts = np.append(after[_ends_sentence(scan, mark, after)], _lost_breaks(scan))
    following = padded(scan.field_start, len(scan.text))[scan.field_start.searchsorted(cuts)]
    resumes = np.where(scan.kinds[cuts] == SPACE, following, cuts)
    owner = start.searchsorted(cuts) - 1
    inside = (owner >= 0) & (resumes < end[owner])
    start, end = np.sort(np.append(start, resumes[inside])), np.sort(np.append(end, cuts[inside]))

    first, second = scan.characters[mark], scan.characters[mark + 1]
    trails_off = (first == ord("…")) | (first == ord(".")) & (second == ord(".")) & (after - mark > 2)
    stops = padded(after[~trails_off], -1)
    return start, end, stops[stops[:-1].searchsorted(end)] == end


def _ends_sentence(scan: Scan, mark: Ints, after: Ints) -> Bools:
    left, right = scan.start.searchsorted(mark) - 1, scan.start.searchsorted(after)
    before, following = scan.flags_of(left), scan.flags_of(right)
    left, right = np.maximum(left, 0), np.minimum(right, len(scan.start) - 1)
    cased = scan.cased[scan.document_at(mark)]
    size = scan.end[left] - scan.start[left]
    dot = (scan.characters[mark] == ord(".")) & (after == mark + 1)
    capital, digit = following & words.CAPITAL > 0, following & words.DIGIT > 0

    possessive = (scan.kinds[scan.start[left] - 1] == QUOTE) & (scan.kinds[scan.start[left] - 2] & WORD > 0)
    letter = (before & words.INITIAL > 0) & ~possessive
    next_size = scan.end[right] - scan.start[right]
    decimal = digit & ((size == 1) | (next_size == 1))  # "6. 1" in tokenised text
    short_number = (before & words.DIGIT > 0) & (size <= 2)
    abbreviated = letter | (before & words.ABBREVIATION > 0) | digit & (before & words.BEFORE_NUMBER > 0)
    abbreviated |= short_number & (decimal | scan.language.dotted_ordinals)
    next_is_initial = (following & words.INITIAL > 0) & (scan.characters[scan.end[right]] == ord("."))
    plainly_opens = cased & capital & (following & words.STARTER > 0) & ~next_is_initial
    spaced = scan.kinds[after] == SPACE
    # "on Monday.The flood", but not "example.COM", "ASP.Net" or the share "VELL.N"
    is_code = before & (words.UPPER | words.DIGIT) > 0
    is_word = np.where(
        next_size == 1,
        (following & words.STARTER > 0) & ~is_code & (scan.kinds[scan.end[right]] == SPACE),
        np.where(following & words.UPPER > 0, next_size > 3, (next_size > 3) | plainly_opens | ~is_code),
    )
    glued = cased & capital & is_word & (size > 1) & ~next_is_initial
    quoted_exclamation = (scan.characters[mark] != ord(".")) & (after > mark + 1)  # "run!" he said
    runs_on = (following & words.LOWER > 0) & (cased | quoted_exclamation)
    in_name = cased & _in_name(scan, mark, after)
    field = scan.field_start[scan.field_start.searchsorted(mark, "right") - 1]
    nickname = letter & (scan.kinds[field] == QUOTE) & (after == mark + 2)  # Tom "T.J." Reed
    ends_abbreviation = (dot | nickname) & abbreviated & (scan.end[left] == mark) & ~plainly_opens
    ends: Bools = (spaced | glued) & ~(runs_on | in_name | ends_abbreviation)
    return ends


def _in_name(scan: Scan, mark: Ints, after: Ints) -> Bools:
    """The exclamation marks of "Yahoo! News" and "Panic! At the Disco", not "Love Rome! Great food"."""
    exclaims: Bools = scan.characters[mark] == ord("!")
    if not exclaims.any():
        return exclaims
    right = scan.start.searchsorted(after)
    before, first, second, third = (
        scan.flags_of(np.minimum(right + step, len(scan.start))) for step in (-1, 0, 1, 2)
    )
    title = (first & words.LOCATIVE > 0) & (third & (words.CAPITAL | words.CALENDAR) == words.CAPITAL)
    # A sentence's first word tends to have a noun after it, and a name a verb or a function word.
    opens_phrase = second & (words.LOWER | words.STOP | words.PAST | words.LIGHT) == words.LOWER
    goes_on = title | (first & (words.STARTER | words.STOP) == 0) & ~opens_phrase
    named = exclaims & (after == mark + 1) & (before & words.CAPITAL > 0) & goes_on
    # Someone who writes "I" or "we" on either side, or exclaims next, is exclaiming here too.
    edges = np.concatenate([[0], right, [len(scan.start)]])
    speakers = (scan.flags & words.SPEAKER > 0).nonzero()[0].searchsorted(edges)
    next_exclaims = np.append((exclaims & ~named)[1:], False)
    next_exclaims &= np.append(np.diff(scan.document_at(mark)) == 0, False)
    in_name: Bools = named & (speakers[2:] == speakers[:-2]) & ~next_exclaims
    return in_name


def _lost_breaks(scan: Scan) -> Ints:
    """Where a caption or a headline runs into a sentence with no full stop: "... in May The flood closed"."""
    flags = scan.flags
    opener = words.STARTER | words.CAPITAL
    tokens = (flags[1:-1] & opener == opener).nonzero()[0] + 1
    tokens = tokens[scan.start[tokens] == scan.end[tokens - 1] + 1]
    tokens = tokens[(flags[tokens + 1] & words.LOWER > 0) & (flags[tokens - 1] & words.STOP == 0)]
    tokens = tokens[scan.kinds[scan.end[tokens - 1]] == SPACE]
    plain = [
        token
        for token in tokens.tolist()
        if (word := scan.vocabulary.words[scan.word[token]]) in _PLAIN_OPENERS
        or flags[token - 1] & _OPENERS_AFTER.get(word, 0)
    ]
    return scan.end[np.array(plain, np.int64) - 1]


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
    kept = (closed | (start - paragraph_start[paragraph] <= 1)) & (end - start <= _LONGEST_QUOTATION)
    return start[kept], end[kept]
