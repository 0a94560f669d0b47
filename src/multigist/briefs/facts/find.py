"""The facts of a task."""

import datetime as dt
import re
from typing import NamedTuple

import numpy as np

from multigist.aspects.recognise import ACCEPT, Recognition
from multigist.aspects.templates import NAMES, shipped_template
from multigist.briefs.facts.candidates import Candidate, candidates, promising
from multigist.briefs.facts.features import features, with_ranks
from multigist.briefs.facts.standing import standing
from multigist.briefs.facts.toll_facts import toll_facts, without_tolls
from multigist.claims.compare import Claim
from multigist.claims.support import supporters
from multigist.claims.updates import is_known
from multigist.grammar.days import WEEKDAY, day_named, report_days
from multigist.methods.guided.salience import salience_of
from multigist.methods.task import Task
from multigist.records.citation import Citation, Fact
from multigist.records.template import Aspect, Template
from multigist.text import words
from multigist.text.arrays import Floats
from multigist.text.scorer import load_scorer, sigmoid

NAME, CONFIDENCE = "facts", "fact-confidence"

# The confidence that a fact needs. Naming the wrong person as accused or attacker is the worst error.
SURE, SURE_OF_BLAME = 0.62, 0.72

_LIKELY = -0.5  # the logit of matching a labelled answer, under which a phrase is not considered
_MOST_ANSWERS, _TRIED = 3, 12
_OVERLAP = 0.4  # of its content words; an answer that shares more with a better one adds nothing
_BLAMING = {("trial", "WHO"), ("attack", "PERPETRATORS")}
_TOLL_ASPECTS = {"accident": "WHO_AFFECTED", "attack": "WHO_AFFECTED", "health": "HOW"}
_ASKS_TOLL = re.compile(r"casualt|victim|\btoll|killed|\bdea(?:d|th)\b|deaths|\bdied|injur|\bhurt", re.I)
_DAYS_EVENT = re.compile(rf"({WEEKDAY})['’]s\b", re.I)
_WEEK = 6
_BEARS = 0.4  # of the best match to the query


class Answer(NamedTuple):
    candidate: Candidate
    confidence: float

    def claim(self, task: Task) -> Claim:
        return Claim(
            task.corpus,
            self.candidate.sentence,
            range(self.candidate.phrase.first, self.candidate.phrase.last + 1),
        )


def find_facts(task: Task, recognition: Recognition) -> dict[str, tuple[Fact, ...]]:
    """For each aspect that has a sure answer, in the template's order, its facts, the best first."""
    template, corpus = recognition.template, task.corpus
    if not corpus.language.is_english:
        return _whole_sentences(task, recognition)
    of_tolls, on_subject = _toll_aspect(template), _on_subject(task)
    chosen = [
        _best(
            task,
            [
                each
                for each in own
                if each.confidence >= _threshold(template, aspect)
                and corpus.documents[corpus.sentences.document[each.candidate.sentence]].id in on_subject
            ],
            aspect,
            aspect.name == of_tolls,
        )
        for aspect, own in zip(template.aspects, ranked_answers(task, recognition), strict=True)
    ]
    clauses = [each for own in chosen for each in own if each.candidate.phrase.form == "clause"]
    agreeing = dict(
        zip(clauses, supporters([each.claim(task) for each in clauses], task.entailment), strict=True)
    )
    tolls = list(toll_facts(task)) if of_tolls else []
    if not any(one.document in on_subject for each in tolls for one in each.citations):
        tolls = []
    facts = {}
    for aspect, own in zip(template.aspects, chosen, strict=True):
        found = [
            *(tolls if aspect.name == of_tolls else ()),
            *(_fact(task, recognition, each, agreeing.get(each)) for each in own),
        ]
        if aspect.kind == "time" and template.name in ("accident", "attack"):
            found = [each for each in found if not _is_too_late(task, each)]
        if found := _without_old_doubts(task, found):
            facts[aspect.name] = tuple(found)
    return facts


