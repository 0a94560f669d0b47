"""Labelled articles: `{"text", "category", "spans": [{"start", "end", "aspect"}]}`, one a line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

import msgspec
import numpy as np

from multigist.aspects.templates import NAMES, shipped_template
from multigist.readers import files, jsonl
from multigist.records.errors import InputError
from multigist.records.template import Template
from multigist.text.arrays import Bools
from multigist.text.corpus import Corpus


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
    for name in templates.keys() - starts.keys():
        raise InputError(f"template {name!r}: no labelled article has this category")
    for name, seen in starts.items():
        if not seen:
            raise InputError(f"category {name!r} has no labelled span")
        if name in templates:
            for stray in sorted(seen.keys() - _names(templates[name])):
                raise InputError(f"template {name!r} has no aspect {stray!r}, which the labels use")
        elif name in NAMES and seen.keys() == _names(shipped_template(name)):
            templates[name] = shipped_template(name)
        else:
            templates[name] = Template(name, sorted(seen, key=lambda aspect: fmean(seen[aspect])))
    return dict(sorted(templates.items()))


def _names(template: Template) -> set[str]:
    return {aspect.name for aspect in template.aspects}
