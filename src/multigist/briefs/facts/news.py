"""Which facts the earlier documents did not give."""

import datetime as dt

import numpy as np

from multigist.briefs.facts.answer import Answer, Group
from multigist.claims.toll_wording import read_tolls
from multigist.grammar.days import day_named, trusted_dates
from multigist.grammar.figures import MISSING, figures
from multigist.text import english, words
from multigist.text.corpus import Corpus

_TOLD = 0.6  # of an answer's senses, by weight, in one earlier sentence


def is_new(group: Group, corpus: Corpus, earlier: Corpus, time: bool) -> bool:
    """A fact is old when any report's wording of it was told before."""
    if (
        group.kind == MISSING
        and not group.value
        and any(toll.found(earlier) for toll in read_tolls(earlier) if toll.kind == MISSING)
    ):
        return False
    if group.kind:
        before = figures(earlier)
        return not ((before.kind == group.kind) & (before.value == group.value)).any()
    dates = [each.date for each in group.answers if each.date]
    if time and dates and any(trusted_dates(earlier)):
        return not _named(dates[0], earlier)
    return not any(_told(each, corpus, earlier) for each in group.answers[:3])


def _told(answer: Answer, corpus: Corpus, earlier: Corpus) -> bool:
    first, after = corpus.tokens.start.searchsorted([answer.start, answer.end])
    flags = corpus.tokens.flags[first:after]
    senses = corpus.token_sense[first:after][flags & (words.NUMBER | words.HEDGE | words.NEGATION) == 0]
    weight = np.zeros(len(earlier.sense_weight))
    weight[senses] = earlier.sense_weight[senses]
    weight[0] = 0
    holds = earlier.senses.total(weight) >= _TOLD * weight.sum()
    developments = np.where(np.arange(len(weight)) <= len(english.EVENTS), weight, 0)
    if developments.any():
        holds &= earlier.senses.total(developments) > 0
    if (flags & words.NEGATION).any():
        holds &= earlier.sentences.flags & words.NEGATION > 0
    else:
        negated = (earlier.tokens.flags & words.NEGATION).nonzero()[0]
        near = (negated[:, None] + np.arange(1, 4)).clip(0, len(earlier.token_sense) - 1)
        holds[earlier.tokens.sentence[negated[weight[earlier.token_sense[near]].any(1)]]] = False
    before = figures(earlier)
    return bool(holds.any()) and answer.values <= set(before.value[holds[before.sentence]].tolist())


def _named(date: dt.date, earlier: Corpus) -> bool:
    """Whether the opening of an earlier report names this day."""
    sentences, dates = earlier.sentences, trusted_dates(earlier)
    return any(
        day_named(earlier.text, start, start, end, dates[document]) == date
        for start, end, document in np.stack([sentences.start, sentences.end, sentences.document], 1)[
            sentences.position < 4
        ].tolist()
    )
