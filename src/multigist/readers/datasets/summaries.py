"""Summaries: in rows of their own, in rows beside their references, or in files of one text a line."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from multigist.readers import files, jsonl
from multigist.readers.datasets.rows import Source, as_mapping, field_of, gather, items_of, name_in, role_keys
from multigist.readers.datasets.scores import (
    ScoredRow,
    scored_rows,
    sound_records,
    whole_numbers,
    with_raters,
)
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
    places, found = [], []
    for rows in gather(items, "summaries"):
        parsed = list(scored_rows(rows, loose_numbers=rows.is_table))
        places += [row.place for row in parsed]
        found.append((rows.file, [_summary(row, rows.is_table) for row in parsed]))
    return list(zip(places, with_raters(found), strict=True))


def _summary(row: ScoredRow, is_table: bool) -> Summary:
    def known(role: str) -> Any:
        return field_of(row.fields, role, row.place)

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
    present = whole_numbers(row.units_present, "units_present", place)
    unmatched = whole_numbers(row.units_unmatched, "units_unmatched", place)
    if unmatched and len(unmatched) > 1:
        raise InputError(f'{place}: "units_unmatched" must be one number')
    return replace(
        row, summary=text, units_present=present, units_unmatched=unmatched[0] if unmatched else None
    )


def holds_references(path: str) -> bool:
    """Whether a file's rows are for `read_pairs`, going by the first."""
    if Path(path).is_dir() or files.suffix_of(path) in (".xml", ".sgml") or path == "-":
        return False
    if files.suffix_of(path) == ".jsonl":
        first = next(jsonl.rows(path), (0, None))[1]
    else:
        first = next(gather([path], "rows")).rows[0][1]
    return isinstance(first, dict) and {"summary", "reference"} <= role_keys(tuple(first)).keys()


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
            row = dict(as_mapping(given, place))
            field_of(row, "summary", place)  # refuses a gold summary beside a prediction
            references, documents = _take_texts(row, "reference", place), _take_texts(row, "documents", place)
            if not references and not documents:
                raise InputError(f'{place}: has no "reference" or "document", so give the topics too')
            if "summary" not in role_keys(tuple(row)):
                raise InputError(f'{place}: has no "prediction"; after a file of topics, give SUMMARIES')
            if "topic" not in role_keys(tuple(row)):
                content = " ".join(" ".join(sorted(references) or documents).split())
                key = content, name_in(row, "system", place), name_in(row, "rater", place)
                seen[key] += 1  # two topics may have one reference
                row["topic"] = numbers.setdefault((content, seen[key]), str(len(numbers) + 1))
            if rows.file is None and "system" not in role_keys(tuple(row)):
                row["system"] = "system"
            fields = {"id": name_in(row, "topic", place), "references": references, "documents": documents}
            topic = topic_from_row(fields, place)
            known = topics.setdefault(topic.id, topic)
            if " ".join(sorted(known.references)).split() != " ".join(sorted(references)).split():
                raise InputError(f"{place}: topic {topic.id!r} has other references in an earlier row")
            topics[topic.id] = known if known.documents else topic
            named.append((place, row))
        parsed = scored_rows(rows._replace(rows=named), loose_numbers=rows.is_table)
        found.append((rows.file, [_summary(row, rows.is_table) for row in parsed]))
    return list(topics.values()), with_raters(found)


def _take_texts(row: dict[str, Any], role: str, place: str) -> list[Any]:
    """Removes the field from the row, unless it is the summary's too, as "text" can be."""
    keys = role_keys(tuple(row))
    if role not in keys or keys[role] == keys.get("summary"):
        return []
    value = field_of(row, role, place)
    for key in keys[role]:
        del row[key]
    return list(value) if isinstance(value, list | tuple) else ["" if value is None else value]


def read_line_texts(
    candidates: Sequence[files.PathLike], references: Sequence[files.PathLike]
) -> tuple[list[Topic], list[Summary]]:
    """A line's number is its topic, and a file's name its system. A blank reference is no reference."""
    paths = [*candidates, *references]
    columns = [files.read_text(path).removesuffix("\x1a").removesuffix("\n").split("\n") for path in paths]
    # Blank lines at the very end are left by editors, but before another file's end they are texts.
    count = max(
        max((number for number, line in enumerate(lines, 1) if line.strip()), default=0) for lines in columns
    )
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
