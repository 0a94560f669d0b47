"""The scores and ratings in rows, ours or another tool's."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from numbers import Integral, Real
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from multigist.readers import files
from multigist.readers.datasets.rows import (
    Rows,
    Source,
    as_mapping,
    field_of,
    gather,
    is_absent,
    is_known,
    items_of,
    name_in,
    role_keys,
)
from multigist.readers.fields import kind_of, listed, plain
from multigist.records.errors import InputError, LimitError
from multigist.records.topic import SCALES, Score, Summary

Record = TypeVar("Record", Summary, Score)

_GROUP = re.compile(r"(?:(ratings?)|scores|metrics)[:.] ?(?=.)", re.I)
_SCORE_GROUPS = ("scores", "metrics")

_RATING_NAMES = {scale.name.replace("-", "") for scale in SCALES} | {"consistency", "fluency", "relevance"}
_RATING_WORDS = re.compile(r"human|expert|turker|manual|rating", re.I)
_NUMBER = re.compile(r"[-+−]?(?:\d[\d.,' \xa0\u202f]*|[.,]\d+)(?:[eE][-+]?\d+)? ?%?", re.A)
_FRACTION = re.compile(r"[\d.,]+ ?(?:/|of|out of) ?\d+")
_LONGEST_GRADE = 4  # words
_GROUPED = {mark: re.compile(rf"-?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?:[^{mark}\d]\d+)?%?") for mark in ".,"}
_SPELLING = str.maketrans({"−": "-"} | dict.fromkeys("' \xa0\u202f"))
MAX_DEPTH = 8
MAX_MAGNITUDE = 1e50  # products of four such numbers still fit a float


class ScoredRow(NamedTuple):
    place: str
    topic: str
    system: str
    rater: str | None
    fields: Mapping[str, Any]
    scores: dict[str, float]
    ratings: dict[str, float]
    guessed: set[str]  # the ratings that only a name such as "relevance" marks as people's


def read_scores(source: Source) -> list[Score]:
    """Score rows from a path, several paths, or dicts. A rated summary is a row with ratings alone."""
    items = items_of(source, "scores")
    if records := sound_records(items, Score):
        return records
    found, parsed = [], []
    for rows in gather(items, "scores"):
        own = list(scored_rows(rows, loose_numbers=True))
        parsed += own
        scores = [
            Score(
                row.topic,
                row.system,
                row.scores,
                row.ratings,
                str(field_of(row.fields, "signature", row.place) or ""),
                row.rater,
            )
            for row in own
        ]
        if not any(score.scores or score.ratings for score in scores):
            raise InputError(f"{rows.file or 'the rows'}: no row holds a score or a rating")
        found.append((rows.file, scores))
    _refuse_mixing(parsed)
    return with_raters(found)


def _refuse_mixing(rows: Sequence[ScoredRow]) -> None:
    """A model's "relevance" looks just like one more rater's."""
    guessed = {name for row in rows if row.rater is None for name in row.guessed}
    seen: dict[tuple[str, str, str], ScoredRow] = {}
    for row in rows:
        for name in guessed.intersection(row.ratings):
            first = seen.setdefault((row.topic, row.system, name), row)
            unsure = [one.place for one in (row, first) if one.rater is None and name in one.guessed]
            if unsure and first.ratings[name] != row.ratings[name]:
                raise InputError(
                    f"{first.place} and {row.place} give different values of {name!r}; if it is a metric "
                    f'at {unsure[0]}, call it "scores:{name}", and if a rater\'s, add a column "rater"'
                )


def sound_records(items: list[Any], kind: type[Record]) -> list[Record]:
    """The items if they are all sound records, which have no fields to find or check; otherwise none."""
    if not all(type(item) is kind and type(item.topic) is type(item.system) is str for item in items):
        return []
    groups = [item.ratings for item in items] + [item.scores for item in items if kind is Score]
    if not {dict}.issuperset(map(type, groups)):
        return []
    return (
        items if all(isinstance(value, int | float) for group in groups for value in group.values()) else []
    )


def scored_rows(rows: Rows, *, loose_numbers: bool) -> Iterator[ScoredRow]:
    """`loose_numbers`: a field outside "scores" and "ratings" counts too, if it is mostly numbers."""
    fields = [(place, as_mapping(row, place)) for place, row in rows.rows]
    numbers = [list(_possible_numbers(row, place, loose_numbers)) for place, row in fields]
    numeric: Counter[str] = Counter()
    for _, name, value, declared in (each for row in numbers for each in row):
        if not declared and not is_absent(value):
            first = value[0] if isinstance(value, list) and value else value
            numeric[name] += 1 if _is_meant_as_number(first, name) else -1
    mark = _decimal_mark(each[2] for row in numbers for each in row)
    systems_named = any("system" in role_keys(tuple(row)) for _, row in fields)
    for (place, row), found in zip(fields, numbers, strict=True):
        topic, system, rater = (name_in(row, role, place) for role in ("topic", "system", "rater"))
        system = system and system.strip() if systems_named else files.stem_of(rows.file or "")
        if not topic or not system:
            names = listed(key for key in row if not is_absent(row[key]))
            raise InputError(f'{place}: has no "{"system" if topic else "topic"}"; it has values for {names}')
        parsed = ScoredRow(place, topic, system, rater, row, {}, {}, set())
        # A file of ours marks each of its ratings.
        is_ours = str(row.get("signature")).startswith("multigist:")
        rated = {name for is_rating, name, *_ in found if is_rating or is_ours}
        for is_rating, name, value, declared in found:
            counts = declared or (name in numeric and numeric[name] >= 0)
            if counts and (number := _number(value, name, place, mark)) is not None:
                if is_rating is None and name not in rated and _sounds_like_rating(name):
                    is_rating = True
                    parsed.guessed.update([name] * _is_scale(name))
                (parsed.ratings if is_rating else parsed.scores)[name] = number
        yield parsed


def _possible_numbers(
    row: Mapping[str, Any], place: str, loose_numbers: bool
) -> Iterator[tuple[bool | None, str, Any, bool]]:
    """Whether it is a rating, if the row says; its name; its value; and whether it must be a number."""
    groups = [key for key in (*_SCORE_GROUPS, "ratings") if not is_absent(row.get(key))]
    for key in groups:
        if not isinstance(row[key], Mapping):
            raise InputError(
                f'{place}: "{key}" must be an object of names and numbers, not {kind_of(row[key])}'
            )
        for name, value in _flattened(row[key], place):
            yield None if key == "metrics" else key == "ratings", name, value, True
    if loose_numbers and "scores" not in groups:
        others = {key: value for key, value in row.items() if key not in groups and not is_known(str(key))}
        for name, value in _flattened(others, place):
            if group := _GROUP.match(name):
                yield bool(group[1]), name[group.end() :], value, True
            elif not isinstance(value, bool):
                yield None, name, value, False


def with_raters(found: Sequence[tuple[str | None, list[Record]]]) -> list[Record]:
    """Files that rate the same summary differently and name no rater are each one rater's."""
    if len(found) > 1 and _disagree([row for _, rows in found for row in rows if row.rater is None]):
        return [replace(row, rater=row.rater or file) for file, rows in found for row in rows]
    return [row for _, rows in found for row in rows]


