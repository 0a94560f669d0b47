"""The numbers, names and quotations of a summary's sentence, and which passages hold each."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from multigist.briefs.attribution.names import named_in
from multigist.claims.tolls import tolls_in
from multigist.grammar.numbers import numbers
from multigist.grammar.parser import tree_of
from multigist.grammar.terms import term_of, terms
from multigist.grammar.thesaurus import noun_class, related
from multigist.grammar.tokens import spelling, token_spans
from multigist.text import words
from multigist.text.corpus import Corpus, cached
from multigist.text.english import HARMS

_QUOTATION = re.compile(
    r"""(?:["“„«]|``)\s?([^"“”„«»`]+?)\s?(?:["”“»]|'')|(?<![\w'`])['‘`](\w(?:[^'‘’]|(?<=\w)['’](?=\w))*)['’](?!\w)"""
)
_OMISSION = re.compile(r"\.\s?\.\s?\.|…|\[[^\]]*\]")
_WORD = re.compile(r"[^\W_]+")
# Words that give a number without being one.
_IMPLIED: dict[float | str, str] = {
    1.0: "single once",
    2.0: "both pair couple twice double twin twins duo brace",
    3.0: "trio triple",
}
_MOST_TRIED = 20  # uses of one value in a passage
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


class Figure(NamedTuple):
    start: int
    end: int
    value: float | str
    unit: str
    counts: str  # a kind of toll, or else the term that follows
    idle: bool  # "the two sides", "one of them" and "at first" count nothing


def figures(corpus: Corpus, sentence: int) -> list[Figure]:
    if sentence not in (known := _figures(corpus)):
        spans = token_spans(corpus.text, corpus.sentences.start[sentence], corpus.sentences.end[sentence])
        spelled = [*(spelling(corpus.text[start:end])[0] for start, end in spans), ""]
        tolls = {each.tokens[0]: each.kind for each in tolls_in(corpus, [sentence])}
        known[sentence] = []
        for first, last, value, unit in numbers(spelled[:-1], corpus.language.numbers):
            start, end = (
                spans[first - (spelled[first - 1] in ("$", "£", "€"))][0],
                spans[last + (spelled[last + 1] == "%")][1],
            )
            counts = tolls.get(first) or (
                term_of(spelled[last + 1])
                if spelled[last + 1].isalpha() and spelled[last + 1] not in corpus.language.function_words
                else ""
            )
            idle = (
                spelled[first] in ("first", "no")
                or (spelled[first] == "one" and not unit and first not in tolls)
                or spelled[first - 1 : last + 1] == ["the", "two"]
            )
            known[sentence].append(Figure(start, end, value, unit, counts, idle))
    return known[sentence]


@cached
def _figures(corpus: Corpus) -> dict[int, list[Figure]]:
    return {}


def _detail(corpus: Corpus, start: int, end: int, kind: str, holder: Callable[[int], bool]) -> Detail:
    senses = set(corpus.token_sense[slice(*corpus.tokens.start.searchsorted([start, end]))].tolist())
    return Detail(start, corpus.quote(start, end), kind, senses, lambda passage: [passage] * holder(passage))


def _numbers(corpus: Corpus, sentence: int) -> Iterator[Detail]:
    @cache
    def index(passage: int) -> tuple[dict[float | str, list[Figure]], set[str]]:
        by_value = defaultdict(list)
        for each in figures(corpus, passage):
            by_value[each.value].append(each)
        return by_value, {each.counts for each in figures(corpus, passage)}

    def holds(ours: Figure, passage: int) -> bool:
        """Whether it has this number, and not as something else while it gives another for the same."""
        by_value, things = index(passage)
        same = {
            each.counts
            for each in by_value.get(ours.value, [])[:_MOST_TRIED]
            if len({each.unit, ours.unit, ""}) < 3
        }
        if not same:
            implied = _IMPLIED.get(ours.value, "").split()
            return bool(implied) and not {*implied}.isdisjoint(
                _WORD.findall(corpus.sentence_text(passage).lower())
            )
        other_toll = ours.counts in HARMS.values() and same <= {*HARMS.values()}
        return not ours.counts or ours.counts in same or not (other_toll or ours.counts in things)

    for figure in figures(corpus, sentence):
        if not figure.idle:
            yield _detail(corpus, figure.start, figure.end, "number", partial(holds, figure))


def _names(corpus: Corpus, sentence: int) -> Iterator[Detail]:
    for start, end in _name_spans(corpus, sentence):
        yield _detail(corpus, start, end, "name", named_in(corpus, corpus.quote(start, end)))


def _name_spans(corpus: Corpus, sentence: int) -> Iterator[tuple[int, int]]:
    """Runs of proper nouns or, with no parser, of capitalised words after the first."""
    if corpus.language.is_english:
        tree = tree_of(corpus, sentence)
        starts, ends, cased = tree.starts, tree.ends, corpus.cased[corpus.sentences.document[sentence]]
        named = [
            (
                tag.startswith("NNP")
                or entity in ("NORP", "PERSON")
                or (
                    cased
                    and not related(word)
                    and not noun_class(word)
                    and word not in corpus.language.function_words
                    and tag not in ("CD", "NNS")
                )
            )
            and corpus.text[start].isalpha()
            and (not corpus.text[start].islower() if cased else bool(entity))
            for word, tag, entity, start in zip(terms(tree), tree.tags, tree.entities, starts, strict=True)
        ]
    else:
        own = slice(corpus.sentences.first[sentence] + 1, corpus.sentences.after[sentence])
        starts, ends = corpus.tokens.start[own].tolist(), corpus.tokens.end[own].tolist()
        named = (
            corpus.tokens.flags[own] & (words.CAPITAL | words.STOP | words.NUMBER) == words.CAPITAL
        ).tolist()
    for is_name, run in groupby(range(len(named)), named.__getitem__):
        if is_name:
            tokens = list(run)
            yield starts[tokens[0]], ends[tokens[-1]]


def _quotations(corpus: Corpus, sentence: int) -> Iterator[Detail]:
    text, start = corpus.sentence_text(sentence), int(corpus.sentences.start[sentence])
    quoted = [(found.start(), found[1] or found[2]) for found in _QUOTATION.finditer(text)]
    if corpus.sentences.open_quote[sentence] and not quoted:  # a part of speech that runs over sentences
        tokens = np.arange(corpus.sentences.first[sentence], corpus.sentences.after[sentence])
        inside = tokens[corpus.tokens.quoted[tokens]]
        if len(inside):
            quoted = [(0, corpus.quote(corpus.tokens.start[inside[0]], corpus.tokens.end[inside[-1]]))]
    for offset, speech in quoted:
        parts = [spelled for part in _OMISSION.split(speech) if (spelled := _spelled(part))]
        if parts:
            yield Detail(start + offset, speech.strip(" ,."), "quotation", set(), _quoted_in(corpus, parts))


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
