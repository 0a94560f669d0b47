"""Paragraphs to sentences."""

import re

import numpy as np

from multigist.text import words
from multigist.text.arrays import Bools, Ints, padded
from multigist.text.scan import JOINER, NUMERAL, QUOTE, SPACE, WORD, Scan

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


def sentences(scan: Scan, start: Ints, end: Ints) -> tuple[Ints, Ints, Bools]:
    """Where each sentence of these paragraphs starts and ends, and whether it ends in a full stop."""
    text = scan.text
    for (
        stop
    ) in _OTHER_STOPS:  # a pattern that starts with one fixed sign is searched for several times as fast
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
    cry = (scan.characters[mark] != ord(".")) & (after > mark + 1)  # "run!" he said
    runs_on = (following & words.LOWER > 0) & (cased | cry)
    ends: Bools = (
        (spaced | glued)
        & ~runs_on
        & ~(cased & _in_name(scan, mark, after))
        & ~(dot & abbreviated & (scan.end[left] == mark) & ~plainly_opens)
    )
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
