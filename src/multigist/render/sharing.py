"""Results as they are sent on: with no path of this machine."""

import re

from msgspec.structs import replace

from multigist.records.brief import Brief
from multigist.records.note import Note

_FOLDERS = re.compile(r"(?s).*[/\\](?=.)")
_MODEL_FOLDER = re.compile(r"(\|(?:semantic|precise)=)[^|]*[/\\](?=[^|])")


def is_web(address: str | None) -> bool:
    return (address or "").lower().startswith(("http://", "https://"))


def origin(id: str, url: str | None) -> str:
    """Where a document is from: its web address, or else the name of its file without the folders."""
    named = url or id
    return named if is_web(named) else _FOLDERS.sub("", named)


def without_paths(brief: Brief) -> Brief:
    """Each source's `url` becomes its origin, which is shown in place of its id."""
    return replace(
        brief,
        sources={id: replace(each, url=origin(id, each.url)) for id, each in brief.sources.items()},
        notes=tuple(note_without_paths(note, list(brief.sources)) for note in brief.notes),
        signature=_MODEL_FOLDER.sub(r"\1", brief.signature),
    ).with_context(brief.context)


def note_without_paths(note: Note, ids: list[str]) -> Note:
    """Documents that were left out are not among `ids`, so a list of them that holds a path is dropped."""
    message = note.message
    if note.code == "left-out" and _FOLDERS.match(message):
        return Note(note.code, f"some documents were {message.partition(': ')[0]}")
    if note.code == "language":  # it starts with an id
        message = origin(message, None)
    for id in sorted((id for id in ids if id in message), key=len, reverse=True):
        message = message.replace(id, origin(id, None))
    return Note(note.code, message)
