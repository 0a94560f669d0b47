"""The metrics that read what a summary says: which aspects it answers, and whether it is supported."""

from dataclasses import replace
from statistics import fmean

import numpy as np

from multigist.aspects.recognise import ACCEPT, Recognition, recognise
from multigist.aspects.templates import EVENT, NAMES
from multigist.metrics.metric import NOTHING_TO_MATCH, Case, Detailed, TopicMetric, label
from multigist.metrics.texts import TEXT_OPTIONS, sources_of, texts_of
from multigist.records.citation import Attribution
from multigist.records.errors import InputError, OptionError
from multigist.records.note import Note
from multigist.records.template import Template
from multigist.records.topic import Summary
from multigist.text.arrays import Bools

_ATTRIBUTE_OPTIONS = {**TEXT_OPTIONS, "semantic": False, "precise": False}


def aspect_coverage(case: Case) -> Detailed:
    """The share of the aspects that the documents answer which the summary answers too."""
    found = _in_documents(case)
    asked = found.scores.max(axis=0) >= ACCEPT
    if not asked.any():
        message = f"the documents of topic {case.topic.id!r} answer no aspect, so its summaries all score 0"
        case.notes.append(Note(NOTHING_TO_MATCH, message))
    answered = _in_summaries(case, found.template) & asked
    names = np.array([aspect.name for aspect in found.template.aspects])
    category = found.template.name
    details = [
        {"category": category, "answered": names[row].tolist(), "missing": names[asked & ~row].tolist()}
        for row in answered
    ]
    return Detailed(answered.sum(axis=1) / max(1, asked.sum()), details)


def _in_documents(case: Case) -> Recognition:
    """The template is the option's, else the topic's category, else the one detected, else `event`."""
    corpus, aspects = sources_of(case).corpus, case.options["aspects"]
    if aspects == "auto" and case.topic.category in NAMES:
        aspects = case.topic.category
    found = recognise(corpus, aspects) or (recognise(corpus, EVENT) if aspects == "auto" else None)
    if found is None:
        raise OptionError("aspect-coverage needs a template, and out of English one of your own: set aspects")
    return found


def _in_summaries(case: Case, template: Template) -> Bools:
    """Summaries by aspects."""
    texts = texts_of(case)
    # The recogniser heeds capitals only if some text has them, and no summary may sway another's score.
    corpus = replace(texts.corpus, cased=np.ones(len(texts.row), bool))
    answered = np.zeros((len(texts.row), len(template.aspects)), bool)
    if found := recognise(corpus, template):
        says = np.bincount(corpus.tokens.sentence[corpus.content], minlength=len(corpus.sentences)) > 0
        sentence, aspect = ((found.scores >= ACCEPT) & says[:, None]).nonzero()
        answered[corpus.sentences.document[sentence], aspect] = True
    return answered[texts.summaries(case)]


def faithfulness(case: Case) -> Detailed:
    """The mean, over a summary's sentences, of the support that `attribute` finds for each."""
    found = [_attributions(case, row) for row in case.summaries]
    means = [fmean([each.support for each in sentences] or [0]) for sentences in found]
    return Detailed(means, [list(map(_detail, sentences)) for sentences in found])


def _attributions(case: Case, row: Summary) -> list[Attribution]:
    from multigist import attribute  # the parser is slow to load

    if not any(map(str.isalnum, row.summary)):
        return []
    options = {name: case.options[name] for name in _ATTRIBUTE_OPTIONS}
    try:
        return attribute(row.summary, case.topic.documents, **options)
    except InputError as error:
        raise type(error)(f"faithfulness of {label(row)}: {error}") from None


def _detail(sentence: Attribution) -> dict[str, object]:
    return {name: getattr(sentence, name) for name in ("text", "support", "verdict", "reason")}


ASPECT_COVERAGE = TopicMetric(
    "aspect-coverage", aspect_coverage, needs=("documents",), options={**TEXT_OPTIONS, "aspects": "auto"}
)
FAITHFULNESS = TopicMetric("faithfulness", faithfulness, needs=("documents",), options=_ATTRIBUTE_OPTIONS)
