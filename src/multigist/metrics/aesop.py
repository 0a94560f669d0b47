"""PolyU's four runs in AESOP (Zhang, Ouyang and Li, TAC 2010, section 3).

A word is a stemmed content word, and counts once in a summary however often it comes.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log

import numpy as np

from multigist.metrics.metric import NOTHING_TO_MATCH, Case, Options, TopicMetric
from multigist.metrics.texts import TEXT_OPTIONS, texts_of
from multigist.records.errors import OptionError
from multigist.records.note import Note
from multigist.records.topic import Topic
from multigist.text.arrays import Floats, Ints, sums
from multigist.text.language import language_of
from multigist.text.scan import scan

FILTER_OPTIONS = {"min_frequency": 4, "max_entropy": 3.0}  # the paper's
DAMPING = 0.85  # the paper's
_SETTLED, _MOST_ROUNDS = 1e-13, 200  # DAMPING ** 200 is smaller; rounding alone may keep the scores moving


def df(case: Case) -> Floats:
    """A word is worth the number of references that hold it."""
    return _total(case, _holders(case))


def filtered(case: Case) -> Floats:
    """Like `df`, without the words that are rare in the topic's documents or spread over many topics."""
    kept, terms = case.surveys["aesop-filtered"][case.topic.id], texts_of(case).corpus.vocabulary.terms
    worth = _holders(case) * np.fromiter(map(kept.__contains__, terms), bool, len(terms))
    if not worth.any():
        message = f"aesop-filtered keeps no word of topic {case.topic.id!r}, so its summaries all score 0"
        case.notes.append(Note(NOTHING_TO_MATCH, f"{message}; lower min_frequency"))
    return _total(case, worth)


def normalized(case: Case) -> Floats:
    """The words that are held by the same number of references share one point."""
    holders = _holders(case)
    return _total(case, (holders > 0) / np.bincount(holders)[holders])


def graph(case: Case) -> Floats:
    """PageRank over the references and the summaries, joined by their shared words, from the references."""
    texts, references = texts_of(case), len(case.topic.references)
    nodes = texts.terms.take(np.append(texts.rows(case.topic.references), texts.summaries(case)))

    def passed(values: Floats) -> Floats:
        """The similarity matrix times `values`, without making the matrix."""
        by_word = sums(nodes.item, values[nodes.row], 0)
        return sums(nodes.row, by_word[nodes.item] - values[nodes.row], nodes.size)

    degree = np.maximum(passed(np.ones(nodes.size)), 1)
    prior = (np.arange(nodes.size) < references) / references
    score = prior
    for _ in range(_MOST_ROUNDS):
        score, before = (1 - DAMPING) * prior + DAMPING * passed(score / degree), score
        if np.abs(score - before).sum() < _SETTLED:
            break
    return score[references:]


def indicative_words(topics: Sequence[Topic], options: Options) -> dict[str, frozenset[str]]:
    """For each topic, the terms that pass both filters."""
    for name in FILTER_OPTIONS:
        if isinstance(options[name], bool) or not isinstance(options[name], int | float):
            raise OptionError(f"{name} must be a number, not {options[name]!r}")
    language, frequent = language_of(options["language"]), {}
    total: Counter[str] = Counter()
    weighted: defaultdict[str, float] = defaultdict(float)
    for topic in topics:
        # The references come last and are not counted: a `min_frequency` of 0 keeps their words too.
        scanned = scan([*(each.text for each in topic.documents), " ".join(topic.references)], language)
        words = scanned.word[: scanned.start.searchsorted(scanned.document_start[-1])]
        terms = scanned.vocabulary.terms
        counts = np.bincount(scanned.vocabulary.word_term[words], minlength=len(terms))
        for term, count in zip(terms, counts.tolist(), strict=True):
            total[term] += count
            if count > 1:
                weighted[term] += count * log(count)
        frequent[topic.id] = [terms[at] for at in (counts >= options["min_frequency"]).nonzero()[0].tolist()]

    def entropy(term: str) -> float:
        return round(log(total[term]) - weighted[term] / total[term], 12) if total[term] else 0.0

    return {
        topic: frozenset(term for term in terms if entropy(term) <= options["max_entropy"])
        for topic, terms in frequent.items()
    }


def _holders(case: Case) -> Ints:
    texts = texts_of(case)
    held = texts.terms.take(texts.rows(case.topic.references))
    return np.bincount(held.item, minlength=len(texts.corpus.vocabulary.terms))


def _total(case: Case, worth: Ints | Floats) -> Floats:
    texts = texts_of(case)
    return texts.terms.total(worth)[texts.summaries(case)]


METRICS = (
    TopicMetric("aesop-df", df, needs=("references",), options=TEXT_OPTIONS),
    TopicMetric(
        "aesop-filtered",
        filtered,
        needs=("references", "documents"),
        options={**TEXT_OPTIONS, **FILTER_OPTIONS},
        surveyor=indicative_words,
    ),
    TopicMetric("aesop-normalized", normalized, needs=("references",), options=TEXT_OPTIONS),
    TopicMetric("aesop-graph", graph, needs=("references",), options=TEXT_OPTIONS),
)
