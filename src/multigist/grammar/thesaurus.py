"""What two terms are to each other: synonyms, opposites, or a kind and its class."""

from enum import IntFlag
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multigist.records.models import Model, load_model
from multigist.text.wordnet import CLASSES, WordNet

NAME = "thesaurus"


class Relation(IntFlag):
    """Of a term to another. The first two are from a thesaurus of news, and the rest from WordNet."""

    NONE = 0
    SYNONYM = 1
    OPPOSITE = 2
    SHARES_A_SENSE = 4
    DERIVED = 8
    ANTONYM = 16
    NEAR_ANTONYM = 32  # of one of its synonyms
    BROADER = 64  # "vehicle" to "lorry"


class Thesaurus(NamedTuple):
    """The terms related to `terms[n]` are those of `others[starts[n] : starts[n + 1]]`."""

    rows: dict[str, int]
    terms: list[str]
    starts: NDArray[np.uint32]
    others: NDArray[np.uint16]
    relations: NDArray[np.uint8]

    @staticmethod
    def from_model(model: Model) -> "Thesaurus":
        terms = model.header["terms"].split(" ")
        arrays = (model.arrays[name] for name in ("starts", "others", "relations"))
        return Thesaurus({term: row for row, term in enumerate(terms)}, terms, *arrays)


@lru_cache(maxsize=20_000)
def related(term: str) -> dict[str, int]:
    """Each related term, with the bits of its `Relation`."""
    table = load_model(NAME, None, Thesaurus.from_model)
    if (row := table.rows.get(term)) is None:
        return {}
    own = slice(table.starts[row], table.starts[row + 1])
    return dict(
        zip(
            [table.terms[each] for each in table.others[own].tolist()],
            table.relations[own].tolist(),
            strict=True,
        )
    )


@lru_cache(maxsize=20_000)
def noun_class(term: str) -> str:
    """WordNet's, such as "noun.person"; "" for a term that is no noun there."""
    table = load_model("wordnet", None, WordNet.from_model)
    return CLASSES[int(table.noun_class[table.row.get(term, 0)])]
