"""English text as a string of roles, in which a toll is a short regular expression.

Token `n` is characters `2n` and `2n + 1`: its role, and the gap after it. "Floods killed at least 12 people."
is `w V a q # p.`. A gap is a space, a hyphen, a comma for any pause, or a full stop at the sentence's end.
"""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

import numpy as np

from multigist.text import words
from multigist.text.corpus import Corpus
from multigist.text.keys import Index, string_keys

T = TypeVar("T")

# For each kind of toll: the words that can take the victims as their object, and those that cannot.
HARMS = {
    "dead": (
        "kill kills killed killing murdered murdering massacred",
        "dead die dies died dying perished drowned slain death deaths fatality fatalities lives",
    ),
    "injured": ("injure injures injured injuring wounded wounding hurt hurting", "injuries wounds"),
    "missing": ("", "missing unaccounted"),
    "evacuated": ("evacuate evacuates evacuated evacuating", "flee fled"),
    "displaced": ("displaced displaces displacing", "homeless"),
    "ill": ("sickened sickening sickens infected infecting", "ill"),
}
_WORDS = {
    "V": " ".join(active for active, _ in HARMS.values()),
    "S": " ".join(state for _, state in HARMS.values()),
    "T": "toll tolls count tally number total figure",
    "0": "no nobody",
    # Anyone, and those who are mostly some of the victims.
    "p": "people person persons others victims individuals",
    "z": """child children women woman girls boys babies officer officers policemen firefighter firefighters
        soldier soldiers troops crew staff personnel foreigners rescuers attackers gunmen militants""",
    # What stands between victims and their harm: be, other words, saying, hedges, forecasts, gravity.
    "b": "is are was were be been being remain remains remained stands stood",
    "x": """has have had now still also already far known reportedly declared found
        pronounced listed officially lost their suffered sustained shot shoots stabbed burned burnt
        crushed left forced ordered went fell who immediate immediately reports""",
    "A": "said says say told reported confirmed according",
    "h": "feared presumed believed thought",
    "f": "could may might would will expected likely if",
    "g": "seriously critically badly severely gravely serious critical slightly lightly minor",
    "q": "least than over about around nearly almost some approximately roughly estimated up as many",
    "m": "more another other further additional else",
    "n": "including include includes included them whom alone",
    "B": "among",
    # Function words.
    "d": "the a an his her its this these those all",
    "o": "of",
    "t": "to",
    "a": "at",
    "F": "from",
    "s": "since",
    "i": "in on near by after during for with into across inside outside aboard before between under",
    "c": "and or",
    "C": "but while however though although whereas",
    "k": "that which when where",
    # A figure rises, is revised, was given earlier, or is denied or claimed.
    "r": """rise rises rose risen rising climb climbs climbed climbing raise raises raised raising increased
        increases grew grown grows jumped jumps soared soars mounts mounted reach reaches reached reaching
        bring brings bringing brought hits tops topped passed passes surpassed exceeded exceeds""",
    "R": "revised revising revises lowered lowering lowers corrected correcting reduced downward downwards",
    "E": "earlier initial initially previously originally",
    "X": "denied denies deny dismissed rejected false falsely wrongly rumours rumors",
    "J": "claim claims claimed claiming",
    # Other events and other times.
    "e": "ago previous similar separate separately unrelated annually annual",
    "L": "last every each",
    "K": "war conflict insurgency uprising",
    "W": "worst deadliest",
    "y": "year years month months week weeks decade decades century summer winter spring autumn",
    "D": "monday tuesday wednesday thursday friday saturday sunday yesterday today",
    # What comes before a number that counts nobody, and what a toll does not count.
    "G": "aged age flight highway route interstate",
    "H": "half",
    "u": """day days hour hours minute minutes second seconds time times mile miles km kilometre kilometres
        kilometer kilometers metre metres meter meters foot feet ft yards inches mph percent per pct
        magnitude am pm gmt o degrees acres hectares dollars euros pounds counts charges homes houses
        buildings villages towns cars vehicles schools block blocks animals cattle cows sheep pigs birds
        chickens fish dogs horses whales trees jobs bills computers""",
}
_ROLES = {
    form: role
    for role, listed in _WORDS.items()
    for word in listed.split()
    for form in (word, word.title(), word.upper())
}
del _ROLES["May"]
_LISTED, _ROLE_OF = (
    Index(string_keys(_ROLES)),
    np.frombuffer("".join(["w", *_ROLES.values()]).encode(), np.uint8),
)
_GAPS = np.full(0x2031, ord(","), np.uint8)
_GAPS[[*map(ord, " \n\t\xa0\u2009\u202f'’/")]] = ord(" ")
_GAPS[[*map(ord, "-\u2010\u2011")]], _GAPS[ord("%")] = ord("-"), ord("%")


def once(compute: Callable[[Corpus], T]) -> Callable[[Corpus], T]:
    """Keeps the result with the corpus, as `cached_property` does."""

    @wraps(compute)
    def remembered(corpus: Corpus) -> T:
        kept: dict[str, T] = vars(corpus)
        if compute.__name__ not in kept:
            kept[compute.__name__] = compute(corpus)
        return kept[compute.__name__]

    return remembered


@once
def roles(corpus: Corpus) -> str:
    """Other words are `#` for a number, `M` for a month, `N` with a capital, and `w`."""
    tokens, flags = corpus.tokens, corpus.vocabulary.word_flags
    role = _ROLE_OF[_LISTED[corpus.vocabulary.word_keys]]
    unlisted = role == ord("w")
    role[(unlisted & (flags & (words.CAPITAL | words.UPPER) == words.CAPITAL)).nonzero()] = ord("N")
    role[unlisted & (flags & words.CALENDAR > 0)] = ord("M")
    role[flags & words.NUMBER > 0] = ord("#")
    characters = corpus.characters
    pairs = np.empty((len(tokens.word), 2), np.uint8)
    pairs[:, 0], pairs[:, 1] = role.take(tokens.word), _GAPS.take(characters.take(tokens.end), mode="clip")
    wide = (tokens.start[1:] - tokens.end[:-1] > 2).nonzero()[0]  # "killed , and" or "killed - and"
    marked = wide[characters[tokens.end[wide] + 1] > ord(" ")]
    pairs[marked, 1] = ord(",")
    pairs[corpus.sentences.after - 1, 1] = ord(".")
    return pairs.tobytes().decode("ascii")
