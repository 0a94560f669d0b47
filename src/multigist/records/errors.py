"""The errors that the library raises, and the limits on input. A message names the place and the cause."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral


class MultigistError(Exception):
    """The base of every error that multigist raises on purpose."""


class InputError(MultigistError, ValueError):
    """A file or a text cannot be used."""


class OptionError(MultigistError, ValueError):
    """An argument has a value that cannot be used."""


class LimitError(InputError):
    """The input is past a stated limit."""


class NoSentencesError(InputError):
    """The documents are blank, or hold only boilerplate."""


class MissingExtraError(MultigistError, ImportError):
    """A feature needs an optional dependency."""

    @classmethod
    def for_extra(cls, extra: str) -> "MissingExtraError":
        # Where multigist is installed, pip adds only what the extra needs, so no checkout is needed.
        return cls(f'this needs the {extra} extra: run {sys.executable} -m pip install "multigist[{extra}]"')


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Put around the imports of an optional dependency."""
    try:
        yield
    except MissingExtraError:
        raise
    except ImportError as error:
        raise MissingExtraError.for_extra(extra) from error


def check_count(name: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise OptionError(f"{name} must be a whole number of 1 or more, not {value!r}")


def check_text(name: str, value: object) -> None:
    if not isinstance(value, str | None):
        raise OptionError(f"{name} must be a string, not {type(value).__name__}")


MAX_TOPIC_CHARACTERS = 50_000_000
MAX_TOPIC_DOCUMENTS = 20_000
MAX_FILE_BYTES = 200_000_000
