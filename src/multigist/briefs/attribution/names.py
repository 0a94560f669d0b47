"""The names in a summary, which is the last document of its corpus, and whether a passage has them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from multigist.briefs.particulars import common_terms
from multigist.grammar.roles import once
from multigist.text import words
from multigist.text.arrays import Bools
from multigist.text.corpus import Corpus
from multigist.text.wordnet import CLASSES, word_classes

_NO_NAME = words.STOP | words.LIGHT | words.NUMBER
_TITLES = frozenset("mr mrs ms miss dr sir jr sr co tv ok ceo dna pm am".split())
_ADJECTIVE_ENDINGS = frozenset(("n", "an", "ian", "i", "ese", "es", "ish", "s"))  # "Iran" and "Iranian"
_SAME_NAME = {
    word: group.split()[0]
    for group in """us usa america american, uk britain british, france french, spain spanish, china chinese,
        germany german, netherlands dutch, greece greek, turkey turkish, poland polish, ireland irish,
        scotland scottish, wales welsh, england english, sweden swedish, denmark danish, switzerland swiss,
        canada canadian, mexico mexican, italy italian, norway norwegian, afghanistan afghan,
        january jan, february feb, april apr, june jun, july jul, august aug, september sep sept, october oct,
        november nov, december dec, tuesday tue tues, thursday thu thur thurs, friday fri""".split(",")
    for word in group.split()
}
_WORD = re.compile(r"(?:[^\W\d_]\.\s?)+[^\W\d_]\b(?=\.)|[^\W_]+")
_CAPITALISED = re.compile(r"[A-Z][a-z]+(?: (?:of |and |for |the )*[A-Z][a-z]+)+")
_STEPS = (1, 2, -1, -2, -3)  # a middle name; "Lee, Ann"; "the zoo in Cleveland"
_COMMON_ENDINGS = ("ermen", "smen", "women", "ists", "goers")  # the dictionary lacks many such words
_EVERYDAY = 5.0  # the IDF of a word in one article in 150


def name_spans(corpus: Corpus, sentence: int) -> Iterator[tuple[int, int]]:
    """The first token of each name, and the one after its last."""
    tokens, named = corpus.tokens, _named(corpus)
    first = None
    for token in range(corpus.sentences.first[sentence], corpus.sentences.after[sentence]):
        if named[token]:
            first = token if first is None else first
            gap = corpus.text[tokens.end[token] : tokens.start[min(token + 1, len(named) - 1)]]
            joins = (
                gap.isspace()
                or gap in ("-", "'", "’")
                or (gap == "." and tokens.flags[token] & words.INITIAL)
            )
            if not (joins and token + 1 < corpus.sentences.after[sentence] and named[token + 1]):
                if token > first or not tokens.flags[token] & words.INITIAL:
                    yield first, token + 1
                first = None


@once
def _named(corpus: Corpus) -> Bools:
    """For each token of the summary. Where a capital tells nothing, the sources and a dictionary decide."""
    tokens, flags, size = corpus.tokens, corpus.tokens.flags, len(corpus.vocabulary.terms)
    capital, small = flags & words.CAPITAL > 0, flags & words.LOWER > 0
    opens = np.isin(corpus.characters[tokens.start - 1], [*map(ord, "\"“'‘")])
    opens[1:] |= corpus.characters[tokens.end[:-1]] == ord(":")
    opens[corpus.sentences.first] = True
    cased = corpus.cased[corpus.sentences.document[tokens.sentence]]
    proper = np.bincount(tokens.term[capital & ~opens & cased], minlength=size) > 0
    summary = tokens.start >= corpus.document_start[-1]
    named: Bools = flags & _NO_NAME == 0
    if capital[summary].any() and small[summary].any():
        named &= capital & (~opens | _opens_as_a_name(corpus, proper))
        named |= capital & (flags & words.INITIAL > 0) & (corpus.characters[tokens.end] == ord("."))
        named |= flags & (words.UPPER | words.NUMBER) == words.UPPER
    else:
        named &= (proper & (np.bincount(tokens.term[small & ~summary], minlength=size) == 0))[tokens.term]
    return named


def _opens_as_a_name(corpus: Corpus, proper: Bools) -> Bools:
    """For each token, whether it is a name even as a sentence's first word. `proper` is for each term."""
    tokens, flags = corpus.tokens, corpus.tokens.flags

    def ends(*endings: str) -> Bools:
        return np.array([word.endswith(endings) for word in corpus.vocabulary.words], bool)[tokens.word]

    def before(those: Bools) -> Bools:
        return np.append(those[1:] & (tokens.start[1:] - tokens.end[:-1] == 1), False)

    noun, verb = word_classes(corpus)
    known = ((noun > 0) | (verb > 0) | (corpus.idf < _EVERYDAY))[tokens.term] | ends(*_COMMON_ENDINGS)
    place = (noun == CLASSES.index("noun.location")) | [
        term in _SAME_NAME for term in corpus.vocabulary.terms
    ]
    singular, verbal = ~ends("s", "men", "children", "staff"), ends("ing", "ed", "ly")
    found: Bools = proper[tokens.term] | (flags & words.CALENDAR > 0) | ~known | place[tokens.term] & singular
    found |= ~verbal & before(flags & words.CAPITAL > 0)
    # A common noun in the singular would mostly have an article: "Baker resigned", "Stone's", "Evans has".
    third_person = ends("s") & (flags & (words.PAST | words.INITIAL) > 0)
    found |= ~verbal & (singular & before(flags & words.PAST > 0) | before(third_person))
    found &= ~np.array(common_terms(corpus))[tokens.term] & (flags & (words.STARTER | words.CONNECTIVE) == 0)
    return found


