"""Aspects that no model was trained for, recognised by likeness to their name, question and examples."""

from collections.abc import Sequence

import numpy as np

from multigist.aspects.network import Stretch
from multigist.records.template import Aspect
from multigist.text import words
from multigist.text.analyse import analyse_beside
from multigist.text.arrays import Bools, Floats, Ints
from multigist.text.corpus import Corpus
from multigist.text.scorer import sigmoid
from multigist.text.semantic import Semantic, Vectors, load_embedder
from multigist.text.word_vectors import load_word_vectors

# Logistic weights, fitted by treating the shipped templates as untrained, with the best F1 at one half.
_LEXICAL, _LEXICAL_BIAS = (2.1, 1.65, -0.26), -2.3
_SEMANTIC, _SEMANTIC_BIAS = (1.6, 0.8, -0.29, 4.9), -2.6
_EARLY, _USUALLY_EARLY = 1.4, 0.4
# Set by reading: a clear answer raises the bar for others, and the subject's own words are like too much.
_CLEAR_ANSWER_PENALTY, _COMMON_TERM_PENALTY = 0.5, 3

_RELATIVE_TIMES = ("today", "yesterday", "tomorrow", "tonight", "morn", "night", "week", "month", "year")
_NEAR = 0.7  # of the sentence's best likeness: a word from which a span is grown
_SHORTEST_CLAUSE = 7  # tokens


class Untrained:
    def __init__(self, corpus: Corpus, aspects: Sequence[Aspect], semantic: Semantic) -> None:
        self._corpus, self._aspects = corpus, aspects
        self._likeness, gist, cues = _likeness(corpus, aspects)
        sentences = corpus.sentences
        matches = self._likeness[corpus.tokens.term] * corpus.content[:, None]
        evidence = [
            np.maximum.reduceat(matches, sentences.first),
            gist,
            np.broadcast_to(np.log(cues), gist.shape),  # more cues match more by chance
        ]
        if semantic:
            evidence.append(_meaning(corpus, aspects, semantic))
        weights, bias = (_SEMANTIC, _SEMANTIC_BIAS) if semantic else (_LEXICAL, _LEXICAL_BIAS)
        wording = np.tensordot(weights, evidence, 1) + bias
        # Coming early counts for less where no sentence's wording would do, or every lead would be an answer.
        best = wording.max(axis=0) + _EARLY * _USUALLY_EARLY
        absent = best < 0
        wording -= _CLEAR_ANSWER_PENALTY * best.clip(0)
        early = (1 + sentences.position[:, None]) ** -0.5 - absent * (1 - _USUALLY_EARLY)
        self.scores: Floats = sigmoid(wording + _EARLY * early)
        for column, aspect in enumerate(aspects):
            if aspect.kind != "clause":
                fitting = _of_kind(corpus, aspect, np.arange(len(matches)))
                self.scores[~np.maximum.reduceat(fitting, sentences.first), column] /= 2

    def read(self, stretch: Stretch) -> tuple[Floats, Floats]:
        corpus, (_, token, owner, first, _) = self._corpus, stretch
        likeness = self._likeness[corpus.tokens.term[token]] * corpus.content[token, None]
        near = likeness >= _NEAR * np.maximum.reduceat(likeness, first)[owner]
        inside = _clauses(corpus, stretch, near)
        for column, aspect in enumerate(self._aspects):
            if aspect.kind != "clause":
                fitting = _of_kind(corpus, aspect, token)
                close = fitting & inside[:, column]
                inside[:, column] = np.where(np.maximum.reduceat(close, first)[owner], close, fitting)
        return self.scores[stretch.sentence], inside.astype(np.float64)


def _phrases(aspect: Aspect) -> list[str]:
    name = aspect.name.replace("_", " ").capitalize()
    return list(dict.fromkeys([name, aspect.question, *aspect.examples]))


