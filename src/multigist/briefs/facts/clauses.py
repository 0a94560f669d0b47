"""The clause around a stretch of text."""

import re

from multigist.briefs.facts.reports import Reports

FAR = 300  # characters: text with no full stops has no clauses to keep whole


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.VERBOSE | re.IGNORECASE)


CONTRAST = re.compile(r";|\s(?:but|while|although)\s")
_BREAK = re.compile(
    r"""[,;:](?!\d|\s000)|—|--|\s(?:[-–]\s(?<![\w)]\s-\s)|–\s|(?=(?:but|while|although|though|whereas)\s))""",
    re.VERBOSE,
)
_SAYING = re.compile(r"\ssa(?:id|ys?)\s+(?:(?:on\s+)?\w+day\s+)?(?:that\s+)?(?!to\s)")
_NO_SAYING = (" not", "n't", "n’t", " is", " was", " are", " to")
_LINK = pattern(r"""[\s,;:"“`'—–-]*(?:(?:but|and|while|although|though|however|whereas)\s+)?""")
_VERB = re.compile(r"(?:has|have|had|was|were|is|remains|later|said|took|claimed|claims|blamed|caused)\s")
_PRONOUN, _SAID_LAST = (
    re.compile(r"(?:it|they|the\sgroup)\s(?!(?:is|was)\s(?!resp|behind))"),
    re.compile(r"\ssa(?:id|ys?)\s+(?:that\s+)?$"),
)
_ASIDE = re.compile(r"\w,[^,]+,\s+$")
_TRAILING = " \t\n.,;:!?'’-–—("


def clause(reports: Reports, sentence: int, start: int, end: int) -> tuple[int, int]:
    """From the pause before a stretch to the pause after it, without a leading "police said"."""
    text = reports.text
    left, right = max(reports.start[sentence], start - FAR), min(reports.end[sentence], end + FAR)
    if left > reports.start[sentence]:
        left = text.find(" ", left, start) + 1 or start
    for found in _BREAK.finditer(text, left, min(start + 10, right)):
        left = found.end() if found.end() <= start else left
    said = _SAYING.search(text, left, min(start + 3, right))
    if said and said.end() <= start and not text.endswith(_NO_SAYING, left, said.start()):
        left = said.end()
    closing = _BREAK.search(text, end, right)
    if closing:
        right = closing.start()
    elif right < reports.end[sentence]:
        right = max(text.rfind(" ", end, right), end)
    return _LINK.match(text, left, start).end(), closed(text, end, right)  # type: ignore[union-attr]


def with_subject(reports: Reports, sentence: int, start: int) -> int:
    """Where a clause that opens with its verb really starts: "The Front, a banned group, claimed it"."""
    text, left = reports.text, max(reports.start[sentence], start - FAR)
    if _PRONOUN.match(text, start) and (said := _SAID_LAST.search(text, left, start)):
        start = said.start() + 1  # "The Front said it planted the bomb"
        start = clause(reports, sentence, start, start)[0]
    aside = _VERB.match(text, start) and _ASIDE.search(text, left, start)
    return clause(reports, sentence, aside.start(), aside.start())[0] if aside else start


def closed(text: str, end: int, right: int) -> int:
    """`right`, drawn back over the punctuation there, but not past `end`."""
    kept = text[end:right].rstrip(_TRAILING)
    if kept.endswith(('"', "”")) and kept[:-1].endswith(tuple(_TRAILING)):
        kept = kept[:-1].rstrip(_TRAILING)
    return end + len(kept)
