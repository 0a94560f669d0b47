"""The numbers in summary and score rows."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from numbers import Integral, Real
from statistics import fmean
from typing import Any

from multigist.readers.fields import plain
from multigist.records.errors import InputError, LimitError
from multigist.records.topic import SCALES

_RATING_NAMES = {scale.name.replace("-", "") for scale in SCALES} | {"consistency", "fluency", "relevance"}
_RATING_WORDS = re.compile(r"human|expert|turker|manual|rating", re.I)
_ABSENT = frozenset(("", "na", "n/a", "nan", "null", "none", "-", "–", "#n/a"))
_NUMBER = re.compile(r"[-+−]?(?:\d[\d.,' \xa0\u202f]*|[.,]\d+)(?:[eE][-+]?\d+)? ?%?", re.A)
_FRACTION = re.compile(r"[\d.,]+ ?(?:/|of|out of) ?\d+")
_LONGEST_GRADE = 4  # words
_GROUPED = {mark: re.compile(rf"-?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?:[^{mark}\d]\d+)?%?") for mark in ".,"}
_SPELLING = str.maketrans({"−": "-"} | dict.fromkeys("' \xa0\u202f"))
MAX_DEPTH = 8
MAX_MAGNITUDE = 1e50  # products of four such numbers still fit a float


@lru_cache(maxsize=4096)
def sounds_like_rating(name: str) -> bool:
    return is_scale(name) or bool(_RATING_WORDS.search(name))


def is_scale(name: str) -> bool:
    return plain(name) in _RATING_NAMES


def is_meant_as_number(value: Any, name: str) -> bool:
    """A column of "4/5", or a rating of "4 stars" or "good", must be refused and not passed over as text."""
    if is_number(value) or not isinstance(value, str):
        return is_number(value)
    if sounds_like_rating(name) and len(value.split()) <= _LONGEST_GRADE:
        return value.strip()[0].isdigit() or (is_scale(name) and plain(name) != "focus")
    return bool(_FRACTION.fullmatch(value.strip()))


def whole_numbers(value: Any, key: str, place: str) -> tuple[int, ...] | None:
    """From a list, one number, or a cell such as `0 2 5` or `[0, 2, 5]`."""
    if value is None or is_absent(value):
        return None
    if isinstance(value, str):
        words = re.findall(r"[^\s,;\[\]]+", value)
        value = [float(word) if re.fullmatch(r"\d{1,9}(\.0+)?", word, re.A) else word for word in words]
    numbers = list(value) if isinstance(value, Iterable) and not isinstance(value, Mapping) else [value]
    for item in numbers:
        whole = isinstance(item, (int, Integral)) or (isinstance(item, float) and item.is_integer())
        if not whole or isinstance(item, bool) or not 0 <= item < 10**9:
            raise InputError(f'{place}: "{key}" takes whole numbers of 0 or more, not {str(item)[:40]!r}')
    return tuple(sorted(set(map(int, numbers))))


def is_absent(value: Any) -> bool:
    if isinstance(value, str):
        return value.strip().lower() in _ABSENT
    return value is None or (isinstance(value, float) and value != value)


def is_number(value: Any) -> bool:
    if isinstance(value, str):
        return bool(_NUMBER.fullmatch(value.strip()))
    return isinstance(value, Real)


def decimal_mark(values: Iterable[Any]) -> str | None:
    """The mark that some number of a file shows to be the decimal one, as 0,5 does and 1,500 does not."""
    for value in values:
        if isinstance(value, str) and is_number(value):
            text = value.translate(_SPELLING)
            mark = max(".,", key=text.rfind)
            if mark in text and not _GROUPED[mark].fullmatch(text):
                return mark
    return None


def number(value: Any, name: str, place: str, mark: str | None) -> float | None:
    if type(value) is float and abs(value) <= MAX_MAGNITUDE:
        return value
    if is_absent(value):
        return None
    if isinstance(value, list | tuple):  # several raters' or references' values
        found = (number(None if isinstance(item, list) else item, name, place, mark) for item in value)
        return fmean(given) if (given := [item for item in found if item is not None]) else None
    try:
        result = _spelled(value, name, place, mark) if isinstance(value, str) else float(value)
    except InputError:
        raise
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{place}: {name!r} must be a number, not {str(value)[:40]!r}") from None
    if not abs(result) <= MAX_MAGNITUDE:
        raise InputError(f"{place}: {name!r} is {result}, which cannot be averaged")
    return result


def flattened(
    fields: Mapping[Any, Any], place: str, prefix: str = "", depth: int = 0
) -> Iterator[tuple[str, Any]]:
    """{"rouge-1": {"recall": 0.5}} gives rouge-1-recall. A list of objects gives a list for each key."""
    if depth > MAX_DEPTH:
        raise LimitError(f"{place}: scores are nested past the limit of {MAX_DEPTH} levels")
    for key, value in fields.items():
        if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            value = {inner: [item.get(inner) for item in value] for inner in value[0]}
        elif hasattr(value, "_asdict"):  # rouge-score's triples
            value = value._asdict()
        if isinstance(value, dict):
            yield from flattened(value, place, f"{prefix}{key}-", depth + 1)
        else:
            yield f"{prefix}{key}", value


def _spelled(value: str, name: str, place: str, mark: str | None) -> float:
    text = value.strip().translate(_SPELLING)
    if mark is None and "," in text and _GROUPED[","].fullmatch(text):
        raise InputError(
            f"{place}: in {name!r}, {value!r} may hold a decimal or a thousands comma; use a point"
        )
    grouping = "." if mark == "," else ","
    if _GROUPED[grouping].fullmatch(text):
        text = text.replace(grouping, "")
    text = text.replace(",", ".")
    return float(f"{text[:-1]}e-2") if text.endswith("%") else float(text)
