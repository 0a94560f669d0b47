"""Which tolls are rival figures for the main event, and which of them is the best."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from multigist.text import words
from multigist.text.arrays import Bools
from multigist.text.corpus import Corpus
from multigist.text.days import trusted_dates
from multigist.text.figures import DEAD, MISSING
from multigist.text.roles import once
from multigist.text.toll_wording import Toll, read_tolls

_OPENING = 3  # sentences: a report gives its own event's toll within them
_SAME_SCALE = 3  # a figure later in a report is a rival only within this factor of one in an opening
_BIG_NEWS = 50  # deaths; a report would not leave so many until after its opening
_ROUNDING = 0.1  # "more than 240" and "about 250" agree with 247


@dataclass(frozen=True)
class Rivals:
    ranked: dict[int, list[list[Toll]]]  # for each kind, the main event's tolls by value, the best first
    parts: list[Toll]  # of the main event's totals, and totals in round figures
    others: list[Toll]  # of other events


@dataclass
class _Value:
    tolls: list[Toll]
    voices: set[int] = field(default_factory=set)
    dates: list[dt.date] = field(default_factory=list)


@once
def rivals(corpus: Corpus) -> Rivals:
    tolls = read_tolls(corpus)
    by_kind: defaultdict[int, list[Toll]] = defaultdict(list)
    for toll in tolls:
        if not toll.other and not toll.part and not toll.forecast:
            by_kind[toll.kind].append(toll)
    ranked: dict[int, list[list[Toll]]] = {}
    aside: set[int] = set()  # sentences about something else than the total
    for kind in sorted(by_kind):
        totals = _totals(by_kind[kind], aside)
        if totals:
            ranked[kind] = _ranked(corpus, totals)
    main = {toll.first for values in ranked.values() for same in values for toll in same}
    rest = [toll for toll in tolls if toll.first not in main]
    return Rivals(ranked, [each for each in rest if not each.other], [each for each in rest if each.other])


@once
def outdated(corpus: Corpus) -> Bools:
    """For each sentence, whether it states a toll of the main event that a better figure has superseded."""
    stale: set[int] = set()
    ranked = rivals(corpus).ranked
    for best, *rest in ranked.values():
        stale |= {toll.sentence for same in rest for toll in same} - {toll.sentence for toll in best}
    if DEAD in ranked:  # a stale count of the injured must not cost the brief its only death toll
        deaths = {toll.sentence for toll in ranked[DEAD][0]}
        stale -= deaths if deaths <= stale else set()
    marked = np.zeros(len(corpus.sentences), bool)
    marked[list(stale)] = True
    return marked


def _totals(tolls: list[Toll], aside: set[int]) -> list[Toll]:
    """Those tolls of one kind that are put as the main event's total."""
    whole = [toll for toll in tolls if not toll.subgroup and toll.sentence not in aside]
    early = [toll.value for toll in whole or tolls if toll.position < _OPENING]
    lowest, highest = min(early, default=0), max(early, default=np.inf)
    if not early and tolls[0].kind == DEAD:
        highest = _BIG_NEWS / _SAME_SCALE
    # "Three soldiers died" is the total where no report counts more.
    counted = {toll.first for toll in whole}
    most = max((toll.value for toll in whole if toll.position < _OPENING or not early), default=0)
    own: dict[int, Toll] = {}
    totals = []
    for toll in tolls:
        first = own.get(toll.document)
        if toll.first not in counted and (
            toll.sentence in aside
            or toll.value < most
            or (whole and ("h" in toll.clause or toll.position >= _OPENING))
            or (first and first.value != toll.value)
        ):
            continue
        if not toll.raised and not lowest / _SAME_SCALE <= toll.value <= highest * _SAME_SCALE and toll.value:
            toll.other = toll.value > highest
        elif (
            not first
            or toll.value == first.value
            or toll.restated
            or (toll.value > first.value and first.position)
        ):
            own.setdefault(toll.document, toll)
            totals.append(toll)
            continue
        aside.add(toll.sentence)
    return totals


