"""Patterns over tokens, and a matcher that is linear in the text.

A set of tokens is the bits of one integer, so a step of a pattern is a shift and a mask over the whole text.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from multigist.aspects.polyu.tags import Word
from multigist.text.arrays import Bools, Ints, intern


class Step(NamedTuple):
    """From `least` to `most` tokens, each with one of the values listed. An empty list admits any."""

    lex: tuple[str, ...] = ()
    pos: tuple[str, ...] = ()
    sem: tuple[str, ...] = ()
    least: int = 1
    most: int = 1

    def __str__(self) -> str:
        tests = (("lex", self.lex), ("pos", self.pos), ("sem", self.sem))
        shown = " ".join(f"{name}:{'|'.join(values)}" for name, values in tests if values)
        repeats = "" if self.least == self.most == 1 else f"{{{self.least},{self.most}}}"
        return (f"[{shown}]" if shown else "*") + repeats


Pattern = tuple[Step, ...]


def spelled(pattern: Pattern) -> str:
    return " ".join(map(str, pattern))


class Matcher:
    """Over tokens, each given as its index in `words` and its sentence. No match crosses a sentence's end."""

    def __init__(self, words: Sequence[Word], word: Ints, sentence: Ints) -> None:
        self._bit = np.arange(len(word)) + sentence  # an unused bit follows each sentence
        self._size = int(self._bit.max(initial=0)) + 2
        self._every = self.bits(np.arange(len(word)))
        self._holders: list[tuple[dict[str, int], Ints, list[int]]] = []
        for attribute in range(len(Word._fields)):
            ids, values = intern([each[attribute] for each in words])
            order = ids[word].argsort(kind="stable")
            bounds = ids[word][order].searchsorted(np.arange(len(values) + 1)).tolist()
            self._holders.append((dict(zip(values, range(len(values)), strict=True)), order, bounds))
        self._masks: dict[tuple[int, str], int] = {}

    def bits(self, tokens: Ints | Bools) -> int:
        chosen = np.zeros(self._size, bool)
        chosen[self._bit[tokens]] = True
        return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")

    def tokens(self, bits: int) -> Ints:
        packed = np.frombuffer(bits.to_bytes(self._size // 8 + 1, "little"), np.uint8)
        return self._bit.searchsorted(np.unpackbits(packed, bitorder="little").view(bool).nonzero()[0])

    def cover(self, pattern: Pattern) -> int:
        """The tokens that lie in some match."""
        reached, moves = self._every, []  # a bit is set where the next token may be taken
        for step in pattern:
            mask = self._mask(step)
            for taken in range(step.most):
                optional = taken >= step.least
                moves.append((reached, mask, optional))
                reached = (reached & mask) << 1 | (reached if optional else 0)
            if not reached:
                return 0
        covered = 0
        for before, mask, optional in reversed(moves):
            used = reached >> 1 & mask & before
            covered |= used
            reached = used | (reached & before if optional else 0)
        return covered

    def _mask(self, step: Step) -> int:
        mask = self._every
        for attribute, values in enumerate((step.lex, step.pos, step.sem)):
            if values and mask:
                mask &= reduce(or_, [self._having(attribute, value) for value in values])
        return mask

    def _having(self, attribute: int, value: str) -> int:
        if (attribute, value) not in self._masks:
            ids, order, bounds = self._holders[attribute]
            at = ids.get(value)
            self._masks[attribute, value] = 0 if at is None else self.bits(order[bounds[at] : bounds[at + 1]])
        return self._masks[attribute, value]
