"""Candidates and their references, from the shapes in which callers hold them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any

from msgspec import Struct

from multigist.records.errors import InputError

Candidates = str | Iterable[str]
References = str | Iterable[str | Iterable[str]]

_TEXT = frozenset([str])


class Batch(Struct, frozen=True):
    """Candidate i has `references[starts[i] : starts[i + 1]]`."""

    candidates: list[str]
    references: list[str]
    starts: Sequence[int]
    names: Sequence[str] | None = None

    def name(self, item: int) -> str:
        return f"item {item}" if self.names is None else self.names[item]

    def references_of(self, item: int) -> list[str]:
        return self.references[self.starts[item] : self.starts[item + 1]]

    def part(self, first: int, end: int) -> "Batch":
        offset = self.starts[first]
        starts: Sequence[int] = range(end - first + 1)
        if not isinstance(self.starts, range):
            starts = [start - offset for start in self.starts[first : end + 1]]
        return Batch(self.candidates[first:end], self.references[offset : self.starts[end]], starts)


def pair_up(candidates: Candidates, references: References, names: Sequence[str] | None = None) -> Batch:
    """A bare string is one text. A bare candidate has all of `references`. `names` is for messages."""
    if type(candidates) is str and type(references) is str:
        return Batch([candidates], [references], (0, 1), names)
    if type(candidates) is set or type(references) is set:
        _refuse_unordered(candidates, references)
    texts, groups = _listed(candidates, "candidates"), _listed(references, "references")
    if isinstance(candidates, str) and len(groups) != 1:
        groups = [groups]
    if len(texts) != len(groups):
        raise InputError(
            f"candidates has length {len(texts)} but references has length {len(groups)}; "
            "give one text, or one list of texts, for each candidate"
        )
    batch = Batch(texts, groups, range(len(texts) + 1), names)
    if _all_text(texts + groups):
        return batch
    groups = [_listed(group, f"{batch.name(item)}: the references") for item, group in enumerate(groups)]
    batch = Batch(texts, list(chain.from_iterable(groups)), [0, *accumulate(map(len, groups))], names)
    if not (all(groups) and _all_text(texts + batch.references)):
        _check_each(batch)
    return batch


def _refuse_unordered(candidates: Candidates, references: References) -> None:
    if not isinstance(candidates, str):
        which = "candidates" if isinstance(candidates, set) else "references"
        raise InputError(f"{which} is a set, which has no order to pair texts by; give a list")


def _all_text(values: list[Any]) -> bool:
    return _TEXT.issuperset(map(type, values))


def _listed(value: Any, what: str) -> list[Any]:
    if type(value) is list:
        return value.copy()
    if isinstance(value, str):
        return [value]
    if isinstance(value, bytes | Mapping) or not isinstance(value, Iterable):
        raise InputError(f"{what} must be a text or a list of texts, not {type(value).__name__}")
    return list(value)


def _check_each(batch: Batch) -> None:
    for item, candidate in enumerate(batch.candidates):
        references = batch.references_of(item)
        if not references:
            raise InputError(f"{batch.name(item)}: has no reference")
        for role, text in (("the candidate", candidate), *(("a reference", text) for text in references)):
            if not isinstance(text, str):
                raise InputError(f"{batch.name(item)}: {role} must be a text, not {type(text).__name__}")
