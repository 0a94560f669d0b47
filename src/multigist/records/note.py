"""What the reader of a result must be told, and the wording of counts and lists in it."""

from collections.abc import Callable, Sequence

from msgspec import Struct


class Note(Struct, frozen=True):
    """`code` is stable, for programs; `message` is for people."""

    code: str
    message: str

    def __str__(self) -> str:
        return self.message


OnNote = Callable[[Note], object]


MOST_NAMED = 20


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + more
