"""Whether a corpus reads like news at all, rather than a story, a manual or a chat."""

from math import log

import numpy as np

from multigist.aspects.clues import Clues
from multigist.text import words
from multigist.text.arrays import Ints, numbered, rows_in
from multigist.text.semantic import Vectors

_REPORTING = numbered("said say told accord announc report offici today yesterday".split())
# Round numbers that part news sites from stories, licences and software manuals, leaning towards news.
_LENGTH, _REPORTS, _DATES, _BAR = 0.5, 0.2, 0.15, 0.05
_USUAL_LENGTH, _SHORT, _LONG = 20, 0.5, 1.3


def is_news(clues: Clues, opening: Ints, register: Vectors) -> bool:
    """`opening` is the content tokens of the documents' openings.

    `register` says, for each term, how much likelier it is in a reporter's opening than in quoted speech.
    """
    corpus = clues.corpus
    if not len(opening):
        return False
    read = np.bincount(corpus.tokens.sentence[opening]).nonzero()[0]
    length = int((corpus.sentences.after - corpus.sentences.first)[read].sum())
    reports = np.count_nonzero(rows_in(_REPORTING, corpus.vocabulary.terms)[corpus.tokens.term[opening]])
    dates = np.count_nonzero(corpus.tokens.flags[opening] & words.CALENDAR)
    evidence = (
        register[clues.row[clues.word[opening]]].sum() / len(opening)
        + _LENGTH * log(min(max(length / len(read) / _USUAL_LENGTH, _SHORT), _LONG))
        + (_REPORTS * reports**0.5 + _DATES * dates**0.5) * (100 / length) ** 0.5
    )
    return bool(evidence > _BAR)
