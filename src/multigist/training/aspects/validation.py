"""Cross-validation by article."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from multigist.aspects.features import Features
from multigist.aspects.model import Recogniser
from multigist.aspects.polyu import Instances
from multigist.aspects.recognise import recognition_of
from multigist.aspects.spans import ACCEPT, Spans
from multigist.records.errors import OptionError
from multigist.text.analyse import analyse
from multigist.text.arrays import Bools, Ints, ranges
from multigist.text.corpus import Corpus
from multigist.training.aspects.labels import Article, marked

LEVELS = ("sentences", "tokens", "first pass")


def splits(articles: Sequence[Article], folds: int) -> Iterator[tuple[list[Article], list[Article]]]:
    """Articles to learn from and articles to test on. Categories are spread evenly; copies stay together."""
    distinct = list({article.text: article.category for article in articles}.items())
    if len(distinct) < folds:
        raise OptionError(f"{folds} folds need {folds} articles or more; --folds 0 trains without figures")
    random.Random(0).shuffle(distinct)
    distinct.sort(key=lambda each: each[1])
    fold = {text: number % folds for number, (text, _) in enumerate(distinct)}
    for held in range(folds):
        yield [a for a in articles if fold[a.text] != held], [a for a in articles if fold[a.text] == held]


@dataclass
class Tally:
    """By category and aspect, at each of `LEVELS`: how many were rightly found, found, and labelled.

    A sentence or token has an aspect when a span overlaps it. The first pass is `Recognition.scores`.
    """

    counts: defaultdict[tuple[str, str], Ints] = field(
        default_factory=lambda: defaultdict(lambda: np.zeros((len(LEVELS), 3), np.int64))
    )
    detected: list[bool] = field(default_factory=list)

    def add(self, recogniser: Recogniser, articles: Sequence[Article]) -> None:
        """Aspects are looked for in each article's labelled category."""
        for article in articles:
            corpus = analyse([article.text])
            if not len(corpus.sentences):
                continue
            features, aspects = Features.of(corpus, recogniser.lexicon), recogniser.aspects[article.category]
            self.detected.append(recogniser.detector.detect(features) == article.category)
            recognition = recognition_of(corpus, recogniser.template(article.category), recogniser, features)
            right = marked(corpus, [article], aspects)
            first_pass = _counts(recognition.scores >= ACCEPT, _by_sentence(corpus, right))
            counts = np.stack([*span_counts(corpus, recognition.spans(), right), first_pass], 1)
            for aspect, each in zip(aspects, counts, strict=True):
                self.counts[article.category, aspect] += each

    def f1(self, category: str | None = None, aspect: str | None = None) -> dict[str, float]:
        """Pooled over all aspects, or those of a category, or for one."""
        chosen = [key for key in self.counts if category in (None, key[0]) and aspect in (None, key[1])]
        both, found, right = sum((self.counts[key] for key in chosen), np.zeros((len(LEVELS), 3))).T
        return dict(zip(LEVELS, (2 * both / (found + right).clip(1)).tolist(), strict=True))

    @property
    def accuracy(self) -> float:
        return sum(self.detected) / max(len(self.detected), 1)

    def table(self) -> str:
        keys: list[tuple[str, ...]] = [*sorted(self.counts, key=lambda key: key[0]), ()]
        names = [" ".join(key) or "all" for key in keys]
        width = max(map(len, names))
        lines = [f"{'F1':{width}}" + "".join(f"{level:>12}" for level in LEVELS)]
        for name, key in zip(names, keys, strict=True):
            lines.append(f"{name:{width}}" + "".join(f"{value:12.3f}" for value in self.f1(*key).values()))
        lines.append(f"category accuracy {self.accuracy:.1%} of {len(self.detected):,} articles\n")
        return "\n".join(lines)


def span_counts(corpus: Corpus, spans: Spans | Instances, right: Bools) -> tuple[Ints, Ints]:
    """A `Tally`'s counts for each aspect, of sentences and of tokens. `right` marks the labelled tokens."""
    found = np.zeros_like(right)
    found[ranges(spans.first, spans.after), spans.aspect.repeat(spans.after - spans.first)] = True
    return _counts(_by_sentence(corpus, found), _by_sentence(corpus, right)), _counts(found, right)


def _by_sentence(corpus: Corpus, tokens: Bools) -> Bools:
    return np.logical_or.reduceat(tokens, corpus.sentences.first)


def _counts(found: Bools, right: Bools) -> Ints:
    return np.stack([(found & right).sum(axis=0), found.sum(axis=0), right.sum(axis=0)], 1)
