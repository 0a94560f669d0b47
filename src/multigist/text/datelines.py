"""What stands before a paragraph's first sentence: a dateline, an agency's tag or a list mark."""

import re

import numpy as np

from multigist.text import words
from multigist.text.arrays import Ints
from multigist.text.scan import Scan

_DASH = r"(?:\s*(?:-\s?-+|[—―])\s*|\s+[-–_]\s+|\s*[-–]\s+)"
_NAME = r"[^\W\d_a-z][\w.'’]*(?:-\w+)*"
_CAPITALS = r"[^\W\d_a-zà-ÿа-я]{2}[^\W\d_a-zà-ÿа-я]*|[A-Z]\.[A-Z]\.|[A-Z]{2}\."
_DETAILS = rf"(?:\s?[,/]\s?(?:{_NAME}|\d+\.?)(?:\s(?:{_NAME}|\d+\.?|and|of)){{0,3}}){{0,3}}"
# These look like datelines, and are left to the rules for notices.
_LABELS = "ATTENTION|ATTN|EDS|EDITORS?|NOTE|FILE|PHOTOS?|VIDEO|READ|RELATED|WATCH|MORE|CORRECTION"
_PLACE = rf"{_NAME}(?:\s(?:{_NAME}|de|del|es|al)){{0,3}}{_DETAILS}"
_LOUD_PLACE = rf"(?!(?:THE|AN?)\s)(?:{_CAPITALS})(?:[\s'’-](?:{_CAPITALS})){{0,3}}{_DETAILS}"
_SENTENCE = r"(?=[\"“‘'`]*[^\W_a-z])"
_NOT_AN_ASIDE = r"(?![^.!?]{0,90}(?:—|--|\s[-–]\s))"  # "Ann Lee — Ohio's governor — said"
_AGENCIES = (
    r"AP|AFP|Reuters|UPI|CNN\w*|Xinhua|dpa|EFE|ANI|PTI|IANS|Bloomberg|BUSINESS\sWIRE|HealthDay(?:\sNews)?"
)

_LIST_MARK = r"(?:[•·▪●◦‣■►]\s*|(?:[-*–—>]|\#+|\d{1,2}\))\s+)"
_NUMBERED = r"\d{1,2}\.\s+"
_ANYWHERE = rf"""{_LIST_MARK}
    | (?:{_PLACE}\s?)?\([^()\n]{{2,40}}\)(?:{_DASH}|:\s+){_SENTENCE}
    | {_LOUD_PLACE}{_DASH}{_SENTENCE}(?:{_NOT_AN_ASIDE}|(?=.[a-z\s]{{2}}))
    | (?i:updated?|breaking(?:\snews)?)\s?:\s+"""
_AT_THE_TOP = rf"""{_ANYWHERE}
    | (?:{_PLACE}\s?)?\(\s?(?:{_AGENCIES})\s?\)\s*{_SENTENCE}
    | (?:[a-z]+\s(?:,\s)?){{0,3}}\(\s?(?i:{_AGENCIES})\s?\)(?:{_DASH}|(?<=cnn\s\))\s|(?<=cnn\))\s?)
    | {_LOUD_PLACE}\s?:\s+{_SENTENCE}(?!I\b|We\b)
    | {_PLACE}{_DASH}{_SENTENCE}{_NOT_AN_ASIDE}"""
_SIGN_AHEAD = r"(?=[^-(:—–―_]{0,90}+[-(:—–―_]|\W|\d)"  # turns most paragraphs away at once
_LATER, _EARLY = (
    re.compile(rf"{_SIGN_AHEAD}(?:(?!(?:{_LABELS})\b)(?:{lead_in}))+", re.VERBOSE)
    for lead_in in (_ANYWHERE, _AT_THE_TOP)
)
_LIST_NUMBER = re.compile(_NUMBERED)
_TAG = re.compile(rf"\(\s?(?:{_AGENCIES})\s?\){_DASH}{_SENTENCE}")
_TOP = 400  # characters: room for a headline, a byline and a date above the first paragraph


def without_lead_ins(scan: Scan, start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """The paragraphs, each from its first sentence on."""
    early = start - scan.document_start[scan.document_at(start)] < _TOP
    first = scan.start.searchsorted(start)
    plain = (scan.flags_of(first) & (words.UPPER | words.DIGIT) == 0) & (scan.kinds[start] > 0)
    start = start.copy()
    for index, at_the_top, *bounds in (
        np.array([np.arange(len(start)), early, start, end]).T[early | ~plain].tolist()
    ):
        found = (_EARLY if at_the_top else _LATER).match(scan.text, *bounds)
        if found or (not scan.language.dotted_ordinals and (found := _LIST_NUMBER.match(scan.text, *bounds))):
            start[index] = found.end()
    # An agency's tag inside a paragraph ends a headline or a dateline that lost its line break.
    tags = np.array([found.span() for found in _TAG.finditer(scan.text)], np.int64).reshape(-1, 2)
    owner = start.searchsorted(tags[:, 0], "right") - 1
    tags = tags[(owner >= 0) & (tags[:, 1] < end[owner])]
    return np.sort(np.append(start, tags[:, 1])), np.sort(np.append(end, tags[:, 0]))
