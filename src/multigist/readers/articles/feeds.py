"""RSS, Atom and RDF feeds: an article an item."""

import re
from collections.abc import Iterator
from contextlib import suppress
from html import escape, unescape
from itertools import islice
from urllib.parse import urljoin

from lxml import etree

from multigist.readers.articles import teasers
from multigist.readers.articles.html_text import html_text
from multigist.readers.articles.raw import File, RawArticle, given, paragraphs, split_paragraphs
from multigist.readers.markup import Element, local_name, parse_xml, text_of

_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
# Modules whose <title>, <content> and the like are about a picture, a recording or a site.
_OTHER_MODULES = re.compile(r"\{[^}]*(?:mrss|itunes|googleplay|podcast|wellformedweb)")
# Elements of an item, best first.
_FULL_TEXT = ("encoded", "content", "full-text", "fulltext", "body")
_SUMMARY = ("description", "summary")
_DATE = ("published", "pubdate", "issued", "date", "publicationdate", "updated", "modified")
_MOST_FIELDS = 1000
_LONGEST_TEASER = 1000  # characters
# "if a<b" has no tag.
_TAG = re.compile(r"</[a-z][\w:]*>|<(?:p|br|hr|img|div|li)(?:\s+[\w-]+=[^<>]*)?\s*/?>|<!--", re.I)
# What blog engines put under each item.
_FOOTER = re.compile(
    r"The post .{1,300} (?:appeared first|first appeared) on .{1,100}|"
    r"(?:Continue reading|Read more)\W*|To read this \w+ in full.{0,30}|\W*",
    re.I,
)


def read(file: File) -> Iterator[RawArticle]:
    root = parse_xml(file.text(), file.name, lenient=True)
    channel = root.find("{*}channel")
    about = _children(root if channel is None else channel)
    outlet = _line(about, "title")
    address = file.name if re.match("https?://", file.name) else ""
    site = _link(about, address) or address
    for item in root.iter("{*}item", "{*}entry"):
        if next(item.iterancestors("{*}item", "{*}entry"), None) is None:
            yield _article(_children(item), f"{file.name}, line {item.sourceline}", outlet, site)


def _article(item: dict[str, list[Element]], place: str, outlet: str | None, site: str) -> RawArticle:
    # An aggregator names where the item came from, and repeats that name in the headline.
    origin = next(iter(item.get("source", ())), None)
    if origin is not None and (len(origin) or origin.get("url")):
        outlet = text_of(origin.find("{*}title") if len(origin) else origin) or outlet
    headline = (_line(item, "title") or "").removesuffix(f" - {outlet}") or None
    author = next((text_of(each.find("{*}name")) for each in item.get("author", ())), None)
    article = RawArticle(
        place,
        "",
        id=_line(item, "guid", "id"),
        headline=headline,
        date=_line(item, *_DATE),
        source=outlet,
        url=_link(item, site),
        meta=given(author=author or _line(item, "creator", "author")),
    )
    texts = [_text(element, place) for name in (*_FULL_TEXT, *_SUMMARY) for element in item.get(name, ())]
    texts = [text for text in texts if text and text != f"{headline} {outlet}"] or [""]
    article.is_teaser = teasers.is_cut(texts[0], surely=len(texts[0]) > _LONGEST_TEASER)
    article.text = (teasers.whole_sentences(texts) if article.is_teaser else texts[0]) or headline or ""
    return article


def _children(parent: Element) -> dict[str, list[Element]]:
    found: dict[str, list[Element]] = {}
    for child in islice(parent, _MOST_FIELDS):
        if not _OTHER_MODULES.match(child.tag) and not child.tag.startswith(("media:", "itunes:")):
            found.setdefault(local_name(child).lower(), []).append(child)
    return found


def _line(children: dict[str, list[Element]], *names: str) -> str | None:
    """The first of these elements that has text. A title may hold HTML, or entities escaped twice."""
    for element in (each for name in names for each in children.get(name, ())):
        if text := text_of(element):
            is_html = element.get("type") != "text" and _TAG.search(text)
            return " ".join((html_text(text, "a title") if is_html else unescape(text)).split())
    return None


def _link(children: dict[str, list[Element]], base: str) -> str | None:
    links = [each for each in children.get("link", ()) if each.get("rel", "alternate") == "alternate"]
    links.sort(key=lambda link: link.get("type", "text/html") != "text/html")
    ids = [
        each
        for each in (*children.get("guid", ()), *children.get("id", ()))
        if each.get("isPermaLink") != "false" and text_of(each).startswith("http")
    ]
    for link in (*children.get("origlink", ()), *links, *ids):
        if address := (link.get("href") or text_of(link)).strip():
            with suppress(ValueError):
                for element in reversed([link, *link.iterancestors()]):
                    base = urljoin(base, element.get(_XML_BASE, ""))
                return urljoin(base, address)
    return None


def _text(element: Element, place: str) -> str:
    content, kind = element.text or "", element.get("type", "html")
    if not re.search("text|html", kind):  # a picture or a recording, in Base64
        return ""
    if len(element):  # XHTML, or HTML that should have been escaped
        for inner in element.iterdescendants():
            inner.tag = local_name(inner)
        markup = "".join(etree.tostring(child, encoding="unicode", method="html") for child in element)
        text = html_text(escape(content) + re.sub(r"&amp;(?=\w+;)", "&", markup), place)
    elif "html" in kind and _TAG.search(content):
        text = html_text(content, place)
    else:
        text = paragraphs(split_paragraphs(unescape(content) if "html" in kind else content))
    return paragraphs(block for block in text.split("\n\n") if not _FOOTER.fullmatch(block))
