"""Without references: SIMetrix (Louis and Nenkova 2009), and FRESA (Saggion et al. 2010).

Each of SIMetrix's ten features is a metric. `simetrix` is a regression over them and two of ours. It predicts
a rating, with the lowest and highest ones that it was fitted to as 0 and 1.
"""

from collections.abc import Callable
from functools import partial
from math import lgamma

import numpy as np

from multigist.metrics.fitted import load_weights, logistic
from multigist.metrics.metric import NOTHING_TO_MATCH, Case, TopicMetric
from multigist.metrics.texts import TEXT_OPTIONS, Sources, Texts, pairs, sources_of, texts_of
from multigist.records.note import Note
from multigist.text.arrays import Bags, Floats, Ints, sums
from multigist.text.corpus import Corpus

DELTA, BINS_A_WORD = 0.0005, 1.5  # Louis and Nenkova's smoothing
SKIP = 4  # words between the two of a skip-bigram, as in ROUGE-SU4
WORST_KL = 40.0  # above log2(tokens / DELTA) for any text within the size limit

Term = Callable[[Floats, Floats], Floats]  # one word's part, from its probability in input and summary


def smoothed(counts: Ints | Floats, total: Floats | float, vocabulary: int, delta: float = DELTA) -> Floats:
    return (counts + delta) / (total + delta * BINS_A_WORD * vocabulary)


def divergence(term: Term, source: Ints, summaries: Bags, delta: float) -> Floats:
    """For each summary, the sum of `term` over the words that it or the source holds. NaN with no words."""
    lengths = sums(summaries.row, summaries.count, summaries.size)
    lengths[lengths == 0] = np.nan
    # Words that a summary lacks differ only in their count, so the source's are summed by count.
    counts, words = np.unique(source[source > 0], return_counts=True)
    probability = partial(smoothed, vocabulary=words.sum(), delta=delta)
    lacking = probability(np.zeros(summaries.size), lengths)
    if_all_lacked = (term(probability(counts, source.sum()), lacking[:, None]) * words).sum(axis=1)
    there = source[summaries.item]
    p, q = probability(there, source.sum()), probability(summaries.count, lengths[summaries.row])
    change = term(p, q) - (there > 0) * term(p, lacking[summaries.row])
    total: Floats = if_all_lacked + sums(summaries.row, change, summaries.size)
    return total.clip(0)  # smoothed probabilities do not quite sum to 1


def _kl(p: Floats, q: Floats) -> Floats:
    return p * np.log2(np.where(p > 0, p, 1) / np.where(p > 0, q, 1))


def _js(p: Floats, q: Floats) -> Floats:
    return (_kl(p, (p + q) / 2) + _kl(q, (p + q) / 2)) / 2


def _kl_reversed(p: Floats, q: Floats) -> Floats:
    return _kl(q, p)


def _of_words(term: Term, delta: float, case: Case) -> Floats:
    texts = texts_of(case)
    return case.shared(_of_all_texts, term, delta, texts, sources_of(case))[texts.summaries(case)]


def _of_all_texts(term: Term, delta: float, texts: Texts, sources: Sources) -> Floats:
    return divergence(term, sources.counts, texts.terms, delta)


def _fresa(case: Case) -> Floats:
    """The mean over words, bigrams and skip-bigrams; a kind that the input has none of is left out."""
    texts, sources = texts_of(case), sources_of(case)
    parts = [_of_words(_js, 0, case)]
    for reach in (1, SKIP + 1):
        known, counts = np.unique(_term_pairs(sources.corpus, reach)[1], return_counts=True)
        if len(known):
            rows, keys = _term_pairs(texts.corpus, reach)
            # Without smoothing, the pairs that the input lacks can be counted as one.
            places = known.searchsorted(keys)
            places[np.append(known, -1)[places] != keys] = len(known)
            bags = Bags.of(rows, places, len(texts.row)).take(texts.summaries(case))
            parts.append(np.nan_to_num(divergence(_js, np.append(counts, 0), bags, 0), nan=1))
    mean: Floats = np.mean(parts, axis=0)
    return mean


def _term_pairs(corpus: Corpus, reach: int) -> tuple[Ints, Ints]:
    """Each ordered pair of content terms within a sentence: its document, and a key."""
    terms, sentence = corpus.tokens.term[corpus.content], corpus.tokens.sentence[corpus.content]
    first, second = pairs(sentence, reach)
    return corpus.sentences.document[sentence[first]], terms[first] << 32 | terms[second]


