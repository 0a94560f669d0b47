"""Labelled articles, and perhaps unlabelled ones, to a recogniser."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from multigist.aspects.model import Recogniser, aspects_of
from multigist.aspects.templates import EVENT, NAMES, shipped_template
from multigist.records.document import Document
from multigist.records.errors import InputError
from multigist.records.models import Table
from multigist.records.template import Template
from multigist.text.analyse import analyse
from multigist.text.arrays import Bags
from multigist.text.word_vectors import Lexicon, WordVectors
from multigist.training.aspects import categories
from multigist.training.aspects.labels import Article, event_article, templates_of
from multigist.training.aspects.learner import Batch, Learner, Recipe, batches_of
from multigist.training.aspects.teacher import TokenEmbedder, label_by_teacher
from multigist.training.fitting import require_torch

# These were chosen on one fold of the shipped model's labels.
_STUDENT = Recipe(rounds=7, dropout=0.1, word_dropout=0.05, decay=0.03, token_weight=0.4)
_UNLABELLED_EACH = 6  # articles for each labelled one
_LABELLED_BATCH, _UNLABELLED_BATCH = 3, 6  # articles
_FEWEST_STEPS = 300
_EVENT_ARTICLES = 600
_OPENING = 2500  # characters of an unlabelled article, about what a labelled one has
_SAME_START = 100  # characters that show an unlabelled article to be a labelled one


class Trainer:
    """Holds what does not depend on which articles' labels are used, so that folds can share it.

    Every labelled article is taken out of the unlabelled ones.
    """

    def __init__(
        self,
        articles: Sequence[Article],
        vectors: WordVectors,
        templates: Sequence[Template] = (),
        unlabelled: Sequence[Document] = (),
        news: Sequence[Document] = (),
    ) -> None:
        if not articles:
            raise InputError("there are no labelled articles")
        self._templates = templates_of(articles, templates)
        require_torch()  # before any slow work
        self._lexicon = Lexicon([*vectors.lexicon.terms, *_new_terms(articles, vectors.lexicon)])
        self._vectors = vectors.table[vectors.lexicon.rows(["", *self._lexicon.terms])]
        starts = {_start(article.text) for article in articles}
        texts = [each.text for each in unlabelled if _start(each.text) not in starts]
        self._texts = [text[:_OPENING].rsplit("\n", 1)[0] if text[_OPENING:] else text for text in texts]
        self._terms = categories.term_matrix(self._texts, self._lexicon)
        self._events, self._register = np.zeros(0, np.int64), np.zeros(0, np.float32)
        if news and texts and EVENT not in self._templates:
            self._events = categories.other_news(news, self._terms, self._lexicon)
            self._register = categories.register_of(texts, self._lexicon)
            self._templates[EVENT] = shipped_template(EVENT)
        self._aspects = aspects_of(self._templates)

    def fit(self, articles: Sequence[Article]) -> Recogniser:
        detector = categories.train_detector(
            categories.term_matrix([article.text for article in articles], self._lexicon),
            [article.category for article in articles],
            self._terms[self._events],
            self._vectors,
            categories.rarity_of(self._lexicon),
            self._register,
        )
        batches = self._batches(articles, _LABELLED_BATCH)
        if not batches:
            raise InputError("the labelled articles hold no sentences")
        if self._texts:
            counts = Counter(article.category for article in articles)
            wanted = {category: _UNLABELLED_EACH * count for category, count in counts.items()}
            chosen = categories.likeliest(detector, self._terms, wanted)
            asked = self._batches([Article(self._texts[n], chosen[n], ()) for n in chosen], _UNLABELLED_BATCH)
            batches += label_by_teacher(batches, asked, self._aspects, self._vectors, self._embedder.tokens)
            batches += self._event_batches
        learner = Learner(self._aspects, self._vectors, _STUDENT if self._texts else Recipe())
        learner.learn(batches, _FEWEST_STEPS)
        own = {
            name: each
            for name, each in self._templates.items()
            if name not in NAMES or each != shipped_template(name)
        }
        terms = Table.of(learner.terms())
        return Recogniser(self._aspects, own, self._lexicon, terms, learner.weights(), detector)

    def _batches(self, articles: Sequence[Article], size: int) -> list[Batch]:
        shuffled = random.Random(0).sample(articles, len(articles))
        return batches_of(shuffled, self._aspects, self._lexicon, size)

    @cached_property
    def _embedder(self) -> TokenEmbedder:
        return TokenEmbedder()

    @cached_property
    def _event_batches(self) -> list[Batch]:
        articles = [article for number in self._events if (article := event_article(self._texts[number]))]
        sample = random.Random(0).sample(articles, min(len(articles), _EVENT_ARTICLES))
        return self._batches(sample, _UNLABELLED_BATCH)


def _start(text: str) -> str:
    return " ".join(text[: 2 * _SAME_START].split())[:_SAME_START]


def _new_terms(articles: Sequence[Article], lexicon: Lexicon) -> list[str]:
    """The terms of three or more articles that have no word vector: a user's own vocabulary."""
    corpus = analyse(article.text for article in articles)
    held = Bags.of(corpus.sentences.document[corpus.tokens.sentence], corpus.tokens.term, len(articles))
    common = [corpus.vocabulary.terms[term] for term in (np.bincount(held.item) >= 3).nonzero()[0]]
    return [term for term in common if term not in lexicon.index and " " not in term]
