"""One category's classifier of aspect-bearing sentences, and its patterns for the instances in them."""

import os
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from multigist.aspects.polyu.patterns import Matcher, Pattern, spelled
from multigist.aspects.polyu.tags import tagged_words
from multigist.records.models import Model, load_model
from multigist.text.arrays import Bags, Bools, Floats, Ints, run_starts
from multigist.text.corpus import Corpus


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
