"""How a brief starts: with what happened, with a lone report's own opening, or with the answer to a query."""

import numpy as np

from multigist.methods.guided.draft import Draft
from multigist.methods.guided.pool import Pool
from multigist.methods.guided.repeats import REPEAT, repeats
from multigist.methods.guided.shortlist import shortlist
from multigist.text.passage import Passage

_DENSE = 0.5  # what a sentence's density, as a share of the best, adds to its log-probability of opening well
_STALE = 1.5  # what it loses if it is surely out of date
_SAYS_WHAT = 0.3  # times the log-odds that it tells what happened
_SPARE_WORD = 0.3  # of one of the opening's words: what a word freed by trimming gains later in the brief
_OWN_WORDS, _OWN_SENTENCES = 80, 12  # a news report's top; what comes after it is chosen by coverage
_AS_GOOD = 0.7  # of the best match; among such answers, the one that reads and tells best is taken


def opening(draft: Draft, pool: Pool) -> list[Passage]:
    """One sentence that stands alone, or none if none fits."""
    task, density = draft.task, draft.density()
    alone = pool.usable & pool.central & ~draft.used_up
    if not pool.last_resort:
        alone &= ~draft.needs_context & ~draft.unmet(draft.needs.nouns)
    if task.budget.measure == "words" and not task.trim:
        alone &= task.corpus.sentences.length <= draft.left
    chance = draft.aim.salience.opens * (1 if task.familiarity is None else 1.01 - task.familiarity)
    merit = np.log(chance + 1e-6) - _STALE * draft.aim.salience.stale
    merit += _DENSE * density / (density.max() or 1)
    if task.recognition and task.recognition.template.aspects[0].name == "WHAT":
        what = task.recognition.scores[:, 0].clip(0.3, 0.98)
        merit += _SAYS_WHAT * np.log(what / (1 - what))
    for sentence in sorted(alone.nonzero()[0].tolist(), key=lambda each: -merit[each]):
        if forms := [each for each in draft.aim.forms(sentence) if draft.size([each]) <= draft.left]:
            worth = draft.aim.holds([[each] for each in forms]).total(draft.weight)
            words = np.array([len(each.text.split()) for each in forms])
            return [forms[int((worth - _SPARE_WORD * worth[0] / words[0] * words).argmax())]]
    return []


def own_opening(draft: Draft, pool: Pool) -> list[Passage]:
    """With one report, its writer's order tells best what matters. Under `cut` the last may not fit."""
    task, corpus = draft.task, draft.task.corpus
    if task.query or task.earlier or np.ptp(corpus.syndication_group[corpus.sentences.document]):
        return []
    top = (pool.usable & ~draft.used_up & np.logical_or.accumulate(pool.central)).nonzero()[0][
        :_OWN_SENTENCES
    ]
    top = top[corpus.sentences.document[top] == corpus.sentences.document[top[:1]]]
    repeated = repeats(corpus, draft.aim.salience, top) >= REPEAT if len(top) else np.zeros((0, 0), bool)
    passages: list[Passage] = []
    taken = np.zeros(len(top), bool)
    for row, sentence in enumerate(top.tolist()):
        follows = (
            passages[-1].sentence == sentence - 1 if passages else corpus.sentences.position[sentence] == 0
        )
        if repeated[row, taken].any() or (draft.needs.needs_context[sentence] and not follows):
            continue
        passage = draft.aim.forms(sentence)[-1]
        if draft.size([*passages, passage]) > draft.left:
            return [*passages, passage] if task.cut and passages else passages
        passages.append(passage)
        taken[row] = True
        if corpus.sentences.length[top[taken]].sum() >= _OWN_WORDS:
            break
    return passages


def best_match(draft: Draft, pool: Pool) -> list[Passage]:
    """The sentence that best matches a query that is no question, after any that it needs."""
    query = draft.task.query
    assert query is not None
    matches = query.match >= _AS_GOOD * query.match[draft.task.candidates].max()
    options = shortlist(draft, pool, pool.usable, draft.left, ending=matches)
    if not options or not len(fitting := (options.sizes <= draft.left).nonzero()[0]):
        return []
    merit = (options.worth + options.bonus) / np.sqrt(options.words)
    return list(options.runs[fitting[merit[fitting].argmax()]])
