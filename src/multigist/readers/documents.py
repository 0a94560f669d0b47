"""Files and folders to Documents."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from multigist.readers import files, folders
from multigist.readers.articles import formats
from multigist.readers.articles.drafts import Draft, File, count, distinct, settle_dates
from multigist.readers.files import PathLike
from multigist.records.document import Document
from multigist.records.errors import InputError, OptionError
from multigist.records.note import Note, OnNote


def read(
    *paths: PathLike | Iterable[PathLike], text_field: str | None = None, on_note: OnNote | None = None
) -> list[Document]:
    """The documents in files, in folders and their subfolders, or on standard input (`-`).

    A document's id is its own (a row's `id`, a DOCNO) unless another document has the same. Otherwise it
    is the path as given, with #1, #2 and so on where the file holds several. `text_field` names the
    column or key that holds the text. `on_note` is told what was passed over.
    """
    return read_all_but(_flattened(paths), (), text_field, on_note)


def read_all_but(
    given: list[str], left_out: Iterable[str], text_field: str | None, on_note: OnNote | None
) -> list[Document]:
    reading = _Reading(text_field, on_note or (lambda note: None))
    reading.seen.update(map(os.path.realpath, left_out))
    found = [pair for path in given for pair in reading.path(path)]
    if not found:
        names = ", ".join(map(files.name_of, given[:3])) + (" and others" if given[3:] else "")
        one_blank_file = len(given) == 1 and not Path(given[0]).is_dir()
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


def _flattened(paths: Iterable[PathLike | Iterable[PathLike]]) -> list[str]:
    flat = [
        path
        for group in paths
        for path in (group if isinstance(group, Iterable) and not isinstance(group, str) else [group])
    ]
    if not flat:
        raise OptionError("no file or folder was given")
    for path in flat:
        if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in os.fspath(path):
            raise OptionError(f"{str(path)[:80]!r} is not a path")
    return [os.fspath(path) for path in flat]


class _Reading:
    """One call of `read`: what it has seen and what it has passed over."""

    def __init__(self, text_field: str | None, on_note: OnNote) -> None:
        self.text_field, self.on_note = text_field, on_note
        self.seen: set[str] = set()
        self.skipped: dict[str, list[str]] = {}

    def skip(self, path: str, why: str) -> None:
        self.skipped.setdefault(why, []).append(files.name_of(path))

    def passed_over(self) -> str:
        kinds = ", ".join(
            f"{len(names):,} {why} ({names[0]}{', …' if names[1:] else ''})"
            for why, names in self.skipped.items()
        )
        return f"passed over {count(sum(map(len, self.skipped.values())), 'file')}: {kinds}"

    def path(self, path: str) -> Iterator[tuple[str, Draft]]:
        """Each draft, after the id that its position gives it."""
        if path != files.STDIN and os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a long name)
            for inner in folders.walk(path, self.skip):
                yield from self._file(inner, named=False)
        else:
            yield from self._file(path, named=True)

    def _file(self, path: str, named: bool) -> Iterator[tuple[str, Draft]]:
        if (real := os.path.realpath(path)) in self.seen:
            return
        drafts = self._drafts(path, named)
        if drafts is None:
            self.skip(path, "of another type")
            return
        self.seen.add(real)
        blank = [draft for draft in drafts if not draft.text.strip()]
        if len(blank) == len(drafts):
            self.skip(path, "with no text")
            return
        if blank:
            message = f"passed over {count(len(blank), 'row')} with no text, starting at {blank[0].place}"
            self.on_note(Note("no-text", message))
        settle_dates([draft for draft in drafts if draft.text.strip()], self.on_note)
        name = files.name_of(path)
        for row, draft in enumerate(drafts, 1):
            if draft.text.strip():
                yield name if len(drafts) == 1 else f"{name}#{row}", draft

    def _drafts(self, path: str, named: bool) -> list[Draft] | None:
        """None for a file in a folder that is of no type that we read."""
        suffix = files.suffix_of(path)
        if not named and suffix not in formats.READERS and formats.names_a_type(suffix):
            return None
        file = File(files.name_of(path), files.read_bytes(path), self.text_field, self.on_note)
        try:
            return formats.drafts(file)
        except files.OtherTypeError:
            if named or (suffix in formats.READERS and suffix != ".xml"):
                raise
            return None
