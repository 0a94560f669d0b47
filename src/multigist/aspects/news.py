"""Whether a corpus reads like news at all, rather than a story, a manual or a chat."""

import numpy as np

from multigist.aspects.clues import Clues
from multigist.aspects.word_vectors import Lexicon
from multigist.text import words
from multigist.text.arrays import Ints
from multigist.text.semantic import Vectors

_REPORTING = ("said", "say", "told", "accord", "announc", "report", "offici", "today", "yesterday")
# Round numbers that part news sites from stories, licences and software manuals, leaning towards news.
_LENGTH, _REPORTS, _DATES, _BAR = 0.5, 0.2, 0.15, 0.05
_USUAL_LENGTH, _LENGTH_RANGE = 20, (0.5, 1.3)


def is_news(clues: Clues, opening: Ints, lexicon: Lexicon, register: Vectors) -> bool:
    """`opening` is the content tokens of the documents' openings.

    `register` says, for each term, how much likelier it is in a reporter's opening than in quoted speech.
    """
    corpus = clues.corpus
    if not len(opening):
        return False
    sentence = corpus.tokens.sentence[opening]
    lengths = (corpus.sentences.after - corpus.sentences.first)[np.bincount(sentence).nonzero()[0]]
    row, reporting = clues.row[clues.word[opening]], lexicon.rows(_REPORTING)
    reports = np.count_nonzero(row == reporting[reporting > 0, None])
    dates = np.count_nonzero(corpus.tokens.flags[opening] & words.CALENDAR)
    evidence = (
        register[row].mean()
        + _LENGTH * np.log(np.clip(lengths.mean() / _USUAL_LENGTH, *_LENGTH_RANGE))
        + (_REPORTS * reports**0.5 + _DATES * dates**0.5) * (100 / lengths.sum()) ** 0.5
    )
    return bool(evidence > _BAR)
