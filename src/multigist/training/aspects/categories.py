"""The category detector."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_matrix, hstack, vstack
from sklearn.linear_model import LogisticRegression

from multigist.aspects.features import Features
from multigist.aspects.model import Detector, Recogniser, openings, weighted_terms
from multigist.aspects.templates import EVENT
from multigist.records.document import Document
from multigist.records.errors import InputError
from multigist.text.arrays import Ints
from multigist.text.scorer import softmax
from multigist.text.semantic import Vectors
from multigist.text.word_vectors import Lexicon, WordVectors
from multigist.training.plain_articles import in_parts

# The sections of Wikipedia's Current events portal that hold none of the five categories.
OTHER_SECTIONS = ("politics", "international", "business", "arts", "sport", "science")

_OTHER = 0.6  # the probability of those sections from which an article stands for `event`
_EVENTS, _EVENT_WEIGHT = 1500, 0.15  # together they weigh somewhat more than one labelled category
_PENALTY = 4.0  # scikit-learn's C
_MEANING = 0.6  # the weight of a document's mean word vector, beside its terms
_SMOOTHING = 2e-6  # a term's share of words, below which its register is unknown


def rarity_of(lexicon: Lexicon) -> Vectors:
    """Terms come commonest first, so by Zipf's law the logarithm of the rank is an IDF."""
    return np.log1p(np.arange(len(lexicon), dtype=np.float32) / 15).clip(0, 6)


def term_matrix(texts: Sequence[str], lexicon: Lexicon) -> csr_matrix:
    parts = [csr_matrix((0, len(lexicon)), dtype=np.float32)]
    for corpus in in_parts([Document(text, 0) for text in texts]):
        features = Features.of(corpus, lexicon)
        document, row, weight = weighted_terms(features, openings(features), rarity_of(lexicon))
        parts.append(csr_matrix((weight, (document, row)), (len(corpus.documents), len(lexicon)), np.float32))
    return vstack(parts, "csr")


def other_news(items: Sequence[Document], articles: csr_matrix, lexicon: Lexicon) -> Ints:
    """Some of the articles that read like the items of `OTHER_SECTIONS`."""
    other = [str(item.meta.get("section", "")).lower().startswith(OTHER_SECTIONS) for item in items]
    if all(other) or not any(other):
        sections = ", ".join(OTHER_SECTIONS)
        raise InputError(f"the news items need a section, some in and some outside {sections}")
    terms = term_matrix([item.text for item in items], lexicon)
    model = LogisticRegression(C=3, max_iter=1000).fit(terms, other)
    found: Ints = (model.predict_proba(articles)[:, 1] > _OTHER).nonzero()[0]
    return found[:: max(1, len(found) // _EVENTS)]


def register_of(texts: Sequence[str], lexicon: Lexicon) -> Vectors:
    """For each term, the log-ratio of its share in reporters' openings to that in quoted speech."""
    counts = np.zeros((2, len(lexicon)))
    for corpus in in_parts([Document(text, 0) for text in texts]):
        tokens = corpus.tokens
        row = lexicon.rows(corpus.vocabulary.terms)[tokens.term]
        position = corpus.sentences.position[tokens.sentence]
        counts[0] += np.bincount(row[~tokens.quoted & (position < 4)], minlength=len(lexicon))
        counts[1] += np.bincount(row[tokens.quoted | (position > 40)], minlength=len(lexicon))
    written, spoken = np.log(counts / counts.sum(axis=1, keepdims=True).clip(1) + _SMOOTHING)
    return np.append(0, (written - spoken)[1:]).astype(np.float32)


def train_detector(
    labelled: csr_matrix,
    categories: Sequence[str],
    events: csr_matrix,
    vectors: Vectors,
    rarity: Vectors,
    register: Vectors,
) -> Detector:
    right = [*categories, *[EVENT] * events.shape[0]]
    names = tuple(sorted(set(right)))
    weights, bias = np.zeros((len(vectors), len(names)), np.float32), np.zeros(len(names), np.float32)
    if len(names) > 1:
        terms = vstack([labelled, events], "csr")
        importance = np.append(np.ones(len(categories)), np.full(events.shape[0], _EVENT_WEIGHT))
        model = LogisticRegression(C=_PENALTY, max_iter=1000)
        model.fit(hstack([terms, _MEANING * (terms @ vectors)], "csr"), right, importance)
        of_terms, of_meaning = np.split(model.coef_.T, [len(vectors)])
        fitted = slice(-len(model.intercept_), None)  # of two classes, only the second has weights
        weights[:, fitted], bias[fitted] = of_terms + _MEANING * vectors @ of_meaning, model.intercept_
    return Detector(names, rarity, weights, bias, register)


def likeliest(detector: Detector, articles: csr_matrix, wanted: dict[str, int]) -> dict[int, str]:
    """Articles by number, with their categories: the likeliest few of each."""
    likelihood = softmax(articles @ detector.weights + detector.bias)[:, [*map(detector.names.index, wanted)]]
    chosen: dict[int, str] = {}
    for column, (category, count) in enumerate(wanted.items()):
        alike = (likelihood.argmax(axis=1) == column).nonzero()[0]
        chosen |= dict.fromkeys(alike[np.argsort(-likelihood[alike, column])[:count]].tolist(), category)
    return chosen


def refit_detector(
    recogniser: Recogniser, labelled: Sequence[tuple[str, str]], vectors: WordVectors
) -> Recogniser:
    """The recogniser with a detector of these texts and their categories. Its test of what is news stays."""
    if unknown := {category for _, category in labelled} - recogniser.aspects.keys():
        raise InputError(f"the aspect model has no category {min(unknown)!r}")
    lexicon, old = recogniser.lexicon, recogniser.detector
    texts = term_matrix([text for text, _ in labelled], lexicon)
    meanings = vectors.table[vectors.lexicon.rows(["", *lexicon.terms])]
    categories = [category for _, category in labelled]
    detector = train_detector(texts, categories, texts[:0], meanings, old.rarity, old.register)
    return replace(recogniser, detector=detector)
