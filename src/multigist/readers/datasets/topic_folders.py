"""A folder in which each subfolder is a topic."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from multigist.readers import files, folders
from multigist.readers.datasets.nist_names import SummaryFiles, is_summary, topic_id
from multigist.readers.datasets.topic_rows import Entry
from multigist.readers.documents import read_all_but
from multigist.records.errors import InputError
from multigist.records.note import Note, OnNote
from multigist.records.topic import Topic

REFERENCES, SUMMARIES = "references", "summaries"
# Folders beside the topics that hold summaries, by our names and by NIST's.
_NOT_DOCUMENTS = (REFERENCES, SUMMARIES, "models", "peers")


def entries(folder: str, text_field: str | None, on_note: OnNote) -> Iterator[Entry]:
    """The path of each topic's folder, and a function that reads it."""
    inside = folders.children(folder)
    summary_folders = [path for path in inside if Path(path).name.lower() in _NOT_DOCUMENTS]
    topics = [path for path in inside if Path(path).is_dir() and path not in summary_folders]
    if not topics:
        raise InputError(f"{files.name_of(folder)}: has no subfolders; put each topic's documents in one")
    loose = [path for path in inside if not Path(path).is_dir()]
    if strays := [path for path in loose if not is_summary(path)]:
        message = (
            f"passed over files that are in no topic's folder: {len(strays):,} ({files.name_of(strays[0])})"
        )
        on_note(Note("passed-over", message))
    named = SummaryFiles([*loose, *(path for each in summary_folders for path in folders.walk(each))])
    for path in (path for topic in topics for path in _document_sets(topic)):
        yield files.name_of(path), partial(_topic, path, named, text_field, on_note)


def id_of(path: str) -> str:
    """The folder's name; NIST's D1001A-A becomes D1001-A, to match its summaries."""
    return topic_id(files.name_of(Path(path).absolute().name))


def _document_sets(path: str) -> list[str]:
    """NIST keeps the sets of D1001A in D1001A/D1001A-A and D1001A/D1001A-B."""
    sets = (os.path.join(path, f"{Path(path).name}-{letter}") for letter in "ABC")  # noqa: PTH118 (keeps ./)
    return list(filter(os.path.isdir, sets)) or [path]


def _topic(path: str, named: SummaryFiles, text_field: str | None, on_note: OnNote) -> Topic:
    id = id_of(path)
    inside = list(folders.walk(path))
    subfolder = {file: Path(file).relative_to(path).parts[0].lower() for file in inside}
    apart = [file for file in inside if subfolder[file] in _NOT_DOCUMENTS or is_summary(file)]
    documents = read_all_but([path], apart, text_field, on_note)
    own = [file for file in inside if subfolder[file] == REFERENCES]
    references = tuple(files.read_text(file).strip() for file in own)
    is_nist_set = id != Path(path).name or Path(path).parent.name == Path(path).name[:-2]
    earlier = "ABC".partition(id[-1])[0] if is_nist_set and id.endswith(("-B", "-C")) else ""
    return Topic(
        id,
        tuple(documents),
        since=tuple(id[:-1] + letter for letter in earlier),
        references=references or SummaryFiles(inside).references(id) or named.references(id),
    )
