"""What a brief should cover: concepts, the aspects of its template, and the words of its query."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from multigist.methods.guided.concepts import concepts, logits
from multigist.methods.task import Task
from multigist.text.arrays import Bags, Bools, Floats, Ints, ranges, sums
from multigist.text.corpus import Corpus
from multigist.text.passage import Passage, token_ranges

# Added to a concept's logit, times the mean match of its sentences.
_QUERY, _TITLE = 3.0, 1.5
_CONFIDENCE_STEPS = np.array([0.35, 0.5, 0.7])  # an aspect is covered three times over by a surer answer
_HEAVIEST = 40  # concepts, whose total weight is the yardstick for the aspects' and the query's
_MATCH_STEPS = np.array([0.5, 0.75, 0.95])
_QUERY_SHARE = 1.0  # enough that the best answer to a query is in the brief


@dataclass(frozen=True)
class Objective:
    """Items to cover. `item` and `sentence` list each one once for every sentence that holds it."""

    corpus: Corpus
    weight: Floats
    item: Ints
    sentence: Ints
    token_concept: Ints  # the concept that starts at each token
    extras: Bags  # each sentence's items that are not concepts
    centrality: Floats

    def worth(self, weight: Floats) -> Floats:
        return sums(self.sentence, weight[self.item], len(self.corpus.sentences))

    def holds(self, options: Sequence[Sequence[Passage]]) -> Bags:
        """The items of each option."""
        stretches = [
            (row, passage.sentence, *tokens)
            for row, option in enumerate(options)
            for passage in option
            for tokens in token_ranges(self.corpus, passage)
        ]
        owner, holder, first, after = np.array(stretches).T
        last = np.maximum(after - 1, first)
        rows, items = owner.repeat(last - first), self.token_concept[ranges(first, last)]
        if len(self.extras.row):
            extras = self.extras.take(holder)
            rows, items = np.concatenate([rows, owner[extras.row]]), np.concatenate([items, extras.item])
        return Bags.of(rows, items, len(options))


def objective(task: Task, aspect_share: float) -> Objective:
    corpus = task.corpus
    found = concepts(corpus)
    logit = logits(corpus, found)
    for focus, strength in ((task.query, _QUERY), (task.title, _TITLE)):
        if focus:
            logit += strength * found.mean(focus.match)
    weight = 1 / (1 + np.exp(-logit))

    rows, items = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    aims = _further_aims(task, aspect_share, found.centrality)
    yardstick = np.sort(weight)[-_HEAVIEST:].sum() if aims else 0
    for answers, share in aims:
        row, column = answers.nonzero()
        rows.append(row)
        items.append(column + len(weight))
        weight = np.append(weight, np.full(answers.shape[1], share * yardstick / answers.shape[1]))
    extras = Bags.of(np.concatenate(rows), np.concatenate(items), len(corpus.sentences))
    token_concept = np.zeros(len(corpus.tokens.term), np.int64)
    token_concept[found.bigrams.token] = found.bigrams.bigram
    item, sentence = np.append(found.concept, extras.item), np.append(found.sentence, extras.row)
    return Objective(corpus, weight, item, sentence, token_concept, extras, found.centrality)


def _further_aims(task: Task, aspect_share: float, centrality: Floats) -> list[tuple[Bools, float]]:
    """Which sentences meet each of some aims, and the share of the yardstick that those are worth."""
    aims = []
    if task.recognition:
        # Any sentence may have a place, a day or a name; it answers only where it is about the subject.
        phrases = [aspect.kind != "clause" for aspect in task.recognition.template.aspects]
        scores = task.recognition.scores * ~np.outer(centrality < centrality.mean(), phrases)
        aims.append(((scores[:, :, None] >= _CONFIDENCE_STEPS).reshape(len(scores), -1), aspect_share))
    if task.query:
        match = task.query.match / (task.query.match[task.candidates].max() or 1)
        aims.append((match[:, None] >= _MATCH_STEPS, _QUERY_SHARE))
    return aims