def _ranked(corpus: Corpus, totals: list[Toll]) -> list[list[Toll]]:
    values: dict[float, _Value] = {}
    for toll in totals:
        values.setdefault(toll.value, _Value([])).tolls.append(toll)
    if len(values) == 1:
        return [totals]
    dates, voice = trusted_dates(corpus), corpus.voice.tolist()
    given = defaultdict(set)
    for toll in totals:
        given[toll.document].add(toll.value)
    for same in values.values():
        current = {
            toll.document
            for toll in same.tolls
            if not (toll.former and len(given[toll.document]) > 1) and "X" not in toll.before
        }
        same.voices = {voice[document] for document in current}
        same.dates = sorted(filter(None, (dates[document] for document in current)))
    order = sorted(values.values(), key=lambda same: (len(same.voices), same.tolls[0].value), reverse=True)
    order = [same for same in order if same is order[0] or _same_event(corpus, same.tolls, order[0].tolls)]
    best = order[0]
    for same in sorted(order, key=lambda same: same.tolls[0].value):
        if same is not best and same.voices and _supersedes(same, best):
            best = same
    for same in order:
        if same.voices and _corrects(same, best):
            best = same
            break
    exact = next((same for same in order if _rounds(best.tolls, same.tolls[0].value)), best)
    rest = [
        same.tolls for same in order if same is not exact and not _rounds(same.tolls, exact.tolls[0].value)
    ]
    return [exact.tolls, *rest]


def _supersedes(new: _Value, old: _Value) -> bool:
    """Tolls rise, so a higher figure prevails over a better supported one when it is the later."""
    later = bool(new.dates and old.dates and new.dates[0] > old.dates[0] and new.dates[-1] >= old.dates[-1])
    if new.tolls[0].value < old.tolls[0].value:
        return later and new.tolls[0].kind == MISSING  # the missing are found
    if new.dates and old.dates and new.dates[-1] < old.dates[0] and not all(toll.bound for toll in old.tolls):
        return False
    if len(new.voices) >= len(old.voices):
        return True
    allowed = 2 * sum(toll.bound for toll in old.tolls) >= len(old.tolls)
    return (
        later
        or any(toll.raised for toll in new.tolls)
        or (allowed and (len(new.voices) > 1 or not old.tolls[0].value))
    )


def _corrects(new: _Value, old: _Value) -> bool:
    """Whether a lower figure is given as a correction, and not before the higher one."""
    if new.tolls[0].value >= old.tolls[0].value or (new.dates and old.dates and new.dates[-1] < old.dates[0]):
        return False
    retracting = {toll.document for toll in old.tolls if toll.former}
    return any((toll.revised and not toll.raised) or toll.document in retracting for toll in new.tolls)


def _rounds(tolls: list[Toll], exact: float) -> bool:
    value = tolls[0].value
    return (
        value % 10 == 0 != exact % 10
        and abs(value - exact) <= _ROUNDING * value
        and all(toll.bound for toll in tolls)
    )


def _same_event(corpus: Corpus, tolls: list[Toll], main: list[Toll]) -> bool:
    """False where the two are put in different places by reports that share no name."""
    ours, theirs = main[0], tolls[0]
    places = theirs.places(corpus)
    known = corpus.documents[ours.document].text
    if not places or any(place in known for place in places) or not ours.places(corpus):
        return True
    if _names(corpus, theirs.document) & _names(corpus, ours.document):
        return True
    for toll in tolls:
        toll.other = True
    return False


def _names(corpus: Corpus, document: int) -> set[int]:
    tokens = corpus.tokens
    first, after = tokens.start.searchsorted(
        np.append(corpus.document_start, len(corpus.text))[document : document + 2]
    )
    flags = tokens.flags[first:after] & (
        words.CAPITAL | words.STOP | words.STARTER | words.CALENDAR | words.NUMBER
    )
    return set(tokens.term[first:after][flags == words.CAPITAL].tolist())
