"""Every report's answers to each aspect: the recogniser's spans, and the plain cases that it may miss."""

from math import ceil

import numpy as np

from multigist.aspects.recognise import ACCEPT, Recognition
from multigist.aspects.templates import NAMES, shipped_template
from multigist.briefs.facts.answer import Answer
from multigist.briefs.facts.cues import cued, cues_of
from multigist.briefs.facts.fit import is_stamped, weigh
from multigist.briefs.facts.openings import in_opening
from multigist.briefs.facts.reports import Reports
from multigist.briefs.facts.signals import Signals
from multigist.grammar.figures import figures
from multigist.records.template import Template
from multigist.text.arrays import Floats, Ints, run_starts

_READ = 6  # sentences an aspect, shared out among the documents; each gives at least its best
_OF_BEST = 0.45  # a sentence that promises less, beside the best for its aspect, is not read closely
_FAINT = 0.15  # nor is an answer that weighs less, beside the heaviest, worth comparing
# How fast an answer's weight falls with its sentence's position. A report opens with its own event, and
# later times, places and names are mostly of other things; causes and responses come anywhere.
_STEEP, _GENTLE = 0.3, 0.04
_OF_THE_EVENT = ("WHAT", "WHO")


def shipped_aspects(template: Template) -> set[str]:
    """Those of a shipped template's aspects that a template of its name has. The rest are the user's own."""
    shipped = shipped_template(template.name).aspects if template.name in NAMES else ()
    return {each.name for each in shipped} & {each.name for each in template.aspects}


def gather(reports: Reports, recognition: Recognition, signals: Signals) -> list[list[Answer]]:
    """For each aspect of the template, in its order."""
    template, sentences = recognition.template, reports.corpus.sentences
    english = reports.corpus.language.is_english
    decay = [
        _STEEP if each.kind in ("time", "place") or each.name in _OF_THE_EVENT else _GENTLE
        for each in template.aspects
    ]
    prior = np.where(sentences.whole, 1.0, 0.4)[:, None] / (1 + sentences.position[:, None] * np.array(decay))
    prior[sentences.open_quote] /= 2
    numbers = figures(reports.corpus)
    years = numbers.sentence[(numbers.value > 1900) & (numbers.value < 2100) & (numbers.kind == 0)]
    prior[years[sentences.position[years] > 1]] /= 2  # mostly background
    openings = ((sentences.position == 0) & sentences.whole).nonzero()[0].tolist()
    prior[[each for each in openings if is_stamped(reports, each)]] /= 2
    read = _best_of_each_document(recognition.scores, prior, sentences.document, len(reports.dates))
    spans = recognition.spans(read)
    answers: list[list[Answer]] = [[] for _ in template.aspects]
    weights = (spans.score * prior[spans.sentence, spans.aspect]).tolist()
    columns = (each.tolist() for each in (spans.aspect, spans.sentence, spans.start, spans.end))
    for aspect, sentence, start, end, weight in zip(*columns, weights, strict=True):
        # Negations and hedges are known in English only; a whole sentence cannot drop one.
        bounds = (start, end) if english else (reports.start[sentence], reports.end[sentence])
        answers[aspect].append(Answer(sentence, *bounds, weight, rough=english))
    shipped = shipped_aspects(template) if english else set()
    plain = _cued(reports, template, signals, prior)
    for aspect, found in zip(template.aspects, answers, strict=True):
        if aspect.name in shipped:
            weigh(reports, template.name, aspect.name, aspect.kind, found)
            if cued_here := plain.get(aspect.name):
                found[:] = [each for each in found if not _overlap(each, cued_here.get(each.sentence))]
                found += cued_here.values()
            if aspect.kind in ("time", "place") or (aspect.name == "WHAT" and not found):
                answered = {each.sentence for each in found}
                found += filter(
                    None,
                    (in_opening(reports, each, aspect.kind) for each in openings if each not in answered),
                )
    floors = [_FAINT * max((each.weight for each in found), default=0) for found in answers]
    return [
        [each for each in found if each.weight >= floor] for found, floor in zip(answers, floors, strict=True)
    ]


def _best_of_each_document(scores: Floats, prior: Floats, document: Ints, documents: int) -> Ints:
    promise = scores * prior
    sentence, aspect = ((scores >= ACCEPT) & (promise >= _OF_BEST * promise.max(0, initial=0))).nonzero()
    group = aspect * documents + document[sentence]
    order = np.lexsort((-promise[sentence, aspect], group))
    place = np.arange(len(order))
    best = order[place - np.maximum.accumulate(place * run_starts(group[order])) < ceil(_READ / documents)]
    read: Ints = sentence[best]
    return read


def _cued(
    reports: Reports, template: Template, signals: Signals, prior: Floats
) -> dict[str, dict[int, Answer]]:
    """By aspect and sentence, the weightiest cue's answer."""
    column = {aspect.name: number for number, aspect in enumerate(template.aspects)}
    plain: dict[str, dict[int, Answer]] = {name: {} for name in column}
    cues = cues_of(template.name)
    for sentence, start, word in signals.cues:
        for cue, pattern in cues[word]:
            then = cue.aspect in column and pattern.match(
                reports.text, start + len(word), reports.end[sentence]
            )
            if then and (answer := cued(reports, sentence, start, cue, then)):
                answer.weight *= prior.item(sentence, column[cue.aspect])
                if answer.weight > plain[cue.aspect].setdefault(sentence, answer).weight:
                    plain[cue.aspect][sentence] = answer
    return plain


def _overlap(answer: Answer, other: Answer | None) -> bool:
    return other is not None and answer.start < other.end and other.start < answer.end
