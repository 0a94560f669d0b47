"""What Python does for the kernels: cutting texts, splitting sentences, respelling words, and word lists."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib.resources import files

from multigist.metrics.rouge.settings import Settings, Tokenizer
from multigist.records.errors import OptionError
from multigist.text import english, words
from multigist.text.language import language_of

MAX_CHARACTERS = 5_000_000  # in a text; refuses at a glance what is far past the limit in words

_ABBREVIATIONS, _BEFORE_NUMBER, _STARTERS = (
    frozenset(english.LISTS[kind].split())
    for kind in (words.ABBREVIATION, words.BEFORE_NUMBER, words.STARTER)
)
_LONGEST_WORD = 12  # no abbreviation or opening word is longer
_ENDING = re.compile(
    rf"""[.!?।؟。！？](?:(?<=[。！？])[」』）”]*|["'”’»)\]]*+(?=\s+\W{{0,3}}(\w{{1,{_LONGEST_WORD}}})))"""
)
_LAST_WORD = re.compile(r"[\w'’]*")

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
NLTK_LEMMAS = {"skies": "sky", "dying": "die", "lying": "lie", "tying": "tie"}
NLTK_LEMMAS |= {"innings": "inning", "outings": "outing", "cannings": "canning"}
NLTK_LEMMAS |= {word: word for word in "news howe proceed exceed succeed inning outing canning".split()}
# Written as bytes that UTF-8 never uses.
_ESCAPES = str.maketrans(" \n\0\1\2", "\udcf8\udcf9\udcfa\udcfb\udcfc")
_EMPTY_TOKEN = "\udcfd"


def raw_bytes(text: str) -> bytes:
    """Bytes that were not UTF-8 come back as they were, so that a limit counts them once."""
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return text.encode(errors="replace")


def prepare(texts: list[str], settings: Settings, by_lines: bool) -> list[str]:
    """Each text. Where the variants that work by lines see other words, their version of each follows."""
    lined: list[str] = []
    if settings.bytes:
        if by_lines and settings.official:
            lined = [_cut_bytes(text, settings.bytes, accumulate=False) for text in texts]
        texts = [_cut_bytes(text, settings.bytes, accumulate=True) for text in texts]
    elif settings.words:
        cut = _cut_fields if settings.official else _cut_words
        texts = [cut(text, settings.words) for text in texts]
    split = by_lines and settings.preset is None
    if tokenizer := settings.tokenizer:
        # A caller's tokens may depend on what is around them, so the whole text is tokenised as a whole.
        if by_lines and not lined:
            lined = split_sentences(texts) if split else texts
        whole = [_spelled(text, tokenizer) for text in texts]
        lines = ([_spelled(line, tokenizer) for line in text.split("\n") if line] for text in lined)
        return whole + list(map("\n".join, lines))
    return split_sentences(texts) if split else texts + lined


def split_sentences(texts: list[str]) -> list[str]:
    """Put each sentence on a line of its own. Building a Corpus would cost far more than scoring."""
    return [  # the engine refuses what is too long
        "\n".join(map(sentence_a_line, text.split("\n"))) if len(text) <= MAX_CHARACTERS else text
        for text in texts
    ]


def sentence_a_line(text: str) -> str:
    """The text with a line break after each sentence, and no other change."""
    uncased = text.islower()

    def ended(found: re.Match[str]) -> str:
        return f"{found[0]}\n" if _ends_sentence(text, found, uncased) else found[0]

    return _ENDING.sub(ended, text)


def _ends_sentence(text: str, found: re.Match[str], uncased: bool) -> bool:
    at, following = found.start(), found[1]
    if following is None or text[at - 1 : at] == " ":  # in tokenised text, a stop stands alone
        return True
    if following[0].islower() and not uncased:
        return False
    if found[0] != ".":
        return True
    last = _LAST_WORD.findall(text[max(at - _LONGEST_WORD, 0) : at][::-1])[0][::-1]
    if following[0].isdigit() and last.lower() in _BEFORE_NUMBER:
        return False
    initial = len(last) == 1 and last.isalpha() and (last.isupper() or last.islower())
    if initial or last in _ABBREVIATIONS or last.lower() in _ABBREVIATIONS:
        return len(following) > 1 and following[0].isupper() and following.lower() in _STARTERS
    return True


def tokens_of(text: str, tokenizer: Tokenizer) -> Iterable[object]:
    tokens = tokenizer(text)
    if isinstance(tokens, str | Mapping) or not isinstance(tokens, Iterable):
        raise OptionError(f"the tokenizer must return a list of tokens, not {type(tokens).__name__}")
    return tokens


def _spelled(text: str, tokenizer: Tokenizer) -> str:
    return " ".join(map(spell, tokens_of(text, tokenizer)))


def _cut_words(text: str, limit: int) -> str:
    parts = text.split(None, limit)
    return text[: -len(parts[limit])] if len(parts) > limit else text


def _cut_fields(text: str, limit: int) -> str:
    """The official count: only ASCII spaces part words, and a line's leading space costs one."""
    lines = raw_bytes(text).split(b"\n")
    for number, line in enumerate(lines):
        fields = line.split()
        if fields and line[:1].isspace():
            limit -= 1
        if len(fields) >= limit:
            return b"\n".join([*lines[:number], b" ".join(fields[:limit])]).decode(errors="surrogateescape")
        limit -= len(fields)
    return text


def _cut_bytes(text: str, limit: int, accumulate: bool) -> str:
    """Line breaks are not counted."""
    lines = raw_bytes(text).split(b"\n")
    for number, line in enumerate(lines):
        if len(line) >= limit:
            return b"\n".join([*lines[:number], line[:limit]]).decode(errors="replace")
        limit -= len(line) if accumulate else 0
    return text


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


def lexicon_lines(settings: Settings) -> str:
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
