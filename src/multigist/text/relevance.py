"""How well each sentence matches a query or a title."""

import re
from typing import NamedTuple

import numpy as np

from multigist.text import english, words
from multigist.text.analyse import analyse_beside
from multigist.text.arrays import Floats, Ints
from multigist.text.corpus import Corpus
from multigist.text.semantic import Embedder

_LONGEST_QUESTION = 25  # words
_QUESTION = re.compile(
    r"[^?]*\?|(?:who|whom|whose|what|when|where|which|why|how|is|are|was|were|did|does|do|has)\s[^?]*", re.I
)
_UNRELATED, _RELATED = 0.3, 0.7  # embedding cosines that count as no match and as a full one


class Focus(NamedTuple):
    terms: Ints  # its content terms that the corpus has
    senses: Ints
    match: Floats  # for each sentence, from 0 to 1
    text: str
    is_question: bool  # one short question in English, as against a subject or a paragraph on what to cover


def focus(corpus: Corpus, text: str | None, embedder: Embedder | None = None) -> Focus | None:
    """None when the text names no subject, as in "What happened?"."""
    if not text:
        return None
    asked = analyse_beside(corpus, [text])
    phrasing = {corpus.language.stem(word) for word in english.ASKING.split()}
    telling = np.array([term not in phrasing for term in asked.vocabulary.terms], bool)[asked.tokens.term]
    telling &= asked.token_sense > 0
    if not telling.any():
        return None
    terms, senses = np.unique(asked.tokens.term[telling]), np.unique(asked.token_sense[telling])
    subject = asked.token_sense[telling & (asked.tokens.flags & (words.CALENDAR | words.NUMBER) == 0)]
    senses = senses[senses < len(corpus.sense_weight)]
    if len(subject) and not np.isin(subject, corpus.senses.item).any():  # a day or a number alone is no match
        senses = senses[:0]
    # A word that most sentences hold does not tell them apart, however rare it is elsewhere.
    holders = np.bincount(corpus.senses.item, minlength=len(corpus.sense_weight))[senses]
    weight = np.zeros(len(corpus.sense_weight))
    weight[senses] = corpus.sense_weight[senses] * np.log1p(len(corpus.sentences) / holders.clip(1))
    match = _scaled(corpus.senses.total(weight))
    if embedder:
        vectors = embedder([corpus.sentence_text(each) for each in range(len(corpus.sentences))])
        closeness = (vectors @ embedder([text])[0] - _UNRELATED) / (_RELATED - _UNRELATED)
        match = _scaled(match + closeness.clip(0, 1))
    question = (
        corpus.language.is_english
        and len(text.split()) <= _LONGEST_QUESTION
        and bool(_QUESTION.fullmatch(text.strip()))
    )
    return Focus(terms[terms < len(corpus.vocabulary.terms)], senses[holders > 0], match, text, question)


def _scaled(values: Floats) -> Floats:
    return values / (values.max(initial=0) or 1)
