"""A language: its stemmer and word lists, applied to one word at a time."""

import re
import threading
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache

import Stemmer

from multigist.records.errors import OptionError
from multigist.text import english, other_languages, words
from multigist.text.cleaning import notices

NAMES = dict(
    pair.split(":")
    for pair in """ar:arabic ca:catalan da:danish de:german el:greek en:english es:spanish
        et:estonian eu:basque fi:finnish fr:french ga:irish hi:hindi hu:hungarian hy:armenian
        id:indonesian it:italian lt:lithuanian ne:nepali nl:dutch no:norwegian pt:portuguese
        ro:romanian ru:russian sr:serbian sv:swedish ta:tamil tr:turkish""".split()
)
SENSE_GROUPS = (*english.EVENTS, *english.SYNONYMS)

_DOTTED_ORDINALS = {"da", "de", "et", "fi", "hu", "no", "sr", "tr"}  # "3. März"
_REMEMBERED_WORDS = 100_000  # most of a new topic's words are ones that earlier topics had
FOOTNOTE_MARKS = "⁰¹²³⁴⁵⁶⁷⁸⁹"  # "14²" is 14, not 142
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200c\u200d\u2060"))
_THOUSANDS = re.compile(r",(?=\d{3}\b)")


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self.name = NAMES[code].title()
        self.is_english = code == "en"
        self.dotted_ordinals = code in _DOTTED_ORDINALS
        lists = {**english.LISTS, **notices.LISTS} if self.is_english else other_languages.LISTS.get(code, {})
        self.function_words = frozenset(lists.get(words.STOP, "").split())
        self._listed: defaultdict[str, int] = defaultdict(int)
        for flag, listed in {
            words.STARTER: lists.get(words.STOP, ""),
            words.SITE: notices.SITE_WORDS,
            **lists,
        }.items():
            for word in listed.split():
                self._listed[word] |= flag
        self.numbers = english.NUMBERS if self.is_english else other_languages.numbers(code)
        self._threads = threading.local()  # a Snowball stemmer has state, so each thread has its own
        groups = enumerate(SENSE_GROUPS if self.is_english else (), 1)
        self._groups = {self.stem(word): number for number, group in groups for word in group.split()}

        self.look_up = lru_cache(_REMEMBERED_WORDS)(self._look_up)

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return language_of, (self.code,)

    def stem(self, word: str) -> str:
        if not hasattr(self._threads, "stemmer"):
            self._threads.stemmer = Stemmer.Stemmer(NAMES[self.code], 0)
        return str(self._threads.stemmer.stemWord(word))

    def _look_up(self, word: str) -> tuple[str, int, int]:
        """A word's term, its flags, and the number of its sense group or 0."""
        if not word.isascii():
            word = word.encode(errors="replace").decode()  # the stemmer refuses a lone surrogate
            word = unicodedata.normalize("NFKC", word.translate(_INVISIBLE).rstrip(FOOTNOTE_MARKS)) or word
        lower = word.lower()
        # A list's entry with a capital matches only so: "Mass." is an abbreviation, "mass." is not.
        flags = self._listed.get(lower, 0) | self._listed.get(word, 0) | _shape(word, lower)
        if flags & words.DIGIT:
            return _THOUSANDS.sub("", lower), flags, 0
        if lower in self.numbers:
            return str(self.numbers[lower]), flags | words.NUMBER, 0
        if flags & words.STOP:
            return lower, flags, 0
        if self.is_english and len(lower) > 3 and lower.endswith("ed"):
            flags |= words.PAST
        term = self.stem(lower)
        return term, flags, self._groups.get(term, 0)


def _shape(word: str, lower: str) -> int:
    if word[0].isdigit():
        return words.DIGIT | words.NUMBER
    initial = words.INITIAL if len(word) == 1 else 0
    if word == lower:
        return words.LOWER | initial
    return words.CAPITAL | (initial or (words.UPPER if word.isupper() else 0))


def language_of(name: str) -> Language:
    """The language of a code or a name: "de", "de-AT" or "German"."""
    wanted = re.split("[-_]", str(name).lower())[0]
    for code, english_name in NAMES.items():
        if wanted in (code, english_name):
            return _language(code)
    raise OptionError(f"unknown language {name!r}; choose from {', '.join(NAMES)}")


_language = cache(Language)
