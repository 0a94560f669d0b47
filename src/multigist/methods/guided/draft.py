"""What a brief should cover, the brief so far, and what it leaves."""

from collections.abc import Sequence

import numpy as np

from multigist.grammar.anaphora import anaphora
from multigist.grammar.days import report_days
from multigist.methods.guided.concepts import concepts, logits
from multigist.methods.guided.salience import salience_of
from multigist.methods.task import Task
from multigist.methods.trim import allowed_cuts, forms
from multigist.records.brief import FEW_DAYS
from multigist.text.arrays import Bags, Bools, Floats, ranges, sums
from multigist.text.bigrams import bigrams
from multigist.text.passage import Passage, token_ranges, whole
from multigist.text.prominence import prominence
from multigist.text.scorer import sigmoid

LENGTH_POWER = 0.8  # worth / words^0.8 ranks sentences: a long one is a little better than its density

_QUERY, _TITLE, _SEEN = 2.0, 1.5, 1.0  # added to a concept's logit for a match, or taken off if it was read
_HEAVIEST = 40  # concepts, whose total weight is the yardstick for the further aims
_CONFIDENCE_STEPS = np.array([0.35, 0.5, 0.7])  # an aspect is covered three times over by a surer answer
_MATCH_STEPS = np.array([0.5, 0.75, 0.95])
_QUERY_SHARE, _ENDING_SHARE = 1.0, 0.2
_ENDING_STEPS = np.array([0.5, 0.9])
_SAMPLE = 3  # sentences measured to estimate the caller's units


class Objective:
    """Weighted items to cover: concepts, then aspects, matches to the query, and how the story ended."""

    def __init__(self, task: Task, aspect_share: float) -> None:
        self.task, self.salience, corpus = task, salience_of(task), task.corpus
        sample, size = list(map(corpus.sentence_text, task.candidates[:_SAMPLE])), task.budget.size
        self.size_of_a_word = max(size(*sample), 1) / len(" ".join(sample).split())
        self.joint = size(sample[0], sample[0]) - 2 * size(sample[0])  # a space, or a tokenizer's start mark
        self.words = task.budget.limit / self.size_of_a_word
        found = concepts(corpus, self.salience, self.words)
        logit = logits(corpus, found)
        for focus, strength in ((task.query, _QUERY), (task.title, _TITLE)):
            if focus:
                logit += strength * found.mean(focus.match)
        if task.earlier:
            logit -= _SEEN * np.isin(found.bigrams.keys, bigrams(task.earlier).keys)
        self.weight: Floats = sigmoid(logit)
        yardstick = np.sort(self.weight)[-_HEAVIEST:].sum()
        rows, items = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
        for meets, share in self._further_aims(aspect_share):
            row, column = meets.nonzero()
            rows.append(row)
            items.append(column + len(self.weight))
            self.weight = np.append(self.weight, np.full(meets.shape[1], share * yardstick / meets.shape[1]))
        self._extras = Bags.of(np.concatenate(rows), np.concatenate(items), len(corpus.sentences))
        self._item, self._sentence = (
            np.append(found.concept, self._extras.item),
            np.append(found.sentence, self._extras.row),
        )
        self.token_concept = np.zeros(len(corpus.tokens.term), np.int64)  # the one that starts there
        self.token_concept[found.bigrams.token] = found.bigrams.bigram
        self._forms: dict[int, list[Passage]] = {}

    def _further_aims(self, aspect_share: float) -> list[tuple[Bools, float]]:
        """Which sentences meet each of some aims, and the share of the yardstick that those are worth."""
        task, aims = self.task, []
        if task.recognition:
            # Any sentence may have a place, a day or a name; it answers only where it is about the subject.
            centrality = prominence(task.corpus).centrality
            phrases = [aspect.kind != "clause" for aspect in task.recognition.template.aspects]
            scores = task.recognition.scores * ~np.outer(centrality < centrality.mean(), phrases)
            aims.append(((scores[:, :, None] >= _CONFIDENCE_STEPS).reshape(len(scores), -1), aspect_share))
        if task.query:
            match = task.query.match / (task.query.match[task.candidates].max() or 1)
            aims.append((match[:, None] >= _MATCH_STEPS, _QUERY_SHARE))
        if (
            len(days := sorted(filter(None, report_days(task.corpus))))
            and (days[-1] - days[0]).days > FEW_DAYS
        ):
            latest = np.array([each == days[-1] for each in report_days(task.corpus)])[
                task.corpus.sentences.document
            ]
            news = latest * self.salience.matters / (1 + task.corpus.sentences.position)
            aims.append((news[:, None] > _ENDING_STEPS * news.max(), _ENDING_SHARE))
        return aims

    def worth(self, weight: Floats) -> Floats:
        return sums(self._sentence, weight[self._item], len(self.task.corpus.sentences))

    def holds(self, options: Sequence[Sequence[Passage]]) -> Bags:
        """The items of each option."""
        stretches = [
            (row, passage.sentence, *tokens)
            for row, option in enumerate(options)
            for passage in option
            for tokens in token_ranges(self.task.corpus, passage)
        ]
        owner, holder, first, after = np.array(stretches).T
        last, extras = np.maximum(after - 1, first), self._extras.take(holder)
        rows = np.concatenate([owner.repeat(last - first), owner[extras.row]])
        return Bags.of(
            rows, np.concatenate([self.token_concept[ranges(first, last)], extras.item]), len(options)
        )

    def forms(self, sentence: int) -> list[Passage]:
        """The sentence whole and, under `trim`, without more and more of its parts, the least worth first."""
        if sentence not in self._forms:
            corpus = self.task.corpus
            self._forms[sentence] = found = [whole(corpus, sentence)]
            if self.task.trim and (
                cuts := [
                    (each, form)
                    for each in allowed_cuts(corpus, sentence)
                    for form in forms(corpus, sentence, [[each]])
                ]
            ):
                worth = self.holds([found, *([form] for _, form in cuts)]).total(self.weight)
                saved = np.array([found[0].text.count(" ") - form.text.count(" ") for _, form in cuts])
                ranked = [
                    cuts[n][0] for n in np.argsort((worth[0] - worth[1:]) / saved.clip(0.1), kind="stable")
                ]
                found += forms(corpus, sentence, (ranked[: n + 1] for n in range(len(ranked))))
        return self._forms[sentence]


