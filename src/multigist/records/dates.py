"""Dates as people type them."""

import datetime as dt

from multigist.records.errors import InputError


def parse_date(value: dt.date | str) -> dt.date:
    """A `date`, or a `datetime` when the value has a time."""
    if isinstance(value, dt.date):
        return value
    try:
        return dt.date.fromisoformat(value) if len(value) <= 10 else dt.datetime.fromisoformat(value)
    except ValueError:
        raise InputError(f"{value!r} is not a date; write it as 2024-03-05") from None


def instant(value: dt.date) -> dt.datetime:
    """A point in time by which any two dates can be ordered. A time with no zone counts as UTC."""
    moment = value if isinstance(value, dt.datetime) else dt.datetime.combine(value, dt.time())
    return moment if moment.tzinfo else moment.replace(tzinfo=dt.UTC)
