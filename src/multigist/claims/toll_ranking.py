"""Which of several figures for one toll is the best: by support, date and wording."""

import datetime as dt
from collections import defaultdict
from typing import NamedTuple

from multigist.claims.toll_wording import Toll
from multigist.grammar.days import trusted_dates
from multigist.grammar.figures import MISSING
from multigist.text.corpus import Corpus

_ROUNDING = 0.1  # "more than 240" and "about 250" agree with 247


class _Figure(NamedTuple):
    voices: int  # independent reports that stand by it
    value: float
    dates: list[dt.date]  # theirs, in order
    tolls: list[Toll]


def ranked(corpus: Corpus, totals: list[Toll]) -> list[list[Toll]]:
    """The tolls by value, the best first. Round figures that agree with the best are left out."""
    if len({toll.value for toll in totals}) == 1:
        return [totals]
    order = sorted(_figures(corpus, totals), reverse=True)
    best, standing = order[0], [each for each in order if each.voices]
    for each in sorted(standing, key=lambda each: each.value):
        if each is not best and _supersedes(each, best):
            best = each
    best = next((each for each in standing if _corrects(each, best)), best)
    best = next((each for each in standing if _rounds(best, each.value)), best)
    return [best.tolls, *(each.tolls for each in order if each is not best and not _rounds(each, best.value))]


def _figures(corpus: Corpus, totals: list[Toll]) -> list[_Figure]:
    by_value, given = defaultdict(list), defaultdict(set)
    for toll in totals:
        by_value[toll.value].append(toll)
        given[toll.document].add(toll.value)
    dates, voice = trusted_dates(corpus), corpus.voice
    found = []
    for value, tolls in by_value.items():
        documents = {
            toll.document
            for toll in tolls
            if not toll.doubted and not (len(given[toll.document]) > 1 and toll.former)
        }
        days = sorted(filter(None, map(dates.__getitem__, documents)))
        found.append(_Figure(len({voice[each] for each in documents}), value, days, tolls))
    return found


def _supersedes(new: _Figure, old: _Figure) -> bool:
    """Tolls rise, so a higher figure prevails over a better supported one when it looks the later."""
    later = bool(new.dates and old.dates and new.dates[0] > old.dates[0] and new.dates[-1] >= old.dates[-1])
    if new.value < old.value:
        return later and new.tolls[0].kind == MISSING  # the missing are found
    left_open = 2 * sum(toll.bound for toll in old.tolls) >= len(old.tolls)
    if _before(new, old) and (not left_open or new.tolls[0].kind == MISSING):
        return False
    agreed = new.voices >= old.voices or (left_open and (new.voices > 1 or not old.value))
    return later or agreed or any(toll.raised for toll in new.tolls)


def _corrects(new: _Figure, old: _Figure) -> bool:
    """Whether a lower figure is given as a correction, and not before the higher one."""
    if new.value >= old.value or _before(new, old):
        return False
    retracting = {toll.document for toll in old.tolls if toll.former}
    return any((toll.revised and not toll.raised) or toll.document in retracting for toll in new.tolls)


def _before(one: _Figure, other: _Figure) -> bool:
    return bool(one.dates and other.dates and one.dates[-1] < other.dates[0])


def _rounds(figure: _Figure, exact: float) -> bool:
    near = figure.value % 10 == 0 != exact % 10 and abs(figure.value - exact) <= _ROUNDING * figure.value
    return near and all(toll.bound for toll in figure.tolls)
