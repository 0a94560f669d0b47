"""How long a brief may be."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from numbers import Integral
from typing import Literal

from multigist.records.errors import OptionError


@dataclass(frozen=True)
class Budget:
    """At most `limit` words, sentences, or units of a function that gives a text's size, as in tokens."""

    limit: int
    measure: Literal["words", "sentences"] | Callable[[str], float] = "words"

    def __post_init__(self) -> None:
        limit: object = self.limit
        if isinstance(limit, bool) or not isinstance(limit, Integral) or self.limit < 1:
            raise OptionError(f"the budget must be a whole number of 1 or more, not {limit!r}")
        if not callable(self.measure) and self.measure not in ("words", "sentences"):
            raise OptionError(f'the measure must be "words", "sentences" or a function, not {self.measure!r}')

    def size(self, *sentences: str) -> int:
        """What these sentences take, joined as in a brief."""
        if self.measure == "sentences":
            return len(sentences)
        text = " ".join(sentences)
        size = len(text.split()) if self.measure == "words" else self.measure(text)
        try:
            return ceil(size)
        except (TypeError, ValueError, OverflowError):
            raise OptionError(f"the budget's measure must return a number, not {size!r:.40}") from None

    def __str__(self) -> str:
        unit = self.measure if isinstance(self.measure, str) else getattr(self.measure, "__name__", "units")
        return f"{self.limit} {unit.strip('_')}"
