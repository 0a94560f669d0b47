"""A NIST topic file, with the documents and summaries in the folders around it, such as D1001-A.M.100.A.F."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from multigist.readers import files
from multigist.readers.articles import nist
from multigist.readers.articles.raw import File, settle_dates
from multigist.readers.documents import may_be_sgml, read
from multigist.records.document import Document
from multigist.records.errors import InputError
from multigist.records.topic import Topic

_TOPIC = re.compile(r"(D\d{3,5})[A-Z]?(-[A-C])?", re.I)
# Topic and set, "multi-document", length, the assessor who chose the topic, and the writer or system.
_SUMMARY = re.compile(r"(D\d{3,5}(?:-[A-C])?)\.M\.\d+\.[A-Z]\.([A-Z]|\d+)(?:\.txt)?(?:\.gz)?", re.I)

Entry = tuple[str, Callable[[], Topic]]  # a topic's place, and a function that reads it

CATEGORIES = {"1": "accident", "2": "attack", "3": "health", "4": "resource", "5": "trial"}

_EXTENSION = re.compile(r"(?:\.(?:xml|sgml?|txt))?(?:\.gz)?$", re.I)


def topic_id(name: str) -> str:
    """D1001A-A as D1001-A, which is how summaries and NIST's own score files name it."""
    found = _TOPIC.fullmatch(name)
    return (found[1] + (found[2] or "")).upper() if found else name


def is_summary(path: str) -> bool:
    return bool(_SUMMARY.fullmatch(Path(path).name))


class SummaryFiles:
    """The files that are named as summaries, by topic and writer."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._paths: dict[str, dict[str, str]] = {}
        # NIST's archives repeat each name, and the copies under BE hold parses in place of text.
        for path in sorted(paths, key=lambda path: "BE" in Path(path).parts):
            if found := _SUMMARY.fullmatch(Path(path).name):
                self._paths.setdefault(found[1].upper(), {}).setdefault(found[2], path)

    def references(self, topic: str) -> tuple[str, ...]:
        writers = sorted(self._paths.get(topic_id(topic), {}).items())
        return tuple(files.read_text(path).strip() for writer, path in writers if not writer.isdigit())

    def systems(self) -> list[tuple[str, str, str]]:
        """The topic, system and path of each system's summary."""
        return [
            (topic, writer, path)
            for topic, writers in self._paths.items()
            for writer, path in writers.items()
            if writer.isdigit()
        ]


def entries(text: str, name: str, roots: Sequence[files.PathLike]) -> Iterator[Entry]:
    """The place of each document set, and a function that reads it as a topic."""
    files.refuse_entities(text, name)
    topics = list(nist.elements(nist.without_comments(text), "topic"))
    if not topics:
        raise InputError(f"{name}: has no <topic> element, so is no NIST topic file")
    index = _FileIndex(roots, {id for topic in topics for id in _listed(topic.inside)})
    for topic in topics:
        place = f"{name}, line {topic.line}"
        sets = {letter: found for letter in "ABC" for found in nist.elements(topic.inside, f"docset{letter}")}
        if not sets:
            yield place, partial(_topic, topic, topic, "", (), place, index)
        for before, (letter, docset) in enumerate(sets.items()):
            yield place, partial(_topic, topic, docset, letter, tuple(sets)[:before], place, index)


def _topic(
    topic: nist.Tagged,
    docset: nist.Tagged,
    letter: str,
    earlier: tuple[str, ...],
    place: str,
    index: "_FileIndex",
) -> Topic:
    name = topic.attributes.get("id") or nist.field(topic.inside, "num")
    if not name:
        raise InputError(f"{place}: the <topic> has no id")
    if not (topic.closed and docset.closed):
        raise InputError(f"{place}: a tag of topic {name} is not closed; the file may be cut short")
    category = topic.attributes.get("category") or None
    if category and category not in (*CATEGORIES, *CATEGORIES.values()):
        raise InputError(f"{place}: the category {category!r} is not one of 1 to 5")
    suffix = f"-{letter}" if letter else ""
    id = topic_id(name + suffix)
    folder = docset.attributes.get("id") or name + suffix
    try:
        listed = dict.fromkeys(_listed(docset.inside))
        documents = [index.document(doc, folder) for doc in listed] or index.folder(folder)
        references = index.summaries.references(id)
    except InputError as error:
        raise type(error)(f"{place}: topic {id}: {error}") from None
    return Topic(
        id,
        tuple(documents),
        title=nist.field(topic.inside, "title"),
        query=nist.field(topic.inside, "narrative|narr"),
        category=CATEGORIES.get(category or "", category),
        since=tuple(topic_id(f"{name}-{before}") for before in earlier),
        references=references,
    )


def _listed(text: str) -> list[str]:
    ids = (doc.attributes.get("id") or nist.plain(doc.inside) for doc in nist.elements(text, "doc"))
    return [id for id in ids if id] or (nist.field(text, "docs") or "").split()


class _FileIndex:
    """The files under some folders, looked up by name."""

    def __init__(self, roots: Sequence[files.PathLike], wanted: set[str]) -> None:
        self._roots, self._wanted = roots, wanted
        self._paths = [path for root in roots for path in files.walk(root)]
        self.summaries = SummaryFiles(self._paths)
        self._by_name: dict[str, list[str]] = {}
        self._by_folder: dict[str, list[str]] = {}
        for path in self._paths:
            self._by_name.setdefault(_EXTENSION.sub("", Path(path).name, 1).lower(), []).append(path)
            self._by_folder.setdefault(Path(path).parent.name.lower(), []).append(path)

    def document(self, id: str, folder: str) -> Document:
        named = self._by_name.get(id.lower(), [])
        # One document can serve several topics, with a copy in the folder of each.
        for path in sorted(named, key=lambda path: Path(path).parent.name.lower() != folder.lower()):
            if len(found := read(path)) == 1:
                return replace(found[0], id=id)
        if id not in self._inside_files:
            raise self._missing(f"the document {id}")
        return self._inside_files[id]

    def folder(self, name: str) -> list[Document]:
        if name.lower() not in self._by_folder:
            raise self._missing(f"a folder {name}")
        return read(self._by_folder[name.lower()])

    @cached_property
    def _inside_files(self) -> dict[str, Document]:
        """The wanted documents in files that hold many. Read only once one has no file of its own."""
        found = {}
        for path in filter(may_be_sgml, self._paths):
            with suppress(InputError):  # what a bad file holds is reported as missing
                for article in nist.read(File(files.name_of(path), files.read_bytes(path))):
                    if article.id in self._wanted and article.text:
                        settle_dates([article], on_note=lambda note: None)
                        found[str(article.id)] = article.document(article.id)
        return found

    def _missing(self, what: str) -> InputError:
        return InputError(f"{what} is not found under {', '.join(map(files.name_of, self._roots))}")
