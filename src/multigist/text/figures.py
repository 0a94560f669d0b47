"""Every number in a corpus, with its value and, where it is a toll, what it counts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import nan

import numpy as np

from multigist.text import words
from multigist.text.arrays import Floats, Ints
from multigist.text.corpus import Corpus
from multigist.text.roles import HARMS, once, roles

KINDS = ("", *HARMS)  # the names of `Figures.kind`
NO_TOLL, DEAD, INJURED, MISSING = range(4)

_KIND_OF = {word: kind for kind, lists in enumerate(HARMS.values(), 1) for word in " ".join(lists).split()}
_DIGITS = re.compile(r"\d{1,30}(?:\.\d{1,30})?(?![\d.,:])")

# Patterns over text.roles. `_AFTER` starts at a number, and the others end at one.
_VICTIMS = r"(?:[mgwNp][ -]){0,3}"
_ASIDE = (
    r"(?:[mwNp],(?:[nq\#dw] )(?:[^VS][ ,-]){0,12}?[^VS],(?=[bxS])|(?:[io] (?:d )?(?:[wNn] ){1,3})(?=[bxS]))"
)
_AFTER = re.compile(
    rf"[\#0](?:[ -]\#){{0,4}} (?:{_VICTIMS}{_ASIDE}?(?:c (?=x ))?)(?:[bxhgtfo] ){{0,6}}"
    r"(?:(?<=[bxhgt] )V(?<!x V)|S|V(?! (?:[dq\#NpVg]|a q|m [q\#]|w[ .])))"
)
_QUALIFIERS = r"(?:[aqm] |(?<=q )t |d (?=[qmT])|T o ){0,4}"
_OBJECT = re.compile(rf"V(?<!b V)(?<!d V)(?<!b [xg] V) (?:d )?{_QUALIFIERS}(?=\#)")
_VICTIMS_OF = re.compile(rf"S(?:(?<=x S)(?<!b x S)| o) {_QUALIFIERS}(?=\#)")
_TOLL = re.compile(
    rf"T(?: o (?:[dpxw] ){{0,2}}([VS]))?(?:[ ,-][^VST]){{0,16}}?[ ,](?:[tarbR] |(?<=T )o )(?:x )?{_QUALIFIERS}(?=\#)"
)
_NO_NUMBER = re.compile(r"(?<=[wN]-)|(?<=M )\#(?<![.]M \#) [^p]")  # "MH-17", "March 5"
_NO_COUNT = re.compile(r"(?:\#[ -])*\#(?:%|[ -]u|-[wN]|[ ]M[ ]\#)")


@dataclass(frozen=True)
class Figures:
    """Parallel arrays, in order. The "no" of "no one was hurt" is a toll of 0; a clock time has no value."""

    first: Ints  # into Corpus.tokens
    after: Ints
    sentence: Ints
    value: Floats
    kind: Ints  # into KINDS
    harm: Ints  # of a toll, the token that says what it counts

    def __len__(self) -> int:
        return len(self.first)


@once
def figures(corpus: Corpus) -> Figures:
    tokens, terms = corpus.tokens, corpus.vocabulary.terms
    english = corpus.language.is_english
    tolls = dict(_tolls(corpus)) if english else {}
    counted = tokens.flags & words.NUMBER > 0
    counted[list(tolls)] = True
    first = counted.nonzero()[0]
    value = np.array([_value(terms[term]) for term in tokens.term[first].tolist()], np.float64)
    after = first + 1
    if english:
        first, after, value = _joined(corpus, first, value)
    kind, harm = np.zeros((2, len(first)), np.int64)
    if tolls:
        rows = first.searchsorted(list(tolls), "right") - 1
        kind[rows], harm[rows] = zip(*tolls.values(), strict=True)
        kind[value % 1 != 0] = NO_TOLL
    return Figures(first, after, tokens.sentence[first], value, kind, harm)


@lru_cache(maxsize=10_000)
def _value(term: str) -> float:
    digits = _DIGITS.match(term)
    return float(digits[0]) if digits else 0.0 if term in ("no", "nobodi") else nan


def _joined(corpus: Corpus, first: Ints, value: Floats) -> tuple[Ints, Ints, Floats]:
    """Numbers of several words, each as one: "twenty-five", "1.2 million", "two hundred and six", "no one"."""
    role, flags = roles(corpus), corpus.tokens.flags
    after, kept = first + 1, np.ones(len(first), bool)
    head, scale = 0, 0.0
    for row in ((first[1:] - first[:-1] <= 2).nonzero()[0] + 1).tolist():
        token, word = first[row], value[row]
        if kept[row - 1]:
            head, scale = row - 1, value[row - 1]
        between, total = role[2 * first[row - 1] + 1 : 2 * token], value[head]
        if flags[token] & words.DIGIT or not (between in (" ", "-") or (between == " c " and scale >= 100)):
            continue
        spelled = not flags[first[row - 1]] & words.DIGIT
        if (
            between != " c "
            and word > scale
            and (word >= 100 or corpus.text[corpus.tokens.start[token]] in "dD")
        ):
            value[head] = round(total - total % word + total % word * word, 6)
        elif spelled and (scale >= 100 > word or (scale >= 20 and scale % 10 == 0 and word < 10)):
            value[head] += word
        elif total:
            continue
        after[head], kept[row], scale = token + 1, False, word
    return first[kept], after[kept], value[kept]


def _tolls(corpus: Corpus) -> Iterator[tuple[int, tuple[int, int]]]:
    """The first token of each toll, with its kind and the token that tells it. A later reading prevails."""
    role, spelled, word = roles(corpus), corpus.vocabulary.words, corpus.tokens.word

    def kind_at(place: int) -> int:
        return _KIND_OF.get(spelled[word[place // 2]].lower(), NO_TOLL)

    def spelling(place: int) -> str:
        return spelled[word[place // 2]].lower()

    for found in _TOLL.finditer(role):
        start, number = found.span()
        harm = found.start(1) if found[1] else start - 2 if role[start - 2 : start] in ("S ", "V ") else start
        kind = kind_at(harm) or (DEAD if spelling(start) == "toll" else NO_TOLL)
        if kind and not _NO_COUNT.match(role, number):
            yield number // 2, (kind, harm // 2)
    objects = set()
    for pattern in (_OBJECT, _VICTIMS_OF):
        for found in pattern.finditer(role):
            harm, number = found.span()
            if not _NO_COUNT.match(role, number):
                objects.add(number)
                yield number // 2, (kind_at(harm), harm // 2)
    for found in _AFTER.finditer(role):
        number, harm = found.start(), found.end() - 1
        if number not in objects and not _NO_NUMBER.match(role, number) and not _is_year(corpus, number // 2):
            yield number // 2, (kind_at(harm), harm // 2)


def _is_year(corpus: Corpus, token: int) -> bool:
    """Whether four digits follow "in", "the" or a month, as in "the 2004 deaths"."""
    spelled = corpus.vocabulary.words[corpus.tokens.word[token]]
    return len(spelled) == 4 and "1800" < spelled < "2100" and roles(corpus)[2 * token - 2] in "idMxF#"
