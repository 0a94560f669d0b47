"""The names of ROUGE's variants."""

import re
from typing import NamedTuple

from multigist.records.errors import OptionError

NAMES = "rouge1 to rouge9, rougeL, rougeLsum, rougeW, rougeS4, rougeSU4 (any gap, or none for no limit)"
ANY_GAP = 10**9

_NAME = re.compile(r"rouge(?:(?P<n>[1-9][0-9]?)|(?P<lcs>L|Lsum|W)|(?P<skip>SU?)(?:(?P<gap>[0-9]{1,9})|\*)?)")


class Variant(NamedTuple):
    family: str  # N, L, Lsum, W, S or SU
    size: int = 0  # N's length, or the most words that S and SU may skip


def is_variant(name: object) -> bool:
    return isinstance(name, str) and _NAME.fullmatch(name) is not None


def parse(name: str) -> Variant:
    found = _NAME.fullmatch(name) if isinstance(name, str) else None
    if found is None:
        raise OptionError(f"{name!r} is not a ROUGE variant; choose from {NAMES}")
    if found["n"]:
        return Variant("N", int(found["n"]))
    if found["skip"]:
        return Variant(found["skip"], int(found["gap"] or ANY_GAP))
    return Variant(found["lcs"])
