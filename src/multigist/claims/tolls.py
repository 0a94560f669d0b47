"""Which tolls are rival figures for the main event, and which sentences give a stale one."""

import datetime as dt
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from math import inf

import numpy as np

from multigist.claims.toll_ranking import ranked
from multigist.claims.toll_wording import OPENING, Toll, read_tolls
from multigist.grammar.days import trusted_dates
from multigist.grammar.figures import DEAD, MISSING
from multigist.grammar.roles import once
from multigist.text import words
from multigist.text.arrays import Bools
from multigist.text.corpus import Corpus

_SAME_SCALE = 3  # a figure later in a report is a rival only within this factor of one in an opening
_BIG_NEWS = 50  # deaths; a report would not leave more until after its opening
_FIGURES_TRIED = 3  # against a caption: the commonest
_NO_NAME = words.STOP | words.STARTER | words.CALENDAR | words.NUMBER


@dataclass(frozen=True)
class Rivals:
    """A toll that is in neither is a part of a total, a forecast, or the best total in round figures."""

    ranked: dict[int, list[list[Toll]]]  # for each kind, the main event's tolls by value, the best first
    others: list[Toll]  # of other events


@once
def rivals(corpus: Corpus) -> Rivals:
    tolls = read_tolls(corpus)
    by_kind: defaultdict[int, list[Toll]] = defaultdict(list)
    found = []
    for toll in tolls:
        if toll.kind == MISSING and not toll.other and toll.found(corpus):
            found.append(toll)
        elif not toll.other and not toll.part:
            by_kind[toll.kind].append(toll)
    best = {}
    aside: set[int] = set()  # sentences whose tolls are no totals
    for kind in sorted(by_kind):
        captions = _stale_captions(corpus, by_kind[kind])
        own = [toll for toll in by_kind[kind] if toll.first not in captions]
        if totals := _totals(_of_everyone(own, aside), aside):
            best[kind] = ranked(corpus, _of_one_event(corpus, totals))
            by_value = {same[0].value: same for same in best[kind]}
            for toll in captions.values():
                by_value.setdefault(toll.value, []).append(toll)
            best[kind] = list(by_value.values())
    if found and MISSING in best:
        best[MISSING] = _once_found(corpus, found, best[MISSING])
    return Rivals(best, [toll for toll in tolls if toll.other])


@once
def outdated(corpus: Corpus) -> Bools:
    """For each sentence, whether it states a toll of the main event that a better figure has superseded."""
    stale: set[int] = set()
    by_kind = rivals(corpus).ranked
    for best, *rest in by_kind.values():
        stale |= {toll.sentence for same in rest for toll in same} - {toll.sentence for toll in best}
    if stale and DEAD in by_kind:  # a stale count of the injured must not cost the brief its death toll
        deaths = {toll.sentence for toll in by_kind[DEAD][0]}
        stale -= deaths if deaths <= stale else set()
    marked = np.zeros(len(corpus.sentences), bool)
    marked[list(stale)] = True
    return marked


def _stale_captions(corpus: Corpus, tolls: list[Toll]) -> dict[int, Toll]:
    """By token, the tolls of a sentence that opens or ends several reports which give a higher one."""
    original, document = corpus.original.item, corpus.sentences.document
    copies, by_value = defaultdict(list), defaultdict(list)
    for toll in tolls:
        if not toll.position or document[toll.sentence + 1 : toll.sentence + 2].tolist() != [toll.document]:
            copies[original(toll.sentence), toll.value].append(toll)
        by_value[toll.value].append(toll)
    stale: dict[int, Toll] = {}
    commonest = sorted(by_value, key=lambda value: -len(by_value[value]))[:_FIGURES_TRIED]
    for (_, value), same in copies.items():
        carriers = {toll.document for toll in same}
        for figure in commonest if len(carriers) > 1 else ():
            said = [
                toll for toll in by_value[figure] if toll.document in carriers and toll.position <= OPENING
            ]
            if figure > value and 2 * len({original(toll.sentence) for toll in said}) > len(carriers):
                stale |= {toll.first: toll for toll in same}
    return stale


def _once_found(corpus: Corpus, found: list[Toll], order: list[list[Toll]]) -> list[list[Toll]]:
    """None are missing once as many have been found, unless a later report still counts them."""
    dates = [day or dt.date.min for day in trusted_dates(corpus)]
    latest = max(dates[toll.document] for toll in order[0])
    counting = {toll.document for toll in order[0]}  # "three were found, and two are still missing"
    ended = [
        replace(toll, value=0)
        for toll in found
        if toll.value >= order[0][0].value > 0
        and not dt.date.min < dates[toll.document] < latest
        and not (toll.document in counting and toll.value != order[0][0].value)
    ]
    return [ended, *order] if ended else order


def _of_everyone(tolls: list[Toll], aside: set[int]) -> list[Toll]:
    """Without the counts of subgroups. "Three soldiers died" stays where no report counts more."""
    tolls = [toll for toll in tolls if toll.sentence not in aside]
    some = {toll.first for toll in tolls if toll.subgroup}
    if not some:
        return tolls
    whole = [toll for toll in tolls if toll.first not in some]
    most = max((toll.value for toll in whole), default=0)
    firsts = {toll.document: toll for toll in reversed(tolls)}
    return [
        toll
        for toll in tolls
        if toll.first not in some
        or (
            toll.value == firsts[toll.document].value
            and (not whole or (toll.value >= most and toll.position < OPENING and not toll.hedged))
        )
    ]


def _totals(tolls: list[Toll], aside: set[int]) -> list[Toll]:
    """Each report's first figure, and those later ones that it puts as totals too."""
    firsts = {toll.document: toll for toll in reversed(tolls)}
    early = [toll.value for toll in firsts.values() if toll.position < OPENING]
    highest = (
        _SAME_SCALE * max(early) if any(early) else _BIG_NEWS if tolls and tolls[0].kind == DEAD else inf
    )
    lowest = min(early, default=0) / _SAME_SCALE
    totals = []
    for toll in tolls:
        first = firsts[toll.document]
        if not lowest <= toll.value <= highest and toll.value and not toll.raised:
            toll.other = toll.value > highest
        elif toll.value == first.value or toll.restated or (toll.value > first.value and first.position):
            totals.append(toll)
            continue
        aside.add(toll.sentence)
    return totals


def _of_one_event(corpus: Corpus, totals: list[Toll]) -> list[Toll]:
    """Without the figures that a report puts in another place, if it shares no name with the main one."""
    values = [toll.value for toll in totals]
    main = totals[values.index(Counter(values).most_common(1)[0][0])]
    known, names = corpus.documents[main.document].text, None
    for toll in totals:
        places = toll.places(corpus) if toll.value != main.value else []
        if places and not any(place in known for place in places) and main.places(corpus):
            names = names or _names(corpus, main.document)
            toll.other = names.isdisjoint(_names(corpus, toll.document))
    return [toll for toll in totals if not toll.other]


def _names(corpus: Corpus, document: int) -> set[int]:
    """The terms with a capital in the first sentences of a document."""
    tokens, sentences = corpus.tokens, corpus.sentences
    first, after = sentences.document.searchsorted([document, document + 1])
    opening = slice(sentences.first[first], sentences.after[min(after, first + 10 * OPENING) - 1])
    return set(
        tokens.term[opening][tokens.flags[opening] & (words.CAPITAL | _NO_NAME) == words.CAPITAL].tolist()
    )
