"""A few articles of one category, analysed, with the answers that the network should give."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from multigist.aspects.clues import Clues
from multigist.aspects.word_vectors import Lexicon
from multigist.text.analyse import analyse
from multigist.text.arrays import Bools
from multigist.text.corpus import Corpus
from multigist.text.semantic import Vectors
from multigist.training.aspects.labels import Article


@dataclass(frozen=True)
class Batch:
    """`sentences` and `tokens` hold a probability for each aspect."""

    category: str
    clues: Clues
    sentences: Vectors
    tokens: Vectors


def marked(corpus: Corpus, articles: Sequence[Article], aspects: Sequence[str]) -> Bools:
    """For each token and aspect, whether a labelled span overlaps it."""
    tokens = corpus.tokens
    inside = np.zeros((len(tokens.start), len(aspects)), bool)
    for article, origin in zip(articles, corpus.document_start, strict=True):
        for span in article.spans:
            first = tokens.end.searchsorted(origin + span.start, "right")
            inside[first : tokens.start.searchsorted(origin + span.end), aspects.index(span.aspect)] = True
    return inside


def batches_of(
    articles: Sequence[Article], aspects: dict[str, list[str]], lexicon: Lexicon, size: int
) -> list[Batch]:
    batches = []
    for category, names in aspects.items():
        alike = [article for article in articles if article.category == category]
        for start in range(0, len(alike), size):
            some = alike[start : start + size]
            corpus = analyse(article.text for article in some)
            if len(corpus.sentences):
                tokens = marked(corpus, some, names).astype(np.float32)
                sentences = np.maximum.reduceat(tokens, corpus.sentences.first)
                batches.append(Batch(category, Clues.of(corpus, lexicon), sentences, tokens))
    return batches
