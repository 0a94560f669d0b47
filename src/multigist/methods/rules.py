"""The parameters that every classic method has, and the order in which they admit the candidates."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from multigist.methods.counts import counted_once
from multigist.methods.task import Task
from multigist.text import words
from multigist.text.arrays import Bools, Floats, Ints, sums

# `table.method` checks values against these.
Share = Annotated[float, Meta(ge=0, le=1)]
Weight = Annotated[float, Meta(ge=0, le=1e6)]
Positive = Annotated[float, Meta(ge=1e-9, le=1e6)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Few = Annotated[int, Meta(ge=1, le=500)]


@dataclass(frozen=True, kw_only=True)
class Rules:
    """`shortest` and `redundancy` are the set-up behind the DUC 2004 figures of Hong et al. 2014."""

    shortest: Count = 9  # words; shorter sentences wait until the others run out
    redundancy: Share = 0.5  # a sentence with a higher cosine to a chosen one is skipped
    stray: Share = 0.5  # a sentence waits if its closeness to the subject is under this share of the mean
    title_weight: Weight = 0.2  # what a full match adds, where the method's scores span 1
    query_weight: Weight = 1.0

    def tiers(self, task: Task) -> list[Ints]:
        """The candidates in groups, to be drawn on one after another. Early sentences come first in each."""
        sentences = task.corpus.sentences
        ordered = task.candidates[sentences.position[task.candidates].argsort(kind="stable")]
        tier = 2 * self._off_subject(task)[ordered] + (sentences.length[ordered] < self.shortest)
        return [group for each in range(4) if len(group := ordered[tier == each])]

    def focused(self, task: Task, sentences: Ints, scores: Floats) -> Floats:
        """The scores of these sentences, with their match to the title and the query added."""
        values = scores[sentences]
        if task.title or task.query:
            finite = values[np.isfinite(values)]
            span = (np.ptp(finite) if len(finite) else 0) or 1
            values = values + span * self.match(task)[sentences]
        return values

    def match(self, task: Task) -> Floats:
        total = np.zeros(len(task.corpus.sentences))
        for focus, weight in ((task.title, self.title_weight), (task.query, self.query_weight)):
            if focus:
                total += weight * focus.match
        return total

    def _off_subject(self, task: Task) -> Bools:
        """The subject is what the query asks, what the title's sentences tell, or else what most tell."""
        corpus, senses = task.corpus, task.corpus.senses
        if task.query and self.query_weight:
            return task.query.match <= 0
        if not self.stray:
            return np.zeros(senses.size, bool)
        topical = np.ones(corpus.token_sense.max() + 1)  # unrelated sentences share days and numbers too
        topical[corpus.token_sense[corpus.tokens.flags & (words.NUMBER | words.CALENDAR) > 0]] = 0
        unit = topical[senses.item] / np.sqrt(senses.total(topical).clip(1))[senses.row]
        titled = task.title.match if task.title and self.title_weight else np.zeros(senses.size)
        vote = counted_once(corpus) * (titled if titled.any() else 1.0)
        held = sums(senses.item, unit * vote[senses.row], 0)[senses.item]
        closeness = sums(senses.row, unit * (held if titled.any() else held - unit), senses.size)
        far: Bools = (closeness * vote.sum() < self.stray * (closeness @ vote)) & (titled == 0)
        return far
