"""Which sentences tell a reader nothing that earlier documents did not."""

import numpy as np

from multigist.text import english, words
from multigist.text.arrays import Bags, Bools, Floats, Ints, sums
from multigist.text.corpus import Corpus
from multigist.text.figures import figures
from multigist.text.semantic import Embedder
from multigist.text.similarity import REPEAT_COSINE, closest

# A sentence was told when its closest earlier sentences hold this much of it on average with the earlier
# documents as a whole. Set by reading reworded and fresh sentences of split clusters.
_TOLD = 0.62
_SOURCES = 2  # a rewrite often merges two sentences


def told(corpus: Corpus, earlier: Corpus, embedder: Embedder | None = None) -> Bools:
    """A changed figure, a new development or a lifted negation is news; other wording is not."""
    size, senses, weight = len(corpus.sentences), corpus.senses, earlier.sense_weight
    if not len(earlier.sentences):
        return np.zeros(size, bool)
    seen = np.bincount(earlier.senses.item, minlength=len(weight)) > 0
    total = senses.total(weight)
    nearest, nearby = _held_by_closest(senses, earlier.senses, weight)
    repeated = (nearby + senses.total(weight * seen)) / 2 >= _TOLD * total
    if embedder:
        ours, theirs = (
            embedder(list(map(each.sentence_text, range(len(each.sentences))))) for each in (corpus, earlier)
        )
        repeated |= np.array([(theirs @ vector).max() > REPEAT_COSINE for vector in ours])

    developments = np.arange(len(weight)) <= len(english.EVENTS)
    negated, was_negated = (each.sentences.flags & words.NEGATION > 0 for each in (corpus, earlier))
    news = (senses.total(developments & ~seen) > 0) | (nearest >= 0) & (negated != was_negated[nearest])
    news[_new_figures(corpus, earlier)] = True
    known: Bools = repeated & ~news | np.isin(corpus.fingerprint, earlier.fingerprint)
    return known


def _held_by_closest(senses: Bags, earlier: Bags, weight: Floats) -> tuple[Ints, Floats]:
    """Each row's closest earlier row, and how much of it that one and the next closest hold."""
    keys, held, found = earlier.row << 32 | earlier.item, np.zeros(senses.size), []
    for _ in range(_SOURCES):
        found.append(closest(senses, earlier, weight))
        there = np.isin(found[-1][senses.row] << 32 | senses.item, keys)
        held += sums(senses.row, weight[senses.item] * there, senses.size)
        senses = Bags(senses.row[~there], senses.item[~there], senses.count[~there], senses.size)
    return found[0], held


def _new_figures(corpus: Corpus, earlier: Corpus) -> Ints:
    """The sentences with a number not given before, or not as this toll."""
    ours, theirs = figures(corpus), figures(earlier)
    fresh = ~np.isin(ours.value, theirs.value) & (ours.value > 1)  # "one of them" and "no" are no figures
    for kind in np.unique(ours.kind[ours.kind > 0]):
        before = theirs.value[(theirs.kind == kind) | (theirs.kind == 0) & (kind not in theirs.kind)]
        fresh |= (ours.kind == kind) & ~np.isin(ours.value, before)
    return ours.sentence[fresh]
