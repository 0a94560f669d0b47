"""What the network is told about words, tokens and sentences, as arrays of small numbers."""

from dataclasses import dataclass

import numpy as np

from multigist.text import words
from multigist.text.arrays import Bools, Ints, padded, run_starts
from multigist.text.corpus import Corpus
from multigist.text.semantic import Vectors
from multigist.text.word_vectors import Lexicon

_SHAPE_FLAGS = np.vstack([words.CAPITAL, words.UPPER, words.DIGIT, words.NUMBER, words.CALENDAR, words.PAST])
_SHAPE_BITS = np.vstack([1, 2, 4, 8, 16, 32])  # none is greater than its flag
_MARKS = (",", ".!?", ";:", '"“”`«»', "'‘’", "-‐/", "–—", "([", ")]", "$£€¥%")
_MARK_OF = {ord(mark): number for number, marks in enumerate(_MARKS, 1) for mark in marks}
_MARK_TABLE = np.zeros(max(_MARK_OF) + 2, np.int64)
_MARK_TABLE[list(_MARK_OF)] = list(_MARK_OF.values())
_PLACE_OF_POSITION = np.array([0, 1, 2, 3, 4, 4, 5, 5, 5, 6])
_SHORTEST_LEAD, _LATEST_LEAD = 8, 4  # words, and sentences before it

CASE_BITS = 3  # of a shape
SHAPES = 1 << len(_SHAPE_FLAGS)
MARKS = len(_MARKS) + 1
PLACES = 7
# A token is a function word, or its term is: said once, first of several, repeated, repeated from the lead.
_FUNCTION_WORD, _ONLY, _FIRST, _REPEATED, _REPEATED_FROM_LEAD, _QUOTED = range(6)
MENTIONS = 2 * _QUOTED
MEASURES = MENTIONS + 2


@dataclass(frozen=True)
class Features:
    corpus: Corpus
    row: Ints  # for each word, in the lexicon
    shape: Ints  # for each word
    word: Ints  # for each token, as the next two
    mention: Ints
    new: Bools  # a content term's first use in its document
    place: Ints  # for each sentence, as the rest
    context: Ints  # itself, the sentence before and its document's lead
    measures: Vectors

    @classmethod
    def of(cls, corpus: Corpus, lexicon: Lexicon) -> "Features":
        vocabulary, sentences, size = corpus.vocabulary, corpus.sentences, len(corpus.sentences)
        shape = np.minimum(vocabulary.word_flags & _SHAPE_FLAGS, _SHAPE_BITS).sum(0)
        position = _positions(corpus)
        mention = _mentions(corpus, position)
        counts = np.bincount(corpus.tokens.sentence * MENTIONS + mention, minlength=size * MENTIONS)
        length = (sentences.after - sentences.first)[:, None]
        mention_shares = 3 * counts.reshape(size, MENTIONS) / length
        measures = [mention_shares, np.log(length / 20), ~sentences.whole[:, None]]
        each, opening = np.arange(size), sentences.document.searchsorted(sentences.document)
        # What stands before the lead shares its position, and the lead comes last of them.
        openers = np.bincount(sentences.document[position == 0])
        lead = opening + openers[sentences.document] - 1
        unquoted = mention - _QUOTED * corpus.tokens.quoted
        return cls(
            corpus,
            row=lexicon.rows(vocabulary.terms)[vocabulary.word_term],
            shape=shape if corpus.cased.any() else shape & ~CASE_BITS,
            word=corpus.tokens.word,
            mention=mention,
            new=(unquoted == _ONLY) | (unquoted == _FIRST),
            place=_PLACE_OF_POSITION.take(position, mode="clip"),
            context=np.array([each, np.maximum(each - 1, opening), lead]).T,
            measures=np.concatenate(measures, 1, dtype=np.float32),
        )

    def marks(self, tokens: Ints) -> tuple[Ints, Ints]:
        """The punctuation before and after tokens. A space between is skipped, as tokenised text has one."""
        characters = self.corpus.characters
        before, after = self.corpus.tokens.start[tokens] - 1, self.corpus.tokens.end[tokens]
        before -= characters[before] == ord(" ")
        after += characters[after] == ord(" ")
        return (
            _MARK_TABLE.take(characters[before], mode="clip"),
            _MARK_TABLE.take(characters[after], mode="clip"),
        )


def _positions(corpus: Corpus) -> Ints:
    """Counted from the lead. On web pages a few short lines often come before it."""
    sentences = corpus.sentences
    could_lead = sentences.whole & (sentences.length >= _SHORTEST_LEAD) & (sentences.position <= _LATEST_LEAD)
    found = could_lead.nonzero()[0]
    leads, before = found[run_starts(sentences.document[found])], np.zeros(len(corpus.documents), np.int64)
    before[sentences.document[leads]] = sentences.position[leads]
    position: Ints = np.maximum(sentences.position - before[sentences.document], 0)
    return position


def _mentions(corpus: Corpus, position: Ints) -> Ints:
    tokens, sentences = corpus.tokens, corpus.sentences
    mention = tokens.quoted * _QUOTED
    content = corpus.content.nonzero()[0]
    ordered = np.sort(tokens.term[content] << 32 | content)
    token = ordered & 0xFFFFFFFF
    sentence = tokens.sentence[token]
    first = run_starts(ordered - token + sentences.document[sentence])
    from_lead = (position[sentence[first]] == 0)[first.cumsum() - 1]
    mention[token] += first * (_FIRST - padded(first[1:], True)) + ~first * (_REPEATED + from_lead)
    return mention
