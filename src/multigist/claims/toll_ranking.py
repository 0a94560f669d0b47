"""Which of several figures for one toll is the best: by support, date and wording."""

import datetime as dt
from collections import Counter, defaultdict
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from multigist.claims.tolls import Role, Toll, read_tolls
from multigist.grammar.days import report_days
from multigist.grammar.stance import stances
from multigist.grammar.terms import term_set
from multigist.text import words
from multigist.text.arrays import Bags, Bools
from multigist.text.corpus import Corpus, cached
from multigist.text.english import HARMS
from multigist.text.prominence import strays

_ROUNDING = 0.1  # "more than 240" and "about 250" agree with 247
APPROXIMATE = frozenset("least than over about around some nearly almost approximately roughly".split())
_RISING, _REVISED = (
    term_set("rise raise climb increase grow jump reach soar"),
    term_set("revise lower correct"),
)
_MAY_FALL = ("missing", "evacuated", "displaced")  # so the lower of two figures need not be the earlier
_FOUND = term_set("find recover rescue")


class Figure(NamedTuple):
    """One value of a toll, with every mention of it."""

    support: int  # independent reports that stand by it
    value: int
    days: list[dt.date]  # theirs, in order
    tolls: list[Toll]
    leads: bool  # some report opens with it
    status: Literal["stated", "earlier", "disputed"] = "stated"


@cached
def ranked_tolls(corpus: Corpus) -> dict[str, list[Figure]]:
    """For each kind, the main event's figures, the best first. Round ones that agree with it are left out."""
    by_kind: dict[str, list[Toll]] = {kind: [] for kind in HARMS.values()}
    for toll in _with_sums(read_tolls(corpus)):
        telling = toll.role in (Role.TOTAL, Role.DENIED, Role.FORMER) or _is_found(toll)
        if telling and not strays(corpus)[toll.document]:
            by_kind[toll.kind].append(toll)
    ranked = {
        kind: _ranked(corpus, [each for each in tolls if not _is_found(each)])
        for kind, tolls in by_kind.items()
    }
    if missing := ranked["missing"]:
        ended = [
            replace(each, value=0)
            for each in by_kind["missing"]
            if _is_found(each) and each.value >= missing[0].value
        ]
        for figure in _figures(corpus, ended):
            if not _before(figure, missing[0]):
                ranked["missing"] = [figure, *(each._replace(status="earlier") for each in missing)]
    return {kind: figures for kind, figures in ranked.items() if figures}


@cached
def outdated(corpus: Corpus) -> Bools:
    """For each sentence, whether it gives a toll that a better figure has replaced."""
    stale: set[int] = set()
    ranked = ranked_tolls(corpus)
    for best, *rest in ranked.values():
        stale |= {toll.sentence for each in rest for toll in each.tolls} - {
            toll.sentence for toll in best.tolls
        }
    if "dead" in ranked:  # a stale count of the injured must not cost the brief its death toll
        deaths = {toll.sentence for toll in ranked["dead"][0].tolls}
        stale -= deaths if deaths <= stale else set()
    copies = np.bincount(corpus.original)[corpus.original]
    # A lower figure in words that reports share is an early caption, even if it reads as background.
    stale |= {
        toll.sentence
        for toll in read_tolls(corpus)
        if toll.role is Role.OTHER_EVENT
        and copies[toll.sentence] > 1
        and toll.kind in ranked
        and toll.value < ranked[toll.kind][0].value
    }
    marked = np.zeros(len(corpus.sentences), bool)
    marked[list(stale)] = True
    return marked


