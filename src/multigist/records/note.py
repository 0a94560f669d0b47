"""What the reader of a result must be told."""

from collections.abc import Callable

from msgspec import Struct


class Note(Struct, frozen=True):
    """`code` is stable, for programs; `message` is for people."""

    code: str
    message: str

    def __str__(self) -> str:
        return self.message


OnNote = Callable[[Note], object]
