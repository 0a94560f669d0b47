"""The two-stage aspect recogniser of Zhang, Ouyang and Li 2010, sections 2.1 and 2.2.

For each category, a classifier finds the aspect-bearing sentences, and patterns find the instances in them.
"""

import os
from collections.abc import Sequence
from functools import reduce
from itertools import product
from operator import or_
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from multigist.records.models import Model, load_model
from multigist.text import words
from multigist.text.arrays import Bags, Bools, Floats, Ints, intern, run_starts
from multigist.text.corpus import Corpus
from multigist.text.wordnet import CLASSES, word_classes

PARTS_OF_SPEECH = "parts-of-speech"

_SUFFIX_TAGS = (("ing", "VBG"), ("ly", "RB"), ("ed", "VBN"), ("ous", "JJ"), ("ss", "NN"), ("s", "NNS"))

LONGEST_GAP = 6  # tokens; the bound keeps matching linear


class Word(NamedTuple):
    """The three attributes that patterns test: a token's stem, part of speech and word class."""

    lex: str
    pos: str
    sem: str  # empty if it has no class


def tagged_words(corpus: Corpus) -> list[Word]:
    """For each word of the vocabulary."""
    vocabulary, lexicon = corpus.vocabulary, load_model(PARTS_OF_SPEECH, corpus.model, _lexicon_from)
    nouns, verbs = (each.tolist() for each in word_classes(corpus))
    only_opens = np.ones(len(vocabulary.words), bool)
    only_opens[np.delete(corpus.tokens.word, corpus.sentences.first)] = False
    columns = (vocabulary.word_term, vocabulary.word_flags, only_opens)
    tagged = []
    for word, term, flags, opens in zip(vocabulary.words, *(each.tolist() for each in columns), strict=True):
        pos = "CD" if flags & words.NUMBER else _part_of_speech(lexicon, word, opens)
        tagged.append(Word(vocabulary.terms[term], pos, _word_class(pos, flags, nouns[term], verbs[term])))
    return tagged


def _part_of_speech(lexicon: dict[str, str], word: str, opens: bool) -> str:
    """The word's commonest Penn Treebank tag, or a guess from its spelling. `opens`: it starts a sentence."""
    if known := lexicon.get(word) or (lexicon.get(word.lower()) if opens else None):
        return known
    if word[0].isupper():
        return "NNP"
    return next((tag for suffix, tag in _SUFFIX_TAGS if word.endswith(suffix)), "NN")


def _word_class(pos: str, flags: int, noun: int, verb: int) -> str:
    if flags & words.NUMBER:
        return "number"
    if flags & words.CALENDAR:
        return "date"
    if flags & words.STOP:
        return ""
    if pos.startswith("NNP"):
        return CLASSES[noun] if CLASSES[noun] in ("noun.location", "noun.group") else "name"
    return CLASSES[noun if pos.startswith("NN") else verb if pos.startswith("VB") else 0]


def _lexicon_from(model: Model) -> dict[str, str]:
    return {word: tag for tag, joined in model.header["words"].items() for word in joined.split(" ")}


class Step(NamedTuple):
    """From `least` to `most` tokens, each with one of the values listed. An empty list admits any."""

    lex: tuple[str, ...] = ()
    pos: tuple[str, ...] = ()
    sem: tuple[str, ...] = ()
    least: int = 1
    most: int = 1

    def __str__(self) -> str:
        tests = (("lex", self.lex), ("pos", self.pos), ("sem", self.sem))
        shown = " ".join(f"{name}:{'|'.join(values)}" for name, values in tests if values)
        repeats = "" if self.least == self.most == 1 else f"{{{self.least},{self.most}}}"
        return (f"[{shown}]" if shown else "*") + repeats


Pattern = tuple[Step, ...]


def spelled(pattern: Pattern) -> str:
    return " ".join(map(str, pattern))


