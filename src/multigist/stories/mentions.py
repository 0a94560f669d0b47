"""The days that sentences name. Hundreds of articles are searched, so no sentence is parsed."""

import datetime as dt
import re
from typing import NamedTuple

import numpy as np

from multigist.grammar.days import DAY, day_of
from multigist.text import words
from multigist.text.arrays import Ints
from multigist.text.corpus import Corpus

_NEAR = ("yesterday", "today", "tonight", "tomorrow")
_AHEAD = re.compile(r"\b(?:will|would|next|until|due|scheduled|expected|set|plans?)\b(?:(?!\bsaid\b)[^,;])*$")
_OTHER_YEAR = re.compile(r",?\s+(?:of\s+)?(?:last|next)\s+year")
_NEARBY = 60  # characters before a day that show whether it is still to come


class Mentions(NamedTuple):
    sentence: Ints
    day: Ints  # ordinals


def mentions(corpus: Corpus, published: Ints) -> Mentions:
    """`published` is each document's day as an ordinal, or 0. An undated one names only days with a year."""
    tokens, sentences, text, found = corpus.tokens, corpus.sentences, corpus.text, []
    near = np.array([word.lower() in _NEAR for word in corpus.vocabulary.words], bool)[tokens.word]
    named = np.unique(tokens.sentence[near | (tokens.flags & words.CALENDAR > 0)])
    columns = named, sentences.start[named], sentences.end[named], published[sentences.document[named]]
    for sentence, start, end, today in (
        np.column_stack(columns).tolist() if corpus.language.is_english else ()
    ):
        for each in DAY.finditer(text, start, end):
            in_a_name = each["near"] and each[0].istitle() and each.start() > start  # "USA Today"
            if in_a_name or _OTHER_YEAR.match(text, each.end()):
                continue
            ahead = bool(_AHEAD.search(text, max(start, each.start() - _NEARBY), each.start()))
            if day := day_of(each, dt.date.fromordinal(today) if today else None, ahead):
                found.append((sentence, day.toordinal()))
    return Mentions(*np.unique(np.array(found, np.int64).reshape(-1, 2), axis=0).T)
