"""The facts of a corpus."""

import datetime as dt
import re
from bisect import bisect_left
from collections import Counter

from multigist.aspects.recognise import Recognition
from multigist.brief.facts.answer import Answer, Group
from multigist.brief.facts.gather import gather, shipped_name
from multigist.brief.facts.meaning import as_times, dated, describe
from multigist.brief.facts.merge import merge
from multigist.brief.facts.news import is_new
from multigist.brief.facts.qualifiers import is_unknown, qualify
from multigist.brief.facts.reports import Reports
from multigist.brief.facts.signals import Signals
from multigist.brief.facts.speakers import speaker_of
from multigist.brief.facts.standing import standing
from multigist.brief.facts.tidy import tidy
from multigist.brief.facts.toll_facts import toll_groups
from multigist.records.fact import Fact
from multigist.records.template import Aspect
from multigist.text.corpus import Corpus
from multigist.text.figures import KINDS
from multigist.text.semantic import Embedder
from multigist.text.tolls import rivals

_TOLL_ASPECTS = {"accident": "WHO_AFFECTED", "attack": "WHO_AFFECTED", "health": "HOW"}
_ASKS_TOLL = re.compile(r"casualt|victim|\btoll|killed|\bdea(?:d|th)\b|deaths|\bdied|injur|\bhurt")
_BLAMING = ("WHY", "PERPETRATORS")


def find_facts(
    corpus: Corpus, recognition: Recognition, earlier: Corpus | None = None, embedder: Embedder | None = None
) -> dict[str, tuple[Fact, ...]]:
    """For each aspect that has an answer, in the template's order, its facts, the best first."""
    aspects, shipped = recognition.template.aspects, shipped_name(recognition.template)
    reports, signals = Reports(corpus), Signals(corpus, shipped)
    asking = (aspect.name for aspect in aspects if _asks_toll(aspect))
    of_tolls = _TOLL_ASPECTS.get(shipped) if shipped else next(asking, None)
    gathered = gather(reports, recognition, signals)
    for aspect, answers in zip(aspects, gathered, strict=True):
        _qualify(reports, signals, aspect, answers, aspect.name in _BLAMING or not shipped)
        answers[:] = _without_tolls(
            reports, answers, aspect.name == of_tolls, bool(shipped) and aspect.name != "WHY"
        )
    describe(reports, [answer for answers in gathered for answer in answers])
    facts = {}
    for aspect, answers in zip(aspects, gathered, strict=True):
        if aspect.kind == "time" and corpus.language.is_english:
            answers = as_times(reports, answers)
        groups = toll_groups(reports, signals) if aspect.name == of_tolls else []
        for group in merge(reports, answers, embedder if aspect.kind == "clause" else None):
            if group.answers[0].rough:
                tidied = _tidied(reports, signals, aspect, group.answers[0])
                if _without_tolls(reports, [tidied], aspect.name == of_tolls, own_event=False):
                    group.answers[0] = tidied
            groups.append(group)
        if groups:
            facts[aspect.name] = tuple(_fact(reports, signals, aspect, each, earlier) for each in groups)
    return facts


def _asks_toll(aspect: Aspect) -> bool:
    return bool(_ASKS_TOLL.search(f"{aspect.name} {aspect.question}".lower()))


def _is_assertion(aspect: Aspect) -> bool:
    """Whether its answers assert what a speaker may be wrong about, as a place or a judge does not."""
    return aspect.kind == "clause" or (aspect.kind == "name" and aspect.name not in ("WHO", "WHO_INV"))


def _qualify(reports: Reports, signals: Signals, aspect: Aspect, answers: list[Answer], open_: bool) -> None:
    """`open_` is whether "it is not known" answers the aspect."""
    wide = _is_assertion(aspect)
    for answer in answers:
        if marks := signals.near(answer):
            qualify(reports, answer, marks, wide=wide)
            if answer.negated and aspect.name == "WHAT":
                answer.weight /= 3  # what did not happen is seldom the news
            if open_ and (answer.negated or answer.hedged) and not answer.unknown:
                answer.unknown = is_unknown(reports.text, answer.start, answer.end)


def _tidied(reports: Reports, signals: Signals, aspect: Aspect, answer: Answer) -> Answer:
    tidied = Answer(
        answer.sentence, *tidy(reports, answer, aspect.kind), answer.weight, unknown=answer.unknown
    )
    tidied.values, tidied.date, tidied.suspected = answer.values, answer.date, answer.suspected
    qualify(reports, tidied, signals.near(tidied), wide=_is_assertion(aspect))
    return tidied


def _without_tolls(reports: Reports, answers: list[Answer], of_tolls: bool, own_event: bool) -> list[Answer]:
    """Less those with a stale toll or, for the aspect `of_tolls`, any total, since totals are facts apart.

    With `own_event`, less those in sentences on another event, too.
    """
    found = rivals(reports.corpus)
    barred = [
        toll.first for values in found.ranked.values() for same in values[not of_tolls :] for toll in same
    ]
    others = found.others if own_event or of_tolls else []
    if not barred and not others:
        return answers
    places = sorted(map(reports.corpus.tokens.start.item, barred + [toll.first for toll in others]))
    elsewhere = {toll.sentence for toll in others if toll.position}
    elsewhere -= {toll.sentence for values in found.ranked.values() for toll in values[0]}
    return [
        each
        for each in answers
        if each.sentence not in elsewhere and bisect_left(places, each.start) == bisect_left(places, each.end)
    ]


def _fact(reports: Reports, signals: Signals, aspect: Aspect, group: Group, earlier: Corpus | None) -> Fact:
    corpus, head = reports.corpus, group.answers[0]
    speaker = speaker_of(reports, head, signals.near(head)) if _is_assertion(aspect) else None
    if aspect.kind == "clause" and corpus.language.is_english:
        dated(reports, head)
    each_document: dict[int, Answer] = {}
    for answer in group.answers:
        each_document.setdefault(reports.document[answer.sentence], answer)
    disputed = group.differs or group.contradicted
    return Fact(
        text=corpus.quote(head.start, head.end),
        citations=tuple(
            [reports.cite(each.sentence, each.start, each.end) for each in each_document.values()]
        ),
        status="disputed" if disputed else standing(reports, head, speaker, aspect.name in _BLAMING),
        attribution=speaker.name if speaker else None,
        date=_agreed_date(group),
        counts=KINDS[group.kind] or None,
        value=group.value,
        differs=group.differs,
        new=None if earlier is None else is_new(group, corpus, earlier, aspect.kind == "time"),
    )


def _agreed_date(group: Group) -> dt.date | None:
    """The day that most reports mean; of equals the earliest, since a crawler's date is always late."""
    dates = [each.date for each in group.answers if each.date]
    return Counter(sorted(dates)).most_common(1)[0][0] if dates else None
