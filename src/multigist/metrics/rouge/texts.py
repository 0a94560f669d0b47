"""Texts to the bytes that are scanned: cut to the limit, a sentence a line, or in a caller's tokens."""

from collections.abc import Iterable, Mapping

from multigist.metrics.rouge.sentences import sentence_a_line
from multigist.metrics.rouge.settings import Settings, Tokenizer
from multigist.metrics.rouge.words import spell
from multigist.records.errors import OptionError

MAX_CHARACTERS = 5_000_000  # in a text; refuses at a glance what is far past the limit in words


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


def is_one_line(text: str) -> bool:
    return "\n" not in text.strip()


def split_sentences(texts: list[str]) -> list[str]:
    """Put each sentence of a one-line text on a line of its own."""
    # The engine refuses what is too long.
    return [
        sentence_a_line(text) if len(text) <= MAX_CHARACTERS and is_one_line(text) else text for text in texts
    ]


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
