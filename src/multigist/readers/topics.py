"""Topics from a file of topic rows, a folder of topic folders, or a NIST topic file."""

import math
import os
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from multigist.readers import files, jsonl, tables
from multigist.readers.articles.raw import RawArticle, distinct, settle_dates
from multigist.readers.datasets import nist_topics
from multigist.readers.datasets.nist_topics import Entry, SummaryFiles, is_summary, topic_id
from multigist.readers.datasets.rows import Row, json_rows, read_rows
from multigist.readers.documents import read_all_but
from multigist.readers.fields import kind_of, plain_values
from multigist.readers.files import PathLike
from multigist.records.document import Document, made_id
from multigist.records.errors import InputError
from multigist.records.note import Note, OnNote
from multigist.records.topic import Summary, Topic, Unit

Item = TypeVar("Item")

REFERENCES, SUMMARIES = "references", "summaries"
# Folders beside the topics that hold summaries, by our names and by NIST's.
_NOT_DOCUMENTS = (REFERENCES, SUMMARIES, "models", "peers")

_DOCUMENT_KEYS = frozenset(("text", "id", "headline", "date", "source", "url"))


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
    if not os.path.exists(path):  # noqa: PTH110
        raise InputError(f"{files.name_of(path)}: cannot be read: No such file or directory")
    paths = list(files.walk(path))
    found = SummaryFiles(paths).systems()
    for file in paths:
        folder = Path(file).parent
        if folder.name.lower() == SUMMARIES and files.suffix_of(file) == ".txt" and not is_summary(file):
            found.append((_folder_id(folder.parent), files.stem_of(files.name_of(file)), file))
    for topic, system, file in found:
        yield Summary(topic, system, files.read_text(file).strip())


def _folder_entries(
    path: str, roots: Sequence[PathLike], text_field: str | None, on_note: OnNote
) -> Iterator[Entry]:
    marked_up = [file for file in files.children(path) if files.suffix_of(file) in (".xml", ".sgml")]
    topic_files = [
        file for file in marked_up if Path(file).is_file() and "<topic" in files.read_text(file).lower()
    ]
    if topic_files:
        return chain.from_iterable(_file_entries(file, roots, None) for file in topic_files)
    return _subfolder_entries(path, text_field, on_note)


def _file_entries(
    path: PathLike, roots: Sequence[PathLike], on_error: jsonl.OnError | None
) -> Iterator[Entry]:
    name, suffix = files.name_of(path), files.suffix_of(path)
    if suffix in tables.SUFFIXES:
        _, rows = _opening(read_rows(path)[1], name)
    else:
        (_, line), lines = _opening(jsonl.filled(files.lines(path), name), name)
        opening = line.lstrip()[0]
        if opening == "<" and suffix not in jsonl.SUFFIXES:
            return nist_topics.entries(jsonl.joined(lines, name), name, roots or [Path(path).parent])
        if opening not in "{[" and suffix == ".txt":
            raise InputError(
                f"{name}: holds no topics; for one text a line, use --candidates and --references"
            )
        rows = json_rows(jsonl.parse_lines(lines, name, on_error), name)
    return ((place, partial(topic_from_row, row, place)) for place, row in rows)


def _opening(items: Iterator[Item], name: str) -> tuple[Item, Iterator[Item]]:
    """The first, and then all of them."""
    if (first := next(items, None)) is None:
        raise InputError(f"{name}: is empty: it holds no topics")
    return first, chain([first], items)


def _subfolder_entries(folder: str, text_field: str | None, on_note: OnNote) -> Iterator[Entry]:
    """The path of each topic's folder, and a function that reads it."""
    inside = files.children(folder)
    summary_folders = [path for path in inside if Path(path).name.lower() in _NOT_DOCUMENTS]
    topics = [path for path in inside if Path(path).is_dir() and path not in summary_folders]
    if not topics:
        raise InputError(f"{files.name_of(folder)}: has no subfolders; put each topic's documents in one")
    loose = [path for path in inside if not Path(path).is_dir()]
    if strays := [path for path in loose if not is_summary(path)]:
        which = f"{len(strays):,} ({files.name_of(strays[0])})"
        on_note(Note("passed-over", f"passed over files that are in no topic's folder: {which}"))
    named = SummaryFiles([*loose, *(path for each in summary_folders for path in files.walk(each))])
    for path in (path for topic in topics for path in _document_sets(topic)):
        yield files.name_of(path), partial(_folder_topic, path, named, text_field, on_note)


def _folder_id(path: PathLike) -> str:
    """The folder's name; NIST's D1001A-A becomes D1001-A, to match its summaries."""
    return topic_id(files.name_of(Path(path).absolute().name))


def _document_sets(path: str) -> list[str]:
    """NIST keeps the sets of D1001A in D1001A/D1001A-A and D1001A/D1001A-B."""
    sets = (os.path.join(path, f"{Path(path).name}-{letter}") for letter in "ABC")  # noqa: PTH118 (keeps ./)
    return list(filter(os.path.isdir, sets)) or [path]


