"""The PolyU recognisers on articles that they did not learn from, counted as our own recogniser is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from multigist.aspects.polyu.recogniser import Recogniser
from multigist.text.analyse import analyse
from multigist.text.arrays import ranges
from multigist.training.aspects.batches import marked
from multigist.training.aspects.labels import Article
from multigist.training.aspects.validation import LEVELS, Tally, hit_counts

_LEVELS = LEVELS[:2]  # sentences and tokens: PolyU's first pass names no aspect


@dataclass
class PolyUTally:
    spans: Tally = field(default_factory=Tally)
    bearing: list[bool] = field(default_factory=list)  # for each sentence, whether the SVM was right

    def add(self, recognisers: Mapping[str, Recogniser], articles: Sequence[Article]) -> None:
        for category, recogniser in recognisers.items():
            alike = [article for article in articles if article.category == category]
            corpus = analyse(article.text for article in alike)
            if not len(corpus.sentences):
                continue
            accepted = recogniser.margins(corpus) > 0
            spans, right = (
                recogniser.instances(corpus, accepted),
                marked(corpus, alike, list(recogniser.patterns)),
            )
            found = np.zeros_like(right)
            found[ranges(spans.first, spans.after), spans.aspect.repeat(spans.after - spans.first)] = True
            found_in, right_in = (
                np.maximum.reduceat(each, corpus.sentences.first) for each in (found, right)
            )
            counts = np.stack([hit_counts(found_in, right_in), hit_counts(found, right)], 1)
            for aspect, each in zip(recogniser.patterns, counts, strict=True):
                self.spans.counts[category, aspect][: len(_LEVELS)] += each
            self.bearing += (accepted == right_in.any(1)).tolist()

    def lines(self) -> list[str]:
        lines = []
        for category in [*sorted({category for category, _ in self.spans.counts}), None]:
            f1 = self.spans.f1(category)
            lines.append(
                f"{category or 'all'}: F1 " + ", ".join(f"{f1[each]:.3f} on {each}" for each in _LEVELS)
            )
        accuracy = sum(self.bearing) / max(len(self.bearing), 1)
        return [*lines, f"aspect-bearing accuracy {accuracy:.1%} of {len(self.bearing):,} sentences"]
