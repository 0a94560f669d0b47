"""The day of a report, and the day that its "Monday" or "yesterday" means."""

import datetime as dt
import re

from multigist.grammar.roles import once
from multigist.text.corpus import Corpus

WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_LATE = dt.timedelta(10)  # reports of one event come within days; a date later than this is a crawler's

_WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_MONTH = r"""(?:(?:(?:Jan|Febr)uary|March|April|(?-i:May)|June|July|August|(?:Septem|Octo|Novem|Decem)ber)\b
    |(?:Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)\b\.?)"""
_ORDINAL = r"\d\d?(?:st|nd|rd|th)?\b(?![:.,]\d)"
DAY = rf"""(?:(?:{_WEEKDAY},?\s+\(?)?
        (?:(?P<month>{_MONTH})\s+(?P<day>{_ORDINAL})|(?P<day2>{_ORDINAL})\s+(?P<month2>{_MONTH}))
        (?:,?\s+(?P<year>[12]\d\d\d)\b)?
    |(?:(?P<side>last|next)\s+)?(?P<weekday>{_WEEKDAY})\b
    |(?P<near>yesterday|last\s+night|today|tonight|this\s+(?:morning|afternoon|evening)|tomorrow)\b)"""
_DAY = re.compile(rf"\b(?=[adfjlmnostwy\d]){DAY}", re.VERBOSE | re.IGNORECASE)
# Before a day to come: a verb of the future in its own clause, or word of a plan and then "starting on".
_AHEAD = re.compile(
    r"""\b(?:will|would|should|must|(?:is|are)\s+(?:due|set|scheduled|expected|going|to)|(?:plans?|planning|intends?)\s+to
        |(?:adjourned|postponed|delayed|extended)\s+(?:to|until)|(?:scheduled|planned|set|called)(?=\s+for\s+$)
        |(?:starts?|begins?|opens|reopens|resumes|ends|takes?\s+effect)(?=\s+(?:on\s+)?$))\b
        (?:(?!\b(?:after|since|following|because|said|was|were)\b)[^,;])*$
    |\b(?:will|called|announced|plan\w*|voted|threaten\w*)\b[^;]*\b(?:starting|beginning)\s+(?:on\s+|from\s+)?$""",
    re.VERBOSE,
)
_LOOKING_BACK = re.compile(
    r"['’]s\s+(?:\w+\s+)?(?:crash|accident|\w*quake|fire|storm|flood|blast|attack|shooting)"
)
_ANOTHER_WEEK = re.compile(
    r"\b(?:weeks?|months?|years?|every|each|before|previous|following|Easter|Good|Black)\b"
)
_NEAR = {"yesterday": -1, "last": -1, "tomorrow": 1}


@once
def trusted_dates(corpus: Corpus) -> list[dt.date | None]:
    """Each document's day, or None where it has none or is dated long after most of the others."""
    days = [each.date and dt.date.fromordinal(each.date.toordinal()) for each in corpus.documents]
    dated = [day for day in days if day]
    usual = sorted(dated)[(len(dated) - 1) // 2] if dated else dt.date.min
    return [day if day and day - usual <= _LATE else None for day in days]


def day_named(text: str, sentence_start: int, start: int, end: int, today: dt.date | None) -> dt.date | None:
    """The first day that a stretch of text names, in a report of the day `today`."""
    found = _DAY.search(text, start, end)
    if not found or not (today or found["year"]):
        return None
    ahead = bool(_AHEAD.search(text, max(sentence_start, found.start() - 100), found.start()))
    ahead = ahead and not _LOOKING_BACK.match(text, found.end())
    try:
        if not today or found["month"] or found["month2"]:
            return _calendar_day(found, today or dt.date.min, ahead)
        if _ANOTHER_WEEK.search(text, max(sentence_start, found.start() - 10), found.end() + 14):
            return None
        if found["near"]:
            return today + dt.timedelta(_NEAR.get(found["near"].lower().split()[0], 0))
        side = (found["side"] or "").lower()
        step = 1 if ahead or side == "next" else -1
        days = step * (WEEKDAYS.index(found["weekday"].lower()) - today.weekday()) % 7
        return today + dt.timedelta(step * (days or (7 if side else 0)))
    except (ValueError, OverflowError):  # "February 30"
        return None


def _calendar_day(found: re.Match[str], today: dt.date, ahead: bool) -> dt.date:
    month = MONTHS.index((found["month"] or found["month2"])[:3].lower()) + 1
    day = int((found["day"] or found["day2"]).lower().rstrip("stndrh"))
    if found["year"]:
        return dt.date(int(found["year"]), month, day)
    date = dt.date(today.year, month, day)
    if ahead:
        return date.replace(year=today.year + (date < today))
    return date.replace(year=today.year - (date > today + _LATE))