class Matcher:
    """Over tokens, each given as its index in `words` and its sentence. No match crosses a sentence's end.

    A set of tokens is the bits of one integer, so a step of a pattern is a shift and a mask over the whole
    text, and matching is linear.
    """

    def __init__(self, words: Sequence[Word], word: Ints, sentence: Ints) -> None:
        self._bit = np.arange(len(word)) + sentence  # an unused bit follows each sentence
        self._size = int(self._bit.max(initial=0)) + 2
        self._every = self.bits(np.arange(len(word)))
        self._holders: list[tuple[dict[str, int], Ints, list[int]]] = []
        for attribute in range(len(Word._fields)):
            ids, values = intern([each[attribute] for each in words])
            order = ids[word].argsort(kind="stable")
            bounds = ids[word][order].searchsorted(np.arange(len(values) + 1)).tolist()
            self._holders.append((dict(zip(values, range(len(values)), strict=True)), order, bounds))
        self._masks: dict[tuple[int, str], int] = {}

    def bits(self, tokens: Ints | Bools) -> int:
        chosen = np.zeros(self._size, bool)
        chosen[self._bit[tokens]] = True
        return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")

    def tokens(self, bits: int) -> Ints:
        packed = np.frombuffer(bits.to_bytes(self._size // 8 + 1, "little"), np.uint8)
        return self._bit.searchsorted(np.unpackbits(packed, bitorder="little").view(bool).nonzero()[0])

    def cover(self, pattern: Pattern) -> int:
        """The tokens that lie in some match."""
        reached, moves = self._every, []  # a bit is set where the next token may be taken
        for step in pattern:
            mask = self._mask(step)
            for taken in range(step.most):
                optional = taken >= step.least
                moves.append((reached, mask, optional))
                reached = (reached & mask) << 1 | (reached if optional else 0)
            if not reached:
                return 0
        covered = 0
        for before, mask, optional in reversed(moves):
            used = reached >> 1 & mask & before
            covered |= used
            reached = used | (reached & before if optional else 0)
        return covered

    def _mask(self, step: Step) -> int:
        mask = self._every
        for attribute, values in enumerate((step.lex, step.pos, step.sem)):
            if values and mask:
                mask &= reduce(or_, [self._having(attribute, value) for value in values])
        return mask

    def _having(self, attribute: int, value: str) -> int:
        if (attribute, value) not in self._masks:
            ids, order, bounds = self._holders[attribute]
            at = ids.get(value)
            self._masks[attribute, value] = 0 if at is None else self.bits(order[bounds[at] : bounds[at + 1]])
        return self._masks[attribute, value]


def induce(one: Sequence[Word], other: Sequence[Word]) -> set[Pattern]:
    """Patterns from a pair of instances: Figure 1 of the paper, after Califf and Mooney 2003.

    Where an attribute differs, it is generalised as a disjunction or as a wildcard.
    The choice is made for the whole pattern, which gives at most 8. Each comes with and without the
    unmatched tokens at its ends.
    """
    aligned = _align(one, other)
    if all(isinstance(each, Step) for each in aligned):
        return set()
    patterns = set()
    for wild in product((False, True), repeat=len(Word._fields)):
        steps = [each if isinstance(each, Step) else _generalise(*each, wild) for each in aligned]
        before, after = isinstance(aligned[0], Step), isinstance(aligned[-1], Step)
        core = tuple(steps[before : len(steps) - after])
        if all(step.most <= LONGEST_GAP for step in core):
            patterns.add(core)
            patterns.add((*_edge(steps[:before]), *core, *_edge(steps[len(steps) - after :])))
    return patterns


def _align(one: Sequence[Word], other: Sequence[Word]) -> list[Step | tuple[Word, Word]]:
    """The longest match, and the same on either side of it. What never matches is a gap."""
    size, i, j = _longest_match(one, other)
    if not size:
        least, most = sorted((len(one), len(other)))
        return [Step(least=least, most=most)] if most else []
    middle = zip(one[i : i + size], other[j : j + size], strict=True)
    return [*_align(one[:i], other[:j]), *middle, *_align(one[i + size :], other[j + size :])]


def _longest_match(one: Sequence[Word], other: Sequence[Word]) -> tuple[int, int, int]:
    """Its length and where it starts in each. Two words match if they share the stem or the class."""
    best, runs = (0, 0, 0), dict[int, int]()
    for i, (lex, _, sem) in enumerate(one):
        alike = [j for j, word in enumerate(other) if word.lex == lex or (sem and word.sem == sem)]
        runs = {j: runs.get(j - 1, 0) + 1 for j in alike}
        for j, size in runs.items():
            if size > best[0]:
                best = size, i + 1 - size, j + 1 - size
    return best


def _generalise(one: Word, other: Word, wild: Sequence[bool]) -> Step:
    lex, pos, sem = (
        () if not (a and b) else (a,) if a == b else () if anything else tuple(sorted((a, b)))
        for a, b, anything in zip(one, other, wild, strict=True)
    )
    return Step(lex, pos, sem)


def _edge(gaps: Sequence[Step]) -> list[Step]:
    """As many tokens as both instances have there, or fewer at the end of a sentence."""
    return [Step(least=0, most=min(gap.least, LONGEST_GAP)) for gap in gaps if gap.least]


class Induced(NamedTuple):
    pattern: Pattern
    precision: float  # outside the articles that it was induced from
    matches: int


class Instances(NamedTuple):
    """Parallel arrays. An instance is a run of tokens that one aspect's patterns match."""

    aspect: Ints  # into Recogniser.patterns
    first: Ints  # into Corpus.tokens
    after: Ints
    support: Floats  # the share of the aspect's patterns that match in it


class Recogniser(msgspec.Struct, frozen=True):
    weights: dict[str, float]  # of the linear SVM, by term
    bias: float
    patterns: dict[str, list[Induced]]  # by aspect

    def margins(self, corpus: Corpus) -> Floats:
        """For each sentence; above 0, it bears an aspect."""
        weights = np.array([self.weights.get(term, 0.0) for term in corpus.vocabulary.terms])
        return features(corpus).total(weights) + self.bias

    def instances(self, corpus: Corpus, sentences: Bools) -> Instances:
        token = sentences[corpus.tokens.sentence].nonzero()[0]
        sentence = corpus.tokens.sentence[token]
        matcher = Matcher(tagged_words(corpus), corpus.tokens.word[token], sentence)
        found = []
        for aspect, induced in enumerate(self.patterns.values()):
            covers = (matcher.cover(each.pattern) for each in induced)
            matched = [matcher.tokens(cover) for cover in covers if cover]
            hit = np.concatenate([token[:0], *matched])
            covered = np.unique(hit)
            starts = run_starts(covered - np.arange(len(covered)) + sentence[covered]).nonzero()[0]
            first, sizes = covered[starts], np.diff(starts, append=len(covered))
            pattern = np.arange(len(matched)).repeat([len(each) for each in matched])
            pairs = Bags.of(first.searchsorted(hit, "right") - 1, pattern, len(first))
            support = np.diff(pairs.offsets) / max(len(induced), 1)
            found.append((np.full(len(first), aspect), token[first], token[first] + sizes, support))
        return Instances(*map(np.concatenate, zip(*found, strict=True)))


def features(corpus: Corpus) -> Bags:
    """What the SVM sees of each sentence: which terms it has, function words among them."""
    return Bags.of(corpus.tokens.sentence, corpus.tokens.term, len(corpus.sentences))


def listing(recognisers: dict[str, Recogniser]) -> list[str]:
    """A line for each pattern: category, aspect, precision, matches and the pattern."""
    return [
        f"{category}  {aspect}  {each.precision:.2f}  {each.matches:3}  {spelled(each.pattern)}"
        for category, recogniser in recognisers.items()
        for aspect, induced in recogniser.patterns.items()
        for each in induced
    ]


def to_model(recognisers: dict[str, Recogniser]) -> Model:
    return Model({"categories": msgspec.to_builtins(recognisers)}, {})


def load_recognisers(folder: Path | None = None) -> dict[str, Recogniser]:
    """By category."""
    return load_model("polyu", folder, _from_model)


def _from_model(model: Model) -> dict[str, Recogniser]:
    return msgspec.convert(model.header["categories"], dict[str, Recogniser])


def polyu_patterns(model: str | os.PathLike[str] | None = None) -> list[str]:
    """A line for each pattern, shipped or in `model`, after its category, aspect, precision and matches."""
    return listing(load_recognisers(None if model is None else Path(model)))
