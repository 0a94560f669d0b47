"""Summary rows and score rows, ours or another tool's, from files, dicts or records."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from multigist.readers import files, jsonl
from multigist.readers.datasets import row_values as values
from multigist.readers.datasets.row_sources import ROLES, Rows, Source, gather, is_known, items_of
from multigist.readers.datasets.topic_rows import topic_from_row
from multigist.readers.fields import ambiguous, find, kind_of, label, listed
from multigist.records.errors import InputError
from multigist.records.files import FORMAT
from multigist.records.topic import Score, Summary, Topic

Record = TypeVar("Record", Summary, Score)

_GROUP = re.compile(r"(?:(ratings?)|scores|metrics)[:.] ?(?=.)", re.I)
_SCORE_GROUPS = ("scores", "metrics")


class _Row(NamedTuple):
    place: str
    topic: str
    system: str
    rater: str | None
    fields: Mapping[str, Any]
    scores: dict[str, float]
    ratings: dict[str, float]
    guessed: set[str]  # the ratings that only a name such as "relevance" marks as people's


def read_summaries(source: Source) -> list[Summary]:
    """Summary rows from a path, several paths, or dicts. With no `system`, the file's name stands in."""
    return [summary for _, summary in placed_summaries(source)]


def placed_summaries(source: Source) -> list[tuple[str, Summary]]:
    """Each summary with its file and line, for messages."""
    items = items_of(source, "summaries")
    if records := _records(items, Summary):
        places = [f"summaries, row {number}" for number in range(1, len(records) + 1)]
        return [(place, _checked(row, place)) for place, row in zip(places, records, strict=True)]
    places, found = [], []
    for rows in gather(items, "summaries"):
        parsed = list(_parsed(rows, loose_numbers=rows.is_table))
        places += [row.place for row in parsed]
        found.append((rows.file, [_summary(row, rows.is_table) for row in parsed]))
    return list(zip(places, _with_raters(found), strict=True))


def read_scores(source: Source) -> list[Score]:
    """Score rows from a path, several paths, or dicts. A rated summary is a row with ratings alone."""
    items = items_of(source, "scores")
    if records := _records(items, Score):
        return records
    found, parsed = [], []
    for rows in gather(items, "scores"):
        own = list(_parsed(rows, loose_numbers=True))
        parsed += own
        scores = [
            Score(
                row.topic,
                row.system,
                row.scores,
                row.ratings,
                str(_field(row.fields, "signature", row.place) or ""),
                row.rater,
            )
            for row in own
        ]
        if not any(score.scores or score.ratings for score in scores):
            raise InputError(f"{rows.file or 'the rows'}: no row holds a score or a rating")
        found.append((rows.file, scores))
    _refuse_mixing(parsed)
    return _with_raters(found)


def _refuse_mixing(rows: Sequence[_Row]) -> None:
    """A model's "relevance" looks just like one more rater's."""
    guessed = {name for row in rows if row.rater is None for name in row.guessed}
    seen: dict[tuple[str, str, str], _Row] = {}
    for row in rows:
        for name in guessed.intersection(row.ratings):
            first = seen.setdefault((row.topic, row.system, name), row)
            unsure = [one.place for one in (row, first) if one.rater is None and name in one.guessed]
            if unsure and first.ratings[name] != row.ratings[name]:
                raise InputError(
                    f"{first.place} and {row.place} give different values of {name!r}; if it is a metric "
                    f'at {unsure[0]}, call it "scores:{name}", and if a rater\'s, add a column "rater"'
                )


def _records(items: list[Any], kind: type[Record]) -> list[Record]:
    """The items if they are all sound records, which have no fields to find or check; otherwise none."""
    if not all(type(item) is kind and type(item.topic) is type(item.system) is str for item in items):
        return []
    groups = [item.ratings for item in items] + [item.scores for item in items if kind is Score]
    if not {dict}.issuperset(map(type, groups)):
        return []
    return (
        items if all(isinstance(value, int | float) for group in groups for value in group.values()) else []
    )


def _summary(row: _Row, is_table: bool) -> Summary:
    def known(role: str) -> Any:
        return _field(row.fields, role, row.place)

    ratings = row.scores | row.ratings if is_table else row.ratings
    units = known("units_present"), known("units_unmatched")
    return _checked(Summary(row.topic, row.system, known("summary"), ratings, *units, row.rater), row.place)


