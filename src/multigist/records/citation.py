"""A place in a document."""

from msgspec import Struct


class Citation(Struct, frozen=True):
    """`document` is an id. The offsets count code points of that document's text."""

    document: str
    start: int
    end: int
