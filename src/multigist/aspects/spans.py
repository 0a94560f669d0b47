"""From a probability for each token to spans that read well."""

import re
from dataclasses import dataclass, fields

import numpy as np

from multigist.aspects.network import Stretch
from multigist.records.template import Template
from multigist.text import words
from multigist.text.arrays import Bools, Floats, Ints, padded, ranges
from multigist.text.corpus import Corpus

ACCEPT = 0.5

# A token is inside a span from this probability, or from this share of its sentence's best. Cross-validated.
_SURE, _OF_BEST = 0.22, 0.5
_PEAK_OF_BEST = 0.75  # what a second span in the sentence must reach

_NO_CLAUSE_START = "and or but nor that which who whose whom where of s t to than as also then"
_NO_PHRASE_START = f"{_NO_CLAUSE_START} in on at by for from with into is are was were has have had been be"
_NO_START = {"clause": frozenset(_NO_CLAUSE_START.split()), "other": frozenset(_NO_PHRASE_START.split())}
# The function words that can close an answer: "power was cut off", "shot him", "did not".
_CLOSING = "up down out off him her them it us me you himself herself themselves itself not t more others"
_GOOD_END = frozenset(f"{_CLOSING} there here again so all both other m am may".split())
_NEGATIONS = frozenset(("no", "not", "never"))
_ENCLOSURE = re.compile(r'[()\[\]“”"]')
_CURRENCIES = np.array([*map(ord, "$£€¥")])
_PAIRS = (("(", ")"), ("[", "]"), ("“", "”"), ('"', '"'))


@dataclass(frozen=True)
class Spans:
    """Parallel arrays, by sentence, then aspect, then place. `start` and `end` are in `Corpus.text`."""

    sentence: Ints
    aspect: Ints  # into Template.aspects
    first: Ints  # into Corpus.tokens
    after: Ints
    start: Ints
    end: Ints
    score: Floats

    def __len__(self) -> int:
        return len(self.sentence)

    @classmethod
    def joined(cls, parts: list["Spans"]) -> "Spans":
        if len(parts) == 1:
            return parts[0]
        none = cls(*[np.zeros(0, np.int64)] * 6, score=np.zeros(0))  # type: ignore[misc, arg-type]
        return cls(*(np.concatenate([getattr(each, f.name) for each in (none, *parts)]) for f in fields(cls)))


def spans_of(corpus: Corpus, template: Template, stretch: Stretch, scores: Floats, tokens: Floats) -> Spans:
    """A span or more for each accepted score. Both arrays have a column an aspect, and the stretch's rows."""
    owner, aspect = (scores >= ACCEPT).nonzero()
    if not len(owner):
        return Spans.joined([])
    sizes = (stretch.after - stretch.first)[owner]
    pair, opening = np.arange(len(owner)).repeat(sizes), sizes.cumsum() - sizes
    place = ranges(stretch.first[owner], stretch.after[owner])
    probability = tokens[place, aspect[pair]]
    best = np.maximum.reduceat(probability, opening)[pair]
    inside = probability >= np.minimum(_SURE, _OF_BEST * best)

    joined = _joined_to_previous(corpus, stretch.token)[place]
    joined[opening] = False
    # One token short of a comma or the sentence's end, a clause is finished.
    parted = padded(corpus.tokens.start[stretch.token[1:]] - corpus.tokens.end[stretch.token[:-1]] > 1, True)
    clause = np.array([each.kind == "clause" for each in template.aspects])[aspect[pair]]
    inside[1:] |= inside[:-1] & ~parted[place[:-1]] & parted[place[1:]] & clause[1:] & (pair[1:] == pair[:-1])
    unit = (~joined).cumsum()
    inside = (np.bincount(unit, inside) > 0)[unit]
    inside[1:-1] |= inside[:-2] & inside[2:] & (pair[:-2] == pair[2:])
    follows = inside.copy()
    follows[1:] = inside[:-1]
    follows[opening] = False
    first = (inside & ~follows).nonzero()[0]
    size = np.add.reduceat(inside, first, dtype=np.int64)
    peak = np.maximum.reduceat(probability * inside, first) / np.maximum(best[first], 1e-9)
    kept = (peak >= _PEAK_OF_BEST) | (best[first] == 0)
    pair, size, peak, first = pair[first[kept]], size[kept], peak[kept], stretch.token[place[first[kept]]]

    sentence, aspect, score = stretch.sentence[owner[pair]], aspect[pair], scores[owner[pair], aspect[pair]]
    first, after = _trimmed(corpus, template, aspect, first, first + size)
    start, end = _extent(corpus, first, after)
    first, after = corpus.tokens.start.searchsorted(start), corpus.tokens.start.searchsorted(end)
    score = ACCEPT + (score - ACCEPT) * peak
    kept = after > first
    return Spans(*(each[kept] for each in (sentence, aspect, first, after, start, end)), score=score[kept])  # type: ignore[misc, arg-type]


