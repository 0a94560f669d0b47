"""What another wording of a sentence may not change: its numbers, days and names."""

import re
from typing import NamedTuple

import numpy as np

from multigist.grammar.figures import KINDS, figures
from multigist.grammar.roles import once
from multigist.text import words
from multigist.text.corpus import Corpus


def _table(listed: str) -> dict[str, str]:
    """Each word to the first of its group."""
    return {word: group.split()[0] for group in listed.split(",") for word in group.split()}


_ORDINALS = {
    word: place
    for place, word in enumerate(
        """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
        fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split(),
        1,
    )
}
_UNITS = _table(
    """% percent per-cent pct, $ dollar dollars, £ pound pounds lb lbs, € euro euros, mile miles mph,
    km kilometre kilometres kilometer kilometers kph, foot feet ft, metre metres meter meters, inch inches,
    kg kilogram kilograms, minute minutes, hour hours, day days, week weeks, month months, year years"""
)
_SCALES = {"k": 1e3, "m": 1e6, "mn": 1e6, "million": 1e6, "b": 1e9, "bn": 1e9, "billion": 1e9, "tn": 1e12}
_SUFFIX = re.compile(r"[a-z]*$")
_NEXT_WORD = re.compile(r"[ -]?(%|per cent|[a-z]+)")
_CLOCK = re.compile(r"(\d\d?)[:.](\d\d)(?!\d)")
_NEAR_DAYS = frozenset(("yesterday", "today", "tomorrow"))


class Number(NamedTuple):
    first: int  # into Corpus.tokens
    after: int
    value: float | str  # a string for what is no quantity, such as 3.2.1
    unit: str  # "" when none is written
    counts: str  # a kind of toll, or else the term that follows; "" when there is neither


def numbers(corpus: Corpus, sentence: int) -> list[Number]:
    """In digits or in words, with ordinals: "twelve", "12" and "12th" have one value."""
    found, tokens, spelled = figures(corpus), corpus.tokens, corpus.vocabulary.words
    first, after = int(corpus.sentences.first[sentence]), int(corpus.sentences.after[sentence])
    own = slice(*found.sentence.searchsorted([sentence, sentence + 1]))
    columns = (each[own].tolist() for each in (found.first, found.after, found.value, found.kind))
    rows: list[tuple[int, int, float, int]] = list(zip(*columns, strict=True))
    english = tokens.word[first:after].tolist() if corpus.language.is_english else []
    for token, word in enumerate(english, first):
        place = _ORDINALS.get(spelled[word].lower())
        if place and not (place == 2 and token and tokens.flags[token - 1] & words.NUMBER):  # "10-second"
            rows.append((token, token + 1, float(place), 0))
    return [_number(corpus, *row, after) for row in sorted(rows)]


def _number(corpus: Corpus, first: int, after: int, value: float, kind: int, limit: int) -> Number:
    tokens, text = corpus.tokens, corpus.text
    start, end = int(tokens.start[first]), int(tokens.end[after - 1])
    written, unit = text[start:end].lower(), _UNITS.get(text[start - 2 : start].strip()[-1:], "")
    suffix = _SUFFIX.search(written)[0] if after - first == 1 and written[0].isdigit() else ""  # type: ignore[index]
    if suffix in _SCALES and (unit or suffix != "m" or "." in written):  # a bare "100m" may be a race
        value = round(value * _SCALES[suffix], 3)
    if unit in ("", "%"):
        following = _NEXT_WORD.match(text, end)
        unit = _UNITS.get(suffix or (following[1].replace(" ", "-") if following else ""), "")
    counts = KINDS[kind]
    if not counts and after < limit and tokens.start[after] == end + 1 and corpus.token_sense[after]:
        counts = corpus.vocabulary.terms[tokens.term[after]]
    if value != value:
        clock = _CLOCK.match(written)
        return Number(first, after, float(f"{clock[1]}.{clock[2]}") if clock else written, unit, counts)
    return Number(first, after, value, unit, counts)


def holds(theirs: list[Number], ours: Number) -> bool:
    """Whether they have this number, and not as something else while they give another for the same."""
    same = [each for each in theirs if each.value == ours.value and len({each.unit, ours.unit, ""}) < 3]
    if not same or not ours.counts or any(each.counts == ours.counts for each in same):
        return bool(same)
    if ours.counts in KINDS and all(each.counts in KINDS[1:] for each in same):
        return False
    return not any(each.counts == ours.counts for each in theirs)


@once
def common_terms(corpus: Corpus) -> list[bool]:
    """For each term, whether it is ever written in small letters."""
    vocabulary = corpus.vocabulary
    common = np.zeros(len(vocabulary.terms), bool)
    common[vocabulary.word_term[vocabulary.word_flags & words.LOWER > 0]] = True
    return common.tolist()


class Naming(NamedTuple):
    terms: set[int]
    names: set[int]
    days: set[str]
    doer: dict[int, int]  # for a word that follows a name, that name: "beat" in "Roma beat Napoli"


def naming(corpus: Corpus, sentence: int) -> Naming:
    span = slice(corpus.sentences.first[sentence], corpus.sentences.after[sentence])
    terms, spelled = corpus.tokens.term[span].tolist(), corpus.vocabulary.terms
    found, name = Naming(set(terms), set(), set(), {}), None
    for place, (term, flags) in enumerate(zip(terms, corpus.tokens.flags[span].tolist(), strict=True)):
        before, name = name, None
        if flags & words.STOP and not flags & words.UPPER:
            continue
        if flags & words.CALENDAR:
            found.days.add(spelled[term][:3])
        elif flags & words.CAPITAL:
            if not flags & (words.LIGHT | words.NUMBER) and (place or not common_terms(corpus)[term]):
                found.names.add(name := term)
        elif spelled[term] in _NEAR_DAYS:
            found.days.add(spelled[term])
        elif before is not None:
            found.doer[term] = before
    return found
