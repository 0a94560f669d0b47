"""Which tolls are rival figures for the main event, and which sentences give a stale one."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import inf

import numpy as np

from multigist.text import words
from multigist.text.arrays import Bools
from multigist.text.corpus import Corpus
from multigist.text.figures import DEAD
from multigist.text.roles import once
from multigist.text.toll_ranking import ranked
from multigist.text.toll_wording import Toll, read_tolls

_OPENING = 3  # sentences: a report gives its own event's toll within them
_SAME_SCALE = 3  # a figure later in a report is a rival only within this factor of one in an opening
_BIG_NEWS = 50  # deaths; a report would not leave more until after its opening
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
    for toll in tolls:
        if not toll.other and not toll.part:
            by_kind[toll.kind].append(toll)
    best = {}
    aside: set[int] = set()  # sentences whose tolls are no totals
    for kind in sorted(by_kind):
        if totals := _totals(_of_everyone(by_kind[kind], aside), aside):
            best[kind] = ranked(corpus, _of_one_event(corpus, totals))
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
            and (not whole or (toll.value >= most and toll.position < _OPENING and not toll.hedged))
        )
    ]


def _totals(tolls: list[Toll], aside: set[int]) -> list[Toll]:
    """Each report's first figure, and those later ones that it puts as totals too."""
    firsts = {toll.document: toll for toll in reversed(tolls)}
    early = [toll.value for toll in firsts.values() if toll.position < _OPENING]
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
    opening = slice(sentences.first[first], sentences.after[min(after, first + 10 * _OPENING) - 1])
    return set(
        tokens.term[opening][tokens.flags[opening] & (words.CAPITAL | _NO_NAME) == words.CAPITAL].tolist()
    )
