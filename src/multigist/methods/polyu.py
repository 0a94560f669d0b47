"""The PolyU system (Zhang, Ouyang and Li 2010, sections 2 and 4.1).

An SVM finds the aspect-bearing sentences, and patterns the instances in them. An instance scores
support / frequency of its aspect, and a sentence the sum of its instances over its length. Once a sentence
is chosen, each instance keeps 1 - its cosine to the closest instance of the same aspect there.
"""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from multigist.aspects.polyu import Instances, Recogniser, load_recognisers
from multigist.methods.candidates import candidates
from multigist.methods.counts import counted_once
from multigist.methods.rules import Rules, Share, Weight
from multigist.methods.select import by_score
from multigist.methods.sumbasic import SumBasic
from multigist.methods.sumfocus import SumFocus
from multigist.methods.task import Selection, Task
from multigist.records.note import Note
from multigist.text.arrays import Floats, Ints, sums
from multigist.text.corpus import Corpus
from multigist.text.similarity import closest, overlaps

_TIE_BREAK = 1e-9  # sentences with no instance follow, by the SVM's margin
NO_CATEGORY = Note(
    "no-category", "PolyU has no aspects for these documents, so words alone chose the sentences"
)


def recogniser_for(task: Task) -> Recogniser | None:
    if task.recognition is None or not task.corpus.language.is_english:
        return None
    return load_recognisers(task.corpus.model).get(task.recognition.template.name)


@dataclass(frozen=True, kw_only=True)
class PolyU(Rules):
    update: Share = 0.75  # a sentence with a higher cosine to one that the reader has seen is dropped
    title_weight: Weight = 0.01  # the paper's system ignores the title; here it only names the subject

    def __call__(self, task: Task) -> Selection:
        recogniser = recogniser_for(task)
        if recogniser is None:
            rules = {name: getattr(self, name) for name in vars(Rules())}
            return SumBasic(**rules)(task)._replace(notes=(NO_CATEGORY,))
        margins = recogniser.margins(task.corpus)
        found = recogniser.instances(task.corpus, margins > 0)
        return self.choose(task, found, margins, list(recogniser.patterns))

    def choose(self, task: Task, found: Instances, margins: Floats, aspects: list[str]) -> Selection:
        corpus, sentence = task.corpus, task.corpus.tokens.sentence[found.first]
        score = instance_scores(corpus, found)
        term = corpus.tokens.term.tolist()
        spans = zip(found.first.tolist(), found.after.tolist(), strict=True)
        terms = [set(term[first:after]) for first, after in spans]

        def sentence_scores() -> Floats:
            return sums(sentence, score, len(margins)) / corpus.sentences.length + _TIE_BREAK * margins

        def rescore(chosen: int) -> Floats:
            likeness = np.zeros(len(score))
            for taken in (sentence == chosen).nonzero()[0].tolist():
                same = (found.aspect == found.aspect[taken]).nonzero()[0]
                cosines = [_cosine(terms[taken], terms[each]) for each in same.tolist()]
                likeness[same] = np.maximum(likeness[same], cosines)
            np.multiply(score, 1 - likeness, out=score)
            return sentence_scores()

        return by_score(task, sentence_scores(), self, rescore)

    def unseen(self, task: Task) -> Ints:
        """The candidates under `since`: section 2.4's filter alone, on sets of content terms."""
        assert task.earlier is not None
        offered = candidates(task.corpus, None, task.query.match > 0 if task.query else None)
        new, old = task.corpus.terms.take(offered), task.earlier.terms
        ones = np.ones(max(len(task.corpus.vocabulary.terms), len(task.earlier.vocabulary.terms)))
        sizes, old_sizes = new.total(ones), old.total(ones)
        # Only a sentence of which one earlier sentence holds update ** 2 can pass, and few do.
        held = np.isin(closest(new, old, ones)[new.row] << 32 | new.item, old.row << 32 | old.item)
        seen = sums(new.row, held, new.size) > self.update**2 * sizes
        for row in seen.nonzero()[0].tolist():
            shared = overlaps(new.take(np.array([row])), old, ones)[0]
            seen[row] = (shared**2 > self.update**2 * sizes[row] * old_sizes).any()
        return offered[~seen]


@dataclass(frozen=True, kw_only=True)
class PolyUOrdered(PolyU):
    """The same sentences, by the earliest aspect that each tells, in the template's order."""

    def choose(self, task: Task, found: Instances, margins: Floats, aspects: list[str]) -> Selection:
        selection = super().choose(task, found, margins, aspects)
        assert task.recognition is not None
        place = {aspect.name: number for number, aspect in enumerate(task.recognition.template.aspects)}
        places = np.array([place.get(name, len(place)) for name in aspects])
        earliest = np.full(len(margins), len(place))
        np.minimum.at(earliest, task.corpus.tokens.sentence[found.first], places[found.aspect])
        passages = list(selection.passages)
        whole = len(passages) - (task.budget.size(*(each.text for each in passages)) > task.budget.limit)
        passages[:whole] = sorted(passages[:whole], key=lambda passage: earliest[passage.sentence])
        return selection._replace(passages=passages)


@dataclass(frozen=True, kw_only=True)
class PolyUHybrid(SumFocus):
    """Section 4.1: SumFocus, favouring aspect-bearing sentences."""

    reward: Weight = 1.3

    def __call__(self, task: Task) -> Selection:
        return super().__call__(task)._replace(notes=() if recogniser_for(task) else (NO_CATEGORY,))

    def prior(self, task: Task) -> Floats:
        recogniser = recogniser_for(task)
        bearing = recogniser is not None and recogniser.margins(task.corpus) > 0
        return super().prior(task) * np.where(bearing, self.reward, 1)


def instance_scores(corpus: Corpus, found: Instances) -> Floats:
    """Support / frequency. A fragment that several aspects claim counts once, for the best."""
    frequency = sums(found.aspect, counted_once(corpus)[corpus.tokens.sentence[found.first]], 0)
    score: Floats = found.support / frequency[found.aspect].clip(1)
    claimed = bytearray(len(corpus.tokens.term))
    for each in (-score).argsort(kind="stable").tolist():
        first, after = int(found.first[each]), int(found.after[each])
        if 2 * sum(claimed[first:after]) > after - first:
            score[each] = 0
        else:
            claimed[first:after] = b"\1" * (after - first)
    return score


def _cosine(one: set[int], other: set[int]) -> float:
    return len(one & other) / sqrt(len(one) * len(other))
