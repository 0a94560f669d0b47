"""Dates as people type them."""

import datetime as dt
import re
from collections.abc import Sequence
from contextlib import suppress

from multigist.records.errors import InputError

_LONGEST_DATE = 80
_ISO = re.compile(r"\d{4}-\d\d-\d\d|\d{8}(?!\d)")
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([./ -]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_NUMBER = re.compile(r"(\d+)(\.\d+)?")
# dateutil would read "GMT+1" as an hour behind, the POSIX way.
_ZONE_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)")
# After an offset, mail and JavaScript name the zone in round brackets, and Java in square ones.
_ZONE_COMMENT = re.compile(r"(?:(?<=[+-]\d{4})|(?<=[+-]\d\d:\d\d)|(?<=[A-Z]{2}T|UTC)|(?<=\dZ)) ?[(\[].*")
_SPREADSHEET_EPOCH = dt.datetime(1899, 12, 30)
# Abbreviations that have one usual meaning, by their hours from UTC. IST and AST have several.
_ZONES_BY_HOURS = {
    -10: "HST", -9: "AKST", -8: "PST AKDT", -7: "MST PDT", -6: "CST MDT", -5: "EST CDT", -4: "EDT",
    -3.5: "NST", -3: "ADT ART BRT", -2.5: "NDT", 0: "UTC UT GMT Z WET", 1: "BST CET MEZ WAT WEST",
    2: "CEST MESZ EET SAST CAT", 3: "EEST MSK EAT IDT TRT", 5: "PKT", 5.75: "NPT", 7: "ICT WIB",
    8: "AWST HKT SGT MYT PHT", 9: "JST KST", 9.5: "ACST", 10: "AEST", 10.5: "ACDT", 11: "AEDT", 12: "NZST",
    13: "NZDT",
}  # fmt: skip
_ZONE_HOURS = {name: hours for hours, names in _ZONES_BY_HOURS.items() for name in names.split()}
_ZONE_PLACES = {"ET": "US/Eastern", "CT": "US/Central", "MT": "US/Mountain", "PT": "US/Pacific"}
# In English, and then in the French, German, Spanish, Italian, Portuguese and Dutch of news databases.
_MONTH_NAMES = (
    "january jan janvier januar jänner enero gennaio janeiro januari",
    "february feb février februar febrero febbraio fevereiro februari",
    "march mar mars märz marzo março maart",
    "april apr avril abril aprile",
    "may mai mayo maggio maio mei",
    "june jun juin juni junio giugno junho",
    "july jul juillet juli julio luglio julho",
    "august aug août agosto augustus",
    "september sep sept septembre septiembre settembre setembro",
    "october oct octobre oktober octubre ottobre outubro",
    "november nov novembre noviembre novembro",
    "december dec décembre dezember diciembre dicembre dezembro",
)
_IN_ENGLISH = {name: names.split()[0] for names in _MONTH_NAMES for name in names.split()}
MONTH = f"(?:{'|'.join(_IN_ENGLISH)})"
_DAY_AND_NAME = re.compile(r"(?:[^\W\d][\w-]+,? )?(\d\d?)(?:\.|er)? (?:de )?(\w+) (?:de )?(?=\d{4})")
_NO_DATE = re.compile(r"[0 :./TZ+-]*|-1|[–—?]|#?n/a|na[nt]?|<na>|none|null|unknown|undated", re.I)
# What programs write for no date: the start of Unix time in any zone, and the ends of other calendars.
_PLACEHOLDERS = {(1970, 1, 1), (1969, 12, 31), (1, 1, 1), (1899, 12, 30), (1900, 1, 1), (9999, 12, 31)}


class AmbiguousDateError(InputError):
    """The day, the month and the year could be in more than one order."""


class UnknownZoneError(InputError):
    """Only the `day` is known."""

    day: dt.date


def parse_date(value: dt.date | str | float, order: str | None = None) -> dt.date:
    """A `date`, or a `datetime` when the value has a time. `order`, such as "dmy", settles 03/04/05."""
    if isinstance(value, dt.date):
        return value
    text = _ZONE_COMMENT.sub("", " ".join(str(value).split()))
    try:
        if len(text) <= _LONGEST_DATE:
            return _from_iso(text) or _from_number(text) or _from_words(_year_first(text, order))
    except (AmbiguousDateError, UnknownZoneError):
        raise
    except (ValueError, ArithmeticError):
        pass
    raise InputError(f"{text[:_LONGEST_DATE]!r} is not a date; write it as 2024-03-05")


