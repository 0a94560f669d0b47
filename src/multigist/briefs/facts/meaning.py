"""What each answer says, in the terms by which answers are compared."""

import re

from multigist.briefs.facts.answer import Answer
from multigist.briefs.facts.reports import Reports
from multigist.grammar.days import WEEKDAYS, day_named
from multigist.grammar.figures import figures
from multigist.text.arrays import ranges

_WEEKDAY = re.compile("|".join(WEEKDAYS))
_DAY_WORD = re.compile("day|night|this |tomorrow")
# Before a day that is the report's and not the event's: "police said on", "the toll rose to 14 on".
_OF_THE_REPORT = re.compile(
    r"(?:said|announced|confirmed|reported|(?:rose|risen|climbed)\s+to\s+\S+)\s+(?:on\s+)?$"
)
_VAGUE_TIME = re.compile(r"yesterday|today|tonight|last night|this (?:morning|afternoon|evening)")
_TIME = re.compile(
    r"\d|day|night|morning|noon|evening|dawn|dusk|week|month|year|hour|summer|winter|spring|autumn|uary|march|april|may|ju[nl]|august|ber\b"
)
_UNKNOWN = frozenset([0])  # the one sense of every answer that says "not known"; no word has it


def describe(reports: Reports, answers: list[Answer]) -> None:
    """Fills in the senses and the numbers of answers."""
    if not answers:
        return
    corpus = reports.corpus
    tokens, numbers = corpus.tokens, figures(corpus)
    bounds = tokens.start.searchsorted([place for each in answers for place in (each.start, each.end)])
    edges, rows = bounds.tolist(), numbers.first.searchsorted(bounds).tolist()
    sense = corpus.token_sense.copy()
    sense[ranges(numbers.first, numbers.after)] = 0
    values, firsts, afters = numbers.value.tolist(), numbers.first.tolist(), numbers.after.tolist()
    for answer, first, after, low, high in zip(
        answers, edges[::2], edges[1::2], rows[::2], rows[1::2], strict=True
    ):
        if answer.unknown:
            answer.senses, answer.negated = _UNKNOWN, False
            continue
        senses = sense[first:after].tolist()
        answer.senses = frozenset(filter(None, senses))
        if len(senses) - senses.count(0) - len(answer.senses) > 1:
            answer.weight /= 2  # words come twice where a headline has run into the first sentence
        if high > low:
            answer.values = frozenset(value for value in values[low:high] if value > 0)
            answer.units = frozenset(
                (senses[place - first], values[row])
                for row in range(low, high)
                for place in (firsts[row] - 1, afters[row])
                if first <= place < after and senses[place - first] and values[row] > 0
            )
            if not answer.senses:
                answer.senses = frozenset(filter(None, corpus.token_sense[first:after].tolist()))


def dated(reports: Reports, answer: Answer) -> None:
    today, text = reports.dates[reports.document[answer.sentence]], reports.text[answer.start : answer.end]
    if answer.values or (today and _DAY_WORD.search(text.lower())):
        answer.date = day_named(reports.text, reports.start[answer.sentence], answer.start, answer.end, today)


def as_times(reports: Reports, answers: list[Answer]) -> list[Answer]:
    """Those that name a time, with one sense for each day: "Monday" is a Tuesday report's "yesterday"."""
    kept = []
    for answer in answers:
        text = reports.text[answer.start : answer.end].lower()
        if not _TIME.search(text):
            continue
        dated(reports, answer)
        today, named = reports.dates[reports.document[answer.sentence]], _WEEKDAY.search(text)
        if named or (answer.date and today and (today - answer.date).days < len(WEEKDAYS)):
            day = WEEKDAYS.index(named[0]) if named else answer.date.weekday()  # type: ignore[union-attr]
            answer.senses, answer.values = frozenset([1 + day]), frozenset()
        if not named and _VAGUE_TIME.search(text):
            answer.weight /= 2
        if _OF_THE_REPORT.search(
            reports.text, max(reports.start[answer.sentence], answer.start - 40), answer.start
        ):
            answer.weight /= 4
        answer.units = frozenset()
        kept.append(answer)
    return kept
