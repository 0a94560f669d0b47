"""Which sentences `guided` may take, from those that read best alone down to any at all."""

from typing import NamedTuple

import numpy as np

from multigist.claims.toll_ranking import outdated
from multigist.grammar.anaphora import anaphora
from multigist.methods.guided.concepts import SHORT
from multigist.methods.guided.news import FILLER, must_choose, news_of
from multigist.methods.task import Task
from multigist.text.arrays import Bools, Floats, sums
from multigist.text.cleaning.boilerplate import caption_like
from multigist.text.prominence import prominence, strays

_SHORTEST, LONGEST = 7, 60  # words
_SHORTEST_AT_NEED = 3
_TOP = 6  # sentences; a report's first ones are on its subject whatever their words
_FAMILIAR = 0.7
_NEWS = 0.7  # in an update of 100 words; of the labelled sentences from there up, 84% are developments
_STRAY = 0.25  # of the upper quartile of centrality; less means another subject


class Pool(NamedTuple):
    usable: Bools
    central: Bools  # on the subject by its own words, as an opening must be
    last_resort: bool = False  # only for a brief that would otherwise be empty


class Pools(NamedTuple):
    """Each holds the one before. Only the last has captions, stale tolls and pieces of quotations."""

    best: Pool
    any_length: Pool
    any_subject: Pool
    out_of_context: Pool
    anything: Pool


def pools(task: Task) -> Pools:
    corpus, sentences, centrality = task.corpus, task.corpus.sentences, prominence(task.corpus).centrality
    allowed = np.zeros(len(sentences), bool)
    allowed[corpus.original[task.candidates]] = True
    allowed = allowed[corpus.original] & sentences.whole
    allowed[task.candidates] = True
    sound = allowed & ~outdated(corpus) & ~sentences.open_quote & ~caption_like(corpus)
    sound &= ~set_aside(task)[sentences.document]
    if task.familiarity is not None:
        sound &= _worth_an_update(task, task.familiarity, sound)
    ranked = np.sort(centrality[task.candidates])
    floor = _STRAY * ranked[3 * len(ranked) // 4]
    central = (centrality >= floor) | (task.query is not None and task.query.match > 0)
    in_central_report = (sums(sentences.document, centrality - floor, 0) >= 0)[sentences.document]
    on_subject = central | in_central_report & (sentences.position < _TOP)
    plain = sound & ~anaphora(corpus).personal & (sentences.length >= _SHORTEST_AT_NEED)
    readable = (sentences.length >= _SHORTEST) & (sentences.length <= LONGEST)

    return Pools(
        best=Pool(plain & on_subject & readable, central),
        any_length=Pool(plain & on_subject, central),
        any_subject=Pool(sound & (sentences.length >= _SHORTEST_AT_NEED), centrality >= floor / 3),
        out_of_context=Pool(sound, sound, last_resort=True),
        anything=Pool(allowed, allowed, last_resort=True),
    )


def set_aside(task: Task) -> Bools:
    """The documents on another subject. An answer to a query, or news for an update, may be in any."""
    return strays(task.corpus) & (task.query is None and task.earlier is None)


def _worth_an_update(task: Task, familiarity: Floats, sound: Bools) -> Bools:
    """An update is not padded with what is probably old nor, where there is a choice, with asides."""
    corpus, limit = task.corpus, task.budget.limit
    fresh: Bools = familiarity < max(_FAMILIAR, familiarity[task.candidates].min() + 0.01)
    if not must_choose(task):
        return fresh
    news, brevity = news_of(task), min(SHORT / limit, 1)
    if corpus.sentences.length[fresh & sound].sum() <= limit:  # a rewrite: what it adds is what matters
        return fresh & (news >= min(FILLER * brevity, news[fresh & sound].max(initial=0)))
    stands_alone = sound & ~anaphora(corpus).needs_context & (corpus.sentences.length <= min(LONGEST, limit))
    worth: Bools = news >= _NEWS * brevity
    worth[(sound * news + stands_alone).argmax()] = True
    return worth
