"""The facts of a corpus."""

import datetime as dt
import re
from bisect import bisect_left
from collections import Counter

from multigist.aspects.recognise import Recognition
from multigist.brief.facts.answer import Answer, Group
from multigist.brief.facts.gather import gather, is_shipped
from multigist.brief.facts.meaning import UNKNOWN, as_times, dated, describe
from multigist.brief.facts.merge import merge
from multigist.brief.facts.news import is_new
from multigist.brief.facts.qualifiers import is_unknown, qualify
from multigist.brief.facts.reports import Reports
from multigist.brief.facts.signals import Signals
from multigist.brief.facts.standing import standing
from multigist.brief.facts.toll_facts import toll_groups
from multigist.records.fact import Fact, Status
from multigist.records.template import Aspect
from multigist.text.corpus import Corpus
from multigist.text.figures import KINDS
from multigist.text.semantic import Embedder
from multigist.text.tolls import rivals

_TOLL_ASPECTS = {"accident": "WHO_AFFECTED", "attack": "WHO_AFFECTED", "health": "HOW"}
_MAY_BE_UNKNOWN = ("WHY", "PERPETRATORS")
_ASKS_TOLL = re.compile(r"casualt|victim|toll|kill|dea(?:d|th)|die[ds]|injur|hurt|affected", re.IGNORECASE)


def find_facts(
    corpus: Corpus, recognition: Recognition, earlier: Corpus | None = None, embedder: Embedder | None = None
) -> dict[str, tuple[Fact, ...]]:
    """For each aspect that has an answer, in the template's order, its facts, the best first."""
    reports, signals = Reports(corpus), Signals(corpus)
    aspects, toll_aspect = recognition.template.aspects, _toll_aspect(corpus, recognition)
    gathered = [
        _sifted(
            reports, signals, aspect, answers, aspect.name == toll_aspect, is_shipped(recognition.template)
        )
        for aspect, answers in zip(aspects, gather(reports, recognition, signals), strict=True)
    ]
    describe(reports, [answer for answers in gathered for answer in answers])
    facts = {}
    for aspect, answers in zip(aspects, gathered, strict=True):
        if aspect.kind == "time" and corpus.language.is_english:
            answers = as_times(reports, answers)
        for answer in answers:
            if answer.unknown and aspect.name in _MAY_BE_UNKNOWN:
                answer.senses, answer.negated = frozenset([UNKNOWN]), False
        groups = toll_groups(reports, signals) if aspect.name == toll_aspect else []
        groups += merge(
            reports, [each for each in answers if each.senses], embedder if aspect.kind == "clause" else None
        )
        if groups:
            facts[aspect.name] = tuple(_fact(reports, signals, aspect, each, earlier) for each in groups)
    return facts


def _toll_aspect(corpus: Corpus, recognition: Recognition) -> str | None:
    """In a user's template, it is the aspect that the sentences with the best tolls answer most surely."""
    template = recognition.template
    if is_shipped(template):
        return _TOLL_ASPECTS.get(template.name)
    sentences = [toll.sentence for values in rivals(corpus).ranked.values() for toll in values[0]]
    asking = [
        index
        for index, aspect in enumerate(template.aspects)
        if _ASKS_TOLL.search(f"{aspect.name} {aspect.question}")
    ]
    if not sentences or not asking:
        return None
    return template.aspects[asking[recognition.scores[sentences][:, asking].mean(0).argmax()]].name


def _is_worded(aspect: Aspect) -> bool:
    """Whether negations, hedges and speakers bear on its answers, as they do not on a place or a judge."""
    return aspect.kind == "clause" or (aspect.kind == "name" and aspect.name not in ("WHO", "WHO_INV"))


def _sifted(
    reports: Reports, signals: Signals, aspect: Aspect, answers: list[Answer], of_tolls: bool, shipped: bool
) -> list[Answer]:
    """The answers with their qualifiers, less those that would give a stale toll or another event's."""
    found, starts = rivals(reports.corpus), reports.corpus.tokens.start
    barred = [toll for values in found.ranked.values() for same in values[not of_tolls :] for toll in same]
    if of_tolls or aspect.name == "WHAT":
        barred += found.others
    places = sorted(starts[[toll.first for toll in barred]].tolist())
    elsewhere = (
        {toll.sentence for toll in found.others if toll.position}
        if shipped and aspect.name != "WHY"
        else set()
    )
    elsewhere -= {toll.sentence for values in found.ranked.values() for toll in values[0]}
    kept = []
    for answer in answers:
        if _is_worded(aspect):
            if answer.sentence in signals.qualifiers:
                qualify(reports, answer, signals.qualifiers[answer.sentence])
            if (
                not answer.unknown
                and (answer.negated or answer.hedged)
                and (aspect.name in _MAY_BE_UNKNOWN or not shipped)
            ):
                answer.unknown = is_unknown(reports.text, answer.start, answer.end)
        if answer.sentence not in elsewhere and bisect_left(places, answer.start) == bisect_left(
            places, answer.end
        ):
            kept.append(answer)
    return kept


def _fact(reports: Reports, signals: Signals, aspect: Aspect, group: Group, earlier: Corpus | None) -> Fact:
    corpus, head = reports.corpus, group.answers[0]
    status: Status = "stated"
    source = None
    if _is_worded(aspect) and corpus.language.is_english:
        status, source = standing(
            reports, head, signals.speech.get(head.sentence, []), aspect.name in _MAY_BE_UNKNOWN
        )
        if aspect.kind == "clause" and any(reports.dates):
            dated(reports, head)
    each_document: dict[int, Answer] = {}
    for answer in group.answers:
        each_document.setdefault(reports.document[answer.sentence], answer)
    return Fact(
        text=corpus.quote(head.start, head.end),
        citations=tuple(reports.cite(each.sentence, each.start, each.end) for each in each_document.values()),
        status="disputed" if group.differs or group.contradicted else status,
        attribution=source,
        date=_agreed_date(group),
        counts=KINDS[group.kind] or None,
        value=group.value,
        differs=group.differs,
        new=None if earlier is None else is_new(group, corpus, earlier, aspect.kind == "time"),
    )


def _agreed_date(group: Group) -> dt.date | None:
    """The day that most reports mean; of equals the earliest, since a crawler's date is always late."""
    dates = sorted(each.date for each in group.answers if each.date)
    return Counter(dates).most_common(1)[0][0] if dates else None