class Draft:
    def __init__(self, aim: Objective, needs_context: Bools, barred: Bools) -> None:
        task = aim.task
        self.task, self.aim, self.needs, self.needs_context = task, aim, anaphora(task.corpus), needs_context
        self.passages: list[Passage] = []
        self.chosen = np.zeros(len(task.corpus.sentences), bool)
        self.intact = self.chosen.copy()  # chosen with no cut, so that the next sentence may point into it
        self.used_up = barred.copy()  # and the chosen sentences, with all equal ones
        self.left = task.budget.limit
        self.weight = aim.weight.copy()  # what is left of each item's
        self.introduced = np.zeros(len(task.corpus.vocabulary.terms), bool)

    def add(self, passages: Sequence[Passage]) -> None:
        if not passages:
            return
        corpus = self.task.corpus
        self.passages += passages
        self.weight[self.aim.holds([passages]).item] = 0
        for passage in passages:
            self.chosen[passage.sentence] = True
            self.intact[passage.sentence] = not passage.kept
            self.used_up |= corpus.original == corpus.original[passage.sentence]
            for start, end in token_ranges(corpus, passage):
                self.introduced[corpus.tokens.term[start:end]] = True
        self.left = self.task.budget.limit - self.task.budget.size(*(each.text for each in self.passages))

    def size(self, passages: Sequence[Passage]) -> int:
        """What adding these takes of the budget."""
        if self.task.budget.measure == "words":
            return sum(each.text.count(" ") + 1 for each in passages)
        return self.task.budget.size(*[each.text for each in passages]) + self.aim.joint * bool(self.passages)

    def share_used(self) -> float:
        return 1 - self.left / self.task.budget.limit

    def density(self) -> Floats:
        return self.aim.worth(self.weight) / self.task.corpus.sentences.length**LENGTH_POWER

    def unmet(self, needs: Bags) -> Bools:
        """Which sentences need a term that the brief has not yet used."""
        return needs.total(~self.introduced) > 0
