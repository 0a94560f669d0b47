"""`simetrix`: a regression over the ten features of SIMetrix (Louis and Nenkova 2009), and two of ours.

It predicts a rating, with the lowest and highest ones that it was fitted to as 0 and 1.
"""

import numpy as np

from multigist.metrics import divergence, overlap
from multigist.metrics.metric import Case, TopicMetric
from multigist.metrics.texts import TEXT_OPTIONS, Sources, Texts, pairs, sources_of, texts_of
from multigist.metrics.weights import load_weights, logistic
from multigist.text.arrays import Bags, Floats, Ints, sums
from multigist.text.corpus import Corpus

FEATURES = (*divergence.FEATURES, *overlap.FEATURES)
NAMES = (*(metric.name for metric in FEATURES), "shared words", "shared pairs")
# Chosen on extracts of the training topics.
_REACH = 3  # content words, between the two of a pair
_POSITION_POWER, _SHARING_POWER = -0.5, 1.5
_IDF_RANGE = (0.3, 8.0)


def features(case: Case) -> Floats:
    """A row for each summary, which holds NaN if the summary has no content word."""
    values = np.array([metric.formula(case) for metric in FEATURES], np.float64).T
    worst = np.array([metric.worst for metric in FEATURES])
    texts, sources = texts_of(case), sources_of(case)
    shared = [case.shared(_shared, texts, sources, reach)[texts.summaries(case)] for reach in (0, _REACH)]
    return np.column_stack([np.where(np.isnan(values) & ~np.isnan(values[:, :1]), worst, values), *shared])


def _shared(texts: Texts, sources: Sources, reach: int) -> Floats:
    """For each text, its share of the rare words, or pairs, that many reports have, and have early.

    It counts for more the more reports there are, and for nothing with one.
    """
    corpus, sentences = sources.corpus, sources.corpus.sentences
    sentence, key = _items(corpus, reach)
    keys, item = np.unique(key, return_inverse=True)
    if not len(keys):
        return np.zeros(len(texts.row))
    report = corpus.syndication_group[sentences.document[sentence]]  # syndicated copies are one report
    first = np.unique(item << 32 | report, return_index=True)[1]
    earliness = (1.0 + sentences.position[sentence[first]]) ** _POSITION_POWER
    idf = corpus.idf.clip(*_IDF_RANGE)
    rarity = (idf[keys >> 32] * idf[keys & 0xFFFFFFFF]) ** (1 / 2 if reach else 1 / 4)
    worth = sums(item[first], earliness, 0) ** _SHARING_POWER * rarity
    sentence, key = _items(texts.corpus, reach)
    found = np.isin(key, keys)
    held = Bags.of(
        texts.corpus.sentences.document[sentence[found]], keys.searchsorted(key[found]), len(texts.row)
    )
    share: Floats = held.total(worth) / worth.sum() * (1 - 1 / len(np.unique(corpus.syndication_group)))
    return share


def _items(corpus: Corpus, reach: int) -> tuple[Ints, Ints]:
    """In order, each pair of content terms: its sentence and a key. At a reach of 0, a term with itself."""
    term, sentence = corpus.tokens.term[corpus.content], corpus.tokens.sentence[corpus.content]
    first, second = pairs(sentence, reach) if reach else (np.arange(len(term)),) * 2
    order = first.argsort(kind="stable")
    one, other = term[first[order]], term[second[order]]
    return sentence[first[order]], np.minimum(one, other) << 32 | np.maximum(one, other)


def squeezed(prediction: Floats) -> Floats:
    """Next to no change in the middle of the scale; beyond its ends, summaries still keep their order."""
    return logistic(4 * prediction - 2)


def simetrix(case: Case) -> Floats:
    return squeezed(load_weights("simetrix", NAMES, case.options)(features(case)))


METRIC = TopicMetric("simetrix", simetrix, ("documents",), options=TEXT_OPTIONS)
