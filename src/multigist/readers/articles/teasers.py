"""The teasers that feeds and news APIs give in place of an article, often cut off in mid-sentence."""

import re

_TAIL = 200  # characters, in which a mark of cutting is looked for
# "… [+2140 chars]" and "[…]" leave no doubt. In a text that is no teaser, bare dots may be the writer's own.
_MARK = r"\[\+?\d+ (?:chars|symbols)\]|\[(?:…|\.\.\.)\]"
_READ_ON = r"(?:Read|Continue|More|Full)\b.{0,150}"
_SURELY_CUT = re.compile(rf"(?:(?:…|\.\.\.) ?)?(?:{_MARK})\s*(?:{_READ_ON})?\Z|(?:…|\.\.\.) {_READ_ON}[»→]\Z")
_CUT = re.compile(rf"{_SURELY_CUT.pattern}|(?:…|\.\.\.)\s*(?:(?:Read more|Continue reading)\b.*)?\Z", re.I)
_STOP = re.compile(r"""(?<!\S)(\S*[.!?])["'”’)]*(?:\s+(?=["'“‘(]?(\w+))|\s*\Z)""")
_ABBREVIATION = re.compile(r"\W*(?:[A-Z][a-z]{0,4}|(?:\w{1,2}\.)+\w|vs?|etc|approx)\.")
_OPENERS = frozenset("The A An It He She They We This That There But In".split())
_OPENING_LETTERS = 40


def is_cut(text: str, *, surely: bool = False) -> bool:
    tail = text[-_TAIL:].rstrip()
    has_sign = "]" in tail or "…" in tail or "..." in tail  # far quicker than the patterns
    return has_sign and bool((_SURELY_CUT if surely else _CUT).search(tail))


def is_opening_of(shorter: str, longer: str) -> bool:
    """Whether one text is a teaser of the other, or the same in another form."""
    return _letters(_unmarked(shorter)[:_TAIL])[:_OPENING_LETTERS] in _letters(longer[: 10 * _TAIL])


def whole_sentences(teasers: list[str]) -> str:
    """What the teasers of one article say, each once. The first is the article's own opening."""
    kept: list[str] = []
    for text in sorted(map(_before_cut, teasers), key=len, reverse=True):
        if not any(is_opening_of(text, other) for other in kept):
            kept.append(text)
    kept.sort(key=lambda text: is_opening_of(text, teasers[0]))  # a description stands before the article
    return "\n\n".join(kept).strip()


def _before_cut(text: str) -> str:
    if not is_cut(text):
        return text
    text, end = _unmarked(text), 0
    for stop in _STOP.finditer(text):
        following = stop[2] or ""
        is_short = _ABBREVIATION.fullmatch(stop[1]) and following not in _OPENERS
        if not is_short and not following[:1].islower():
            end = stop.end()
    return text[:end].strip()


def _unmarked(text: str) -> str:
    text = text.rstrip()
    return text[:-_TAIL] + _CUT.sub("", text[-_TAIL:])


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text.casefold())
