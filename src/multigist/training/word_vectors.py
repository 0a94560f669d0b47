"""Word vectors, distilled from the embedding model."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from multigist.aspects.word_vectors import Lexicon, WordVectors
from multigist.records.document import Document
from multigist.records.errors import InputError
from multigist.records.models import Table
from multigist.text.semantic import Semantic, load_embedder
from multigist.training.background import in_parts

_TERMS = 20_000  # these make up about 98% of the words of a Wikinews article
_WIDTH = 128


def train_word_vectors(documents: Sequence[Document], semantic: Semantic = True) -> WordVectors:
    """Each term is embedded in its commonest spelling, and the principal components are kept."""
    embed = load_embedder(semantic)
    holders: Counter[str] = Counter()
    spellings: Counter[tuple[str, str]] = Counter()
    for corpus in in_parts(documents):
        vocabulary, tokens = corpus.vocabulary, corpus.tokens
        held = np.unique(corpus.sentences.document[tokens.sentence] << 32 | tokens.term) & 0xFFFFFFFF
        holders.update(dict(zip(vocabulary.terms, np.bincount(held).tolist(), strict=False)))
        counts = np.bincount(tokens.word).tolist()
        for word, term, count in zip(vocabulary.words, vocabulary.word_term.tolist(), counts, strict=False):
            spellings[vocabulary.terms[term], word.lower()] += count
    spelling = dict(pair for pair, _ in reversed(spellings.most_common()))
    terms = [term for term, count in holders.most_common(_TERMS) if count and " " not in term]
    if len(terms) < _WIDTH:
        raise InputError(f"the documents hold fewer than {_WIDTH} different words")
    vectors = embed([spelling[term] for term in terms])
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, : -_WIDTH - 1 : -1]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return WordVectors(Lexicon(terms), Table.of(np.vstack([np.zeros(_WIDTH), vectors]), steps=15))