def _with_sums(tolls: list[Toll]) -> list[Toll]:
    """A report with no total has one in "two pilots and ten passengers died"."""
    totalled = {(each.document, each.kind) for each in tolls if each.role is Role.TOTAL}
    lists = defaultdict(list)
    for toll in tolls:
        if toll.role in (Role.PART, Role.TOTAL):
            lists[toll.sentence, toll.tokens[-1]].append(toll)
    summed = []
    for parts in lists.values():
        first, tree = parts[0], parts[0].tree
        paths = [tree.path(first.tokens[1], each.tokens[1]) for each in parts[1:]]
        joined = all({tree.labels[n] for n in (*up, *down)} <= {"conj", "nummod"} for up, down in paths)
        if paths and joined and (first.role is Role.TOTAL or (first.document, first.kind) not in totalled):
            totalled.add((first.document, first.kind))
            tokens = (*(n for each in parts for n in each.tokens[:2]), first.tokens[-1])
            summed.append(
                replace(first, value=sum(each.value for each in parts), role=Role.TOTAL, tokens=tokens)
            )
    used = {(each.sentence, token) for each in summed for token in each.tokens}
    return summed + [each for each in tolls if (each.sentence, each.tokens[0]) not in used]


def _is_found(toll: Toll) -> bool:
    """As in "the three missing hikers were found"."""
    if toll.kind != "missing" or toll.tree.labels[toll.tokens[-1]] != "amod" or not toll.worded(_FOUND):
        return False
    part = (
        toll.tree.words[toll.tokens[0] - 2 : toll.tokens[0]] == ["of", "the"]
        and toll.tree.tags[toll.tokens[0] - 3] == "CD"
    )
    return not part and not stances(toll.tree)[toll.tokens[-1]].cues


def _ranked(corpus: Corpus, tolls: list[Toll]) -> list[Figure]:
    order = sorted(
        _figures(corpus, _of_one_event(corpus, _standing(_without_captions(corpus, tolls)))),
        key=lambda each: (each.support, each.leads, each.value),
        reverse=True,
    )
    if not order:
        return []
    best, standing = order[0], [each for each in order if each.support]
    for each in sorted(standing, key=lambda each: each.value):
        if each is not best and _supersedes(each, best):
            best = each
    best = next((each for each in standing if _corrects(each, best)), best)
    best = next((each for each in standing if _rounds(best, each.value)), best)
    rivals = [
        each._replace(status=_status(each, best))
        for each in order
        if each is not best and _is_rival(each, best)
    ]
    denied = all(each.role is Role.DENIED for each in best.tolls)
    return [best._replace(status="disputed") if denied else best, *rivals]


def _standing(tolls: list[Toll]) -> list[Toll]:
    """A report stands by its first total. A later figure is a total only if it is put as a change."""
    first = {
        toll.document: toll
        for toll in sorted(tolls, key=lambda each: each.sentence, reverse=True)
        if toll.role is Role.TOTAL
    }
    return [
        toll
        for toll in tolls
        if toll.role is not Role.TOTAL
        or toll.value == first[toll.document].value
        or toll.worded(_RISING | _REVISED)
    ]


def _of_one_event(corpus: Corpus, tolls: list[Toll]) -> list[Toll]:
    """Without the reports that have names, but none that the reports of the commonest figure have."""
    values = Counter(toll.value for toll in tolls)
    if len(values) < 2:
        return tolls
    tokens, named = (
        corpus.tokens,
        corpus.tokens.flags & (words.CAPITAL | words.STOP | words.CALENDAR) == words.CAPITAL,
    )
    named[corpus.sentences.first] = False
    names = Bags.of(
        corpus.sentences.document[tokens.sentence[named]], tokens.term[named], len(corpus.documents)
    )
    commonest = values.most_common(1)[0][0]
    known = {
        name
        for document in {each.document for each in tolls if each.value == commonest}
        for name in names[document].tolist()
    }
    return [
        toll
        for toll in tolls
        if not known or not len(own := names[toll.document]) or not known.isdisjoint(own.tolist())
    ]


def _is_rival(figure: Figure, best: Figure) -> bool:
    """Not a rounding, a count of some ("two children", "found two"), or a higher one that opens nothing."""
    if _rounds(figure, best.value) or {each.sentence for each in figure.tolls} <= {
        each.sentence for each in best.tolls
    }:
        return False
    if figure.value < best.value:
        whom = ("", *(own.counted for own in best.tolls))
        return any(each.counted in whom and not each.worded(_FOUND) for each in figure.tolls)
    return figure.leads or any(each.role is not Role.TOTAL for each in figure.tolls)