def _disagree(rows: Sequence[Summary | Score]) -> bool:
    seen: dict[tuple[str, str, str], object] = {}
    for row in rows:
        judged: dict[str, object] = dict(row.ratings)
        if isinstance(row, Summary) and row.units_present is not None:
            judged[""] = row.units_present
        if any(
            seen.setdefault((row.topic, row.system, name), value) != value for name, value in judged.items()
        ):
            return True
    return False


@lru_cache(maxsize=4096)
def _sounds_like_rating(name: str) -> bool:
    return _is_scale(name) or bool(_RATING_WORDS.search(name))


def _is_scale(name: str) -> bool:
    return plain(name) in _RATING_NAMES


def _is_meant_as_number(value: Any, name: str) -> bool:
    """A column of "4/5", or a rating of "4 stars" or "good", must be refused and not passed over as text."""
    if _is_number(value) or not isinstance(value, str):
        return _is_number(value)
    if _sounds_like_rating(name) and len(value.split()) <= _LONGEST_GRADE:
        return value.strip()[0].isdigit() or (_is_scale(name) and plain(name) != "focus")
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


def _is_number(value: Any) -> bool:
    if isinstance(value, str):
        return bool(_NUMBER.fullmatch(value.strip()))
    return isinstance(value, Real)


def _decimal_mark(values: Iterable[Any]) -> str | None:
    """The mark that some number of a file shows to be the decimal one, as 0,5 does and 1,500 does not."""
    for value in values:
        if isinstance(value, str) and _is_number(value):
            text = value.translate(_SPELLING)
            mark = max(".,", key=text.rfind)
            if mark in text and not _GROUPED[mark].fullmatch(text):
                return mark
    return None


def _number(value: Any, name: str, place: str, mark: str | None) -> float | None:
    if type(value) is float and abs(value) <= MAX_MAGNITUDE:
        return value
    if is_absent(value):
        return None
    if isinstance(value, list | tuple):  # several raters' or references' values
        found = (_number(None if isinstance(item, list) else item, name, place, mark) for item in value)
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


def _flattened(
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
            yield from _flattened(value, place, f"{prefix}{key}-", depth + 1)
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
