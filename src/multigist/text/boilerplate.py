"""Which sentences are no part of the report: notices, bylines, credits and captions."""

import numpy as np

from multigist.text import words
from multigist.text.arrays import Bools, Ints
from multigist.text.corpus import Corpus
from multigist.text.notices import BYLINE, CAPTION, NOTICE
from multigist.text.scan import Scan

_BEFORE_A_DATE = 6  # tokens; a report may open with its date, a caption ends with it
_LONGEST_NOTICE = 600  # characters searched in a sentence
_LONGEST_CAPTION = 450  # characters; a longer paragraph with a credit in it also holds some of the report


def boilerplate(scan: Scan, start: Ints, end: Ints, paragraph: Ints, flags: Ints) -> Bools:
    """`flags` holds, for each sentence, those of all its words."""
    found = np.zeros(len(start), bool)
    for index in (flags & words.CUE).nonzero()[0].tolist():
        sentence = " ".join(scan.text[start[index] : end[index]][:_LONGEST_NOTICE].split())
        if CAPTION.search(sentence):
            first, after = paragraph.searchsorted([paragraph[index], paragraph[index] + 1])
            found[first:after] |= end[after - 1] - start[first] <= _LONGEST_CAPTION
            found[index] = True
        elif NOTICE.search(sentence.lower()) or BYLINE.match(sentence):
            found[index] = True
    return found


def caption_like(corpus: Corpus) -> Bools:
    """Sentences in the agencies' style for captions: the present tense, then "Tuesday, Dec. 26, 2017"."""
    flags, sentences = corpus.tokens.flags, corpus.sentences
    found = np.zeros(len(sentences), bool)
    month = (flags[:-2] & words.CALENDAR).nonzero()[0]
    month = month[
        (flags[month + 1] & flags[month + 2] & words.DIGIT > 0) & (flags[month - 1] & words.CALENDAR > 0)
    ]
    for token in month.tolist():
        before = flags[sentences.first[corpus.tokens.sentence[token]] : token]
        found[corpus.tokens.sentence[token]] = (
            len(before) > _BEFORE_A_DATE and not (before & words.PAST).any()
        )
    return found