def _on_subject(task: Task) -> set[str | None]:
    """The ids of the documents that bear on the query. A retriever's may be on several subjects."""
    best = np.zeros(len(task.corpus.documents))
    if task.query:
        np.maximum.at(best, task.corpus.sentences.document, task.query.match)
    return {task.corpus.documents[each].id for each in (best >= _BEARS * best.max()).nonzero()[0]}


def _is_too_late(task: Task, fact: Fact) -> bool:
    """What was reported on Monday, or is called "Monday's crash", did not happen on Tuesday."""
    corpus, days = task.corpus, [each for each in report_days(task.earlier) if each] if task.earlier else []
    if days and fact.date and fact.date > max(days):
        return True
    owners = (
        _DAYS_EVENT.search(corpus.sentence_text(each))
        for each in (corpus.sentences.position == 0).nonzero()[0]
    )
    named = {each[1].lower() for each in owners if each}
    return (
        bool(named)
        and not any(each in fact.text.lower() for each in named)
        and bool(re.search(WEEKDAY, fact.text, re.I))
    )


def ranked_answers(task: Task, recognition: Recognition) -> list[list[Answer]]:
    """For each aspect, its likeliest few candidates."""
    corpus, template, rated = task.corpus, recognition.template, salience_of(task)
    ranked: list[list[Answer]] = [[] for _ in template.aspects]
    if not (found := candidates(corpus, template.aspects, promising(corpus, recognition, rated))):
        return ranked
    shipped = [_is_shipped(template, each) for each in template.aspects]
    described = features(
        corpus,
        recognition,
        rated,
        found,
        [aspect_flags(template, *each) for each in zip(template.aspects, shipped, strict=True)],
    )
    rank = load_scorer(NAME, corpus.model).logits(described)[:, 0]
    likely = [
        row
        for row, each in enumerate(found)
        if (
            rank[row] >= _LIKELY
            if shipped[each.aspect]
            else recognition.scores[each.sentence, each.aspect] >= ACCEPT
        )
    ]
    confidence = load_scorer(CONFIDENCE, corpus.model).chance(with_ranks(found, described, rank, likely))
    own = np.array([not shipped[found[row].aspect] for row in likely], bool)
    # No judged answer speaks for a user's own aspect, so there the confidence is the recogniser's score.
    confidence[own] = [
        recognition.scores[found[row].sentence, found[row].aspect] for row in np.array(likely, int)[own]
    ]
    for place in np.argsort(-confidence * sigmoid(rank[likely]), kind="stable").tolist():
        candidate = found[likely[place]]
        ranked[candidate.aspect].append(Answer(candidate, float(confidence[place])))
    return [each[:_TRIED] for each in ranked]


def aspect_flags(template: Template, aspect: Aspect, known: bool) -> list[str]:
    """The model has learnt what each shipped aspect's answers are like, and what any of a kind are."""
    return [
        f"kind={aspect.kind}",
        *([f"aspect={aspect.name}", f"aspect={template.name} {aspect.name}"] if known else ["own aspect"]),
    ]


def _is_shipped(template: Template, aspect: Aspect) -> bool:
    return template.name in NAMES and any(
        each.name == aspect.name for each in shipped_template(template.name).aspects
    )


def _threshold(template: Template, aspect: Aspect) -> float:
    if (template.name, aspect.name) in _BLAMING:
        return SURE_OF_BLAME
    return SURE if _is_shipped(template, aspect) else ACCEPT


def _toll_aspect(template: Template) -> str | None:
    usual = (each for each in template.aspects if each.name == _TOLL_ASPECTS.get(template.name))
    own = (
        each
        for each in template.aspects
        if not _is_shipped(template, each) and _ASKS_TOLL.search(f"{each.name} {each.question}")
    )
    return next((each.name for each in (*usual, *own)), None)


def _best(task: Task, answers: list[Answer], aspect: Aspect, of_tolls: bool) -> list[Answer]:
    """A few answers in other words each. An event has one time and one place."""
    chosen: list[Answer] = []
    told: set[str] = set()
    for answer in answers:
        (_, sentence, _, phrase), content = answer.candidate, answer.candidate.content
        repeats = len(content & told) > _OVERLAP * len(content) or any(
            each.candidate.content <= content for each in chosen
        )
        if not repeats and without_tolls(task.corpus, sentence, phrase, totals=of_tolls):
            chosen.append(answer)
            told |= content
    return chosen[: 1 if aspect.kind in ("time", "place") else _MOST_ANSWERS]


