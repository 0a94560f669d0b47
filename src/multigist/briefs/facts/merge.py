"""From each report's answers to the few that most reports agree on."""

from collections import defaultdict

from multigist.briefs.facts.answer import Answer, Group
from multigist.briefs.facts.reports import Reports
from multigist.text.english import EVENTS
from multigist.text.semantic import Embedder
from multigist.text.similarity import REPEAT_COSINE

_MOST = 3  # answers to an aspect, not counting rival figures
# Two answers are one when they share this much, by weight, of the shorter and of the longer.
_OF_SHORTER, _OF_LONGER = 0.6, 0.25
_DAMPING = 3.0  # about one word's weight: a full answer beats its own most agreed word
_FLOOR = 0.15  # of the best answer's support
# The weight that an answer needs, over its reports: a real one is seldom said only weakly when many report.
_ENOUGH, _ENOUGH_EACH = 0.62, 0.08
_EMBEDDED = 30  # answers an aspect
_DEVELOPMENTS = frozenset(range(1, len(EVENTS) + 1))


def merge(reports: Reports, answers: list[Answer], embedder: Embedder | None, own: bool) -> list[Group]:
    """The best supported first, each followed by any rivals of its figure.

    A user's `own` aspect may ask for what one report says in passing, so any accepted answer will do.
    """
    answers = [each for each in answers if each.senses]
    weight = reports.sense_weight.__getitem__
    heft = [sum(map(weight, each.senses)) for each in answers]
    scores = _support(reports, answers, heft)
    left = sorted(range(len(answers)), key=scores.__getitem__, reverse=True)
    vectors = {}
    if embedder:
        texts = [reports.corpus.quote(answers[each].start, answers[each].end) for each in left[:_EMBEDDED]]
        vectors = dict(zip(left, embedder(texts), strict=False))
    floor = _FLOOR * max(scores, default=0)
    enough = 0 if own else min(_ENOUGH, _ENOUGH_EACH * (1 + len(reports.dates)))
    groups: list[Group] = []
    denials: set[int] = set()
    for _ in range(_MOST):
        if not left or (scores[left[0]] < floor and left[0] not in denials):
            break
        best, *rest = left
        head, same, left, contradicted = answers[best], [], [], best in denials
        for index in rest:
            other = answers[index]
            if not vectors and head.senses.isdisjoint(other.senses):
                left.append(index)
                continue
            shared = sum(map(weight, head.senses & other.senses))
            shorter, longer = (
                (heft[best], heft[index]) if heft[best] < heft[index] else (heft[index], heft[best])
            )
            alike = shared >= _OF_SHORTER * shorter and shared >= _OF_LONGER * longer
            if index in vectors and best in vectors and not alike:
                alike = vectors[best] @ vectors[index] > REPEAT_COSINE
            if alike and head.negated == other.negated and not _other_development(head, other):
                same.append(other)
                continue
            if (
                alike
                and head.negated != other.negated
                and shared >= _OF_SHORTER * longer
                and reports.voice[head.sentence] != reports.voice[other.sentence]
            ):
                contradicted = True
                denials.add(index)
            left.append(index)
        if (
            sum({reports.voice[each.sentence]: each.weight for each in (*reversed(same), head)}.values())
            < enough
        ):
            continue
        found = _by_figure(reports, head, same)
        found[0].contradicted = contradicted
        groups += found
    return groups


def _support(reports: Reports, answers: list[Answer], heft: list[float]) -> list[float]:
    """An answer's own weight, times that of the independent reports that use its words."""
    said: defaultdict[int, dict[int, float]] = defaultdict(dict)
    for each in sorted(answers, key=lambda each: each.weight):
        voice = reports.voice[each.sentence]
        for sense in each.senses:
            said[sense][voice] = each.weight
    support = {sense: reports.sense_weight[sense] * sum(voices.values()) for sense, voices in said.items()}
    return [
        each.weight * sum(map(support.__getitem__, each.senses)) / (size + _DAMPING * (not each.unknown))
        for each, size in zip(answers, heft, strict=True)
    ]


def _other_development(one: Answer, other: Answer) -> bool:
    """Whether they tell of different things, as "convicted of fraud" and "acquitted of fraud" do."""
    ours, theirs = one.senses & _DEVELOPMENTS, other.senses & _DEVELOPMENTS
    return bool(ours and theirs and not ours & theirs)


def _by_figure(reports: Reports, head: Answer, same: list[Answer]) -> list[Group]:
    """Answers in like words, split where other reports give another figure for the same thing."""
    agreeing = [head]
    rivals: dict[frozenset[float], list[Answer]] = {}
    for each in same:
        rival = dict(each.units).keys() & dict(head.units).keys() - dict(each.units & head.units).keys()
        if (
            each.values <= head.values
            or head.values <= each.values
            or (each.units & head.units and not rival)
        ):
            agreeing.append(each)
        elif rival:
            rivals.setdefault(each.values, []).append(each)
    if not rivals:
        return [Group(agreeing)]
    # Two figures in one report are of two things.
    ours = {reports.voice[each.sentence] for each in agreeing if each.values}
    sides = [agreeing, *(side for side in rivals.values() if reports.voice[side[0].sentence] not in ours)]
    sides.sort(key=lambda side: -len({reports.voice[each.sentence] for each in side if each.values}))
    return [Group(side, differs=place > 0) for place, side in enumerate(sides)]
