"""The PolyU system's models: each category's SVM and patterns, and the lexicon of parts of speech."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

import numpy as np

from multigist.aspects.polyu import (
    Induced,
    Matcher,
    Pattern,
    Recogniser,
    Word,
    features,
    induce,
    tagged_words,
)
from multigist.readers.files import read_text
from multigist.records.errors import InputError
from multigist.records.models import Model
from multigist.records.template import Template
from multigist.text.analyse import analyse
from multigist.text.arrays import Bools, run_starts
from multigist.text.corpus import Corpus
from multigist.training.aspects.labels import Article, marked
from multigist.training.aspects.validation import LEVELS, Tally, span_counts

PAIRS = 10_000  # sampled for each aspect
PRECISION = 0.75
_FREQUENT = 10  # the SVM's words occur more often than this
_COST = 0.02  # the SVM's C, by cross-validation
_FEWEST_MATCHES = 3  # by cross-validation; a precision over fewer is mostly luck
_MOST_VOTES = 3  # a pattern is dropped when better ones match each of its tokens this often
_LEVELS = LEVELS[:2]  # sentences and tokens: PolyU's first pass names no aspect


def train_polyu(
    articles: Sequence[Article], templates: Mapping[str, Template], pairs: int = PAIRS, seed: int = 0
) -> dict[str, Recogniser]:
    """By category."""
    return {
        name: _recogniser(alike, [aspect.name for aspect in template.aspects], pairs, seed)
        for name, template in templates.items()
        if (alike := [article for article in articles if article.category == name])
    }


def _recogniser(articles: Sequence[Article], aspects: Sequence[str], pairs: int, seed: int) -> Recogniser:
    corpus = analyse(article.text for article in articles)
    inside = marked(corpus, articles, aspects)
    if not inside.any():
        raise InputError(f"category {articles[0].category!r}: no labelled span lies in a sentence")
    bearing = _bearing(corpus, inside)
    examples = _Examples(corpus, bearing)
    patterns = {
        name: examples.patterns(inside[:, column], pairs, random.Random(f"{seed} {name}"))
        for column, name in enumerate(aspects)
    }
    return Recogniser(*_svm(corpus, bearing), patterns)


def _bearing(corpus: Corpus, inside: Bools) -> Bools:
    """The sentences with a labelled token."""
    return np.logical_or.reduceat(inside.any(1), corpus.sentences.first)


def _svm(corpus: Corpus, bearing: Bools) -> tuple[dict[str, float], float]:
    from scipy.sparse import csr_matrix
    from sklearn.svm import LinearSVC

    frequent = (np.bincount(corpus.tokens.term) > _FREQUENT).nonzero()[0]
    if bearing.all() or not len(frequent):
        return {}, 1.0
    held = features(corpus)
    matrix = csr_matrix((np.ones(len(held.row)), (held.row, held.item)))[:, frequent]
    fitted = LinearSVC(C=_COST, random_state=0).fit(matrix, bearing)
    terms = (corpus.vocabulary.terms[each] for each in frequent)
    weights = dict(zip(terms, fitted.coef_[0].round(4).tolist(), strict=True))
    return weights, round(float(fitted.intercept_[0]), 4)


class _Examples:
    """The tokens of the aspect-bearing sentences, which are all that the second stage sees."""

    def __init__(self, corpus: Corpus, bearing: Bools) -> None:
        self._kept = bearing[corpus.tokens.sentence]
        self._word, self._sentence = corpus.tokens.word[self._kept], corpus.tokens.sentence[self._kept]
        self._words = tagged_words(corpus)
        self._matcher = Matcher(self._words, self._word, self._sentence)

    def patterns(self, inside: Bools, pairs: int, rng: random.Random) -> list[Induced]:
        """Those precise enough on the sentences that they were not induced from, the most used first."""
        inside = inside[self._kept]
        gold, instances = self._matcher.bits(inside), list(self._instances(inside))
        tried: set[Pattern] = set()
        found: list[tuple[Induced, int]] = []
        for i, j in _sample(len(instances), pairs, rng):
            (one, its_sentence), (other, others_sentence) = instances[i], instances[j]
            for pattern in induce(one, other) - tried:
                tried.add(pattern)
                cover = self._matcher.cover(pattern)
                unused = cover ^ cover & (its_sentence | others_sentence)
                matches = (unused ^ unused & unused << 1).bit_count()
                precision = (unused & gold).bit_count() / max(unused.bit_count(), 1)
                if matches >= _FEWEST_MATCHES and precision >= PRECISION:
                    found.append((Induced(pattern, round(precision, 3), matches), cover & gold))
        found.sort(key=lambda each: (-each[0].matches, -each[0].precision, each[0].pattern))
        return list(_without_repeats(found))

    def _instances(self, inside: Bools) -> Iterator[tuple[list[Word], int]]:
        """Each instance's words, and the tokens of its sentence."""
        starts = (run_starts(inside) | run_starts(self._sentence)).nonzero()[0].tolist()
        for first, after in zip(starts, [*starts[1:], len(inside)], strict=True):
            if inside[first]:
                words = [self._words[each] for each in self._word[first:after]]
                yield words, self._matcher.bits(self._sentence == self._sentence[first])


