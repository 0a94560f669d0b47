"""A saved web page: the article alone, with the headline, date, outlet and address that the page declares."""

import json
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import unescape
from typing import Any

from multigist.readers.articles.html_text import element_text, html_text, parse_html, remove_boilerplate
from multigist.readers.articles.raw import File, RawArticle, given, paragraphs
from multigist.readers.articles.text import EXPORT_MARK, exported_articles
from multigist.readers.markup import Element, text_of
from multigist.records.dates import UnknownZoneError, date_or_none
from multigist.records.errors import InputError

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # its downloader, which we never call, warns of a missing proxy library
    import trafilatura

_HTML_TAGS = {"head": "h2", "item": "li", "cell": "td", "quote": "blockquote", "lb": "br", "list": "ul"}
_STANDFIRST = re.compile(r"summary|standfirst|lead|lede|intro", re.I)
_SUBHEADING = re.compile(r"\bdek\b|sub-?(?:title|head)", re.I)  # belongs to the headline, not the article
# Short lines that sites put under an article.
_SIGN_OFF = re.compile(
    r"(?:sources?|tags?|topics|filed under) ?:[^.]*$"
    r"|(?:last )?(?:updated|published)\b[^a-z]*(?:at |on )?[^a-z]*\d"
    r"|(?:like|share|enjoyed) this (?:story|article|post)|advertisement$",
    re.I,
)
_SIGN_OFF_WORDS = 12
_SENTENCE_END = re.compile(r"[.!?][\"”’)]*$")
_MAIN_SHARE = 0.2  # of the text that was taken

# Names of <meta> elements, best first. Dates of modification are not dates of publication.
_DATE_NAMES = (
    "article:published_time datepublished og:article:published_time article.published parsely-pub-date "
    "citation_publication_date citation_date dcterms.issued dc.date.issued pubdate publishdate publish-date "
    "publish_date sailthru.date dcterms.date dc.date date"
)
_NOT_THE_PAGE = re.compile("WebSite|Image|Comment|Organization|Person")
_TITLE_SEPARATOR = re.compile(r" [|–—·•»-] ")
_DATE_IN_ADDRESS = re.compile(r"/((?:19|20)\d\d)/(\d\d?)/(\d\d?)/")


def read(file: File) -> list[RawArticle]:
    root = parse_html(markup := file.text(), file.name)
    if EXPORT_MARK.search(markup) and (found := exported_articles(element_text(root), file.name)):
        return found
    article = _declared(root, file.name)
    remove_boilerplate(root)
    blocks = _completed(_article_text(root).split("\n\n"), root)
    blocks = [block for block in blocks if block != article.headline]
    while len(blocks) > 1 and _SIGN_OFF.match(blocks[-1]) and len(blocks[-1].split()) <= _SIGN_OFF_WORDS:
        blocks.pop()
    standfirst = _standfirst(root, article.meta.get("description", ""))
    if blocks and not any(standfirst[:60] in block for block in blocks):
        blocks.insert(0, standfirst)
    # A page that a script fills in may have its article only in its schema.org data.
    article.text = paragraphs(blocks) or html_text(article.text.replace("\n", "<p>"), file.name)
    return [article]


def _article_text(root: Element) -> str:
    # Not favor_precision, which drops the words after any empty element, such as an icon.
    found = trafilatura.bare_extraction(root, include_comments=False, fast=True)
    if not isinstance(found, trafilatura.settings.Document):
        return element_text(root)  # too little markup to choose from
    for element in found.body.iter():
        element.tag = _HTML_TAGS.get(element.tag, element.tag)
    text = element_text(found.body)
    return text if "\n" in text else _in_paragraphs(text, root)


def _completed(blocks: list[str], root: Element) -> list[str]:
    """trafilatura takes one piece of a body that adverts split, and drops sentences that are mostly a link.

    A sentence that stands in the same kind of box of the same article as those it took is put back.
    """
    at = {block: index for index, block in enumerate(blocks)}
    found = [(element_text(each), _box(each)) for each in root.iter("p")]
    sizes: Counter[object] = Counter()
    for text, box in found:
        sizes[box] += len(text) * (text in at)
    whole, index = "\n\n".join(blocks), -1
    missing = defaultdict(list)
    for text, box in found:
        index = at.get(text, index)
        is_in_main_box = sizes[box] > _MAIN_SHARE * len(whole)
        if is_in_main_box and text not in at and _SENTENCE_END.search(text) and text[:80] not in whole:
            missing[index].append(text)
    return [*missing[-1], *(text for index, block in enumerate(blocks) for text in (block, *missing[index]))]


def _box(paragraph: Element) -> object:
    parent, article = paragraph.getparent(), next(paragraph.iterancestors("article", "main"), None)
    kind = parent is not None and (parent.tag, *re.sub(r"\d", "", parent.get("class", "")).split()[:1])
    return (article, kind) if article is not None or (kind and kind[1:]) else parent


