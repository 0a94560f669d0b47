"""Cuts of a few words that no claim rests on."""

from collections.abc import Iterator

from multigist.grammar.cuts import wording
from multigist.grammar.cuts.line import Cut, Line, is_verb
from multigist.grammar.cuts.wording import listed, pattern

_CONNECTIVE = pattern(
    r"""(?: (?:meanwhile|however|moreover|furthermore|additionally|in~addition|in~fact|also
            |nevertheless|nonetheless|separately|of~course)\s*,
        | and | but (?!~for\b) )~(?=[a-z])"""
)
_UNIT = r"""(?:square~|sq~)?(?:miles?|kilomet(?:er|re)s?|km|met(?:er|re)s?|feet|foot|ft|inch(?:es)?|cm|mm
    |centimet(?:er|re)s?|millimet(?:er|re)s?|mph|kph|km/h|acres?|hectares?|pounds?|lbs?|kg|kilograms?
    |gallons?|lit(?:er|re)s?|yards?|euros?|dollars?|yen|yuan|rupees|shekels|fahrenheit|celsius)"""
_NUMBER, _SCALE = r"\d[\d.,]*", r"(?:\s*(?:m|bn|million|billion|trillion))?"
_AMOUNT = rf"(?:(?:us)?[$£€]\s*{_NUMBER}{_SCALE}|{_NUMBER}{_SCALE}[\s-]*{_UNIT})"
_BRACKET = pattern(r"\(\s*([^()]{1,40}?)\s*\)")
_IS_AMOUNT, _ENDS_IN_AMOUNT = pattern(_AMOUNT), pattern(rf"(?:{_AMOUNT}|\b{_UNIT})\s*$")
_UNITS = pattern(rf"[$£€]|{_UNIT}")
_OTHER_CLOCK = pattern(r"\d[\d:.]*\s*(?:[ap]\.?m\.?\s*)?(?:gmt|utc|bst|[ecmp][sd]?t)")
_ENDS_IN_CLOCK = pattern(r"(?:\d\s*[ap]\.?m\.?|local~time)\s*$")
_LABEL = pattern(
    r"""pictured(?:,?~(?:above|below|left|right|here))?
    | (?:nyse|nasdaq)\s*:\s*[a-z]{1,5}"""
)
_PARTY = pattern(r"[dr]\s*-\s*[a-z.]{2,7}")
_LEGISLATORS = listed("sen senator rep representative congressman congresswoman")
_LOOK_BACK = 30  # characters: enough for the amount or time that a bracket restates

_CLAUSE = r"~(?:the|an?|he|she|they|it|his|her|their|its|there)\s"
_FILLER = pattern(
    rf"""\b(?:said|says|announced|confirmed)
    (?: (?:~(?:on~)?[a-z]+day)?
        (~in~an?~(?:(?:written|prepared|brief)~)?(?:statement|(?:news|press)~release))
        (?= \s*[.:] | ,~["“] | ~that{_CLAUSE} | ~(?:on~)?[a-z]+day\s*\. )
      | (?<=said|says)(~that)(?={_CLAUSE}) )"""
)
_SAYING = listed("said says announced confirmed")
_ALSO = pattern(r"\b(?:has|have|had|is|are|was|were|will)(~also)(?=~[a-z])")
_NEEDS_ALSO = wording.NEGATIONS | wording.CONDITIONS | listed("but and while known called")

_ADULT = 21  # a younger person's age is often the point
_ABOUT_AGE = listed("age aged ages older younger oldest youngest old young")
_OPENS_SENTENCE = wording.PREPOSITIONS | wording.SUBORDINATORS | listed("meanwhile however")


def connective(line: Line) -> Iterator[Cut]:
    """An opening such as "Meanwhile,", which ties the sentence to one that the brief may not have."""
    if found := _CONNECTIVE.match(line.lower):
        yield Cut(0, found.end())


def brackets(line: Line) -> Iterator[Cut]:
    """The same amount or time in other units, or a label such as "(pictured)" or "(D-Ohio)"."""
    if "(" not in line.text:
        return
    for found in _BRACKET.finditer(line.lower):
        inside, before = found[1], line.lower[max(0, found.start() - _LOOK_BACK) : found.start()]
        if before[-1:].isspace() and (
            (_IS_AMOUNT.fullmatch(inside) and _converts(before, inside))
            or (_OTHER_CLOCK.fullmatch(inside) and _ENDS_IN_CLOCK.search(before))
            or _LABEL.fullmatch(inside)
            or (_PARTY.fullmatch(inside) and line.words & _LEGISLATORS)
        ):
            yield Cut(found.start() - len(before) + len(before.rstrip()), found.end())


def _converts(before: str, inside: str) -> bool:
    """In "$5 ($3 for children)" or "5 miles (3 miles)" the bracket holds another amount."""
    return bool(_ENDS_IN_AMOUNT.search(before)) and not any(unit in before for unit in _UNITS.findall(inside))


def ages(line: Line) -> Iterator[Cut]:
    """An adult's age after a name: "Ana Ruiz, 41, was there"."""
    parts = line.parts
    for index in range(1, len(parts) - 1):
        name, age, after = parts[index - 1 : index + 2]
        if len(age.words) != 1 or not after.words or not line.ends_in_name(name):
            continue
        years = line.text[age.start + 1 : age.end].strip()
        if len(years) != 2 or not years.isdecimal() or int(years) < _ADULT or line.words & _ABOUT_AGE:
            continue
        before = parts[index - 2].words if index > 1 else []
        if after.words[0] in ("who", "whose", "a", "an", "of"):
            yield Cut(age.start, age.end)
        elif not is_verb(after.words[0]):
            continue
        elif before and before[-1] in wording.PERSONS:  # "Her son, Leo, 41, was": a comma must close the name
            if line.is_name_or_year(name) and before[0] not in _OPENS_SENTENCE:
                yield Cut(age.start, age.end)
        elif index == 1 or (index == 2 and before and before[0] in _OPENS_SENTENCE and len(before) <= 2):
            yield Cut(age.start, age.end + 1)


def fillers(line: Line) -> Iterator[Cut]:
    """The ends of "said in a statement", "said that" and "has also"."""
    if not _SAYING.isdisjoint(line.words) and "never" not in line.words:
        for found in _FILLER.finditer(line.lower):
            if found[1] or line.lower.count("that") == 1:  # "said that A and that B" needs both
                yield Cut(*found.span(1 if found[1] else 2))
    if "also" in line.words and line.words.isdisjoint(_NEEDS_ALSO):
        yield from (Cut(*found.span(1)) for found in _ALSO.finditer(line.lower))
