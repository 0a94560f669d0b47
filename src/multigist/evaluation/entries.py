"""Topics and their summaries, from records, dicts, files or folders, checked against each other."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from multigist.readers.datasets.nist_topics import is_summary
from multigist.readers.datasets.rows import Source, items_of
from multigist.readers.datasets.summaries import holds_references, placed_summaries, read_pairs
from multigist.readers.files import name_of, suffix_of
from multigist.readers.topics import find_summaries, read_topics, topic_from_row
from multigist.records.document import Document
from multigist.records.errors import InputError
from multigist.records.note import Note, OnNote, counted, listed
from multigist.records.topic import Summary, Topic, Unit


def entries(topics: Source, summaries: Source | None) -> tuple[dict[str, Topic], list[Summary]]:
    """The topics by id, and the summaries in their order. A row given twice counts once.

    With no `summaries`, each row of `topics` holds a summary beside its references.
    """
    if summaries is None:
        topics, summaries = read_pairs(topics)
    by_id = topics_by_id(topics)
    texts: dict[tuple[str, str], tuple[str, Summary]] = {}
    kept: dict[tuple[str, str, str | None], tuple[str, Summary]] = {}
    for place, row in placed_summaries(summaries):
        if row.topic not in by_id:
            raise InputError(f"{place}: there is no topic {row.topic!r} among the topics")
        units = len(by_id[row.topic].units)
        if units and row.units_present and row.units_present[-1] >= units:
            raise InputError(
                f'{place}: "units_present" holds {row.units_present[-1]}, '
                f"but the units of topic {row.topic!r} count from 0 to {units - 1}"
            )
        first, same_system = texts.setdefault((row.topic, row.system), (place, row))
        if same_system is not row and same_system.summary.split() != row.summary.split():
            raise InputError(
                f"{place}: system {row.system!r} has another summary of topic {row.topic!r} at {first}"
            )
        key = row.topic, row.system, row.rater
        first, same_rater = kept.setdefault(key, (place, row))
        if _is_judged(row) and not _is_judged(same_rater):
            kept[key] = place, row
        elif _is_judged(row) and _judgement(row) != _judgement(same_rater):
            raise InputError(
                f'{place}: this summary is rated otherwise at {first}; give each row its own "rater"'
            )
    if not kept:
        raise InputError("there are no summaries")
    # Beside a rater's copy of a summary, the plain one adds nothing.
    judged = {key[:2] for key, (_, row) in kept.items() if _is_judged(row)}
    return by_id, [row for key, (_, row) in kept.items() if _is_judged(row) or key[:2] not in judged]


def topics_by_id(topics: Source) -> dict[str, Topic]:
    by_id: dict[str, Topic] = {}
    for place, topic in _topics(topics):
        if by_id.setdefault(topic.id, topic) != topic:
            raise InputError(f"{place}: two different topics have the id {topic.id!r}")
    if not by_id:
        where = f"{name_of(topics)}: " if isinstance(topics, str | os.PathLike) else ""
        raise InputError(f"{where}there are no topics")
    return by_id


def _topics(topics: Source) -> Iterator[tuple[str, Topic]]:
    for number, item in enumerate(items_of(topics, "topics"), 1):
        place = f"topics, row {number}"
        if isinstance(item, str | os.PathLike):
            yield from ((name_of(item), topic) for topic in read_topics(item))
        elif isinstance(item, Topic) and _is_sound(item):
            yield place, item
        else:
            yield place, topic_from_row(_as_in_a_file(item), place)


def _is_sound(topic: Topic) -> bool:
    """A record checks nothing, so a caller's may hold lists, dicts, or one text for many."""
    return (
        type(topic.id) is str
        and {tuple}.issuperset(map(type, (topic.documents, topic.references, topic.units)))
        and {Document}.issuperset(map(type, topic.documents))
        and {str}.issuperset(map(type, topic.references))
        and {Unit}.issuperset(map(type, topic.units))
    )


def _as_in_a_file(value: Any, levels: int = 3) -> Any:
    """Dicts and lists: for the topic, its fields, and their members."""
    if not levels or isinstance(value, str | bytes):
        return value
    if isinstance(value, Struct | Document):
        value = asdict(value) if isinstance(value, Struct) else vars(value)
    if isinstance(value, Mapping):
        return {key: _as_in_a_file(each, levels - 1) for key, each in value.items()}
    return [_as_in_a_file(each, levels - 1) for each in value] if isinstance(value, Iterable) else value


def _judgement(row: Summary) -> tuple[object, ...]:
    return row.ratings, row.units_present, row.units_unmatched


def _is_judged(row: Summary) -> bool:
    return bool(row.ratings) or row.units_present is not None


def found_entries(
    topics: str, summaries: Sequence[str], folders: Sequence[str], on_note: OnNote
) -> tuple[list[Topic], list[Summary]]:
    """With no `summaries`, they are looked for where the topics' documents are."""
    summaries = summaries or folders or _around(topics)
    if not summaries or (not folders and holds_references(topics) and all(map(holds_references, summaries))):
        return read_pairs([topics, *summaries])
    by_id = topics_by_id(read_topics(topics, folders=folders) if folders else topics)
    searched = [path for path in summaries if Path(path).is_dir() or is_summary(path)]
    named = {path: list(find_summaries(path)) for path in searched}
    found = [row for rows in named.values() for row in rows]
    empty = [path for path in searched if not named[path] and Path(path).is_dir()]
    if empty and not (summaries is folders and found):
        raise InputError(
            f"{name_of(empty[0])}: holds no summary named as TOPIC/summaries/SYSTEM.txt or D1001-A.M.100.A.7"
        )
    # NIST's folders hold the summaries of all topics, of which a topic file may list a few.
    if others := sorted({row.topic for row in found} - by_id.keys()):
        message = f"passed over the summaries of {counted(len(others), 'topic')} not given: {listed(others)}"
        on_note(Note("passed-over", message))
    files = [path for path in summaries if path not in named]
    known = list(by_id.values())
    return known, entries(known, [*files, *(row for row in found if row.topic in by_id)])[1]


def _around(topics: str) -> list[str]:
    if Path(topics).is_dir():
        return [topics]
    return [str(Path(topics).parent)] if suffix_of(topics) in (".xml", ".sgml") else []