def _in_paragraphs(text: str, root: Element) -> str:
    """trafilatura gives a very short article as one run of words. The page still has the breaks."""
    run, at, blocks = text.replace(" ", ""), 0, []
    for block in element_text(root).split("\n\n"):
        if run.startswith(letters := block.replace(" ", ""), at):
            blocks.append(block)
            at += len(letters)
    return paragraphs(blocks) if at == len(run) else text


def _standfirst(root: Element, description: str) -> str:
    """The opening sentence that many sites set apart from the body. The page's description confirms it."""
    for element in root.iter("p", "div", "h2") if len(description) > 60 else ():
        kind = element.get("class", "")
        if _STANDFIRST.search(kind) and not _SUBHEADING.search(kind) and element.find(".//p[2]") is None:
            text = text_of(element)
            if text.startswith(description[:60]) and text.endswith(".") and len(text) < 3 * len(description):
                return text
    return ""


def _declared(root: Element, name: str) -> RawArticle:
    """What the page says of itself in <meta> elements, schema.org data and headings."""
    tags = _meta_tags(root)
    items = list(_schema_items(root))
    schema = next((item for item in items if re.search("Article|Posting", str(item.get("@type")))), {})
    # A page's date may be in an item of any type. Those of a site, a picture or a comment are their own.
    dated = [schema, *(item for item in items if not _NOT_THE_PAGE.search(str(item.get("@type"))))]
    sites = [item for item in items if item.get("@type") == "WebSite"]
    apps = map(tags.get, ("application-name", "al:ios:app_name"))
    source = _name(tags.get("og:site_name"), schema.get("publisher"), *apps, sites)
    links = (link.get("href") for link in root.iter("link") if link.get("rel", "").lower() == "canonical")
    addresses = (_name(address) for address in (*links, tags.get("og:url"), schema.get("url")))
    url = next((address for address in addresses if address and re.match("https?://", address)), None)
    titles = map(_name, (schema.get("headline"), tags.get("og:title"), text_of(root.find(".//title"))))
    author, description = _name(schema.get("author"), tags.get("author")), tags.get("description")
    return RawArticle(
        name,
        body if isinstance(body := schema.get("articleBody"), str) else "",
        headline=_headline(root, list(filter(None, titles)), source),
        date=_first_date(_dates(root, tags, dated, url)),
        source=source,
        url=url,
        meta=given(author=author, description=description),
    )


def _meta_tags(root: Element) -> dict[str, str]:
    tags: dict[str, str] = {}
    for tag in root.iter("meta"):
        content = " ".join(tag.get("content", "").split())
        for attribute in ("property", "name", "itemprop"):
            if content and (key := tag.get(attribute)):
                tags.setdefault(key.lower(), content)
    return tags


def _schema_items(root: Element) -> Iterator[dict[str, Any]]:
    for script in root.iterfind(".//script[@type='application/ld+json']"):
        with suppress(ValueError, RecursionError):  # a broken block spoils nothing else on the page
            value = json.loads(script.text or "", strict=False)
            items = value.get("@graph", value) if isinstance(value, dict) else value
            for item in items if isinstance(items, list) else [items]:
                if isinstance(item, dict):
                    yield from (each for each in (item, item.get("mainEntity")) if isinstance(each, dict))


def _name(*candidates: Any) -> str | None:
    for value in candidates:
        value = value[0] if isinstance(value, list) and value else value
        value = value.get("name") if isinstance(value, dict) else value
        if isinstance(value, str) and value.strip():
            return " ".join(unescape(value).encode(errors="replace").decode().split())
    return None


def _headline(root: Element, titles: list[str], source: str | None) -> str | None:
    """The heading that a title confirms, or else a title without the outlet's name."""
    headings = [text for heading in root.iter("h1") if (text := text_of(heading)) and text != source]
    confirmed = [heading for heading in headings if any(heading in title for title in titles)]
    if confirmed:
        return max(confirmed, key=len)
    if (in_article := text_of(root.find(".//article//h1"))) or not titles:
        return in_article or next(iter(headings), None)
    parts = _TITLE_SEPARATOR.split(titles[0])
    return " - ".join(part for part in parts if part != source) if source in parts[1:] else titles[0]


def _dates(
    root: Element, tags: dict[str, str], items: list[dict[str, Any]], url: str | None
) -> Iterator[str | None]:
    yield _name(items[0].get("datePublished"))
    yield from map(tags.get, _DATE_NAMES.split())
    for key in ("datePublished", "dateCreated", "uploadDate"):
        yield from (_name(item.get(key)) for item in items)
    times = root.findall(".//*[@itemprop='datePublished']") + root.findall(".//article//time")
    if len(anywhere := root.findall(".//time")) == 1:  # of several, any may be another story's
        times += anywhere
    yield from (time.get("datetime") or time.get("content") or text_of(time) for time in times)
    if url and (in_address := _DATE_IN_ADDRESS.search(url)):
        yield "-".join(in_address.groups())


def _first_date(values: Iterable[str | None]) -> Any:
    for value in filter(None, values):
        try:
            if date := date_or_none(value):
                return date
        except UnknownZoneError as error:
            return error.day
        except InputError:
            continue
    return None
