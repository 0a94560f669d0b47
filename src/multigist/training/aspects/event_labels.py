"""Labels for the `event` template, made by rule, since no labelled article has that category.

The rules only suit tidy openings. The network learns them beside the labelled WHAT, WHEN, WHERE, WHO and WHY
of the other categories, with which they share weights.
"""

import re
from collections.abc import Iterator

from multigist.aspects.templates import EVENT
from multigist.text import words
from multigist.text.analyse import analyse
from multigist.text.corpus import Corpus
from multigist.training.aspects.labels import Article, Label

_DAY = "(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_DATE = rf"(?:\d\d?(?:st|nd|rd|th)? {_MONTH}|{_MONTH} \d\d?(?:st|nd|rd|th)?\b)(?:,? \d{{4}})?"
_PART = "(?:morning|afternoon|evening|night)"
_NAME = rf"(?!{_DAY}|{_MONTH})[A-Z][\w-]+(?: (?!{_DAY}|{_MONTH})[A-Z][\w-]+)*\b"
_PLACE = (
    rf"(?:the (?=United|U\.?[SK]|Netherlands|\w+ (?:city|town|capital|state)))?"
    r"(?:(?:north|south|east|west)ern )?"
    rf"{_NAME}(?: (?:city|town|capital|state)(?: of|,)? {_NAME})?(?:, {_NAME}(?=[,.]| on | to | last ))*"
)
_WHEN = re.compile(
    rf"\b((?:[Ll]ast |[Ee]arly |[Ll]ate )?{_DAY}(?:,? {_DATE}| {_PART})?|{_DATE}|(?:[Ee]arlier )?[Tt]oday"
    rf"|[Yy]esterday(?: {_PART})?|(?:[Ee]arlier )?(?:[Tt]his|[Ll]ast) (?:{_PART}|weekend|week))\b"
)
_WHERE = re.compile(rf"\b(?:[Ii]n|near|across|outside) ({_PLACE})(?!['’-]| [A-Z])")
_WHY = re.compile(
    r"\b(?:because(?: of)?|due to(?! be)|owing to|citing|amid|as a result of"
    r"|in (?:response|reaction) to|in order"
    r"|in protest (?:of|at|against|over)|in an? (?:effort|attempt|bid)"
    r"|(?:aims?|aimed|intended|designed)(?= to )"
    r"|(?:prompted|sparked|triggered|caused|driven) by|(?:comes|came) (?:after|amid))"
    r" ([^,;\"“”]{12,160}?)(?:[,;\"”]|\.?$)"
)
_FRONTED = re.compile(
    r"(?:(?:On|In|At|After|Following|According|Yesterday|Today|Last|This|Earlier|Early|Late|During|With|As|For|Despite)"
    rf"\b[^,]*(?:, {_DATE}|, \d{{4}})?, )*"
)
_SUBJECT_END = re.compile(r",| \(| (?:who|which|that|today|yesterday|on|can|may|might|must|should) ")
_CLAUSE_END = re.compile(
    r"[,;] |\.?$| (?:after|when|while|because|following|according|amid|due to|in order) "
)
_LONGEST_SUBJECT = 12  # words
_WITHIN = {"WHEN": (_WHEN, 3), "WHERE": (_WHERE, 1), "WHY": (_WHY, 6)}  # so many sentences from the start


def event_article(text: str) -> Article | None:
    """None where the rules find no subject and verb in the lead."""
    corpus = analyse([text])
    if not len(corpus.sentences) or not (labels := list(_who_and_what(corpus))):
        return None
    sentences = list(zip(corpus.sentences.start.tolist(), corpus.sentences.end.tolist(), strict=True))
    for aspect, (pattern, reach) in _WITHIN.items():
        found = [match for bounds in sentences[:reach] if (match := pattern.search(corpus.text, *bounds))]
        labels += [(*match.span(1), aspect) for match in found[: None if aspect == "WHY" else 1]]
    origin = int(corpus.document_start[0])
    return Article(
        text, EVENT, tuple(Label(start - origin, end - origin, name) for start, end, name in labels)
    )


def _who_and_what(corpus: Corpus) -> Iterator[tuple[int, int, str]]:
    text, tokens, end = corpus.text, corpus.tokens, int(corpus.sentences.end[0])
    fronted = _FRONTED.match(text, corpus.sentences.start[0], end)
    start = fronted.end() if fronted else end
    for token in range(tokens.start.searchsorted(start) + 1, corpus.sentences.after[0]):
        verb, before = int(tokens.start[token]), text[start : tokens.start[token]]
        finite = tokens.flags[token] & words.PAST and tokens.flags[token] & words.LOWER
        if not finite or before.lower().endswith(
            ("-", "the ", " a ", " an ", " of ", "who ", "which ", "'s ")
        ):
            continue
        if before.count(",") == 1 or len(before.split()) < 2 - before[0].isupper():  # inside an apposition
            continue
        subject, clause = _SUBJECT_END.split(before)[0].rstrip(), _CLAUSE_END.search(text, verb + 15, end)
        if clause and len(subject.split()) <= _LONGEST_SUBJECT and not subject.startswith(("It ", "There")):
            yield start, start + len(subject), "WHO"
            yield start, clause.start(), "WHAT"
        return