def _checked(row: Summary, place: str) -> Summary:
    text: Any = row.summary
    if isinstance(text, list) and all(isinstance(sentence, str) for sentence in text):
        text = "\n".join(text)
    if not isinstance(text, str):
        cause = 'has no "summary"' if text is None else f'"summary" must be text, not {kind_of(text)}'
        raise InputError(f"{place}: {cause}")
    present = values.whole_numbers(row.units_present, "units_present", place)
    unmatched = values.whole_numbers(row.units_unmatched, "units_unmatched", place)
    if unmatched and len(unmatched) > 1:
        raise InputError(f'{place}: "units_unmatched" must be one number')
    return replace(
        row, summary=text, units_present=present, units_unmatched=unmatched[0] if unmatched else None
    )


def _parsed(rows: Rows, *, loose_numbers: bool) -> Iterator[_Row]:
    """`loose_numbers`: a field outside "scores" and "ratings" counts too, if it is mostly numbers."""
    fields = [(place, _as_mapping(row, place)) for place, row in rows.rows]
    numbers = [list(_possible_numbers(row, place, loose_numbers)) for place, row in fields]
    numeric: Counter[str] = Counter()
    for _, name, value, declared in (each for row in numbers for each in row):
        if not declared and not values.is_absent(value):
            first = value[0] if isinstance(value, list) and value else value
            numeric[name] += 1 if values.is_meant_as_number(first, name) else -1
    mark = values.decimal_mark(each[2] for row in numbers for each in row)
    systems_named = any("system" in _keys(tuple(row)) for _, row in fields)
    for (place, row), found in zip(fields, numbers, strict=True):
        topic, system, rater = (_name(row, role, place) for role in ("topic", "system", "rater"))
        system = system and system.strip() if systems_named else files.stem_of(rows.file or "")
        if not topic or not system:
            names = listed(key for key in row if not values.is_absent(row[key]))
            raise InputError(f'{place}: has no "{"system" if topic else "topic"}"; it has values for {names}')
        parsed = _Row(place, topic, system, rater, row, {}, {}, set())
        # A file of ours marks each of its ratings.
        is_ours = str(row.get("signature")).startswith("multigist:")
        rated = {name for is_rating, name, *_ in found if is_rating or is_ours}
        for is_rating, name, value, declared in found:
            counts = declared or (name in numeric and numeric[name] >= 0)
            if counts and (number := values.number(value, name, place, mark)) is not None:
                if is_rating is None and name not in rated and values.sounds_like_rating(name):
                    is_rating = True
                    parsed.guessed.update([name] * values.is_scale(name))
                (parsed.ratings if is_rating else parsed.scores)[name] = number
        yield parsed


@lru_cache(maxsize=256)
def _keys(keys: tuple[Any, ...]) -> dict[str, tuple[str, ...]]:
    """The keys that could play each role."""
    flat = tuple(key for key in keys if "." not in str(key))
    return {
        role: found[0] for role in (*ROLES, "value", "reference", "documents") if (found := find(flat, role))
    }


def _field(row: Mapping[str, Any], role: str, place: str) -> Any:
    first, *others = _keys(tuple(row)).get(role) or [""]
    for other in others:
        if row[first] is None:
            first = other
        elif row[other] is not None and row[other] != row[first]:
            raise ambiguous(place, first, other, role)
    return row[first] if first else None


def _name(row: Mapping[str, Any], role: str, place: str) -> str | None:
    value = _field(row, role, place)
    if (name := label(value)) is None and not values.is_absent(value):
        raise InputError(f'{place}: "{role}" must be a name or a number, not {kind_of(value)}')
    return name


def _as_mapping(row: Any, place: str) -> Mapping[str, Any]:
    if isinstance(row, Struct):
        return asdict(row)
    if not isinstance(row, Mapping):
        raise InputError(f"{place}: a row must be an object, not {kind_of(row)}")
    if type(version := row.get("format")) is int and version > FORMAT:
        raise InputError(f"{place}: is in format {version}, which needs a newer multigist")
    keys = {role: found[0] for role, found in _keys(tuple(row)).items()}
    if "metric" in keys and "value" in keys:  # a long table, with a row a value
        rest = {key: value for key, value in row.items() if key != keys["value"]}
        return {**rest, "metrics": {str(row[keys["metric"]]): row[keys["value"]]}}
    return row