def _fact(task: Task, recognition: Recognition, answer: Answer, agreeing: list[int] | None) -> Fact:
    corpus, candidate = task.corpus, answer.candidate
    aspect, (_, sentence, tree, phrase) = recognition.template.aspects[candidate.aspect], candidate
    others = (
        _naming_it(task, recognition.scores[:, candidate.aspect], candidate, aspect)
        if agreeing is None
        else map(corpus.cite_sentence, agreeing)
    )
    citations = (corpus.cite(*candidate.span), *others)
    days = dict(zip((each.id for each in corpus.documents), report_days(corpus), strict=True))
    today = next(filter(None, (days[each.document] for each in citations)), None)
    status, speaker = standing(corpus, sentence, phrase, aspect)
    return Fact(
        text=candidate.text,
        citations=citations,
        status=status,
        attribution=speaker,
        date=day_named(tree, phrase.first, phrase.last, today),
        new=None if task.earlier is None else not is_known(answer.claim(task), task.earlier, task.entailment),
        confidence=round(answer.confidence, 3),
    )


def _naming_it(task: Task, scores: Floats, candidate: Candidate, aspect: Aspect) -> list[Citation]:
    """Where other reports answer the aspect with the very same phrase. "Monday" must be of the same week."""
    corpus, days, text = task.corpus, report_days(task.corpus), candidate.text
    sentences, own = corpus.sentences, int(corpus.sentences.document[candidate.sentence])
    same = corpus.original == corpus.original[candidate.sentence]
    doubtful = sentences.flags & ~sentences.flags[candidate.sentence] & (words.NEGATION | words.HEDGE) > 0
    others = (((scores >= ACCEPT) & ~doubtful | same) & (sentences.document != own)).nonzero()[0]
    found: dict[int, Citation] = {}
    for document, start, end in zip(
        *(each[others].tolist() for each in (sentences.document, sentences.start, sentences.end)), strict=True
    ):
        at = corpus.text.find(text, start, end)
        if (
            at < 0
            or document in found
            or corpus.text[at - 1].isalnum()
            or corpus.text[at + len(text)].isalnum()
        ):
            continue
        ours, theirs = days[own], days[document]
        if (
            aspect.kind != "time"
            or not ours
            or not theirs
            or abs((ours - theirs).days) <= _WEEK * (not text.islower())
        ):
            found[document] = corpus.cite(at, at + len(text))
    return list(found.values())


def _without_old_doubts(task: Task, facts: list[Fact]) -> list[Fact]:
    """Monday's "the cause is unknown" gives way to Tuesday's cause."""
    day = {
        each.id: own or dt.date.min
        for each, own in zip(task.corpus.documents, report_days(task.corpus), strict=True)
    }
    known = max(
        (day[each.citations[0].document] for each in facts if each.status != "unknown"), default=dt.date.min
    )
    return [each for each in facts if each.status != "unknown" or day[each.citations[0].document] >= known]


def _whole_sentences(task: Task, recognition: Recognition) -> dict[str, tuple[Fact, ...]]:
    """With no parser, only a whole sentence is sure to keep its negations and hedges."""
    corpus = task.corpus
    facts: dict[str, tuple[Fact, ...]] = {}
    for aspect, scores in zip(recognition.template.aspects, recognition.scores.T, strict=True):
        if scores[best := int(scores.argmax())] >= ACCEPT:
            claim = Claim(corpus, best)
            facts[aspect.name] = (
                Fact(
                    corpus.sentence_text(best),
                    tuple(map(corpus.cite_sentence, [best, *supporters([claim])[0]])),
                    new=None if task.earlier is None else not is_known(claim, task.earlier),
                    confidence=round(float(scores[best]), 3),
                ),
            )
    return facts
