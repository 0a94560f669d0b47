"""The scores and ratings in rows, ours or another tool's."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, filterfalse
from numbers import Real
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from multigist.readers import files, tables
from multigist.readers.datasets.rows import Item, Row, Rows, Source, gather, is_absent, is_known, items_of
from multigist.readers.fields import kind_of, listed, plain
from multigist.records.errors import InputError, LimitError
from multigist.records.topic import SCALES, Score, Summary

Record = TypeVar("Record", Summary, Score)

_SUFFIXES = (".jsonl", ".json", *tables.SUFFIXES)
_GROUP = re.compile(r"(?:(ratings?)|scores|metrics)[:.] ?(?=.)", re.I)

_RATING_NAMES = {scale.name.replace("-", "") for scale in SCALES} | {"consistency", "fluency", "relevance"}
_RATING_WORDS = re.compile(r"human|expert|turker|manual|rating", re.I)
_NUMBER = re.compile(r"[-+−]?(?:\d[\d.,' \xa0\u202f]*|[.,]\d+)(?:[eE][-+]?\d+)? ?%?", re.A)
# Such as 4/5, 4 stars, 0.31 ± 0.02, tensor(0.31) and [0.3, 0.4].
_NUMBER_AND_MORE = re.compile(
    r"[\d.,]+ ?(?:(?:/|of|out of) ?\d+|stars?)|[-+−]?\d+[.,]\d+[ ±*].{0,12}"
    r"|[\w.]+\(\[?-?\d.*\)|\[-?\d+\.\d.*\]"
)
_LONGEST_GRADE = 4  # words
_GROUPED = {mark: re.compile(rf"-?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?:[^{mark}\d]\d+)?%?") for mark in ".,"}
_SPELLING = str.maketrans({"−": "-"} | dict.fromkeys("' \xa0\u202f"))
MAX_DEPTH = 8
MAX_MAGNITUDE = 1e50  # products of four such numbers still fit a float


class ScoredRow(NamedTuple):
    row: Row
    score: Score
    guessed: set[str]  # the ratings that only a name such as "relevance" marks as people's


def read_scores(source: Source) -> list[Score]:
    """Score rows from files, folders of them, or dicts. A rated summary is a row with ratings alone."""
    items = items_of(source, "scores")
    if records := sound_records(items, Score):
        return records
    found, scored = [], []
    for rows in gather(chain.from_iterable(map(_unfolded, items)), "scores"):
        own = list(scored_rows(rows, loose_numbers=True))
        scores = [replace(score, signature=str(row.value("signature") or "")) for row, score, _ in own]
        if not any(score.scores or score.ratings for score in scores):
            raise InputError(f"{rows.file or 'the rows'}: no row holds a score or a rating")
        found.append((rows.file, scores))
        scored += own
    _refuse_mixing(scored)
    return with_raters(found)


def _unfolded(item: Item) -> Sequence[Item]:
    return files.files_in(item, _SUFFIXES) if isinstance(item, str | os.PathLike) else [item]


def _refuse_mixing(scored: Sequence[ScoredRow]) -> None:
    """A model's "relevance" looks just like one more rater's."""
    guessed = {name for each in scored for name in each.guessed}
    seen: dict[tuple[str, str, str], ScoredRow] = {}
    for each in scored:
        for name in guessed.intersection(each.score.ratings):
            first = seen.setdefault((each.score.topic, each.score.system, name), each)
            unsure = [one.row.place for one in (each, first) if name in one.guessed]
            if unsure and first.score.ratings[name] != each.score.ratings[name]:
                raise InputError(
                    f"{first.row.place} and {each.row.place} give different values of {name!r}; if it is a "
                    f'metric at {unsure[0]}, call it "scores:{name}", and if a rater\'s, add a column "rater"'
                )


def sound_records(items: list[Any], kind: type[Record]) -> list[Record]:
    """The items if they are all sound records, which have no fields to find or check; otherwise none."""
    if not all(type(item) is kind and type(item.topic) is type(item.system) is str for item in items):
        return []
    groups = [item.ratings for item in items] + [item.scores for item in items if kind is Score]
    if not {dict}.issuperset(map(type, groups)):
        return []
    are_numbers = all(isinstance(value, int | float) for group in groups for value in group.values())
    return items if are_numbers else []


def scored_rows(rows: Rows, *, loose_numbers: bool) -> Iterator[ScoredRow]:
    """`loose_numbers`: a field outside "scores" and "ratings" counts too, if it is mostly numbers."""
    numbers = [list(_possible_numbers(row, loose_numbers)) for row in rows.rows]
    numeric: Counter[str] = Counter()
    for _, name, value, declared in chain.from_iterable(numbers):
        first = next(filterfalse(is_absent, value), None) if isinstance(value, list) else value
        if not declared and not is_absent(first):
            numeric[name] += 1 if _is_meant_as_number(first, name) else -1
    mark = _decimal_mark(value for _, _, value, _ in chain.from_iterable(numbers))
    systems_named = any(row.keys("system") for row in rows.rows)
    for row, found in zip(rows.rows, numbers, strict=True):
        topic, system, rater = map(row.name, ("topic", "system", "rater"))
        system = system and system.strip() if systems_named else files.stem_of(rows.file or "system")
        if not topic or not system:
            names = listed(key for key, value in row.fields.items() if not is_absent(value))
            raise row.error(f'has no "{"system" if topic else "topic"}"; it has values for {names}')
        score, guessed = Score(topic, system, {}, {}, rater=rater), set()
        # A file of ours marks each of its ratings.
        is_ours = str(row.fields.get("signature")).startswith("multigist:")
        rated = {name for is_rating, name, *_ in found if is_rating or is_ours}
        for is_rating, name, value, declared in found:
            counts = declared or (name in numeric and numeric[name] >= 0)
            if counts and (number := _number(value, name, row.place, mark)) is not None:
                is_guess = is_rating is None and name not in rated and _sounds_like_rating(name)
                if is_guess and rater is None and _is_scale(name):
                    guessed.add(name)
                (score.ratings if is_rating or is_guess else score.scores)[name] = number
        yield ScoredRow(row, score, guessed)


def _possible_numbers(row: Row, loose_numbers: bool) -> Iterator[tuple[bool | None, str, Any, bool]]:
    """Whether it is a rating, if the row says; its name; its value; and whether it must be a number."""
    place, fields = row
    groups = [key for key in ("scores", "metrics", "ratings") if not is_absent(fields.get(key))]
    for key in groups:
        if not isinstance(fields[key], Mapping):
            raise row.error(f'"{key}" must be an object of names and numbers, not {kind_of(fields[key])}')
        for name, value in _flattened(fields[key], place):
            yield None if key == "metrics" else key == "ratings", name, value, True
    if loose_numbers and "scores" not in groups:
        others = {key: value for key, value in fields.items() if key not in groups and not is_known(str(key))}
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
        for name, value in judged.items():
            if seen.setdefault((row.topic, row.system, name), value) != value:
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
        return value.strip("[ ")[:1].isdigit() or (_is_scale(name) and plain(name) != "focus")
    return bool(_NUMBER_AND_MORE.fullmatch(value.strip()))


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
            value = {inner: [item.get(inner) for item in value] for inner in dict.fromkeys(chain(*value))}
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
