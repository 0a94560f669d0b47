"""Numbers in digits or in words, with their values and units. They are read from tokens, with no tree."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from multigist.grammar.tree import Tree
from multigist.text import english
from multigist.text.corpus import cached

_DIGITS = re.compile(r"(\d{1,3}(?:,\d{3}){1,9}|\d{1,30})(\.\d{1,30})?([a-z]*)")
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?:[ap]m)?")
_SUFFIXES = {"k": 1e3, "m": 1e6, "mn": 1e6, "b": 1e9, "bn": 1e9, "tn": 1e12}
_HUNDRED = 100


class Number(NamedTuple):
    first: int  # tokens
    last: int
    value: float | str  # a string for what is no quantity, such as 3.2.1
    unit: str  # "" when none is written, and "th" for an ordinal


def numbers(words: Sequence[str], named: Mapping[str, int] = english.NUMBERS) -> list[Number]:
    """The numbers among tokens in small letters: "twelve", "12" and "a dozen" have one value."""
    found: list[Number] = []
    ordinals = english.ORDINALS if named is english.NUMBERS else {}
    for first in [
        n for n, word in enumerate(words) if word in named or word in ordinals or word[:1].isdigit()
    ]:
        if found and first <= found[-1].last:
            continue
        if words[first] not in ordinals:
            found.append(_number(words, first, named))
        elif not (found and words[first] == "second" and first - found[-1].last <= 2):  # "a 10-second delay"
            found.append(Number(first, first, ordinals[words[first]], "th"))
    return found


@cached
def numbers_in(tree: Tree) -> list[Number]:
    return numbers(tree.words)


def _number(words: Sequence[str], first: int, named: Mapping[str, int]) -> Number:
    word, before, suffix = words[first], words[first - 1] if first else "", ""
    unit = english.UNITS[before] if before in ("$", "£", "€") else ""
    if digits := _DIGITS.fullmatch(word):
        value, suffix = float(digits[1].replace(",", "") + (digits[2] or "")), digits[3]
        if suffix in _SUFFIXES and (unit or suffix != "m" or digits[2]):  # a bare "100m" may be a race
            value *= _SUFFIXES[suffix]
    elif clock := _CLOCK.fullmatch(word):
        return Number(first, first, float(f"{clock[1]}.{clock[2]}"), "o'clock")
    elif word in named:
        value = named[word]
    else:
        return Number(first, first, word, unit)
    value, last = _extended(words, first, value, named)
    if list(words[max(first - 2, 0) : first]) == ["half", "a"]:
        first, value = first - 2, value / 2
    elif before == "no" and word == "one":
        first, value = first - 1, 0
    after = "".join(words[last + 1 : last + 3])
    following = (
        "percent"
        if after == "percent"
        else after[1:]
        if after[:1] == "-"
        else "".join(words[last + 1 : last + 2])
    )
    return Number(first, last, round(value, 6), unit or english.UNITS.get(suffix or following, ""))


def _extended(words: Sequence[str], last: int, total: float, named: Mapping[str, int]) -> tuple[float, int]:
    """The value and last token of "twenty-five", "1.2 million", "two hundred and six" or "170, 000"."""
    part, spelled = total, words[last] in named
    while last + 1 < len(words):
        link = words[last + 1] if words[last + 1] in ("-", "and", ",") and last + 2 < len(words) else ""
        word = words[last + 1 + bool(link)]
        new = named.get(word, 0)
        if link == "," and not spelled and len(words[last]) <= 3 and re.fullmatch(r"0\d\d", word):
            total = total * 1000 + int(word)
        elif not new or link == ",":
            break
        elif link != "and" and (new > part or not spelled) and (new >= _HUNDRED or word == "dozen"):
            total += (total % new if spelled else total) * (new - 1)
        elif spelled and (
            part >= _HUNDRED > new or (link != "and" and part in range(20, 100, 10) and new < 10)
        ):
            total += new
        else:
            break
        part, last = new, last + 1 + bool(link)
    return total, last
