"""How far a summary's words are from its input's, in bits.

The divergences of SIMetrix (Louis and Nenkova 2009), and FRESA (Saggion et al. 2010).
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from multigist.metrics.metric import Case, TopicMetric
from multigist.metrics.texts import TEXT_OPTIONS, Sources, Texts, pairs, sources_of, texts_of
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
    return TopicMetric(name, formula, ("documents",), False, worst, TEXT_OPTIONS)


FEATURES = (
    _metric("js", partial(_of_words, _js, 0), 1.0),
    _metric("js-smoothed", partial(_of_words, _js, DELTA), 1.0),
    _metric("kl-summary-input", partial(_of_words, _kl_reversed, DELTA), WORST_KL),
    _metric("kl-input-summary", partial(_of_words, _kl, DELTA), WORST_KL),
)
FRESA = _metric("fresa", _fresa, 1.0)
