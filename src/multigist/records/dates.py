"""Dates as people type them."""

import datetime as dt
import re
from collections.abc import Iterable

from multigist.records.errors import InputError

_LONGEST_DATE = 80
_ISO = re.compile(r"\d{4}-\d\d-\d\d|\d{8}(?!\d)")
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([./ -]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_NUMBER = re.compile(r"(\d+)(\.\d+)?")
# dateutil would read "GMT+1" as an hour behind, the POSIX way.
_ZONE_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)")
_SPREADSHEET_EPOCH = dt.datetime(1899, 12, 30)
_ZONE_HOURS = {
    "UTC": 0, "UT": 0, "GMT": 0, "Z": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3,
    "JST": 9, "AEST": 10, "AEDT": 11, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6,
    "PST": -8, "PDT": -7,
}  # fmt: skip
_ZONE_PLACES = {"ET": "US/Eastern", "CT": "US/Central", "MT": "US/Mountain", "PT": "US/Pacific"}


class AmbiguousDateError(InputError):
    """The day and the month could be either way round."""


def parse_date(value: dt.date | str | float, day_first: bool | None = None) -> dt.date:
    """A `date`, or a `datetime` when the value has a time. `day_first` settles 03/04/2024."""
    if isinstance(value, dt.date):
        return value
    text = " ".join(str(value).split())
    try:
        if len(text) <= _LONGEST_DATE:
            return _from_iso(text) or _from_number(text) or _from_words(_year_first(text, day_first))
    except AmbiguousDateError:
        raise
    except (ValueError, ArithmeticError):
        pass
    raise InputError(f"{text[:_LONGEST_DATE]!r} is not a date; write it as 2024-03-05")


def day_comes_first(values: Iterable[object]) -> bool | None:
    """The order that dates such as 25/03/2024 show. None when none shows it, or when they disagree."""
    found = (_DAY_AND_MONTH.search(value[:_LONGEST_DATE]) for value in values if isinstance(value, str))
    orders = {int(date[1]) > 12 for date in found if date and (int(date[1]) > 12) != (int(date[3]) > 12)}
    return orders.pop() if len(orders) == 1 else None


def instant(value: dt.date) -> dt.datetime:
    """A point in time by which any two dates can be ordered. A time with no zone counts as UTC."""
    moment = value if isinstance(value, dt.datetime) else dt.datetime.combine(value, dt.time())
    return moment if moment.tzinfo else moment.replace(tzinfo=dt.UTC)


def _from_iso(text: str) -> dt.date | None:
    if not _ISO.match(text):
        return None
    try:
        return dt.date.fromisoformat(text) if len(text) <= 10 else dt.datetime.fromisoformat(text)
    except ValueError:
        if len(text) <= 10:  # dateutil would take 2024-13-05 for 13 May
            raise
        return None


def _from_number(text: str) -> dt.date | None:
    """Unix time in seconds or milliseconds, as APIs and pandas write it, or a spreadsheet's day number."""
    number = _NUMBER.fullmatch(text)
    if not number:
        return None
    digits = len(number[1])
    if digits in (9, 10, 12, 13):
        return dt.datetime.fromtimestamp(float(text) / (1000 if digits > 10 else 1), dt.UTC)
    if digits == 5:
        moment = _SPREADSHEET_EPOCH + dt.timedelta(seconds=round(float(text) * 86_400))
        return moment if float(text) % 1 else moment.date()
    if digits == 14:
        return dt.datetime.strptime(text, "%Y%m%d%H%M%S")
    raise ValueError(text)


def _year_first(text: str, day_first: bool | None) -> str:
    """The text with 05/03/2024 rewritten as 2024-03-05."""
    date = _DAY_AND_MONTH.search(text)
    if not date:
        return text
    first, second = int(date[1]), int(date[3])
    year = int(date[4]) if len(date[4]) == 4 else dt.datetime.strptime(date[4], "%y").year
    if max(first, second) > 12 or first == second:
        day_first = first > 12
    elif day_first is None and date[2] == ".":  # where dots are the custom, the day comes first
        day_first = True
    elif day_first is None:
        one, other = dt.date(year, second, first), dt.date(year, first, second)
        raise AmbiguousDateError(f"the date {text!r} is ambiguous; write it as {one} or {other}")
    day, month = (first, second) if day_first else (second, first)
    return f"{text[: date.start()]}{dt.date(year, month, day)}{text[date.end() :]}"


def _from_words(text: str) -> dt.date:
    from dateutil import parser

    text = _ZONE_BEFORE_OFFSET.sub(" ", text)
    # dateutil fills in what is missing from a default, so two defaults show what the text itself says.
    one, other = (
        parser.parse(text, default=default, tzinfos=_zone)
        for default in (dt.datetime(2000, 1, 1, 0), dt.datetime(2004, 3, 2, 1))
    )
    if one.date() != other.date():
        raise ValueError(text)
    offset = one.utcoffset()
    moment = one if offset is None else one.replace(tzinfo=dt.timezone(offset))
    return moment if one.hour == other.hour else one.date()


def _zone(name: str | None, offset: int | None) -> dt.tzinfo | None:
    if name in _ZONE_PLACES:
        from dateutil import tz

        return tz.gettz(_ZONE_PLACES[name])
    if offset is None and name in _ZONE_HOURS:
        offset = _ZONE_HOURS[name] * 3600
    return None if offset is None else dt.timezone(dt.timedelta(seconds=offset))