def _possible_numbers(
    row: Mapping[str, Any], place: str, loose_numbers: bool
) -> Iterator[tuple[bool | None, str, Any, bool]]:
    """Whether it is a rating, if the row says; its name; its value; and whether it must be a number."""
    groups = [key for key in (*_SCORE_GROUPS, "ratings") if not values.is_absent(row.get(key))]
    for key in groups:
        if not isinstance(row[key], Mapping):
            raise InputError(
                f'{place}: "{key}" must be an object of names and numbers, not {kind_of(row[key])}'
            )
        for name, value in values.flattened(row[key], place):
            yield None if key == "metrics" else key == "ratings", name, value, True
    if loose_numbers and "scores" not in groups:
        others = {key: value for key, value in row.items() if key not in groups and not is_known(str(key))}
        for name, value in values.flattened(others, place):
            if group := _GROUP.match(name):
                yield bool(group[1]), name[group.end() :], value, True
            elif not isinstance(value, bool):
                yield None, name, value, False


def _with_raters(found: Sequence[tuple[str | None, list[Record]]]) -> list[Record]:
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


def holds_references(path: str) -> bool:
    """Whether a file's rows are for `read_pairs`, going by the first."""
    if Path(path).is_dir() or files.suffix_of(path) in (".xml", ".sgml") or path == "-":
        return False
    if files.suffix_of(path) == ".jsonl":
        first = next(jsonl.rows(path), (0, None))[1]
    else:
        first = next(gather([path], "rows")).rows[0][1]
    return isinstance(first, dict) and {"summary", "reference"} <= _keys(tuple(first)).keys()


def read_pairs(source: Source) -> tuple[list[Topic], list[Summary]]:
    """Rows that each hold a summary beside its references, its documents or both.

    Without ids, topics are numbered in order, and systems' rows are matched by their references.
    """
    topics: dict[str, Topic] = {}
    numbers: dict[object, str] = {}
    found = []
    for rows in gather(items_of(source, "rows"), "rows"):
        seen: Counter[object] = Counter()
        named = []
        for place, given in rows.rows:
            row = dict(_as_mapping(given, place))
            _field(row, "summary", place)  # refuses a gold summary beside a prediction
            references, documents = _take_texts(row, "reference", place), _take_texts(row, "documents", place)
            if not references and not documents:
                raise InputError(f'{place}: has no "reference" or "document", so give the topics too')
            if "summary" not in _keys(tuple(row)):
                raise InputError(f'{place}: has no "prediction"; after a file of topics, give SUMMARIES')
            if "topic" not in _keys(tuple(row)):
                content = " ".join(" ".join(sorted(references) or documents).split())
                key = content, _name(row, "system", place), _name(row, "rater", place)
                seen[key] += 1  # two topics may have one reference
                row["topic"] = numbers.setdefault((content, seen[key]), str(len(numbers) + 1))
            if rows.file is None and "system" not in _keys(tuple(row)):
                row["system"] = "system"
            fields = {"id": _name(row, "topic", place), "references": references, "documents": documents}
            topic = topic_from_row(fields, place)
            known = topics.setdefault(topic.id, topic)
            if " ".join(sorted(known.references)).split() != " ".join(sorted(references)).split():
                raise InputError(f"{place}: topic {topic.id!r} has other references in an earlier row")
            topics[topic.id] = known if known.documents else topic
            named.append((place, row))
        parsed = _parsed(rows._replace(rows=named), loose_numbers=rows.is_table)
        found.append((rows.file, [_summary(row, rows.is_table) for row in parsed]))
    return list(topics.values()), _with_raters(found)


def _take_texts(row: dict[str, Any], role: str, place: str) -> list[Any]:
    """Removes the field from the row, unless it is the summary's too, as "text" can be."""
    keys = _keys(tuple(row))
    if role not in keys or keys[role] == keys.get("summary"):
        return []
    value = _field(row, role, place)
    for key in keys[role]:
        del row[key]
    return list(value) if isinstance(value, list | tuple) else ["" if value is None else value]