def _without_captions(corpus: Corpus, tolls: list[Toll]) -> list[Toll]:
    """A report stands by its highest total. A lower one in words that others share is a stale caption."""
    highest: defaultdict[int, int] = defaultdict(int)
    for toll in tolls:
        highest[toll.document] = max(highest[toll.document], toll.value * (toll.role is Role.TOTAL))
    copies = Counter(corpus.original[toll.sentence] for toll in tolls)
    return [
        replace(toll, role=Role.FORMER)
        if toll.value < highest[toll.document] and copies[corpus.original[toll.sentence]] > 1
        else toll
        for toll in tolls
    ]


def _figures(corpus: Corpus, tolls: list[Toll]) -> list[Figure]:
    by_value = defaultdict(list)
    for toll in tolls:
        by_value[toll.value].append(toll)
    days, found = report_days(corpus), []
    for value, same in by_value.items():
        sure = (each for each in same if each.role not in (Role.DENIED, Role.FORMER))
        documents = {each.document for each in sure if not stances(each.tree)[each.tokens[0]].claimed}
        support = len({corpus.syndication_group[each] for each in documents})
        found.append(
            Figure(
                support,
                value,
                sorted(filter(None, (days[each] for each in documents))),
                same,
                any(not corpus.sentences.position[each.sentence] for each in same),
            )
        )
    return found


def _status(rival: Figure, best: Figure) -> Literal["earlier", "disputed"]:
    if all(each.role is Role.DENIED for each in rival.tolls):
        return "disputed"
    replaced = any(each.role is Role.FORMER for each in rival.tolls) or _corrects(best, rival)
    if rival.value > best.value:
        return (
            "earlier"
            if replaced or (rival.tolls[0].kind == "missing" and _before(rival, best))
            else "disputed"
        )
    grows = _is_open(rival) and rival.tolls[0].kind not in _MAY_FALL
    rose = _is_later(best, rival) or grows or any(each.worded(_RISING) for each in best.tolls)
    return "earlier" if replaced or (rose and not _before(best, rival)) else "disputed"


def _supersedes(new: Figure, old: Figure) -> bool:
    """Tolls rise, so a higher figure prevails over a better supported one when it looks the later."""
    missing = new.tolls[0].kind == "missing"
    if new.value < old.value:
        return missing and _is_later(new, old)
    if _before(new, old) and (not _is_open(old) or missing):
        return False
    agreed = new.support >= old.support or (_is_open(old) and (new.support > 1 or not old.value))
    return (
        _is_later(new, old)
        or (agreed and new.leads >= old.leads)
        or any(each.worded(_RISING) for each in new.tolls)
    )


def _corrects(new: Figure, old: Figure) -> bool:
    """Whether a lower figure is given as a correction, and not before the higher one."""
    retracting = {each.document for each in old.tolls if each.role is Role.FORMER}
    said = any(each.worded(_REVISED) or each.document in retracting for each in new.tolls)
    return new.value < old.value and said and not _before(new, old)


def _is_later(new: Figure, old: Figure) -> bool:
    return bool(new.days and old.days and new.days[0] > old.days[0] and new.days[-1] >= old.days[-1])


def _before(one: Figure, other: Figure) -> bool:
    return bool(one.days and other.days and one.days[-1] < other.days[0])


def _is_open(figure: Figure) -> bool:
    """Whether it is mostly given as "at least nine" or "about 250"."""
    return 2 * sum(each.tree.word(each.tokens[0] - 1) in APPROXIMATE for each in figure.tolls) >= len(
        figure.tolls
    )


def _rounds(figure: Figure, exact: int) -> bool:
    return (
        figure.value % 10 == 0 != exact % 10
        and abs(figure.value - exact) <= _ROUNDING * figure.value
        and _is_open(figure)
    )
