"""Every number in a corpus, with its value and, where it is a toll, what it counts."""

import re
from dataclasses import dataclass
from functools import lru_cache
from math import nan

import numpy as np

from multigist.grammar.roles import HARMS, once, roles
from multigist.text import words
from multigist.text.arrays import Floats, Ints
from multigist.text.corpus import Corpus

KINDS = ("", *HARMS)  # the names of `Figures.kind`
NO_TOLL, DEAD, INJURED, MISSING = range(4)

_KIND_OF = {word: kind for kind, lists in enumerate(HARMS.values(), 1) for word in " ".join(lists).split()}
_KIND_OF |= {"toll": DEAD, "tolls": DEAD}
_DIGITS = re.compile(r"\d{1,30}(?:\.\d{1,30})?(?![\d.,:])")

# Patterns over text.roles. A number comes before its harm, "nine people, including a child, were killed",
# or after: "killed nine", "the deaths of nine", "the toll rose to nine".
_VICTIMS = r"(?:[mgwNpz][ -]){0,3}"
_ASIDE = (
    r"[mwNpz],(?:[nBq#dwx] )(?:[^VS][ ,-]){0,12}?[^VS],|[io] (?:d )?(?:[wNnz] ){1,3}|n (?:[q#dwzc] ){1,6}"
)
_OBJECT_NEXT = r" (?:[dq#NpzVg]|a q|m [q#]|w[ .])"
_HARM_NEXT = (
    rf"(?:[ -]#){{0,4}} {_VICTIMS}(?:(?:{_ASIDE})(?=[bxS])|c (?=x ))?(?:[bxAhgtfoE] ){{0,6}}"
    rf"(?:S|V(?:(?<=[bhgt] V)|(?!{_OBJECT_NEXT})))"
)
_BEFORE_HARM = re.compile(f"#{_HARM_NEXT}"), re.compile(f"0(?! w i){_HARM_NEXT}")
_QUALIFIERS = r"(?:[aqm] |(?<=q )t |d (?=[qmT#])|T o ){0,4}"
_AFTER_HARM = (
    re.compile(rf"V(?<![bdt] V)(?<!b [xAg] V) (?:d )?{_QUALIFIERS}(?=#)"),
    re.compile(rf"S(?:(?<=x S)(?<!b x S)| o) {_QUALIFIERS}(?=#)"),
)
_TOLL = re.compile(
    rf"T(?: o (?:[dpxAw] ){{0,2}}([VS]))?(?:[ ,-][^VST]){{0,20}}?[ ,]"
    rf"(?:[tarbR] |(?<=T )o )(?:[xA] )?{_QUALIFIERS}(?=#)"
)
_NO_COUNT = re.compile(r"(?:#[ ,-])?#(?:%|[ -][uy]|,[uy],|,#,u|-[wN]| M[ ,]#|,#.[uy])")
_NO_NUMBER = re.compile(
    r"(?<=[wN]-)|(?<=M[ ,])#(?<![.]M #) [^pzb]|(?<=w o )# [SV]|(?<=w o d )# [SV]|(?<=G )|(?<=d N )|(?<=#,)#,"
)  # "MH-17", "March 5"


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
    tolls = _tolls(corpus) if english else {}
    counted = (corpus.vocabulary.word_flags & words.NUMBER > 0).take(tokens.word)
    counted[list(tolls)] = True
    first = counted.nonzero()[0]
    value = np.fromiter(map(_value, map(terms.__getitem__, tokens.term[first].tolist())), float, len(first))
    after = first + 1
    if english:
        first, after, value = _joined(corpus, first, value)
    kind, harm = np.zeros((2, len(first)), np.int64)
    if tolls:
        rows = first.searchsorted(list(tolls), "right") - 1
        kind[rows], harm[rows] = zip(*tolls.values(), strict=True)
        kind[value % 1 != 0] = NO_TOLL
        next_to = after[:-1] == first[1:]
        kind[:-2][next_to[:-1] & next_to[1:] & (harm > first)[:-2]] = (
            NO_TOLL  # a map's labels: "6 3 5 People fled"
        )
    return Figures(first, after, tokens.sentence[first], value, kind, harm)


@lru_cache(maxsize=10_000)
def _value(term: str) -> float:
    digits = _DIGITS.match(term)
    return float(digits[0]) if digits else 0.0 if term in ("no", "nobodi") else nan


