"""Topics from a file of topic rows, a folder of topic folders, or a NIST topic file."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from multigist.readers import files, folders, jsonl
from multigist.readers.datasets.nist_names import SummaryFiles, is_summary
from multigist.readers.datasets.topic_rows import Entry, topic_from_row
from multigist.readers.files import PathLike
from multigist.records.errors import MAX_FILE_BYTES, InputError
from multigist.records.note import OnNote
from multigist.records.topic import Summary, Topic


def read_topics(
    path: PathLike,
    *,
    folders: Sequence[PathLike] = (),
    text_field: str | None = None,
    on_error: jsonl.OnError | None = None,
    on_note: OnNote | None = None,
) -> Iterator[Topic]:
    """The topics, one in memory at a time.

    A bad topic raises an InputError that names its line, or goes to `on_error` while the rest go on.
    The documents and references of a NIST topic file are looked for under `folders`, or else under the
    file's own folder. `text_field` and `on_note` are as for `read`, in a folder of topic folders.
    """
    placed = placed_topics(path, folders=folders, text_field=text_field, on_error=on_error, on_note=on_note)
    return (topic for _, topic in placed)


def placed_topics(
    path: PathLike,
    *,
    folders: Sequence[PathLike] = (),
    text_field: str | None = None,
    on_error: jsonl.OnError | None = None,
    on_note: OnNote | None = None,
) -> Iterator[tuple[str, Topic]]:
    """As `read_topics`, with each topic's place ("topics.jsonl, line 7") for later messages about it."""
    if files.is_folder(path):
        entries = _folder_entries(os.fspath(path), folders, text_field, on_note or (lambda note: None))
    else:
        entries = _file_entries(path, folders, on_error)
    for place, load in entries:
        try:
            topic = load()
        except InputError as error:
            jsonl.report(error, on_error)
        else:
            yield place, topic


def find_summaries(path: PathLike) -> Iterator[Summary]:
    """Systems' summaries under a folder: NIST's D1001-A.M.100.A.7, and TOPIC/summaries/SYSTEM.txt."""
    from multigist.readers.datasets.topic_folders import SUMMARIES, id_of

    if not os.path.exists(path):  # noqa: PTH110
        raise InputError(f"{files.name_of(path)}: cannot be read: No such file or directory")
    paths = list(folders.walk(path))
    found = SummaryFiles(paths).systems()
    found += [
        (id_of(str(Path(file).parent.parent)), files.stem_of(files.name_of(file)), file)
        for file in paths
        if Path(file).parent.name.lower() == SUMMARIES
        and not is_summary(file)
        and files.suffix_of(file) == ".txt"
    ]
    for topic, system, file in found:
        yield Summary(topic, system, files.read_text(file).strip())


def _folder_entries(
    path: str, roots: Sequence[PathLike], text_field: str | None, on_note: OnNote
) -> Iterator[Entry]:
    from multigist.readers.datasets import topic_folders

    marked_up = [file for file in folders.children(path) if files.suffix_of(file) in (".xml", ".sgml")]
    topic_files = [
        file for file in marked_up if Path(file).is_file() and "<topic" in files.read_text(file).lower()
    ]
    if topic_files:
        return chain.from_iterable(_file_entries(file, roots, None) for file in topic_files)
    return topic_folders.entries(path, text_field, on_note)


def _file_entries(
    path: PathLike, roots: Sequence[PathLike], on_error: jsonl.OnError | None
) -> Iterator[Entry]:
    name = files.name_of(path)
    lines = jsonl.filled(files.lines(path), name)
    first = next(lines, None)
    if first is None:
        raise InputError(f"{name}: is empty: it holds no topics")
    lines, opening, suffix = chain([first], lines), first[1].strip(), files.suffix_of(path)
    if opening.startswith("<") and suffix != ".jsonl":
        from multigist.readers.datasets import nist_topics

        yield from nist_topics.entries(_whole(lines, name), name, roots or [Path(path).parent])
    elif opening in ("{", "[") or (opening.startswith("[") and suffix != ".jsonl"):
        for line, value in jsonl.values(_whole(lines, name), name):
            for number, row in enumerate(value if isinstance(value, list) else [value], 1):
                place = f"{name}, line {line}" + (f", item {number}" if row is not value else "")
                yield place, partial(topic_from_row, row, place)
    else:
        for line, row in jsonl.parse_lines(lines, name, on_error):
            yield f"{name}, line {line}", partial(topic_from_row, row, f"{name}, line {line}")


def _whole(lines: Iterable[tuple[int, str]], name: str) -> str:
    """The rest of a file that is not a row a line."""
    pieces, size, last = [], 0, 0
    for number, line in lines:
        pieces.append("\n" * (number - last - 1) + files.checked(line, name, number))
        size, last = size + len(pieces[-1]), number
        if size > MAX_FILE_BYTES:
            raise files.too_large(name)
    return "".join(pieces)
