"""Labelled articles: `{"text", "category", "spans": [{"start", "end", "aspect"}]}`, one a line."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

import msgspec
import numpy as np

from multigist.aspects.templates import EVENT, NAMES, shipped_template
from multigist.readers import files, jsonl
from multigist.records.errors import InputError
from multigist.records.template import Template
from multigist.text import words
from multigist.text.analyse import analyse
from multigist.text.arrays import Bools
from multigist.text.corpus import Corpus

# The rules of `event_article`.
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
_BEFORE_NO_MAIN_VERB = ("-", "the ", " a ", " an ", " of ", "who ", "which ", "'s ")
_LONGEST_SUBJECT = 12  # words
_WITHIN = {"WHEN": (_WHEN, 3), "WHERE": (_WHERE, 1), "WHY": (_WHY, 6)}  # so many sentences from the start


class Label(msgspec.Struct, frozen=True):
    start: int
    end: int
    aspect: str


class Article(msgspec.Struct, frozen=True):
    text: str
    category: str
    spans: tuple[Label, ...]


def read_articles(path: files.PathLike) -> Iterator[Article]:
    for line, row in jsonl.rows(path):
        place = f"{files.name_of(path)}, line {line}"
        try:
            article = msgspec.convert(row, Article, strict=False)
        except msgspec.ValidationError as error:
            raise InputError(f"{place}: not a labelled article: {error}") from None
        for name in (article.category, *(span.aspect for span in article.spans)):
            if not name or name != " ".join(name.split()):
                raise InputError(f"{place}: the name {name!r} is empty or has stray spaces")
        if article.category.lower() in ("auto", "none"):
            raise InputError(f"{place}: {article.category!r} is a setting, and cannot name a category")
        if not any(map(str.isalnum, article.text)):
            raise InputError(f"{place}: the text has no words")
        for span in article.spans:
            if not 0 <= span.start < span.end <= len(article.text):
                size = len(article.text)
                raise InputError(f"{place}: span {span.start}-{span.end} is not within the {size} characters")
        yield article


def marked(corpus: Corpus, articles: Sequence[Article], aspects: Sequence[str]) -> Bools:
    """For each token and aspect, whether a labelled span overlaps it."""
    tokens = corpus.tokens
    inside = np.zeros((len(tokens.start), len(aspects)), bool)
    for article, origin in zip(articles, corpus.document_start, strict=True):
        for span in article.spans:
            first = tokens.end.searchsorted(origin + span.start, "right")
            inside[first : tokens.start.searchsorted(origin + span.end), aspects.index(span.aspect)] = True
    return inside


def templates_of(articles: Sequence[Article], given: Sequence[Template] = ()) -> dict[str, Template]:
    """For each category: the given template, the shipped one if the labels fit it, or one made from them."""
    starts: dict[str, defaultdict[str, list[int]]] = {}
    for article in articles:
        of_category = starts.setdefault(article.category, defaultdict(list))
        for span in article.spans:
            of_category[span.aspect].append(span.start)
    templates = {template.name: template for template in given}
    if unused := templates.keys() - starts.keys():
        raise InputError(f"template {min(unused)!r}: no labelled article has this category")
    for name, seen in starts.items():
        if not seen:
            raise InputError(f"category {name!r} has no labelled span")
        if name in templates:
            if strays := seen.keys() - _names(templates[name]):
                raise InputError(f"template {name!r} has no aspect {min(strays)!r}, which the labels use")
        elif name in NAMES and seen.keys() == _names(shipped_template(name)):
            templates[name] = shipped_template(name)
        else:
            templates[name] = Template(name, sorted(seen, key=lambda aspect: fmean(seen[aspect])))
    return dict(sorted(templates.items()))


def _names(template: Template) -> set[str]:
    return {aspect.name for aspect in template.aspects}


def event_article(text: str) -> Article | None:
    """Labels for the `event` template, made by rule, since no labelled article has that category.

    The rules only suit tidy openings: the result is None where they find no subject and verb in the lead.
    The network learns them beside the labelled WHAT, WHEN, WHERE, WHO and WHY of the other categories,
    with which they share weights.
    """
    corpus = analyse([text])
    if not len(corpus.sentences) or not (labels := list(_who_and_what(corpus))):
        return None
    sentences = list(zip(corpus.sentences.start.tolist(), corpus.sentences.end.tolist(), strict=True))
    for aspect, (pattern, reach) in _WITHIN.items():
        found = [match for bounds in sentences[:reach] if (match := pattern.search(corpus.text, *bounds))]
        labels += [(*match.span(1), aspect) for match in found[: None if aspect == "WHY" else 1]]
    origin = int(corpus.document_start[0])
    spans = tuple(Label(start - origin, end - origin, name) for start, end, name in labels)
    return Article(text, EVENT, spans)


def _who_and_what(corpus: Corpus) -> Iterator[tuple[int, int, str]]:
    text, tokens, end = corpus.text, corpus.tokens, int(corpus.sentences.end[0])
    fronted = _FRONTED.match(text, corpus.sentences.start[0], end)
    start = fronted.end() if fronted else end
    for token in range(tokens.start.searchsorted(start) + 1, corpus.sentences.after[0]):
        verb, before = int(tokens.start[token]), text[start : tokens.start[token]]
        finite = tokens.flags[token] & words.PAST and tokens.flags[token] & words.LOWER
        if not finite or before.lower().endswith(_BEFORE_NO_MAIN_VERB):
            continue
        if before.count(",") == 1 or len(before.split()) < 2 - before[0].isupper():  # inside an apposition
            continue
        subject, clause = _SUBJECT_END.split(before)[0].rstrip(), _CLAUSE_END.search(text, verb + 15, end)
        if clause and len(subject.split()) <= _LONGEST_SUBJECT and not subject.startswith(("It ", "There")):
            yield start, start + len(subject), "WHO"
            yield start, clause.start(), "WHAT"
        return
