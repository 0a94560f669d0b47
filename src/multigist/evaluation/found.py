"""Topics and summaries from paths, among them folders in which summaries are found by name."""

from collections.abc import Sequence
from pathlib import Path

from multigist.evaluation.entries import entries, topics_by_id
from multigist.readers.datasets.nist_names import is_summary
from multigist.readers.files import name_of, suffix_of
from multigist.readers.topics import find_summaries, read_topics
from multigist.records.errors import InputError
from multigist.records.note import Note, OnNote, counted, listed
from multigist.records.topic import Summary, Topic


def found_entries(
    topics: str, summaries: Sequence[str], folders: Sequence[str], on_note: OnNote
) -> tuple[list[Topic], list[Summary]]:
    """With no `summaries`, they are looked for where the topics' documents are."""
    if not summaries and not (summaries := folders or _around(topics)):
        raise InputError(f"{name_of(topics)}: give SUMMARIES after it: files of rows, or folders")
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
