"""Whether a passage has a name, in any of its usual forms."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from multigist.text import english, words
from multigist.text.corpus import Corpus

_TITLES = frozenset("mr mrs ms miss dr sir jr sr co tv ok ceo dna pm am".split())
_ABBREVIATIONS = frozenset(english.LISTS[words.ABBREVIATION].split())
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


def named_in(corpus: Corpus, written: str) -> Callable[[int], bool]:
    """A passage holds "Paul Merson" if it has "Merson", as long as its document has the whole name."""
    parts = [part for part in _keys(written) if part not in _TITLES]
    parts = [part for part in parts[:-1] if part not in _ABBREVIATIONS] + parts[-1:]  # as "Sen." is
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
    short = _ABBREVIATIONS.intersection(part[:size] for size in range(3, len(part)))
    return [part, *short, *(part + end for end in endings), *(part.removesuffix(end) for end in endings)]