def date_or_none(value: dt.date | str | float | None, order: str | None = None) -> dt.date | None:
    """As `parse_date`, but None for the words and placeholders that stand for no date."""
    is_date = type(value) in (dt.date, dt.datetime)  # pandas's NaT is of a subclass
    if value is None or (not is_date and _NO_DATE.fullmatch(str(value).strip())):
        return None
    date = parse_date(value, order)
    return None if (date.year, date.month, date.day) in _PLACEHOLDERS else date


def order_of(values: Sequence[object]) -> str | None:
    """The one order that fits all such dates as 25/03/24, if there is one."""
    texts = {value[:_LONGEST_DATE] for value in values if isinstance(value, str)}
    dates = filter(None, map(_DAY_AND_MONTH.search, texts))
    readings = [found for date in dates if (found := _readings(date))]
    orders = [order for order in ("dmy", "mdy", "ymd") if all(order in each for each in readings)]
    if len(orders) > 1 and "ymd" in orders:  # reports on one subject are days apart, not whole years
        days = {order: {each[order] for each in readings} for order in orders}
        orders = [order for order in orders if not _years_apart(days[order])]
    return orders[0] if len(orders) == 1 else None


def _years_apart(days: set[dt.date]) -> bool:
    return len({day.day for day in days}) < len({day.year for day in days})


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


def _readings(date: re.Match[str]) -> dict[str, dt.date]:
    """The day that three numbers mean in each order that is possible."""
    found = {}
    # Where dots are the custom, the day comes first. A year has two digits or four.
    is_dotted = date[2] == "." and int(date[3]) <= 12
    for order in ["dmy"] if is_dotted else ["dmy", "mdy", "ymd"]:
        part = dict(zip(order, date.group(1, 3, 4), strict=True))
        with suppress(ValueError):
            year = int(part["y"]) if len(part["y"]) == 4 else dt.datetime.strptime(part["y"], "%y").year
            if order != "ymd" or year <= dt.date.today().year:
                found[order] = dt.date(year, int(part["m"]), int(part["d"]))
    return found


def _year_first(text: str, order: str | None) -> str:
    """The text with 05/03/2024 rewritten as 2024-03-05."""
    date = _DAY_AND_MONTH.search(text)
    if not date:
        return text
    readings = _readings(date)
    day, *others = [readings[order]] if order and order in readings else dict.fromkeys(readings.values())
    if others:
        choices = " or ".join(map(str, [day, *others]))
        raise AmbiguousDateError(f"the date {text!r} is ambiguous; write it as {choices}")
    return f"{text[: date.start()]}{day}{text[date.end() :]}"


def _from_words(text: str) -> dt.date:
    from dateutil import parser, tz

    written, unknown = text, []
    text = _ZONE_BEFORE_OFFSET.sub(" ", re.sub("[()]", " ", text))
    if (date := _DAY_AND_NAME.match(text)) and date[2].lower() in _IN_ENGLISH:
        text = f"{date[1]} {_IN_ENGLISH[date[2].lower()]} {text[date.end() :]}"

    def zone(name: str | None, offset: int | None) -> dt.tzinfo | None:
        if name in _ZONE_PLACES:
            return tz.gettz(_ZONE_PLACES[name])
        if offset is None and name in _ZONE_HOURS:
            offset = int(_ZONE_HOURS[name] * 3600)
        elif offset is None and name:
            unknown.append(name)
        return None if offset is None else dt.timezone(dt.timedelta(seconds=offset))

    # dateutil fills in what is missing from a default, so two defaults show what the text itself says.
    one, other = (
        parser.parse(text, default=default, tzinfos=zone)
        for default in (dt.datetime(2000, 1, 1, 0), dt.datetime(2004, 3, 2, 1))
    )
    if one.date() != other.date():
        raise ValueError(text)
    if unknown:
        cause = f"the zone {unknown[0]} is not clear; write it as +0530 or the like"
        error = UnknownZoneError(f"in {written!r}, {cause}")
        error.day = one.date()
        raise error
    offset = one.utcoffset()
    moment = one if offset is None else one.replace(tzinfo=dt.timezone(offset))
    return moment if one.hour == other.hour else one.date()