def _likeness(corpus: Corpus, aspects: Sequence[Aspect]) -> tuple[Floats, Floats, Ints]:
    """For each aspect: each term's likeness to its nearest cue, each sentence's to all, and their number."""
    cues = analyse_beside(corpus, ["\n\n".join(_phrases(aspect)) for aspect in aspects])
    terms, size = cues.vocabulary.terms, len(corpus.vocabulary.terms)
    vectors = np.zeros((len(terms), 1), np.float32)
    if corpus.language.is_english:
        known = load_word_vectors(corpus.model)
        vectors = known.table[known.lexicon.rows(terms)]
    meaningful = cues.content & (cues.tokens.flags & words.LIGHT == 0)
    owner = cues.sentences.document[cues.tokens.sentence]
    likeness, centres = np.zeros((len(terms), len(aspects))), []
    for column in range(len(aspects)):
        cue = np.unique(cues.tokens.term[meaningful & (owner == column)])
        likeness[:, column] = (vectors @ vectors[cue].T).max(axis=1, initial=0).clip(max=0.99)
        likeness[cue, column] = 1
        centres.append(vectors[cue].sum(axis=0))
    same, bags = likeness == 1, corpus.terms
    toward = np.where(same & ~vectors.any(axis=1, keepdims=True), 1, vectors @ _unit(np.array(centres)).T)
    spread = (np.bincount(bags.item, minlength=len(terms)) - 1).clip(0) / len(corpus.sentences)
    rare = 1 / (1 + _COMMON_TERM_PENALTY * spread[:, None])
    rarest = (same * rare)[:size].max(axis=0)  # of the cues that the corpus has, this one counts in full
    likeness *= rare / np.where(same & (rarest > 0), rarest, 1)
    gist = np.stack([bags.total(column) for column in (toward * rare).T], 1)
    return likeness[:size], gist / np.sqrt(np.diff(bags.offsets) + 3)[:, None], same.sum(axis=0).clip(1)


def _meaning(corpus: Corpus, aspects: Sequence[Aspect], semantic: Semantic) -> Floats:
    embed = load_embedder(semantic)
    centres = _unit(np.array([embed(_phrases(aspect)).sum(axis=0) for aspect in aspects]))
    return (embed([*map(corpus.sentence_text, range(len(corpus.sentences)))]) @ centres.T).astype(np.float64)


def _unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
    return scaled


def _of_kind(corpus: Corpus, aspect: Aspect, token: Ints) -> Bools:
    """Which tokens could be part of a time, or of a name or place."""
    tokens = corpus.tokens
    flags, sentence = tokens.flags[token], tokens.sentence[token]
    if aspect.kind == "time":
        relative = [number for number, term in enumerate(corpus.vocabulary.terms) if term in _RELATIVE_TIMES]
        dated = (tokens.flags & words.CALENDAR > 0) | np.isin(tokens.term, relative)
        beside = dated[token - 1] | dated.take(token + 1, mode="clip")
        start, end = tokens.start[token], tokens.end[token]
        year = (end - start == 4) & (corpus.characters[start + 1] != ord("."))
        fitting: Bools = dated[token] | ((flags & words.DIGIT > 0) & (beside | year))
        return fitting
    uncased = ~corpus.cased[corpus.sentences.document[sentence]]
    named: Bools = ((flags & words.CAPITAL > 0) | uncased) & (flags & (words.STARTER | words.CALENDAR) == 0)
    return named


def _clauses(corpus: Corpus, stretch: Stretch, near: Bools) -> Bools:
    """The parts between commas, from the first with a near word to the last; all, if those are short."""
    _, token, owner, first, _ = stretch
    starts = np.isin(corpus.characters[corpus.tokens.start[token] - 2], [*map(ord, ",;")])
    starts[first] = True
    part = starts.cumsum()[:, None]
    lowest = np.minimum.reduceat(np.where(near, part, len(part)), first)[owner]
    inside = (part >= lowest) & (part <= np.maximum.reduceat(part * near, first)[owner])
    grown: Bools = inside | (np.add.reduceat(inside, first, dtype=np.int64) < _SHORTEST_CLAUSE)[owner]
    return grown