def _joined(corpus: Corpus, first: Ints, value: Floats) -> tuple[Ints, Ints, Floats]:
    """Numbers of several tokens, each as one: "twenty-five", "1.2 million", "no one", "170, 000"."""
    role, spelled, word = roles(corpus), corpus.vocabulary.words, corpus.tokens.word
    after, kept = first + 1, np.ones(len(first), bool)
    head = joined = -1
    for row in ((first[1:] - first[:-1] <= 2).nonzero()[0] + 1).tolist():
        earlier, token = first.item(row - 1), first.item(row)
        between = role[2 * earlier + 1 : 2 * token]
        if between in (" ", "-", ",", " c "):
            head = head if joined == row - 1 else row - 1
            left, right = spelled[word.item(earlier)], spelled[word.item(token)]
            total = _extended(value.item(head), value.item(row - 1), value.item(row), left, between, right)
            if total is not None:
                value[head], after[head], kept[row], joined = total, token + 1, False, row
    first, after, value = first[kept], after[kept], value[kept]
    for half in re.finditer("H d #", role) if "H" in role else ():
        row = int(first.searchsorted(half.end() // 2))
        first[row], value[row] = half.start() // 2, value[row] / 2
    return first, after, value


def _extended(total: float, last: float, new: float, left: str, between: str, right: str) -> float | None:
    """The value of a number with one more token, or None where that token starts another number."""
    if right[0].isdigit():
        return total * 1000 + new if between == "," and len(left) <= len(right) == 3 and right < "1" else None
    if between == ",":
        return None
    if between != " c " and new > last and (new >= 100 or right.lower() == "dozen"):
        return round(total - total % new + total % new * new, 6)
    if left[0].isdigit():
        return None
    if last >= 100 > new or (between != " c " and last >= 20 and last % 10 == 0 and new < 10):
        return total + new
    return 0.0 if left.lower() == "no" else None


def _tolls(corpus: Corpus) -> dict[int, tuple[int, int]]:
    """For the first token of each toll, its kind and the token that tells it."""
    role, spelled, word = roles(corpus), corpus.vocabulary.words, corpus.tokens.word
    harms = {}
    for found in _TOLL.finditer(role) if "T" in role else ():
        start, number = found.span()
        harms[number] = found.start(1) if found[1] else start - 2 * (role[start - 2 : start] in ("S ", "V "))
    telling = _harmful(role)
    for pattern in _AFTER_HARM:
        harms.update(
            (found.end(), found.start()) for each in telling for found in pattern.finditer(role, *each)
        )
    harms = {number: harm for number, harm in harms.items() if not _NO_COUNT.match(role, number)}
    for found in [
        found for pattern in _BEFORE_HARM for each in telling for found in pattern.finditer(role, *each)
    ]:
        number = found.start()
        counts = not _NO_NUMBER.match(role, number) or _of_the_missing(corpus, number // 2)
        if counts and not _is_year(corpus, number // 2):
            harms.setdefault(number, found.end() - 1)
    return {
        number // 2: (kind, harm // 2)
        for number, harm in harms.items()
        if (kind := _KIND_OF.get(spelled[word[harm // 2]].lower()))
        and corpus.text[corpus.tokens.start[number // 2] - 1] not in "$£€"
    }


def _harmful(role: str) -> list[tuple[int, int]]:
    """The bounds, in the roles, of the sentences with a word of harm."""
    found, end, harms = [], 0, role.replace("S", "V")
    while (harm := harms.find("V", end)) >= 0:
        start, end = role.rfind(".", 0, harm) + 1, role.find(".", harm) + 1
        found.append((start, end))
    return found


def _of_the_missing(corpus: Corpus, token: int) -> bool:
    """Whether this is the number in "the bodies of four missing passengers"."""
    text, start, end = corpus.text, corpus.tokens.start[token], corpus.tokens.end[token]
    return text.startswith(" missing", end) and text.endswith(("bodies of ", "bodies of the "), 0, start)


def _is_year(corpus: Corpus, token: int) -> bool:
    """Whether four digits follow "in", "the" or a month, as in "the 2004 deaths"."""
    spelled = corpus.vocabulary.words[corpus.tokens.word[token]]
    return len(spelled) == 4 and "1800" < spelled < "2100" and roles(corpus)[2 * token - 2] in "idMsF#"
