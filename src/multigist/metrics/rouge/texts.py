"""Texts to the bytes that are scanned: cut to the limit, a sentence a line, or in a caller's tokens."""

import re
from collections.abc import Iterable, Mapping

from multigist.metrics.rouge.settings import Settings, Tokenizer
from multigist.metrics.rouge.words import spell
from multigist.records.errors import OptionError
from multigist.text import english, words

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
        whole = [_tokens(text, tokenizer) for text in texts]
        return whole + [
            "\n".join(_tokens(line, tokenizer) for line in text.split("\n") if line) for text in lined
        ]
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


def _tokens(text: str, tokenizer: Tokenizer) -> str:
    tokens = tokenizer(text)
    if isinstance(tokens, str | Mapping) or not isinstance(tokens, Iterable):
        raise OptionError(f"the tokenizer must return a list of tokens, not {type(tokens).__name__}")
    return " ".join(map(spell, tokens))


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