def named_in(corpus: Corpus, first: int, after: int) -> Callable[[int], bool]:
    """A passage holds "Paul Merson" if it has "Merson", as long as its document has the whole name."""
    written = corpus.quote(corpus.tokens.start[first], corpus.tokens.end[after - 1] + 1)
    parts = [part for part in _keys(written) if part not in _TITLES]
    short = "".join(part[0] for part in parts)

    def holder(passage: int) -> bool:
        text = corpus.sentence_text(passage)
        here = _forms(text)
        if len(parts) > 1 and re.search(rf"\b{re.escape(short.upper())}\b", text.replace(".", "")):
            return True
        if len(parts) < 2:
            return all(_among(part, here) for part in parts)
        document = corpus.documents[corpus.sentences.document[passage]].text
        return any(_among(part, here) for part in parts) and _together(parts, _places(document))

    return holder


def _together(parts: list[str], places: dict[str, list[int]]) -> bool:
    """Whether each word of a name stands near the next: "Ann Lee" is not in "Ann Cole met Tom Lee"."""
    found = [{place for form in _variants(part) for place in places.get(form, ())} for part in parts]
    return all(
        any(place + step in following for place in these for step in _STEPS)
        for these, following in pairwise(found)
    )


@lru_cache(maxsize=64)
def _places(text: str) -> dict[str, list[int]]:
    places = defaultdict(list)
    for place, key in enumerate(_keys(text)):
        places[key].append(place)
    return places


@lru_cache(maxsize=256)
def _forms(text: str) -> frozenset[str]:
    """Its words, and the initials of its longer names."""
    initials = ["".join(filter(str.isupper, name)).lower() for name in _CAPITALISED.findall(text)]
    initials += [each[start:end] for each in initials for start, end in ((1, None), (0, 2), (0, 3))]
    return frozenset([*_keys(text), *(_SAME_NAME.get(each, each) for each in initials)])


def _keys(text: str) -> list[str]:
    """Words without case, accents or the full stops of "U.S."."""
    if not text.isascii():
        text = "".join(
            each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each)
        )
    found = (word if word != "us" else "we" for word in _WORD.findall(text))
    keys = (word.replace(".", "").replace(" ", "").casefold() for word in found)
    return [_SAME_NAME.get(key, key) for key in keys]


def _among(part: str, forms: frozenset[str]) -> bool:
    return not forms.isdisjoint(_variants(part))


def _variants(part: str) -> list[str]:
    endings = _ADJECTIVE_ENDINGS if len(part) > 3 else ()
    return [part, *(part + end for end in endings), *(part.removesuffix(end) for end in endings)]
