"""Summaries: in rows of their own, in rows beside their references, or in files of one text a line."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Integral
from typing import Any

from msgspec.structs import replace

from multigist.readers import files
from multigist.readers.datasets.rows import Row, Rows, Source, gather, is_absent, items_of, read_rows
from multigist.readers.datasets.scores import scored_rows, sound_records, with_raters
from multigist.readers.fields import kind_of
from multigist.readers.topics import topic_from_row
from multigist.records.errors import InputError
from multigist.records.note import counted
from multigist.records.topic import Summary, Topic


def read_summaries(source: Source) -> list[Summary]:
    """Summary rows from a path, several paths, or dicts. With no `system`, the file's name stands in."""
    return [summary for _, summary in placed_summaries(source)]


def placed_summaries(source: Source) -> list[tuple[str, Summary]]:
    """Each summary with its file and line, for messages."""
    items = items_of(source, "summaries")
    if records := sound_records(items, Summary):
        places = [f"summaries, row {number}" for number in range(1, len(records) + 1)]
        return [(place, _checked(row, place)) for place, row in zip(places, records, strict=True)]
    gathered = list(gather(items, "summaries"))
    places = [row.place for rows in gathered for row in rows.rows]
    return list(zip(places, _summaries(gathered), strict=True))


def _summaries(gathered: list[Rows]) -> list[Summary]:
    return with_raters([(rows.file, list(_summaries_in(rows))) for rows in gathered])


def _summaries_in(rows: Rows) -> Iterator[Summary]:
    for row, score, _ in scored_rows(rows, loose_numbers=rows.is_table):
        ratings = score.scores | score.ratings if rows.is_table else score.ratings
        text, present, unmatched = map(row.value, ("summary", "units_present", "units_unmatched"))
        summary = Summary(score.topic, score.system, text, ratings, present, unmatched, score.rater)
        yield _checked(summary, row.place)


def _checked(row: Summary, place: str) -> Summary:
    text: Any = row.summary
    if isinstance(text, list) and all(isinstance(sentence, str) for sentence in text):
        text = "\n".join(text)
    if not isinstance(text, str):
        cause = 'has no "summary"' if text is None else f'"summary" must be text, not {kind_of(text)}'
        raise InputError(f"{place}: {cause}")
    present = _whole_numbers(row.units_present, "units_present", place)
    unmatched, *more = _whole_numbers(row.units_unmatched, "units_unmatched", place) or [None]
    if more:
        raise InputError(f'{place}: "units_unmatched" must be one number')
    return replace(row, summary=text, units_present=present, units_unmatched=unmatched)


def _whole_numbers(value: Any, key: str, place: str) -> tuple[int, ...] | None:
    """From a list, one number, or a cell such as `0 2 5` or `[0, 2, 5]`."""
    if is_absent(value):
        return None
    if isinstance(value, str):
        words = re.findall(r"[^\s,;\[\]]+", value)
        value = [float(word) if re.fullmatch(r"\d{1,9}(\.0+)?", word, re.A) else word for word in words]
    numbers = list(value) if isinstance(value, Iterable) and not isinstance(value, Mapping) else [value]
    for item in numbers:
        whole = isinstance(item, Integral) or (isinstance(item, float) and item.is_integer())
        if not whole or isinstance(item, bool) or not 0 <= item < 10**9:
            raise InputError(f'{place}: "{key}" takes whole numbers of 0 or more, not {str(item)[:40]!r}')
    return tuple(sorted(set(map(int, numbers))))


def holds_references(path: str) -> bool:
    """Whether a file's rows are for `read_pairs`, going by the first. A pipe can be read only once."""
    if not os.path.isfile(path) or files.suffix_of(path) in (".xml", ".sgml"):  # noqa: PTH113 (long names)
        return False
    place, first = next(read_rows(path)[1], ("", None))
    return isinstance(first, dict) and all(map(Row(place, first).keys, ("summary", "reference")))


def read_pairs(source: Source) -> tuple[list[Topic], list[Summary]]:
    """Rows that each hold a summary beside its references, its documents or both.

    Without ids, topics are numbered in order, and systems' rows are matched by their references.
    """
    topics: dict[str, Topic] = {}
    numbers: dict[object, str] = {}
    gathered = list(gather(items_of(source, "rows"), "rows"))
    for rows in gathered:
        seen: Counter[object] = Counter()
        for row in rows.rows:
            topic = _take_topic(row)
            if not row.keys("topic"):
                content = _folded(sorted(topic.references) or [each.text for each in topic.documents])
                key = content, row.name("system"), row.name("rater")
                seen[key] += 1  # two topics may have one reference
                row.fields["topic"] = numbers.setdefault((content, seen[key]), str(len(numbers) + 1))
                topic = replace(topic, id=row.fields["topic"])
            known = topics.setdefault(topic.id, topic)
            if _folded(sorted(known.references)) != _folded(sorted(topic.references)):
                raise row.error(f"topic {topic.id!r} has other references in an earlier row")
            topics[topic.id] = known if known.documents else topic
    return list(topics.values()), _summaries(gathered)


def _take_topic(row: Row) -> Topic:
    row.value("summary")  # refuses a gold summary beside a prediction
    references, documents = _take_texts(row, "reference"), _take_texts(row, "documents")
    if not references and not documents:
        raise row.error('has no "reference" or "document", so give the topics too')
    if not row.keys("summary"):
        advice = "rename the field that holds it, or after a file of topics, give SUMMARIES"
        raise row.error(f'has no "prediction"; {advice}')
    id = row.name("topic") if row.keys("topic") else "unnumbered"
    return topic_from_row({"id": id, "references": references, "documents": documents}, row.place)


def _take_texts(row: Row, role: str) -> list[Any]:
    """Removes the field from the row, unless it is the summary's too, as "text" can be."""
    if row.keys(role) in ((), row.keys("summary")):
        return []
    value = row.value(role)
    for key in row.keys(role):
        del row.fields[key]
    return list(value) if isinstance(value, list | tuple) else ["" if value is None else value]


def _folded(texts: list[str]) -> str:
    return " ".join(" ".join(texts).split())


def read_line_texts(
    candidates: Sequence[files.PathLike], references: Sequence[files.PathLike]
) -> tuple[list[Topic], list[Summary]]:
    """A line's number is its topic, and a file's name its system. A blank reference is no reference."""
    paths = [*candidates, *references]
    columns = [files.read_text(path).removesuffix("\x1a").removesuffix("\n").split("\n") for path in paths]
    # Blank lines at the very end are left by editors, but before another file's end they are texts.
    count = max((at for lines in columns for at, line in enumerate(lines, 1) if line.strip()), default=0)
    names = list(map(files.name_of, paths))
    for name, lines in zip(names, columns, strict=True):
        if len(lines) < count:
            longest = names[max(range(len(names)), key=lambda at: len(columns[at]))]
            has = counted(len(lines), "line")
            raise InputError(f"{name}: has {has} where {longest} has {count:,}; each line is one text")
    if not count:
        raise InputError(f"{names[0]}: holds no text")
    names = names[: len(candidates)]
    systems = stems if len(set(stems := list(map(files.stem_of, names)))) == len(names) else names
    texts = columns[len(candidates) :]
    topics = [
        Topic(str(at + 1), references=tuple(lines[at] for lines in texts if lines[at].strip()) or ("",))
        for at in range(count)
    ]
    summaries = [
        Summary(topic.id, system, line)
        for system, lines in zip(systems, columns, strict=False)
        for topic, line in zip(topics, lines, strict=False)
    ]
    return topics, summaries
