"""What counts as a word: words outside ASCII, a caller's tokens, and the word lists."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial
from importlib.resources import files

from multigist.metrics.rouge.settings import Settings
from multigist.text.language import language_of

# Thai, Lao, Myanmar, Khmer, the Tai scripts, Balinese and Javanese.
_SOUTH_EAST_ASIAN = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u1950-\u19df\u1a20-\u1aaf\u1b00-\u1b7f\ua980-\ua9df"
)
# Kana, Bopomofo, Han and Yi.
_EAST_ASIAN = "\u3005-\u312f\u31a0-\u31ff\u3400-\ua4cf\uf900-\ufaff\U00020000-\U0003ffff"
_UNSPACED = _SOUTH_EAST_ASIAN + _EAST_ASIAN
# `\w` leaves out combining marks, and by now they are all that is left besides letters, digits and spaces.
_UNSPACED_WORD = re.compile(rf"[{_UNSPACED}][^\w\s]*")
_NOT_ASCII = re.compile("[^\0-\x7f]")
_ZERO_WIDTH_SPACE = "\u200b"

# The words that NLTK's Porter stemmer looks up instead of stemming.
NLTK_LEMMAS = dict(
    pair.split()
    for pair in "skies sky,dying die,lying lie,tying tie,news news,howe howe,proceed proceed,exceed exceed,"
    "succeed succeed,inning inning,innings inning,outing outing,outings outing,canning canning,"
    "cannings canning".split(",")
)
# Written as bytes that UTF-8 never uses.
_ESCAPES = str.maketrans(" \n\0\1\2", "\udcf8\udcf9\udcfa\udcfb\udcfc")
_EMPTY_TOKEN = "\udcfd"


class _Gaps(dict[int, str]):
    """For str.translate: keeps letters, digits and marks, drops what is invisible, and blanks the rest."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        invisible = category == "Cf" or "VARIATION SELECTOR" in unicodedata.name(character, "")
        if invisible and character != _ZERO_WIDTH_SPACE:
            return self.setdefault(code, "")
        return self.setdefault(code, character if category[0] in "LMN" else " ")


_GAPS = _Gaps({ord("\n"): "\n"})


def any_script_words(text: str) -> list[str]:
    """Case-folded words; in scripts without spaces, each character with its marks."""
    return _respell_any_script(text).lower().split()


def _respell_any_script(text: str) -> str:
    text = text.translate(_GAPS)
    if text.isascii():
        return text
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return _UNSPACED_WORD.sub(r" \g<0> ", folded.translate(_GAPS))


def respell_as_rouge_score(text: str) -> str:
    return _NOT_ASCII.sub(" ", text.lower())  # lowering makes ASCII of the Kelvin sign and the dotted I


def _respell_and_stem(code: str, stop_words: frozenset[str], split: bool, text: str) -> str:
    def stemmed(word: str) -> str:
        return language.stem(word) if word.isprintable() else word  # a caller's token may hold escapes

    language, lines = language_of(code), (_respell_any_script(text).lower() if split else text).split("\n")
    return "\n".join(
        " ".join(stemmed(word) for word in line.split(" ") if word not in stop_words) for line in lines
    )


def respeller(settings: Settings) -> Callable[[str], str] | None:
    """What finishes the words that the kernels hand back. It takes them a line each, and keeps the lines."""
    if settings.stem and settings.other_language:
        stop_words = frozenset(map(spell, _stop_words(settings)))
        return partial(_respell_and_stem, settings.other_language, stop_words, not settings.tokenizer)
    if settings.tokenizer or settings.official:
        return None
    return respell_as_rouge_score if settings.preset else _respell_any_script


def spell(token: object) -> str:
    """A caller's token as one word that no other token shares."""
    return (token if isinstance(token, str) else f"\0{token!r}").translate(_ESCAPES) or _EMPTY_TOKEN


def lexicon(settings: Settings) -> str:
    """A line for each word that does not go to the stemmer: alone if it is dropped, else with its lemma."""
    lemmas: dict[str, str] = {}
    if settings.stem and settings.other_language:
        return ""  # the respeller does it all
    if settings.stem and settings.preset == "rouge-score":
        lemmas = NLTK_LEMMAS
    elif settings.stem and settings.exceptions:
        lemmas = dict(line.split() for line in _word_list("wordnet-exceptions.txt"))
    lines = {word: f"{word} {lemma}\n" for word, lemma in lemmas.items() if len(word) > 3}
    lines |= {word: f"{word}\n" for word in map(spell, _stop_words(settings))}
    return "".join(lines.values())


def _stop_words(settings: Settings) -> list[str]:
    listed = settings.stopwords
    if listed is True and settings.other_language:
        listed = language_of(settings.other_language).function_words
    if not isinstance(listed, frozenset):
        return _word_list("smart-stop-words.txt") if listed else []
    if settings.tokenizer:
        return list(listed)
    # Split as texts are, so that "don't" drops both of the words that it becomes.
    text = " ".join(listed)
    return re.findall("[a-z0-9]+", text.lower()) if settings.preset else any_script_words(text)


def _word_list(name: str) -> list[str]:
    return (files("multigist") / "data" / "rouge" / name).read_text("ascii").splitlines()
