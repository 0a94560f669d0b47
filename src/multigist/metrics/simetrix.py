"""Without references: SIMetrix (Louis and Nenkova 2009), and FRESA (Saggion et al. 2010).

Each of SIMetrix's ten features is a metric, and its divergences are in bits. `simetrix` is a regression over
them and two of ours. It predicts a rating, with the lowest and highest ones that it was fitted to as 0 and 1.
"""

from collections.abc import Callable
from functools import partial
from math import lgamma

import numpy as np

from multigist.metrics.fitted import IDF_RANGE, load_weights
from multigist.metrics.metric import NOTHING_TO_MATCH, Case, TopicMetric
from multigist.metrics.texts import TEXT_OPTIONS, Sources, Texts, pairs, sources_of, texts_of
from multigist.records.note import Note
from multigist.text.arrays import Bags, Floats, Ints, sums
from multigist.text.corpus import Corpus
from multigist.text.scorer import sigmoid

DELTA, BINS_A_WORD = 0.0005, 1.5  # Louis and Nenkova's smoothing
SKIP = 4  # words between the two of FRESA's skip-bigram, as in ROUGE-SU4
WORST_KL = 40.0  # above log2(tokens / DELTA) for any text within the size limit
LEAST_LOG_PROBABILITY = -1e6  # a finite floor, which takes some 40,000 words to reach
# Of our two features. Chosen on extracts of the training topics.
_REACH = 3  # content words, between the two of a pair
_POSITION_POWER, _SHARING_POWER = -0.5, 1.5

Term = Callable[[Floats, Floats], Floats]  # one word's part, from its probability in input and summary
Feature = Callable[[Bags, Sources], Floats]


def smoothed(counts: Ints | Floats, total: Floats | float, vocabulary: int, delta: float = DELTA) -> Floats:
    return (counts + delta) / (total + delta * BINS_A_WORD * vocabulary)


def divergence(term: Term, source: Ints, summaries: Bags, delta: float) -> Floats:
    """For each summary, the sum of `term` over the words that it or the source holds. NaN with no words."""
    lengths = _lengths(summaries)
    lengths[lengths == 0] = np.nan
    # Words that a summary lacks differ only in their count, so the source's are summed by count.
    counts, words = np.unique(source[source > 0], return_counts=True)
    probability = partial(smoothed, vocabulary=words.sum(), delta=delta)
    lacking = probability(np.zeros(summaries.size), lengths)
    if_all_lacked = (term(probability(counts, source.sum()), lacking[:, None]) * words).sum(axis=1)
    there = source[summaries.item]
    p, q = probability(there, source.sum()), probability(summaries.count, lengths[summaries.row])
    change = term(p, q) - (there > 0) * term(p, lacking[summaries.row])
    total: Floats = if_all_lacked + _row_sums(summaries, change)
    return total.clip(0)  # smoothed probabilities do not quite sum to 1


def _kl(p: Floats, q: Floats) -> Floats:
    return p * np.log2(np.where(p > 0, p, 1) / np.where(p > 0, q, 1))


def _js(p: Floats, q: Floats) -> Floats:
    return (_kl(p, (p + q) / 2) + _kl(q, (p + q) / 2)) / 2


def js(summaries: Bags, sources: Sources, delta: float = 0) -> Floats:
    return divergence(_js, sources.counts, summaries, delta)


def kl_input_summary(summaries: Bags, sources: Sources) -> Floats:
    return divergence(_kl, sources.counts, summaries, DELTA)


def kl_summary_input(summaries: Bags, sources: Sources) -> Floats:
    return divergence(lambda p, q: _kl(q, p), sources.counts, summaries, DELTA)


def cosine(summaries: Bags, sources: Sources, topic_words_only: bool = False) -> Floats:
    counts = sources.counts * sources.topic_words if topic_words_only else sources.counts
    source, own = counts * sources.corpus.idf, summaries.count * sources.corpus.idf[summaries.item]
    norms = np.sqrt(_row_sums(summaries, own**2) * (source**2).sum())
    cosines: Floats = _row_sums(summaries, own * source[summaries.item]) / norms
    return cosines.clip(max=1)


def topic_coverage(summaries: Bags, sources: Sources) -> Floats:
    return summaries.total(sources.topic_words) / int(sources.topic_words.sum())


def topic_density(summaries: Bags, sources: Sources) -> Floats:
    return _row_sums(summaries, summaries.count * sources.topic_words[summaries.item]) / _lengths(summaries)


def unigram_probability(summaries: Bags, sources: Sources) -> Floats:
    """The natural logarithm of the summary's probability under the input's smoothed distribution."""
    counts = sources.counts
    p = smoothed(counts[summaries.item], counts.sum(), int(np.count_nonzero(counts)))
    return np.where(_lengths(summaries), _row_sums(summaries, summaries.count * np.log(p)), np.nan)


def multinomial_probability(summaries: Bags, sources: Sources) -> Floats:
    orders = _log_factorial(_lengths(summaries)) - _row_sums(summaries, _log_factorial(summaries.count))
    return orders + unigram_probability(summaries, sources)


def _row_sums(summaries: Bags, values: Ints | Floats) -> Floats:
    return sums(summaries.row, values, summaries.size)


def _lengths(summaries: Bags) -> Floats:
    return _row_sums(summaries, summaries.count)


def _log_factorial(numbers: Ints | Floats) -> Floats:
    return np.fromiter(map(lgamma, (numbers + 1).tolist()), float, len(numbers))


