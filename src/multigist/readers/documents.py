"""Files and folders to Documents."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator

from multigist.readers import files, folders
from multigist.readers.articles import formats
from multigist.readers.articles.drafts import Draft, File, distinct, with_text
from multigist.readers.files import Readable
from multigist.records.document import Document
from multigist.records.errors import InputError, LimitError, OptionError
from multigist.records.note import Note, OnNote, counted


def read(
    *paths: Readable | Iterable[Readable],
    text_field: str | None = None,
    on_note: OnNote | None = None,
    limit: int | None = None,
) -> list[Document]:
    """The documents in files, folders and their subfolders, open binary files, or standard input (`-`).

    A document's id is its own (a row's `id`, a DOCNO) unless another document has the same. Otherwise it
    is the path as given, or an open file's `name`, with #1, #2 and so on where the file holds several.
    `text_field` names the column or key that holds the text. `on_note` is told what was passed over.
    Past `limit` documents, reading stops with a LimitError.
    """
    return read_all_but(_flattened(paths), (), text_field, on_note, limit)


def read_all_but(
    given: Iterable[Readable],
    left_out: Iterable[str],
    text_field: str | None,
    on_note: OnNote | None,
    limit: int | None = None,
    allows: folders.Allows | None = None,
) -> list[Document]:
    """`allows` is asked about everything that is found inside a folder."""
    reading = _Reading(text_field, on_note or (lambda note: None), limit, allows)
    reading.seen.update(map(os.path.realpath, left_out))
    given = list(given)
    found = [pair for path in given for pair in reading.path(path)]
    if not found:
        names = ", ".join(map(files.name_of, given[:3])) + (" and others" if given[3:] else "")
        one_blank_file = len(given) == 1 and not files.is_folder(given[0])
        why = f"; {reading.passed_over()}" if reading.skipped else ""
        raise InputError(
            f"{names}: is empty, or holds no article text"
            if one_blank_file
            else f"{names}: no documents{why}"
        )
    if reading.skipped and on_note:
        on_note(Note("passed-over", reading.passed_over()))
    uses = Counter(draft.id or position for position, draft in found)
    ids = distinct(draft.id if draft.id and uses[draft.id] == 1 else position for position, draft in found)
    return [draft.document(id) for id, (_, draft) in zip(ids, found, strict=True)]


def _flattened(paths: Iterable[Readable | Iterable[Readable]]) -> list[Readable]:
    flat: list[Readable] = []
    for group in paths:
        is_several = isinstance(group, Iterable) and not isinstance(group, str | bytes)
        flat += group if is_several and not hasattr(group, "read") else [group]  # type: ignore[arg-type, list-item]
    if not flat:
        raise OptionError("no file or folder was given")
    for path in flat:
        is_path = isinstance(path, str | os.PathLike) and os.fspath(path) and "\0" not in os.fspath(path)
        if not is_path and not hasattr(path, "read"):
            raise OptionError(f"{str(path)[:80]!r} is neither a path nor an open file")
    return flat


class _Reading:
    """One call of `read`: what it has seen and what it has passed over."""

    def __init__(
        self, text_field: str | None, on_note: OnNote, limit: int | None, allows: folders.Allows | None
    ) -> None:
        self.text_field, self.on_note, self.limit, self.allows = text_field, on_note, limit, allows
        self.seen: set[object] = set()
        self.skipped: dict[str, list[str]] = {}
        self.count = 0

    def skip(self, path: Readable, why: str) -> None:
        self.skipped.setdefault(why, []).append(files.name_of(path))

    def passed_over(self) -> str:
        kinds = ", ".join(
            f"{len(names):,} {why} ({names[0]}{', …' if names[1:] else ''})"
            for why, names in self.skipped.items()
        )
        return f"passed over {counted(sum(map(len, self.skipped.values())), 'file')}: {kinds}"

    def path(self, path: Readable) -> Iterator[tuple[str, Draft]]:
        """Each draft, after the id that its position gives it."""
        if isinstance(path, str | os.PathLike) and files.is_folder(path):
            for inner in folders.walk(path, self.skip, self.allows):
                yield from self._file(inner, named=False)
        else:
            yield from self._file(path, named=True)

    def _file(self, path: Readable, named: bool) -> Iterator[tuple[str, Draft]]:
        real = os.path.realpath(path) if isinstance(path, str | os.PathLike) else id(path)
        if real in self.seen:
            return
        drafts = self._drafts(path, named)
        if drafts is None:
            self.skip(path, "of another type")
            return
        self.seen.add(real)
        name, kept = files.name_of(path), with_text(drafts, self.on_note)
        if not kept:
            self.skip(path, "with no text")
        yield from ((name if len(drafts) == 1 else f"{name}#{row}", draft) for row, draft in kept)

    def _drafts(self, path: Readable, named: bool) -> list[Draft] | None:
        """None for a file in a folder that is of no type that we read."""
        suffix = files.suffix_of(path)
        if not named and suffix not in formats.READERS and files.names_a_type(suffix):
            return None
        file = File(files.name_of(path), files.read_bytes(path), self.text_field, self.on_note)
        try:
            return list(map(self._counted, formats.drafts(file)))
        except files.OtherTypeError:
            if named or (suffix in formats.READERS and suffix not in (".xml", ".rdf")):
                raise
            return None

    def _counted(self, draft: Draft) -> Draft:
        self.count += bool(draft.text)
        if self.limit is not None and self.count > self.limit:
            raise LimitError(f"{draft.place}: past the limit of {counted(self.limit, 'document')}")
        return draft
