"""The opening: a sentence that stands alone and says what happened."""

import numpy as np

from multigist.grammar.anaphora import presumes_its_subject
from multigist.methods.guided.draft import Draft
from multigist.methods.guided.openings import opening_logits
from multigist.methods.guided.pool import Pool
from multigist.text.passage import Passage
from multigist.text.similarity import repetition

_TRIED = 10  # of the reports' first sentences, and of all
# Beside a sentence's density as a share of the best; set by reading briefs of the web clusters.
_OPENS_WELL = 0.3  # times the log-probability that it is an opening
_CENTRAL = 0.4  # times its centrality as a share of the best
_SAYS_WHAT = 0.15  # times the probability that it answers the template's first aspect
_BARE_NAME = 0.15
_SPARE_WORD = 0.35  # of one of the opening's words: what a word freed by trimming gains later in the brief
# Added to the logit of being an opening: by place in the report; and for one like "The rocket is".
_BY_POSITION, _PRESUMING = np.array([2.0, 0.0, -1.0]), 4.0


def first_passage(draft: Draft, pool: Pool) -> list[Passage]:
    """One passage; or none if none of the pool fits, or the draft has an opening already."""
    task, leans, position = draft.task, draft.leans, draft.task.corpus.sentences.position
    alone = pool.usable & pool.central & ~pool.leaning & (pool.last_resort | ~draft.unmet(leans.nouns))
    if draft.passages and position[draft.passages[0].sentence] == 0:
        return []
    density = draft.density()
    ranked = alone.nonzero()[0]
    ranked = ranked[np.argsort(-density[ranked], kind="stable")]
    while len(ranked):
        batch = np.arange(len(ranked)) < _TRIED
        batch[(position[ranked] == 0).nonzero()[0][:_TRIED]] = True
        tried, ranked = ranked[batch], ranked[~batch]
        if draft.passages:
            tried = tried[repetition(task.corpus, tried, draft.chosen.nonzero()[0]).max(axis=1) < 1]
        if not len(tried):
            continue
        logit = opening_logits(task.corpus, tried) + _BY_POSITION[np.minimum(position[tried], 2)]
        logit -= _PRESUMING * presumes_its_subject(task.corpus, tried)
        centrality = draft.aim.centrality[tried]
        merit = density[tried] / (density[tried].max() or 1) + _CENTRAL * centrality / (centrality.max() or 1)
        merit -= _OPENS_WELL * np.logaddexp(0, -logit) + _BARE_NAME * draft.unmet(leans.names)[tried]
        if task.recognition:
            merit += _SAYS_WHAT * task.recognition.scores[tried, 0]
        for sentence in tried[np.argsort(-merit, kind="stable")].tolist():
            if forms := [each for each in task.passages(sentence) if draft.size([each]) <= draft.left]:
                return [_best_form(draft, forms)]
        if task.budget.measure == "words":
            ranked = ranked[task.corpus.sentences.length[ranked] <= draft.left]
        if draft.passages:  # beside an answer, a poor opening is not worth its words
            break
    return []


def _best_form(draft: Draft, forms: list[Passage]) -> Passage:
    if len(forms) == 1:
        return forms[0]
    worth = draft.aim.holds([[each] for each in forms]).total(draft.weight)
    words = np.array([len(each.text.split()) for each in forms])
    return forms[int((worth - _SPARE_WORD * worth[0] / words[0] * words).argmax())]
