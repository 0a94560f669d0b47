"""The days that sentences name. Hundreds of articles are searched, so no sentence is parsed."""

import datetime as dt
import re
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from multigist.text import words
from multigist.text.arrays import Ints
from multigist.text.corpus import Corpus

_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_NEAR = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_YEAR = r"(?:\s*,?\s+(?P<year>[12]\d{3})\b)?"
_DAY_AFTER = re.compile(rf"\.?\s+(?P<day>\d\d?)(?:st|nd|rd|th)?\b(?![:.,]\d){_YEAR}")
_DAY_BEFORE = re.compile(r"(?<![\d:.,])\b(\d\d?)(?:st|nd|rd|th)?\s+(?:of\s+)?$")
_YEAR_AFTER = re.compile(_YEAR)
_OTHER_YEAR = re.compile(r"\s*,?\s+(?:of\s+)?(last|next)\s+year")
_DATE_FOLLOWS = re.compile(rf",?\s+\(?(?:\d\d?\w*\s+)?(?:{'|'.join(_MONTHS)})[a-z]*\b", re.IGNORECASE)
_AHEAD = re.compile(r"\b(?:will|would|next|until|due|scheduled|expected|set|plans?)\b(?:(?!\bsaid\b)[^,;])*$")
_NO_ONE_DAY = re.compile(
    r"\b(?i:every|each|ago|previous|following|(?:weeks?|months?|years?) (?:from|on))\s+$"
)
_NEARBY = 60  # characters before a day that show whether it is still to come
_SOON = 60  # days; a date with no year that lies further off, against the sentence's tense, is another year's


class Mentions(NamedTuple):
    sentence: Ints
    day: Ints  # ordinals


def mentions(corpus: Corpus, published: Ints) -> Mentions:
    """`published` is each document's day as an ordinal, or 0. An undated one names only days with a year."""
    tokens, sentences, found = corpus.tokens, corpus.sentences, []
    near = np.array([word.lower() in _NEAR for word in corpus.vocabulary.words], bool)
    named = ((tokens.flags & words.CALENDAR > 0) | near[tokens.word]) & corpus.language.is_english
    in_a_name = near[tokens.word] & (tokens.flags & words.CAPITAL > 0)  # "USA Today"
    in_a_name[sentences.first] = False
    named &= ~in_a_name
    sentence = tokens.sentence[named]
    columns = sentence, sentences.start[sentence], tokens.start[named], tokens.end[named]
    for (number, first, start, end), today in zip(
        np.column_stack(columns).tolist(), published[sentences.document[sentence]].tolist(), strict=True
    ):
        before, after = corpus.text[max(first, start - _NEARBY) : start], corpus.text[end : end + _NEARBY]
        with suppress(ValueError, OverflowError):  # "February 30"
            if day := _day(before, corpus.text[start:end].lower(), after, today):
                found.append((number, day))
    return Mentions(*np.unique(np.array(found, np.int64).reshape(-1, 2), axis=0).T)


def _day(before: str, word: str, after: str, today: int) -> int | None:
    if word[:3] in _MONTHS:
        return _calendar_day(before, _MONTHS.index(word[:3]) + 1, after, today)
    if not today or _DATE_FOLLOWS.match(after) or _NO_ONE_DAY.search(before):
        return None
    if word in _NEAR:
        return today + _NEAR[word]
    back = (dt.date.fromordinal(today).weekday() - _WEEKDAYS.index(word)) % 7
    if not back:
        return today + 7 * (before.endswith("next ") - before.lower().endswith("last "))
    return today - back + 7 * bool(_AHEAD.search(before))


def _calendar_day(before: str, month: int, after: str, today: int) -> int | None:
    if leading := _DAY_BEFORE.search(before):
        day, rest = int(leading[1]), _YEAR_AFTER.match(after)
    elif rest := _DAY_AFTER.match(after):
        day = int(rest["day"])
    if not rest or not (today or rest["year"]):
        return None
    if rest["year"]:
        return dt.date(int(rest["year"]), month, day).toordinal()
    year = dt.date.fromordinal(today).year
    if other := _OTHER_YEAR.match(after, rest.end()):
        return dt.date(year + (1 if other[1] == "next" else -1), month, day).toordinal()
    ahead = dt.date(year, month, day).toordinal() - today
    if _AHEAD.search(before):
        year += ahead < -_SOON
    else:
        year -= ahead > _SOON
    return dt.date(year, month, day).toordinal()
