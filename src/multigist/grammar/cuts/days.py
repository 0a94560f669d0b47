"""Cuts of the day on which something was said or done."""

from collections.abc import Iterator

from multigist.grammar.cuts import wording
from multigist.grammar.cuts.line import Cut, Line, has_figure, is_verb
from multigist.grammar.cuts.wording import listed, pattern

_DAYS = listed("monday tuesday wednesday thursday friday saturday sunday today yesterday")
_DAY = pattern(
    r"""(?:~(?:early|late))? (?:~on)? ~(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day
    (?:~(?:morning|afternoon|evening|night))? (?: (?=\s*\.$) | (?=~(?P<after>[a-z]+)\s) )"""
)
_SPOKE = listed("said announced confirmed reporters")
_STARTS_CLAUSE = listed("that the it he she they a an its his her their")
_GOES_ON = listed("in at to for with by as after when")
_ACTORS = listed(
    "officials authorities police prosecutors judge court jury government company administration"
)
# The day is part of what these say: "the first on Friday", "will open on Friday", "remained shut on Friday".
_NEEDS_DAY = (
    wording.NEGATIONS
    | wording.CONDITIONS
    | listed(
        """still again remained remain remains stayed continued first second third last next most more less
        best worst highest lowest record earlier later before ago previous same since day days hours week then
        scheduled planned due set expected postponed delayed moved closed open shut rose fell up down higher
        lower every each but so now current currently stable critical tomorrow tonight"""
    )
)
_AHEAD = listed("will would is are be")


def days(line: Line) -> Iterator[Cut]:
    """Never where the day scopes a figure, a state or a plan, or tells one event from another."""
    if len(line.words & _DAYS) != 1 or not line.words.isdisjoint(_NEEDS_DAY):
        return
    found = None if has_figure(line.words) else _DAY.search(line.lower)
    if found and _is_spare(line, found.start(), found.end(), found["after"]):
        yield Cut(*found.span())


def _is_spare(line: Line, start: int, end: int, after: str | None) -> bool:
    before, following = line.words_in(0, start), line.words_in(end, line.stop)
    if not before:
        return False
    if before[-1] in _SPOKE and wording.EMBEDS.isdisjoint(before):
        return after is None or after in _STARTS_CLAUSE
    if not (wording.EMBEDS.isdisjoint(before) and line.words.isdisjoint(_AHEAD)):
        return False
    if after and is_verb(after):  # "Police on Friday arrested", but not "The storm on Friday sank"
        return before[-1] in _ACTORS
    # "was arrested on Friday in", but not "a man arrested on Friday in"
    passive = is_verb(before[-1]) and before[-2:-1] in (["was"], ["were"])
    return (passive or before[-1] == "died") and (not following or after in _GOES_ON)