def _folder_topic(path: str, named: SummaryFiles, text_field: str | None, on_note: OnNote) -> Topic:
    id = _folder_id(path)
    inside = list(files.walk(path))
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


def topic_from_row(row: Any, place: str) -> Topic:
    """Null means absent. `place` opens the message of any error."""
    if not isinstance(row, dict):
        raise InputError(f"{place}: a topic must be an object, not {kind_of(row)}")
    row = _with_our_names(Row(place, row))
    if row.get("id") is None:
        raise InputError(f'{place}: the topic has no "id"')
    if row.get("documents") is None and row.get("references") is None and row.get("units") is None:
        advice = "; give the topics first" * ("summary" in row)
        raise InputError(f'{place}: the topic has no "documents"{advice}')
    units = _list(row, "units", place)
    return Topic(
        id=_id(row["id"], "id", place),
        documents=_documents(_list(row, "documents", place), place),
        title=_optional(row, "title", place),
        query=_optional(row, "query", place),
        category=_optional(row, "category", place),
        since=tuple(_id(id, "since", place) for id in _list(row, "since", place) if id != ""),
        references=tuple(_text(text, "references", place) for text in _list(row, "references", place)),
        units=tuple(_unit(unit, f"{place}, unit {number}") for number, unit in enumerate(units, 1)),
    )


def _with_our_names(row: Row) -> dict[str, Any]:
    """A data set's row has an `article` with its `highlights`, say, or a `document` with its `summary`."""
    named = {"id": row.fields["id"] if "id" in row.fields else row.value("topic")}
    if "documents" not in row.fields and "units" not in row.fields:
        documents, references = row.value("documents"), row.value("reference")
        if documents and references is None:
            references = row.fields.get("summary")
        named |= {"documents": documents, "references": references}
    return row.fields | named


def _documents(rows: list[Any], place: str) -> tuple[Document, ...]:
    articles = [_article(row, f"{place}, document {number}") for number, row in enumerate(rows, 1)]
    settle_dates(articles)
    # An id made from the text, unlike a position, does not depend on the order of the documents.
    ids = distinct(article.id or made_id(article.text, None, None) for article in articles)
    return tuple(article.document(id) for article, id in zip(articles, ids, strict=True))


def _article(row: Any, place: str) -> RawArticle:
    if isinstance(row, str):
        return RawArticle(place, row)
    if not isinstance(row, dict):
        raise InputError(f"{place}: must be an object or text, not {kind_of(row)}")
    if row.get("text") is None:
        raise InputError(f'{place}: has no "text"')
    meta = {key: value for key, value in row.items() if key not in _DOCUMENT_KEYS and value is not None}
    if meta:
        meta = plain_values(meta, place)
        if isinstance(meta.get("meta"), dict):  # a Document written field for field
            meta = meta.pop("meta") | meta
    if isinstance(row.get("date"), dict | list):
        raise InputError(f'{place}: "date" must be text, not {kind_of(row["date"])}')
    return RawArticle(
        place,
        text=_text(row["text"], "text", place),
        id=None if row.get("id") in (None, "") else _id(row["id"], "id", place),
        headline=_optional(row, "headline", place),
        date=row.get("date"),
        source=_optional(row, "source", place),
        url=_optional(row, "url", place),
        meta=meta,
    )


def _unit(row: Any, place: str) -> Unit:
    if not isinstance(row, dict):
        return Unit(_text(row, "units", place))
    weight = 1 if row.get("weight") is None else row["weight"]
    try:
        usable = not isinstance(weight, bool) and 0 <= float(weight) < math.inf
    except (TypeError, ValueError, OverflowError):
        usable = False
    if not usable:
        raise InputError(f'{place}: "weight" must be a number of 0 or more')
    return Unit(_text(row.get("text"), "text", place), float(weight))


def _list(row: dict[str, Any], key: str, place: str) -> list[Any]:
    """A lone text or id stands for a list of one."""
    value = row.get(key)
    if isinstance(value, dict):
        raise InputError(f'{place}: "{key}" must be a list, not an object')
    return [item for item in (value if isinstance(value, list) else [value]) if item is not None]


def _id(value: Any, key: str, place: str) -> str:
    if isinstance(value, float) and value.is_integer():  # pandas, in a column with a gap
        value = int(value)
    if type(value) not in (str, int) or value == "":
        raise InputError(f'{place}: "{key}" must be a name or a whole number')
    return str(value)


def _optional(row: dict[str, Any], key: str, place: str) -> str | None:
    value = row.get(key)
    if type(value) is int:  # a title such as 1984
        return str(value)
    return None if value is None else _text(value, key, place) or None


def _text(value: Any, key: str, place: str) -> str:
    if not isinstance(value, str):
        raise InputError(f'{place}: "{key}" must be text, not {kind_of(value)}')
    return value