def _measure(name: str, feature: Feature, case: Case) -> Floats:
    texts, sources = texts_of(case), sources_of(case)
    if name.startswith("topic-") and not sources.topic_words.any():
        message = f"the documents of topic {case.topic.id!r} have no topic words, so none can be matched"
        case.notes.append(Note(NOTHING_TO_MATCH, message))
    return case.shared(_of_all_texts, feature, texts, sources)[texts.summaries(case)]


def _of_all_texts(feature: Feature, texts: Texts, sources: Sources) -> Floats:
    with np.errstate(invalid="ignore"):  # a summary with no content word gets NaN, and so the worst score
        return feature(texts.terms, sources)


def fresa(case: Case) -> Floats:
    """The mean over words, bigrams and skip-bigrams; a kind that the input has none of is left out."""
    texts, sources = texts_of(case), sources_of(case)
    parts = [_measure("js", js, case)]
    for reach in (1, SKIP + 1):
        known, counts = np.unique(_term_pairs(sources.corpus, reach)[1], return_counts=True)
        if len(known):
            sentence, keys = _term_pairs(texts.corpus, reach)
            # Without smoothing, the pairs that the input lacks can be counted as one.
            places = known.searchsorted(keys)
            places[np.append(known, -1)[places] != keys] = len(known)
            bags = texts.bags(sentence, places).take(texts.summaries(case))
            parts.append(np.nan_to_num(divergence(_js, np.append(counts, 0), bags, 0), nan=1))
    mean: Floats = np.mean(parts, axis=0)
    return mean


def _term_pairs(corpus: Corpus, reach: int, either_order: bool = False) -> tuple[Ints, Ints]:
    """Each pair of content terms in a sentence: its sentence and a key. At reach 0, a term with itself."""
    term, sentence = corpus.tokens.term[corpus.content], corpus.tokens.sentence[corpus.content]
    first, second = pairs(sentence, reach) if reach else (np.arange(len(term)),) * 2
    one, other = term[first], term[second]
    if either_order:
        one, other = np.minimum(one, other), np.maximum(one, other)
    return sentence[first], one << 32 | other


def _agreed_share(texts: Texts, sources: Sources, reach: int) -> Floats:
    """For each text, its share of the rare words, or pairs, that many reports have, and have early.

    It counts for more the more reports there are, and for nothing with one.
    """
    corpus, sentences = sources.corpus, sources.corpus.sentences
    sentence, key = _term_pairs(corpus, reach, either_order=True)
    if not len(key):
        return np.zeros(len(texts.row))
    in_order = sentence.argsort(kind="stable")
    sentence, (keys, item) = sentence[in_order], np.unique(key[in_order], return_inverse=True)
    report = corpus.syndication_group[sentences.document[sentence]]  # syndicated copies are one report
    first = np.unique(item << 32 | report, return_index=True)[1]
    earliness = (1.0 + sentences.position[sentence[first]]) ** _POSITION_POWER
    idf = corpus.idf.clip(*IDF_RANGE)
    rarity = (idf[keys >> 32] * idf[keys & 0xFFFFFFFF]) ** (1 / 2 if reach else 1 / 4)
    worth = sums(item[first], earliness, 0) ** _SHARING_POWER * rarity
    sentence, key = _term_pairs(texts.corpus, reach, either_order=True)
    found = np.isin(key, keys)
    held = texts.bags(sentence[found], keys.searchsorted(key[found]))
    share: Floats = held.total(worth) / worth.sum() * (1 - 1 / len(np.unique(corpus.syndication_group)))
    return share


def features(case: Case) -> Floats:
    """A row for each summary, which holds NaN if the summary has no content word."""
    values = np.array([metric.formula(case) for metric in FEATURES], np.float64).T
    worst = np.array([metric.worst for metric in FEATURES])
    texts, sources = texts_of(case), sources_of(case)
    agreed = [_agreed_share(texts, sources, reach)[texts.summaries(case)] for reach in (0, _REACH)]
    return np.column_stack([np.where(np.isnan(values) & ~np.isnan(values[:, :1]), worst, values), *agreed])


def simetrix(case: Case) -> Floats:
    prediction = load_weights("simetrix", NAMES, case.options)(features(case))
    # Next to no change in the middle of the scale; beyond its ends, summaries still keep their order.
    bounded: Floats = sigmoid(4 * prediction - 2)
    return bounded


_metric = partial(TopicMetric, needs=("documents",), options=TEXT_OPTIONS)
FEATURES = tuple(
    _metric(name, partial(_measure, name, feature), higher_is_better=higher_is_better, worst=worst)
    for name, feature, higher_is_better, worst in (
        ("js", js, False, 1.0),
        ("js-smoothed", partial(js, delta=DELTA), False, 1.0),
        ("kl-summary-input", kl_summary_input, False, WORST_KL),
        ("kl-input-summary", kl_input_summary, False, WORST_KL),
        ("cosine", cosine, True, 0.0),
        ("topic-coverage", topic_coverage, True, 0.0),
        ("topic-density", topic_density, True, 0.0),
        ("topic-cosine", partial(cosine, topic_words_only=True), True, 0.0),
        ("unigram-probability", unigram_probability, True, LEAST_LOG_PROBABILITY),
        ("multinomial-probability", multinomial_probability, True, LEAST_LOG_PROBABILITY),
    )
)
NAMES = (*(metric.name for metric in FEATURES), "shared words", "shared pairs")
METRIC = _metric("simetrix", simetrix)
FRESA = _metric("fresa", fresa, higher_is_better=False, worst=1.0)
