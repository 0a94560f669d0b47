"""Sentence ends inside a line, for rougeLsum. Building a Corpus would cost far more than scoring."""

import re

from multigist.text import english, words

_ABBREVIATIONS, _BEFORE_NUMBER, _STARTERS = (
    frozenset(english.LISTS[kind].split())
    for kind in (words.ABBREVIATION, words.BEFORE_NUMBER, words.STARTER)
)
_LONGEST_WORD = 12  # no abbreviation or opening word is longer
_ENDING = re.compile(
    rf"""[.!?।؟。！？](?:(?<=[。！？])[」』）”]*|["'”’»)\]]*+(?=\s+\W{{0,3}}(\w{{1,{_LONGEST_WORD}}})))"""
)
_LAST_WORD = re.compile(r"[\w'’]*")


def sentence_a_line(text: str) -> str:
    """The text with a line break after each sentence, and no other change."""
    uncased = text.islower()

    def ended(found: re.Match[str]) -> str:
        return f"{found[0]}\n" if _ends_sentence(text, found, uncased) else found[0]

    return _ENDING.sub(ended, text)


def _ends_sentence(text: str, found: re.Match[str], uncased: bool) -> bool:
    at, following = found.start(), found[1]
    if following is None or text[at - 1 : at] == " ":  # in tokenised text, a stop stands alone
        return True
    if following[0].islower() and not uncased:
        return False
    if found[0] != ".":
        return True
    last = _LAST_WORD.findall(text[max(at - _LONGEST_WORD, 0) : at][::-1])[0][::-1]
    if following[0].isdigit() and last.lower() in _BEFORE_NUMBER:
        return False
    initial = len(last) == 1 and last.isalpha() and (last.isupper() or last.islower())
    if initial or last in _ABBREVIATIONS or last.lower() in _ABBREVIATIONS:
        return len(following) > 1 and following[0].isupper() and following.lower() in _STARTERS
    return True
