"""Patterns from a pair of instances: Figure 1 of the paper, after Califf and Mooney 2003."""

from collections.abc import Sequence
from itertools import product

from multigist.aspects.polyu.patterns import Pattern, Step
from multigist.aspects.polyu.tags import Word

LONGEST_GAP = 6  # tokens; the bound keeps matching linear


def induce(one: Sequence[Word], other: Sequence[Word]) -> set[Pattern]:
    """Every generalisation of the two: where an attribute differs, as a disjunction or as a wildcard.

    The choice is made for the whole pattern, which gives at most 8. Each comes with and without the
    unmatched tokens at its ends.
    """
    aligned = _align(one, other)
    if all(isinstance(each, Step) for each in aligned):
        return set()
    patterns = set()
    for wild in product((False, True), repeat=len(Word._fields)):
        steps = [each if isinstance(each, Step) else _generalise(*each, wild) for each in aligned]
        before, after = isinstance(aligned[0], Step), isinstance(aligned[-1], Step)
        core = tuple(steps[before : len(steps) - after])
        if all(step.most <= LONGEST_GAP for step in core):
            patterns.add(core)
            patterns.add((*_edge(steps[:before]), *core, *_edge(steps[len(steps) - after :])))
    return patterns


def _align(one: Sequence[Word], other: Sequence[Word]) -> list[Step | tuple[Word, Word]]:
    """The longest match, and the same on either side of it. What never matches is a gap."""
    size, i, j = _longest_match(one, other)
    if not size:
        least, most = sorted((len(one), len(other)))
        return [Step(least=least, most=most)] if most else []
    middle = zip(one[i : i + size], other[j : j + size], strict=True)
    return [*_align(one[:i], other[:j]), *middle, *_align(one[i + size :], other[j + size :])]


def _longest_match(one: Sequence[Word], other: Sequence[Word]) -> tuple[int, int, int]:
    """Its length and where it starts in each. Two words match if they share the stem or the class."""
    best, runs = (0, 0, 0), dict[int, int]()
    for i, (lex, _, sem) in enumerate(one):
        runs = {
            j: runs.get(j - 1, 0) + 1 for j, b in enumerate(other) if b[0] == lex or (sem and b[2] == sem)
        }
        for j, size in runs.items():
            if size > best[0]:
                best = size, i + 1 - size, j + 1 - size
    return best


def _generalise(one: Word, other: Word, wild: Sequence[bool]) -> Step:
    lex, pos, sem = (
        () if not (a and b) else (a,) if a == b else () if anything else tuple(sorted((a, b)))
        for a, b, anything in zip(one, other, wild, strict=True)
    )
    return Step(lex, pos, sem)


def _edge(gaps: Sequence[Step]) -> list[Step]:
    """As many tokens as both instances have there, or fewer at the end of a sentence."""
    return [Step(least=0, most=min(gap.least, LONGEST_GAP)) for gap in gaps if gap.least]
