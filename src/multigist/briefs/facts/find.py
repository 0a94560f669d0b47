"""The facts of a corpus."""

import datetime as dt
import re
from bisect import bisect_left
from collections import Counter

from multigist.aspects.recognise import Recognition
from multigist.briefs.facts.answer import Answer, Group
from multigist.briefs.facts.gather import gather, shipped_aspects
from multigist.briefs.facts.meaning import as_times, dated, describe
from multigist.briefs.facts.merge import merge
from multigist.briefs.facts.news import is_new
from multigist.briefs.facts.qualifiers import is_unknown, qualify
from multigist.briefs.facts.reports import Reports
from multigist.briefs.facts.signals import Signals
from multigist.briefs.facts.speakers import speaker_of
from multigist.briefs.facts.standing import standing
from multigist.briefs.facts.tidy import tidy
from multigist.briefs.facts.toll_facts import toll_groups
from multigist.claims.tolls import rivals
from multigist.grammar.days import WEEKDAYS
from multigist.grammar.figures import KINDS
from multigist.records.citation import Fact
from multigist.records.template import Aspect
from multigist.text.corpus import Corpus
from multigist.text.semantic import Embedder

_TOLL_ASPECTS = {"accident": "WHO_AFFECTED", "attack": "WHO_AFFECTED", "health": "HOW"}
_ASKS_TOLL = re.compile(r"casualt|victim|\btoll|killed|\bdea(?:d|th)\b|deaths|\bdied|injur|\bhurt")
_NO_PLACE = re.compile(
    rf"(?:(?:{'|'.join(WEEKDAYS)}|yesterday|on|early|late|night|morning|evening)\s*)+", re.I
)
_HARM_LAST = re.compile(
    r",?\s+(?:ha[sd]\s+|that\s+|and\s+)?(?:kill|injur|wound)(?:ed|ing)$"
)  # left when a stale toll is cut off
_FIRM = 0.5  # the weight of an accepted answer near the top of its report
_BLAMING = ("WHY", "PERPETRATORS")


def find_facts(
    corpus: Corpus, recognition: Recognition, earlier: Corpus | None = None, embedder: Embedder | None = None
) -> dict[str, tuple[Fact, ...]]:
    """For each aspect that has an answer, in the template's order, its facts, the best first."""
    template, shipped = recognition.template, shipped_aspects(recognition.template)
    aspects, reports, signals = (
        template.aspects,
        Reports(corpus),
        Signals(corpus, template.name if shipped else ""),
    )
    asking = (aspect.name for aspect in aspects if aspect.name not in shipped and _asks_toll(aspect))
    usual = _TOLL_ASPECTS.get(template.name)
    of_tolls = usual if usual in shipped else next(asking, None)
    gathered = gather(reports, recognition, signals)
    for aspect, answers in zip(aspects, gathered, strict=True):
        _qualify(reports, signals, aspect, answers, aspect.name in _BLAMING or aspect.name not in shipped)
        answers[:] = _without_tolls(
            reports, answers, aspect.name == of_tolls, aspect.name in shipped and aspect.name != "WHY"
        )
        answers[:] = _without_old_doubts(reports, answers)
    describe(reports, [answer for answers in gathered for answer in answers])
    facts = {}
    for aspect, answers in zip(aspects, gathered, strict=True):
        if aspect.kind == "time" and corpus.language.is_english:
            answers = as_times(reports, answers)
        elif aspect.kind == "place":
            answers = [
                each for each in answers if not _NO_PLACE.fullmatch(reports.text, each.start, each.end)
            ]
        groups = toll_groups(reports, signals) if aspect.name == of_tolls else []
        for group in merge(
            reports, answers, embedder if aspect.kind == "clause" else None, aspect.name not in shipped
        ):
            head = group.answers[0]
            if head.rough:
                bounds = tidy(reports, head, aspect, template.name if aspect.name in shipped else "")
                tidied = _within(reports, signals, aspect, head, *bounds)
                if _without_tolls(reports, [tidied], aspect.name == of_tolls, own_event=False):
                    group.answers[0] = tidied
                elif dangling := _HARM_LAST.search(reports.text, head.start, head.end):
                    head.end = dangling.start()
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


def _without_old_doubts(reports: Reports, answers: list[Answer]) -> list[Answer]:
    """Monday's "the cause is unknown" gives way to Tuesday's cause."""
    if not any(each.unknown for each in answers):
        return answers
    days = [(each, reports.dates[reports.document[each.sentence]]) for each in answers]
    known = max(
        (day for each, day in days if day and not each.unknown and each.weight >= _FIRM), default=dt.date.min
    )
    return [each for each, day in days if not (each.unknown and day and day < known)]


def _within(
    reports: Reports, signals: Signals, aspect: Aspect, answer: Answer, start: int, end: int
) -> Answer:
    tidied = Answer(answer.sentence, start, end, answer.weight, unknown=answer.unknown)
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
