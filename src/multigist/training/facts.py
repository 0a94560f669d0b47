"""The model that ranks a sentence's phrases as answers, from the labelled answers of topics."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from multigist.aspects.recognise import recognise
from multigist.briefs.facts import toll_facts
from multigist.briefs.facts.candidates import Candidate, candidates, promising
from multigist.briefs.facts.features import features, with_ranks
from multigist.briefs.facts.find import CONFIDENCE, NAME, aspect_flags
from multigist.claims.toll_ranking import ranked_tolls
from multigist.claims.tolls import read_tolls
from multigist.methods.guided.salience import salience
from multigist.text.language import language_of
from multigist.text.scorer import Scorer
from multigist.training.fitting import Examples, Recipe, fit_scorer
from multigist.training.labelled import Case

FACTS = Recipe(hidden=48, penalty=6, dropout=0.2, steps=3500, fewest_uses=15)
CONFIDENCES = Recipe(hidden=24, penalty=12, dropout=0.2, steps=1200, fewest_uses=10)
TOLLS = Recipe(hidden=8, penalty=3, dropout=0.1, steps=500)

_FOLDS = 3
_READING = (
    0.6  # of a phrase's confidence is that it was judged good; the rest, that it is like a labelled answer
)
_RIVALS, _PLAUSIBLE = 4, -1.5  # a written topic teaches by this many answers to an aspect, from this rank
_UNNAMED = 5  # in one case of so many, the aspects' names are hidden, as those of a user's template are


class Labelled(NamedTuple):
    examples: Examples  # how like a labelled answer each candidate is
    judged: dict[int, bool]  # for the rows that were read, whether they are good
    found: list[Candidate]
    complete: bool  # every good answer is labelled, so any other is bad


def fact_examples(case: Case, named: bool = True) -> Iterator[Labelled]:
    corpus = case.corpus
    if not case.topic.answers or (recognition := recognise(corpus, case.topic.category)) is None:
        return
    template, rated = recognition.template, salience(corpus, recognition)
    if not (found := candidates(corpus, template.aspects, promising(corpus, recognition, rated))):
        return
    text = {each.id: each.text for each in case.topic.documents}
    right = [
        [_wording(text[id][start:end]) for id, start, end in case.topic.answers.get(each.name, ())]
        for each in template.aspects
    ]
    alike = np.array(
        [
            max((_alike(_wording(each.text), answer) for answer in right[each.aspect]), default=0)
            for each in found
        ]
    )
    names = [aspect_flags(template, each, named) for each in template.aspects]
    read = {(each.aspect, *each.span): each.good for each in case.topic.judged}
    cited = ((template.aspects[each.aspect].name, corpus.cite(*each.span)) for each in found)
    places = [(name, each.document, each.start, each.end) for name, each in cited]
    yield Labelled(
        Examples(
            features(corpus, recognition, rated, found, names),
            np.interp(alike, [0.35, 0.5, 0.8], [0, 0.7, 1]),
        ),
        {row: read[place] for row, place in enumerate(places) if place in read},
        found,
        case.topic.fiction,
    )


def train_facts(cases: Sequence[Case]) -> dict[str, Scorer]:
    """The ranker and, where the labels allow, the confidences. That of phrases learns from held-out ranks."""
    labelled = [
        (crc32(case.topic.id.encode()) % _FOLDS, each)
        for n, case in enumerate(cases, 1)
        for each in fact_examples(case, n % _UNNAMED > 0)
    ]
    models = {NAME: fit_scorer([each.examples for _, each in labelled], FACTS)}
    if any(each.judged for _, each in labelled):
        models[CONFIDENCE] = fit_scorer(list(judged_examples(labelled)), CONFIDENCES)
    tolls = [each for case in cases for each in toll_examples(case)]
    if len({answer for each in tolls for answer in np.ravel(each.answers)}) > 1:
        models[toll_facts.NAME] = fit_scorer(tolls, TOLLS)
    return models


def judged_examples(labelled: Sequence[tuple[int, Labelled]]) -> Iterator[Examples]:
    for fold in range(_FOLDS):
        ranker = fit_scorer([each.examples for own, each in labelled if own != fold], FACTS)
        for (described, alike, _), judged, found, complete in (each for own, each in labelled if own == fold):
            rank, matches = ranker.logits(described)[:, 0], np.asarray(alike)
            if complete:
                order, aspects = np.argsort(-rank), np.array([each.aspect for each in found])
                best = (row for each in set(aspects) for row in order[aspects[order] == each][:_RIVALS])
                judged = {row: matches[row] for row in best if rank[row] > _PLAUSIBLE}
            if rows := list(judged):
                good = _READING * np.array([*judged.values()]) + (1 - _READING) * matches[rows]
                yield Examples(with_ranks(found, described, rank, rows), good)


def toll_examples(case: Case) -> Iterator[Examples]:
    """Yes where an answer has the figure. Answers often give only the dead, so other kinds may be unknown."""
    corpus, answers = case.corpus, case.topic.answers
    if "WHO_AFFECTED" in answers and (ranked := ranked_tolls(corpus)):
        places = case.offsets([*answers["WHO_AFFECTED"], *answers.get("HOW", ())])
        right = {
            (each.kind, each.value)
            for each in read_tolls(corpus)
            if any(start <= each.tree.starts[each.tokens[1]] < end for start, end in places)
        }
        known = {kind for kind, _ in right} | ({"dead"} if case.is_whole else set())
        read = {
            n: (kind, own[0].value) in right for n, (kind, own) in enumerate(ranked.items()) if kind in known
        }
        yield Examples(toll_facts.features(corpus, case.salience).take(list(read)), list(read.values()))


def _wording(text: str) -> set[str]:
    english = language_of("en")
    spelled = re.findall(r"[^\W_]+(?:[.,]\d+)*", text.lower())
    return {
        english.look_up(each)[0]
        for each in spelled
        if each not in english.function_words or each in ("no", "not")
    }


def _alike(one: set[str], other: set[str]) -> float:
    """Dice's coefficient, or 0 where they differ in negation or have only different figures."""
    ours, theirs = ({each for each in side if each[0].isdigit()} for side in (one, other))
    if bool(one & {"no", "not"}) != bool(other & {"no", "not"}) or (ours and theirs and not ours & theirs):
        return 0
    return 2 * len(one & other) / max(len(one) + len(other), 1)
