"""The other features of SIMetrix (Louis and Nenkova 2009): cosines, topic words and likelihoods."""

from collections.abc import Callable
from functools import partial
from math import lgamma

import numpy as np

from multigist.metrics.divergence import smoothed
from multigist.metrics.metric import NOTHING_TO_MATCH, Case, TopicMetric
from multigist.metrics.texts import TEXT_OPTIONS, Sources, Texts, sources_of, texts_of
from multigist.records.note import Note
from multigist.text.arrays import Bags, Floats, Ints, sums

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
    return case.shared(_of_all_texts, formula, texts, sources)[texts.summaries(case)]


def _of_all_texts(formula: Callable[[Bags, Sources], Floats], texts: Texts, sources: Sources) -> Floats:
    with np.errstate(invalid="ignore"):  # a summary with no content word gets NaN, and so the worst score
        return formula(texts.terms, sources)


def _metric(name: str, formula: Callable[[Bags, Sources], Floats], worst: float = 0.0) -> TopicMetric:
    return TopicMetric(name, partial(_measure, formula), ("documents",), True, worst, TEXT_OPTIONS)


FEATURES = (
    _metric("cosine", cosine),
    _metric("topic-coverage", topic_coverage),
    _metric("topic-density", topic_density),
    _metric("topic-cosine", topic_cosine),
    _metric("unigram-probability", unigram_probability, LEAST_LOG_PROBABILITY),
    _metric("multinomial-probability", multinomial_probability, LEAST_LOG_PROBABILITY),
)
