"""What is learnt from articles with no labels: term counts, word vectors, and how a report opens."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

import numpy as np

from multigist.methods.guided.openings import feature_count, features
from multigist.records.document import Document
from multigist.records.errors import InputError
from multigist.records.models import Model, Table
from multigist.records.topic import Topic
from multigist.text.analyse import analyse
from multigist.text.arrays import Bags, numbered
from multigist.text.background import Background
from multigist.text.corpus import Corpus
from multigist.text.language import language_of
from multigist.text.semantic import Semantic, load_embedder
from multigist.text.word_vectors import Lexicon, WordVectors

_AT_A_TIME = 500  # documents, so that memory does not grow with their number
_LARGE = 1000  # documents; in more, a term seen once is mostly a typing error and is not kept

_VECTOR_TERMS = 20_000  # these make up about 98% of the words of a Wikinews article
_VECTOR_WIDTH = 128

_REPORTING = "said say told today yesterday last year week announced according least people new first"
_LATER = (1, 2, 4, 7)  # the positions of the sentences that serve as counterexamples
_REGULARISATION = 0.05
_TEST_EVERY = 10

_HELD_OUT = 2
_OPENING_WORDS = 100
_SHORTEST_OPENING = 40  # words; a shorter text is a teaser


def in_parts(documents: Sequence[Document], language: str = "en") -> Iterator[Corpus]:
    for start in range(0, len(documents), _AT_A_TIME):
        yield analyse(documents[start : start + _AT_A_TIME], language)


def train_background(documents: Sequence[Document], language: str = "en") -> Background:
    occurrences: Counter[str] = Counter()
    holders: Counter[str] = Counter()
    for corpus in in_parts(documents, language):
        terms, tokens = corpus.vocabulary.terms, corpus.tokens
        held = Bags.of(corpus.sentences.document[tokens.sentence], tokens.term, len(corpus.documents))
        for counter, seen in ((occurrences, tokens.term), (holders, held.item)):
            counter.update(dict(zip(terms, np.bincount(seen, minlength=len(terms)).tolist(), strict=True)))
    kept = sorted(term for term, count in occurrences.items() if count > (len(documents) > _LARGE))
    if not kept:
        raise InputError("the documents hold no words to count")
    return Background(
        language=language_of(language).code,
        documents=len(documents),
        tokens=occurrences.total(),
        terms=kept,
        term_frequency=np.array([0, *(occurrences[term] for term in kept)]),
        document_frequency=np.array([0, *(holders[term] for term in kept)]),
    )


def train_word_vectors(documents: Sequence[Document], semantic: Semantic = True) -> WordVectors:
    """Each term is embedded in its commonest spelling, and the principal components are kept."""
    embed = load_embedder(semantic)
    holders: Counter[str] = Counter()
    spellings: Counter[tuple[str, str]] = Counter()
    for corpus in in_parts(documents):
        vocabulary, tokens = corpus.vocabulary, corpus.tokens
        held = Bags.of(corpus.sentences.document[tokens.sentence], tokens.term, len(corpus.documents)).item
        holders.update(dict(zip(vocabulary.terms, np.bincount(held).tolist(), strict=False)))
        counts = np.bincount(tokens.word).tolist()
        for word, term, count in zip(vocabulary.words, vocabulary.word_term.tolist(), counts, strict=False):
            spellings[vocabulary.terms[term], word.lower()] += count
    spelling = dict(pair for pair, _ in reversed(spellings.most_common()))
    terms = [term for term, count in holders.most_common(_VECTOR_TERMS) if count and " " not in term]
    if len(terms) < _VECTOR_WIDTH:
        raise InputError(f"the documents hold fewer than {_VECTOR_WIDTH} different words")
    vectors = embed([spelling[term] for term in terms])
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, : -_VECTOR_WIDTH - 1 : -1]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return WordVectors(Lexicon(terms), Table.of(np.vstack([np.zeros(_VECTOR_WIDTH), vectors]), steps=15))


def train_openings(documents: Sequence[Document]) -> Model:
    """The classifier of opening sentences. Its header's `auc` is on a tenth of the articles, held out."""
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score

    english = language_of("en")
    terms = sorted({english.look_up(word)[0] for word in (*english.function_words, *_REPORTING.split())})
    classes = numbered(terms)
    parts, labels, tests = [], [], []
    for corpus in in_parts(documents):
        found = corpus.sentences
        chosen = (np.isin(found.position, (0, *_LATER)) & found.whole).nonzero()[0]
        cells = features(corpus, chosen, classes)
        parts.append(sparse.csr_array((np.ones(len(cells[0])), cells), (len(chosen), feature_count(classes))))
        labels.append(found.position[chosen] == 0)
        tests.append(found.document[chosen] % _TEST_EVERY == 0)
    rows, opens, test = sparse.vstack(parts).tocsr(), np.concatenate(labels), np.concatenate(tests)
    if len(set(opens[test])) < 2 or len(set(opens[~test])) < 2:
        raise InputError("training needs at least two articles of several sentences")
    fitted = LogisticRegression(C=_REGULARISATION, fit_intercept=False, class_weight="balanced", max_iter=300)
    fitted.fit(rows[~test], opens[~test])
    auc = float(roc_auc_score(opens[test], fitted.decision_function(rows[test])))
    return Model({"terms": terms, "auc": auc}, {"weights": fitted.coef_[0].astype(np.float16)})


def held_out_openings(
    topics: Iterable[Topic], rounds: int = 1, seed: int = 0, language: str = "en", words: int = _OPENING_WORDS
) -> Iterator[Topic]:
    """Each topic `rounds` times, without two articles and their copies. Their openings are its references."""
    for topic in topics:
        corpus = analyse(topic.documents, language)
        groups = corpus.syndication_group.tolist()
        openings = {each: _opening(corpus, each, words) for each in sorted(set(groups))}
        usable = [each for each, opening in openings.items() if len(opening.split()) >= _SHORTEST_OPENING]
        if len(usable) <= _HELD_OUT:
            continue
        rng = random.Random(f"{seed} {topic.id}")
        for _ in range(rounds):
            out = rng.sample(usable, _HELD_OUT)
            kept = tuple(compress(topic.documents, (group not in out for group in groups)))
            yield Topic(topic.id, kept, references=tuple(openings[each] for each in out))


def _opening(corpus: Corpus, document: int, words: int) -> str:
    own = ((corpus.sentences.document == document) & corpus.sentences.whole).nonzero()[0][:words]
    return " ".join(" ".join(map(corpus.sentence_text, own)).split()[:words])
