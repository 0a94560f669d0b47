"""The headline that stands over a brief."""

import re
import textwrap
from collections.abc import Iterable

from multigist.records.brief import Brief
from multigist.text.english import NUMBERS

_LONGEST = 110  # characters of a title that is no headline
_WORD = re.compile(r"\w{4,}")
_FIGURE = re.compile(rf"\d+(?:[,.]\d+)*|\b(?:{'|'.join(NUMBERS)})s?\b")


def heading(brief: Brief, preferred: str | None = None) -> str | None:
    """`preferred`, or the headline that shares most with the opening; but never one with an outdated toll.

    A headline is too terse to tell what its figures count. So where the brief has a toll, a headline may
    hold only figures that the brief has too, and none that a better one replaces.
    """
    facts = [fact for each in brief.facts.values() for fact in each]
    headlines = [each.headline for each in brief.sources.values() if each.headline and each.headline.strip()]
    opening = brief.sentences[0].text if brief.sentences else ""
    shared = set(_WORD.findall(opening.lower()))
    headlines.sort(key=lambda each: -len(shared.intersection(_WORD.findall(each.lower()))))
    choices = [preferred, *headlines] if preferred else headlines
    tolls = [fact for fact in facts if fact.counts or fact.differs]
    if not tolls or not choices:
        return next(iter(choices), None)
    best = _figures(fact.text for fact in tolls if not fact.differs)
    outdated = _figures(fact.text for fact in tolls if fact.differs) - best
    current = (best | _figures(each.text for each in brief.sentences)) - outdated
    choices += [shortened(text) for text in (opening, tolls[0].text) if text]
    return next((" ".join(each.split()) for each in choices if _figures([each]) <= current), None)


def shortened(text: str) -> str:
    return (
        text if len(text) <= _LONGEST else textwrap.wrap(text, _LONGEST - 1, break_on_hyphens=False)[0] + "…"
    )


def _figures(texts: Iterable[str]) -> set[str]:
    found = _FIGURE.findall(" ".join(texts).lower())
    return {str(NUMBERS.get(each, each)).replace(",", "") for each in found}
