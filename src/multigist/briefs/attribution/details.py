"""The numbers, names and quotations of a summary's sentence, and which passages hold each."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from multigist.briefs.attribution.names import name_spans, named_in
from multigist.briefs.particulars import Number, holds, numbers
from multigist.text.corpus import Corpus
from multigist.text.words import DEFINITE

_QUOTATION = re.compile(
    r"""(?:["“„«]|``)\s?([^"“”„«»`]+?)\s?(?:["”“»]|'')|(?<![\w'`])['‘`](\w(?:[^'‘’]|(?<=\w)['’](?=\w))*)['’](?!\w)"""
)
_OMISSION = re.compile(r"\.\s?\.\s?\.|…|\[[^\]]*\]")
_WORD = re.compile(r"[^\W_]+")
# Words that give a number without being one.
_IMPLIED = {1.0: "single once", 2.0: "both pair couple twice double twin twins duo brace", 3.0: "trio triple"}
_LONGEST_QUOTATION = 8  # sentences


class Detail(NamedTuple):
    start: int
    text: str
    kind: str  # "number", "name" or "quotation"
    senses: set[int]  # its own
    held_by: Callable[[int], list[int]]  # the passages that hold it, beginning at this one; or none


def details(corpus: Corpus, sentence: int) -> list[Detail]:
    found = [*_numbers(corpus, sentence), *_names(corpus, sentence), *_quotations(corpus, sentence)]
    return sorted(found, key=lambda each: each.start)


def _detail(corpus: Corpus, first: int, after: int, kind: str, holder: Callable[[int], bool]) -> Detail:
    start, end = int(corpus.tokens.start[first]), int(corpus.tokens.end[after - 1])
    if kind == "number":
        start, end = start - (corpus.text[start - 1] in "$£€"), end + (corpus.text[end] == "%")
    end += corpus.text[end - 2 : end + 1 : 2] == ".."  # "U.S."
    senses = set(corpus.token_sense[first:after].tolist())
    return Detail(start, corpus.quote(start, end), kind, senses, lambda passage: [passage] * holder(passage))


def _numbers(corpus: Corpus, sentence: int) -> Iterator[Detail]:
    for number in numbers(corpus, sentence):
        written = corpus.vocabulary.words[corpus.tokens.word[number.first]].lower()
        # "The two sides", "one of them", "at first" and "no one" count nothing, unless they are a toll.
        idle = written in ("one", "first", "no", "nobody") and number.value in (0, 1)
        if written == "two" and corpus.tokens.flags[number.first - 1] & DEFINITE:
            continue
        if not idle or (
            written == "one" and (number.unit or number.counts in ("dead", "injured", "missing"))
        ):
            yield _detail(corpus, number.first, number.after, "number", _number_in(corpus, number))


def _number_in(corpus: Corpus, number: Number) -> Callable[[int], bool]:
    implied = set(_IMPLIED.get(number.value, "").split())  # type: ignore[arg-type]
    return lambda passage: (
        holds(numbers(corpus, passage), number)
        or bool(implied and implied.intersection(_WORD.findall(corpus.sentence_text(passage).lower())))
    )


def _names(corpus: Corpus, sentence: int) -> Iterator[Detail]:
    for first, after in name_spans(corpus, sentence):
        yield _detail(corpus, first, after, "name", named_in(corpus, first, after))


def _quotations(corpus: Corpus, sentence: int) -> Iterator[Detail]:
    text, start = corpus.sentence_text(sentence), int(corpus.sentences.start[sentence])
    quoted = [(found.start(), found[1] or found[2]) for found in _QUOTATION.finditer(text)]
    if corpus.sentences.open_quote[sentence] and not quoted:  # a part of speech that runs over sentences
        tokens = np.arange(corpus.sentences.first[sentence], corpus.sentences.after[sentence])
        inside = tokens[corpus.tokens.quoted[tokens]]
        if len(inside):
            quoted = [(0, corpus.quote(corpus.tokens.start[inside[0]], corpus.tokens.end[inside[-1]]))]
    for offset, words in quoted:
        parts = [spelled for part in _OMISSION.split(words) if (spelled := _spelled(part))]
        if parts:
            yield Detail(start + offset, words.strip(" ,."), "quotation", set(), _quoted_in(corpus, parts))


def _quoted_in(corpus: Corpus, parts: list[str]) -> Callable[[int], list[int]]:
    def held_by(passage: int) -> list[int]:
        document, text = corpus.sentences.document, ""
        for last in range(passage, min(passage + _LONGEST_QUOTATION, len(document))):
            if document[last] != document[passage]:
                break
            text += _spelled(corpus.sentence_text(last))[bool(text) :]
            if last == passage:
                opening = len(text)
            if 0 <= text.find(parts[0]) < opening - 1 and all(part in text for part in parts):
                return list(range(passage, last + 1))
        return []

    return held_by


def _spelled(text: str) -> str:
    """The words alone, between spaces: a quotation may change its capitals and commas, and nothing else."""
    found = _WORD.findall(unicodedata.normalize("NFKC", text).casefold().replace(" n't", "n't"))
    return f" {' '.join(found)} " if found else ""
