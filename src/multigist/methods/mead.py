"""MEAD (Radev, Jing, Stys and Tam 2004).

score = centroid value + position + overlap with the document's first sentence, each scaled to 0-1.
The re-ranker takes off the best score * 2 * shared words / words of both, for the closest chosen sentence.
"""

from dataclasses import dataclass

import numpy as np

from multigist.methods.counts import frequency, scaled, word_bags
from multigist.methods.rules import Rules, Share, Weight
from multigist.methods.select import by_score
from multigist.methods.task import Selection, Task
from multigist.text.arrays import Bags, Floats, Ints, sums


@dataclass(frozen=True, kw_only=True)
class Mead(Rules):
    centroid: Weight = 1.0
    position: Weight = 1.0
    first: Weight = 1.0
    penalty: Weight = 1.0
    redundancy: Share = 0.7  # the MEAD toolkit's

    def __call__(self, task: Task) -> Selection:
        corpus, words = task.corpus, word_bags(task.corpus)
        document, position = corpus.sentences.document, corpus.sentences.position
        centroid = frequency(corpus, words) * corpus.idf
        n = sums(document, corpus.sentences.whole, 0)[document].clip(1)
        opening = (document << 32 | position).searchsorted(document << 32, "right") - 1  # after any headings
        scores: Floats = (
            self.centroid * scaled(words.total(centroid))
            + self.position * (n - position) / n
            + self.first * scaled(_products(words, opening))
        )
        best = float(scores.max())
        sizes, closest = sums(words.row, words.count, words.size), np.zeros(words.size)

        def rescore(chosen: int) -> Floats:
            held, own = np.zeros(len(centroid)), words.row == chosen
            held[words.item[own]] = words.count[own]
            shared = sums(words.row, np.minimum(words.count, held[words.item]), words.size)
            np.maximum(closest, 2 * shared / (sizes + sizes[chosen]).clip(1), out=closest)
            return scores - self.penalty * best * closest

        return by_score(task, scores, self, rescore)


def _products(words: Bags, other: Ints) -> Floats:
    """The inner product of each sentence's counts with those of sentence `other[i]`."""
    keys, wanted = words.row << 32 | words.item, other[words.row] << 32 | words.item
    found = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    return sums(words.row, words.count * words.count[found] * (keys[found] == wanted), words.size)
