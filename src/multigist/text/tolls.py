"""Which tolls are rival figures for the main event, and which of them is the best."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from multigist.text.arrays import Bools
from multigist.text.corpus import Corpus
from multigist.text.figures import figures
from multigist.text.roles import once, roles

_LATE_DAYS = 10  # a date this long after most reports' is taken for the day of a crawl
_ROUNDING = 0.12  # "more than 240" and "about 250" agree with 247

# Patterns over text.roles.
_PART_BEFORE = re.compile(r"n[ ,](?:[aqd] ){0,3}$|[.,]?o d $")
_PART_AFTER = re.compile(r" (?:[wNp] )?(?:o [nd]|b n)")
_SUBGROUP = re.compile(r" (?:m )?(?:[wN][ ,.-]|(?:[pbx] ){0,4}g)")
_ESTIMATE = re.compile(r"q (?:t )?$")
_OTHER_TIME = re.compile(r"e[ ,.]|M[ ,.]|\#[ ,.]")
_WHEN = re.compile(r"[^.]*?(?=[,.]|[WC]|c [aqm\#])")


class Toll(NamedTuple):
    figure: int  # a row of `figures`
    sentence: int
    document: int
    kind: int
    value: float
    before: str  # the roles of its sentence up to the number
    after: str  # and from the gap after the number on


@dataclass(frozen=True)
class Rivals:
    """For each kind of toll, the tolls of the main event, grouped by value, the best value first."""

    ranked: dict[int, list[list[Toll]]]
    parts: list[Toll]
    others: list[Toll]  # of other events


@once
def rivals(corpus: Corpus) -> Rivals:
    by_kind: defaultdict[int, list[Toll]] = defaultdict(list)
    others, parts, ranked = [], [], {}
    for toll in _tolls(corpus):
        by_kind[toll.kind].append(toll)
    for kind, tolls in by_kind.items():
        by_value = defaultdict(list)
        seen = set()
        for toll in tolls:
            if (
                toll.document not in seen
                and corpus.sentences.position[toll.sentence] < 4
                and not _SUBGROUP.match(toll.after)
            ):
                seen.add(toll.document)
                by_value[toll.value].append(toll)
        if by_value:
            ranked[kind] = sorted(
                by_value.values(),
                key=lambda same: (any("r" in t.before for t in same), len(same), same[0].value),
                reverse=True,
            )
    return Rivals(ranked, parts, others)


@once
def outdated(corpus: Corpus) -> Bools:
    """For each sentence, whether it states a toll of the main event that a better figure has superseded."""
    stale = np.zeros(len(corpus.sentences), bool)
    for best, *rest in rivals(corpus).ranked.values():
        current = {toll.sentence for toll in best}
        stale[[toll.sentence for same in rest for toll in same if toll.sentence not in current]] = True
    return stale


def _tolls(corpus: Corpus) -> list[Toll]:
    found, sentences = figures(corpus), corpus.sentences
    rows = found.kind.nonzero()[0]
    if not len(rows):
        return []
    role, sentence = roles(corpus), found.sentence[rows]
    bounds = 2 * np.array(
        [sentences.first[sentence], found.first[rows], found.after[rows], sentences.after[sentence]]
    )
    return [
        Toll(row, held, document, kind, value, role[start:first], role[after - 1 : end])
        for row, held, document, kind, value, (start, first, after, end) in zip(
            rows.tolist(),
            sentence.tolist(),
            sentences.document[sentence].tolist(),
            found.kind[rows].tolist(),
            found.value[rows].tolist(),
            bounds.T.tolist(),
            strict=True,
        )
    ]