def _joined_to_previous(corpus: Corpus, token: Ints) -> Bools:
    """Which tokens must stay with the one before: "Ann|Lee", "al|-Qaeda", "U|.S.", "didn|'t", "2|million"."""
    tokens, characters = corpus.tokens, corpus.characters
    start, flags, earlier = tokens.start[token], tokens.flags[token], tokens.flags[token - 1]
    gap, between = start - tokens.end[token - 1], characters[start - 1]
    spaced, possessive = between <= ord(" "), (characters[start] | 32 == ord("s")) & (flags & words.STOP > 0)
    apostrophe = (between == ord("'")) | (between == ord("’"))
    glued = (between == ord("-")) | (between == ord("&")) | (apostrophe & ~possessive)
    glued |= (between == ord(".")) & (earlier & words.INITIAL > 0)
    name = (flags & earlier & words.CAPITAL > 0) & ((flags | earlier) & (words.STOP | words.CALENDAR) == 0)
    name &= corpus.cased[corpus.sentences.document[tokens.sentence[token]]]
    after_stop = (gap == 2) & (characters[start - 2] == ord("."))
    titled = after_stop & (earlier & (words.ABBREVIATION | words.INITIAL) > 0)
    number = flags & earlier & words.NUMBER > 0
    joined: Bools = ((gap == 1) & (glued | (spaced & (name | number)))) | (titled & name)
    return joined


def _trimmed(corpus: Corpus, template: Template, aspect: Ints, first: Ints, after: Ints) -> tuple[Ints, Ints]:
    """Without dangling function words, and with a negation that stands just before."""
    tokens, terms, text = corpus.tokens, corpus.vocabulary.terms, corpus.text
    edges = tokens.flags[first] | tokens.flags[after - 1] | tokens.flags[first - 1]
    first, after, loose = first.copy(), after.copy(), (edges & words.STOP).nonzero()[0]
    term, flags = tokens.term.item, tokens.flags.item

    def dangles(token: int) -> bool:
        if not flags(token) & words.STOP or flags(token) & words.CAPITAL or terms[term(token)] in _GOOD_END:
            return False
        return text[tokens.start.item(token) - 1] not in "-."

    for span, low, high in zip(loose.tolist(), first[loose].tolist(), after[loose].tolist(), strict=True):
        not_first = _NO_START["clause" if template.aspects[aspect.item(span)].kind == "clause" else "other"]
        while low < high and terms[term(low)] in not_first and not flags(low) & words.UPPER:
            low += 1
        while low < high and dangles(high - 1):
            high -= 1
        if 0 < low < high and terms[term(low - 1)] in _NEGATIONS:
            low -= tokens.sentence.item(low - 1) == tokens.sentence.item(low)
        first[span], after[span] = min(low, high - 1), high if low < high else high - 1
    return first, after


def _extent(corpus: Corpus, first: Ints, after: Ints) -> tuple[Ints, Ints]:
    """Offsets that take in a currency sign, a per cent sign or an initial's stop, with brackets balanced."""
    tokens, characters, last = corpus.tokens, corpus.characters, np.maximum(after - 1, first)
    start, end = tokens.start[first], tokens.end[last]
    between_stops = (characters[end] == ord(".")) & (characters[end - 2] == ord("."))
    dotted = between_stops & (tokens.flags[last] & words.INITIAL > 0)
    end = np.where(after > first, end + (dotted | (characters[end] == ord("%"))), start)
    start -= (characters[start - 1, None] == _CURRENCIES).any(axis=1)
    for span, (low, high) in enumerate(zip(start.tolist(), end.tolist(), strict=True)):
        if _ENCLOSURE.search(corpus.text, low, high):
            start[span], end[span] = _balanced(corpus.text, low, high)
    return start, end


def _balanced(text: str, start: int, end: int) -> tuple[int, int]:
    while (cut := _balance_once(text, start, end))[2]:
        start, end, _ = cut
    return cut[:2]


def _balance_once(text: str, start: int, end: int) -> tuple[int, int, bool]:
    """Takes in a partner that stands next to the span, or else leaves out one bracket and says so."""
    for opener, closer in _PAIRS:
        if opener == closer:
            odd = text.count(opener, start, end) % 2
            unclosed = odd and text[text.rfind(opener, start, end) + 1].isalnum()
            unopened = odd and not unclosed
        else:
            unclosed = text.rfind(opener, start, end) > text.rfind(closer, start, end)
            closing = text.find(closer, start, end)
            unopened = closing >= 0 and opener not in text[start:closing]
        if unclosed and (near := text.find(closer, end, end + 2)) >= 0:
            end = near + 1
        elif unclosed and opener in "([":
            end = start + len(text[start : text.rfind(opener, start, end)].rstrip(" ,;:\n"))
            return start, end, True
        if unopened and text[start - 1] == opener:
            start -= 1
        elif unopened and opener in "([":
            start = end - len(text[text.find(closer, start, end) + 1 : end].lstrip(" ,;:\n"))
            return start, end, True
    return start, end, False