def _metric(name: str, formula: Callable[[Case], Floats], worst: float) -> TopicMetric:
    return TopicMetric(
        name, formula, needs=("documents",), higher_is_better=False, worst=worst, options=TEXT_OPTIONS
    )


DIVERGENCES = (
    _metric("js", partial(_of_words, _js, 0), 1.0),
    _metric("js-smoothed", partial(_of_words, _js, DELTA), 1.0),
    _metric("kl-summary-input", partial(_of_words, _kl_reversed, DELTA), WORST_KL),
    _metric("kl-input-summary", partial(_of_words, _kl, DELTA), WORST_KL),
)
FRESA = _metric("fresa", _fresa, 1.0)


LEAST_LOG_PROBABILITY = -1e6  # a finite floor, which takes some 40,000 words to reach


def cosine(summaries: Bags, sources: Sources) -> Floats:
    return _cosine(summaries, sources.counts, sources.corpus.idf)


def topic_cosine(summaries: Bags, sources: Sources) -> Floats:
    return _cosine(summaries, sources.counts * sources.topic_words, sources.corpus.idf)


def topic_coverage(summaries: Bags, sources: Sources) -> Floats:
    share: Floats = summaries.total(sources.topic_words) / sources.topic_words.sum()
    return share


def topic_density(summaries: Bags, sources: Sources) -> Floats:
    return _each(summaries, summaries.count * sources.topic_words[summaries.item]) / _lengths(summaries)


def unigram_probability(summaries: Bags, sources: Sources) -> Floats:
    """The natural logarithm of the summary's probability under the input's smoothed distribution."""
    counts = sources.counts
    p = smoothed(counts[summaries.item], counts.sum(), int(np.count_nonzero(counts)))
    return np.where(_lengths(summaries), _each(summaries, summaries.count * np.log(p)), np.nan)


def multinomial_probability(summaries: Bags, sources: Sources) -> Floats:
    orders = _log_factorial(_lengths(summaries)) - _each(summaries, _log_factorial(summaries.count))
    return orders + unigram_probability(summaries, sources)


def _cosine(summaries: Bags, counts: Ints, idf: Floats) -> Floats:
    source, own = counts * idf, summaries.count * idf[summaries.item]
    norms = np.sqrt(_each(summaries, own**2) * (source**2).sum())
    return np.minimum(_each(summaries, own * source[summaries.item]) / norms, 1)  # type: ignore[no-any-return]


def _each(summaries: Bags, values: Ints | Floats) -> Floats:
    return sums(summaries.row, values, summaries.size)


def _lengths(summaries: Bags) -> Floats:
    return _each(summaries, summaries.count)


def _log_factorial(numbers: Ints | Floats) -> Floats:
    return np.fromiter(map(lgamma, (numbers + 1).tolist()), float, len(numbers))


def _measure(formula: Callable[[Bags, Sources], Floats], case: Case) -> Floats:
    texts, sources = texts_of(case), sources_of(case)
    if formula in (topic_coverage, topic_density, topic_cosine) and not sources.topic_words.any():
        message = f"the documents of topic {case.topic.id!r} have no topic words, so none can be matched"
        case.notes.append(Note(NOTHING_TO_MATCH, message))
    return case.shared(_overlap_of_all, formula, texts, sources)[texts.summaries(case)]


def _overlap_of_all(formula: Callable[[Bags, Sources], Floats], texts: Texts, sources: Sources) -> Floats:
    with np.errstate(invalid="ignore"):  # a summary with no content word gets NaN, and so the worst score
        return formula(texts.terms, sources)


def _overlap(name: str, formula: Callable[[Bags, Sources], Floats], worst: float = 0.0) -> TopicMetric:
    return TopicMetric(
        name, partial(_measure, formula), needs=("documents",), worst=worst, options=TEXT_OPTIONS
    )


OVERLAPS = (
    _overlap("cosine", cosine),
    _overlap("topic-coverage", topic_coverage),
    _overlap("topic-density", topic_density),
    _overlap("topic-cosine", topic_cosine),
    _overlap("unigram-probability", unigram_probability, LEAST_LOG_PROBABILITY),
    _overlap("multinomial-probability", multinomial_probability, LEAST_LOG_PROBABILITY),
)


FEATURES = (*DIVERGENCES, *OVERLAPS)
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


METRIC = TopicMetric("simetrix", simetrix, needs=("documents",), options=TEXT_OPTIONS)
