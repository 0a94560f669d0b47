"""Whether the words of a summary's sentence stand among the same words as in its passages."""

import numpy as np

from multigist.briefs.attribution.match import Match
from multigist.grammar.thesaurus import Relation, related
from multigist.text import words
from multigist.text.arrays import Ints, ranges
from multigist.text.corpus import Corpus
from multigist.text.word_vectors import load_word_vectors

COMPARED = 3  # passages

_MOST_WORDS, _MOST_THEIRS = 100, 1500  # of a sentence, and around its passages
_NEAR, _WIDER = 2, 12  # sentences
_REACH = 2.0  # words, over which a neighbour's weight falls by e
_LONG_RUN = 4  # words; a longer copied stretch tells no more
_PARTICULAR = words.CAPITAL | words.NUMBER


def in_context(corpus: Corpus, match: Match) -> dict[str, float]:
    sentences = corpus.sentences
    own = np.arange(sentences.first[match.sentence], sentences.after[match.sentence])[:_MOST_WORDS]
    near, wider = (_around(corpus, match.passages[:COMPARED], each) for each in (_NEAR, _WIDER))
    negated = sentences.flags[[match.sentence, *match.passages[:1]]] & words.NEGATION > 0
    return {
        **_copying(corpus, own, wider),
        **_neighbours(corpus, *(each[corpus.token_sense[each] > 0] for each in (own, near))),
        "only it is negated": negated[0] and not negated[-1],
        "only its passage is negated": negated[-1] and not negated[0],
    }


def _around(corpus: Corpus, passages: list[int], reach: int) -> Ints:
    """The tokens of the sources' sentences that are within reach of these."""
    sentences, near = corpus.sentences, np.array(passages, np.int64)[:, None] + np.arange(-reach, reach + 1)
    near = np.unique(near.clip(0, sentences.start.searchsorted(corpus.document_start[-1]) - 1))
    return ranges(sentences.first[near], sentences.after[near])[:_MOST_THEIRS]


def _copying(corpus: Corpus, own: Ints, theirs: Ints) -> dict[str, float]:
    """The stretches that are copied, and the words that stand in one where the source has another."""
    sense, flags = corpus.token_sense, corpus.tokens.flags
    ours_key, their_key = (
        np.where(sense[each], sense[each], ~corpus.tokens.term[each]) for each in (own, theirs)
    )
    same = ours_key[:, None] == their_key
    before, after = np.zeros((2, *same.shape), np.int64)  # how many equal words lie on each side of a pair
    for _ in range(_LONG_RUN):
        before[1:, 1:] = (same * (before + 1))[:-1, :-1]
        after[:-1, :-1] = (same * (after + 1))[1:, 1:]
    around, held = before + after, same.any(axis=1)
    copied, telling = (around * same).max(axis=1, initial=0), sense[own] > 0
    particular = (flags[own] & _PARTICULAR > 0) & (own > own[0])
    replaced, replaced_particular = (
        (around * (~same & which)).max(axis=1, initial=0) - copied
        for which in (sense[theirs] > 0, flags[theirs] & _PARTICULAR > 0)
    )
    return {
        "copied": np.log1p(copied).mean(),
        "lone words": np.log1p((telling & held & (copied == 0)).sum()),
        "lone names": np.log1p((particular & held & (copied == 0)).sum()),
        "in another's place": replaced[telling].max(initial=0),
        "in another name's place": replaced_particular[particular].max(initial=0),
        "moved to another's place": replaced[telling & held].max(initial=0),
        "words in others' places": np.log1p((replaced[telling] > 1).sum()),
        "unknown pronoun": (~held & (flags[own] & words.PRONOUN > 0)).any(),
    }


def _neighbours(corpus: Corpus, own: Ints, theirs: Ints) -> dict[str, float]:
    """Whether the passages have each word near the neighbours that it has here, or else a word like it."""
    tokens, sense = corpus.tokens, corpus.token_sense
    same = (sense[own, None] == sense[theirs]).astype(float)
    ours_near, theirs_near = (
        np.exp(-np.abs(np.subtract.outer(*[np.arange(len(each))] * 2)) / _REACH) - np.eye(len(each))
        for each in (own, theirs)
    )
    fit = (same * (ours_near @ (same @ theirs_near).clip(max=0.6))).max(axis=1, initial=0) / (
        ours_near.sum(axis=1) + 0.1
    )
    held, particular = same.any(axis=1), tokens.flags[own] & _PARTICULAR > 0
    known = load_word_vectors(corpus.model)
    ours_terms, their_terms = (
        [corpus.vocabulary.terms[each] for each in tokens.term[side]] for side in (own[~held], theirs)
    )
    likeness = (
        known.table[known.lexicon.rows(ours_terms)] @ known.table[known.lexicon.rows(their_terms)].T
    ).max(axis=1, initial=0)
    relations = [
        {related(each).get(other, 0) for other in {*their_terms} & related(each).keys()}
        for each in ours_terms
    ]
    return {
        "context": fit.sum() / max(len(fit), 1),
        "worst context": fit[held].min(initial=0.6),
        "worst context of a name": fit[held & particular].min(initial=0.6),
        "names out of context": np.log1p((fit[particular] < 0.12).sum()),
        "words not nearby": np.log1p((~held).sum()),
        "least likeness": likeness.min(initial=1),
        "unlike words": np.log1p((1 - likeness).sum()),
        "unrelated words": np.log1p(sum(not each for each in relations)),
        "opposites": any(how & Relation.OPPOSITE for each in relations for how in each),
    }