def _sample(size: int, pairs: int, rng: random.Random) -> list[Sequence[int]]:
    if size * (size - 1) // 2 <= pairs:
        return list(combinations(range(size), 2))
    return [rng.sample(range(size), 2) for _ in range(pairs)]


def _without_repeats(found: Sequence[tuple[Induced, int]]) -> Iterator[Induced]:
    votes, seen = [0] * _MOST_VOTES, set()  # votes[k]: the tokens that more than k kept patterns match
    for induced, right in found:
        if right & ~votes[-1] and right not in seen:
            seen.add(right)
            votes = [more | fewer & right for more, fewer in zip(votes, [right, *votes], strict=False)]
            yield induced


@dataclass
class PolyUTally:
    """Results on articles that were not learnt from, counted as those of the default recogniser are."""

    spans: Tally = field(default_factory=Tally)
    bearing: list[bool] = field(default_factory=list)  # for each sentence, whether the SVM was right

    def add(self, recognisers: Mapping[str, Recogniser], articles: Sequence[Article]) -> None:
        for category, recogniser in recognisers.items():
            alike = [article for article in articles if article.category == category]
            corpus = analyse(article.text for article in alike)
            if not len(corpus.sentences):
                continue
            accepted = recogniser.margins(corpus) > 0
            right = marked(corpus, alike, list(recogniser.patterns))
            counts = np.stack(span_counts(corpus, recogniser.instances(corpus, accepted), right), 1)
            for aspect, each in zip(recogniser.patterns, counts, strict=True):
                self.spans.counts[category, aspect][: len(_LEVELS)] += each
            self.bearing += (accepted == _bearing(corpus, right)).tolist()

    def lines(self) -> list[str]:
        lines = []
        for category in [*sorted({category for category, _ in self.spans.counts}), None]:
            f1 = self.spans.f1(category)
            figures = ", ".join(f"{f1[level]:.3f} on {level}" for level in _LEVELS)
            lines.append(f"{category or 'all'}: F1 {figures}")
        accuracy = sum(self.bearing) / max(len(self.bearing), 1)
        return [*lines, f"aspect-bearing accuracy {accuracy:.1%} of {len(self.bearing):,} sentences"]


def train_parts_of_speech(path: Path) -> Model:
    """From a lexicon in Brill's format: a word a line, then its tags, the commonest first."""
    lexicon = {}
    for number, row in enumerate(map(str.split, read_text(path).splitlines()), 1):
        if row and row[0] != ";;;":
            if len(row) < 2 or row[1] != row[1].upper():
                raise InputError(f"{path}: line {number}: expected a word and its tag, such as 'flood NN'")
            lexicon[row[0]] = row[1]
    if not lexicon:
        raise InputError(f"{path}: holds no words")
    words: dict[str, list[str]] = {}
    for word, tag in sorted(lexicon.items()):
        # A capitalised word that the lexicon lacks is taken for a name, so most names need no entry.
        if not (word[0].isupper() and tag == lexicon.get(word.lower(), tag) == "NNP"):
            words.setdefault(tag, []).append(word)
    return Model({"words": {tag: " ".join(alike) for tag, alike in words.items()}}, {})
