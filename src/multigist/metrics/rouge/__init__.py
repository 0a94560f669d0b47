"""ROUGE (Lin, 2004). Only `engine` and `kernels` import numba, which is slow to load."""

from collections.abc import Iterator
from contextlib import contextmanager

from multigist.records.note import Note, OnNote

_COMPILING = Note(
    "rouge-compiling", "compiling ROUGE for this machine, which takes some seconds the first time"
)
_waiting: list[OnNote] = []


@contextmanager
def announcing_compilation(on_note: OnNote) -> Iterator[None]:
    """Call `on_note` once if compilation starts inside the block."""
    _waiting.append(on_note)
    try:
        yield
    finally:
        if on_note in _waiting:
            _waiting.remove(on_note)


def announce_compilation() -> None:
    while _waiting:
        _waiting.pop()(_COMPILING)
