"""The day of a report, and the day that its "Monday" or "yesterday" means."""

import datetime as dt
import re
from bisect import bisect_right

import numpy as np

from multigist.grammar.parser import tree_of
from multigist.grammar.stance import Mood, stances
from multigist.grammar.tree import Tree
from multigist.text.arrays import Bags
from multigist.text.corpus import Corpus, cached
from multigist.text.english import MONTHS, WEEKDAYS

_LATE = dt.timedelta(10)  # reports of one event come within days
_RETOLD = 0.5  # of a late report's opening, in the earlier ones': more is the same news with a crawler's date
WEEKDAY = "|".join(WEEKDAYS)
_MONTH = rf"(?:(?:{'|'.join(MONTHS)})\b(?<!(?-i:may))|(?:jan|feb|mar|apr|aug|sept?|oct|nov|dec)\b\.?)"
_ORDINAL = r"\d\d?(?:st|nd|rd|th)?\b(?![:.,]\d)"
DAY = re.compile(
    rf"""\b(?=[adfjlmnostwy\d])(?:(?:(?:{WEEKDAY}),?\s+\(?)?
        (?:(?P<month>{_MONTH})\s+(?P<day>{_ORDINAL})|(?P<day2>{_ORDINAL})\s+(?P<month2>{_MONTH}))
        (?:,?\s+(?P<year>[12]\d\d\d)\b)?
    |(?:(?P<side>last|next)\s+)?(?P<weekday>{WEEKDAY})\b
    |(?P<near>yesterday|last\s+night|today|tonight|this\s+(?:morning|afternoon|evening)|tomorrow)\b)""",
    re.VERBOSE | re.IGNORECASE,
)
_ANOTHER_WEEK = re.compile(
    r"\b(?:weeks?|months?|years?|every|each|before|previous|following|Easter|Good|Black)\b"
)
_NEAR = {"yesterday": -1, "last": -1, "tomorrow": 1}


@cached
def report_days(corpus: Corpus) -> list[dt.date | None]:
    """Each document's day; None where it has none, or is dated long after the news that it opens with."""
    days = [each.date and dt.date.fromordinal(each.date.toordinal()) for each in corpus.documents]
    dated = sorted(filter(None, days))
    usual = dated[(len(dated) - 1) // 2] if dated else dt.date.min
    late = np.array([bool(day and day - usual > _LATE) for day in days])
    if not late.any() or 2 * sum(abs(day - usual) <= _LATE / 3 for day in dated) < len(dated):
        return days
    senses, sentences = corpus.senses, corpus.sentences
    opening = sentences.position[senses.row] == 0
    held = Bags.of(sentences.document[senses.row[opening]], senses.item[opening], len(days))
    told = np.bincount(held.item[~late[held.row]], minlength=len(corpus.sense_weight)) > 0
    retold = held.total(corpus.sense_weight * told) > _RETOLD * held.total(corpus.sense_weight)
    return [None if crawled else day for day, crawled in zip(days, late & retold, strict=True)]


def day_named(tree: Tree, first: int, last: int, today: dt.date | None) -> dt.date | None:
    """The first day that these tokens name, in a report of the day `today`."""
    found = DAY.search(tree.text, tree.starts[first], tree.ends[last])
    return found and day_of(found, today, _lies_ahead(tree, bisect_right(tree.starts, found.start()) - 1))


def day_of(found: re.Match[str], today: dt.date | None, ahead: bool) -> dt.date | None:
    """The day that a match of `DAY` means."""
    try:
        if found["year"] or (today and (found["month"] or found["month2"])):
            return _calendar_day(found, today or dt.date.min, ahead)
        if not today or _ANOTHER_WEEK.search(found.string, max(0, found.start() - 10), found.end() + 14):
            return None
        if found["near"]:
            return today + dt.timedelta(_NEAR.get(found["near"].lower().split()[0], 0))
        side = (found["side"] or "").lower()
        step = 1 if side == "next" or (ahead and not side) else -1
        days = step * (WEEKDAYS.index(found["weekday"].lower()) - today.weekday()) % 7
        return today + dt.timedelta(step * (days or (7 if side else 0)))
    except (ValueError, OverflowError):  # "February 30"
        return None


def _lies_ahead(tree: Tree, day: int) -> bool:
    """A day is to come under a plan or a verb in the present, unless it dates a thing: "Monday's crash"."""
    for token in tree.upwards(day):
        if (
            tree.labels[token] == "poss"
            or tree.word(tree.bounds[token][0] - 3) == "after"
            or tree.words[token] in ("after", "since", "following")
        ):
            return False
        if tree.is_verb(token):
            present = tree.tags[token] in ("VBZ", "VBP") and tree.words[token] not in ("says", "say", "comes")
            if stances(tree)[token].mood is Mood.PLANNED or tree.words[token] in (
                "scheduled",
                "set",
                "planned",
            ):
                return True
            if (
                tree.words[token] in ("starting", "beginning") and tree.tags[tree.root] == "VBN"
            ):  # "has called a strike,"
                return True
            if present or tree.is_finite(token):
                return present or tree.word(day - 1) == "until"
    return False


def _calendar_day(found: re.Match[str], today: dt.date, ahead: bool) -> dt.date:
    month = [each[:3] for each in MONTHS].index((found["month"] or found["month2"])[:3].lower()) + 1
    day = int((found["day"] or found["day2"]).lower().rstrip("stndrh"))
    if found["year"]:
        return dt.date(int(found["year"]), month, day)
    date = dt.date(today.year, month, day)
    if ahead:
        return date.replace(year=today.year + (date < today - _LATE))
    return date.replace(year=today.year - (date > today + _LATE))


def sentence_day(corpus: Corpus, sentence: int) -> dt.date | None:
    """The day of what a sentence's main clause tells, if it names one that has come, or else its report's."""
    today = report_days(corpus)[int(corpus.sentences.document[sentence])]
    if not corpus.language.is_english or not today:
        return today
    tree = tree_of(corpus, sentence)
    for found in DAY.finditer(tree.text, tree.starts[0], tree.ends[-1]):
        token = bisect_right(tree.starts, found.start()) - 1
        above = list(tree.upwards(token))
        main = all(tree.labels[each] not in ("relcl", "advcl", "acl", "poss", "appos") for each in above)
        main &= all(tree.words[each] not in ("after", "since", "before", "of", "from") for each in above)
        if main and (day := day_of(found, today, _lies_ahead(tree, token))) and day <= today:
            return day
    return today
