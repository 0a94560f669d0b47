"""The headline, date, outlet and address that a web page declares."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import unescape
from typing import Any

from multigist.readers.articles.drafts import Draft
from multigist.readers.markup import Element, text_of
from multigist.records.dates import UnknownZoneError, date_or_none
from multigist.records.errors import InputError

# Names of <meta> elements, best first. Dates of modification are not dates of publication.
_DATE_NAMES = (
    "article:published_time datepublished og:article:published_time article.published parsely-pub-date "
    "citation_publication_date citation_date dcterms.issued dc.date.issued pubdate publishdate publish-date "
    "publish_date sailthru.date dcterms.date dc.date date"
)
_NOT_THE_PAGE = re.compile("WebSite|Image|Comment|Organization|Person")
_TITLE_SEPARATOR = re.compile(r" [|–—·•»-] ")
_DATE_IN_ADDRESS = re.compile(r"/((?:19|20)\d\d)/(\d\d?)/(\d\d?)/")


def page_draft(root: Element, name: str) -> Draft:
    """A draft with no text yet, from <meta> elements, schema.org data and the page's headings."""
    tags = _meta_tags(root)
    items = list(_schema_items(root))
    article = next((item for item in items if re.search("Article|Posting", str(item.get("@type")))), {})
    # A page's date may be in an item of any type. Those of a site, a picture or a comment are their own.
    dated = [article, *(item for item in items if not _NOT_THE_PAGE.search(str(item.get("@type"))))]
    sites = [item for item in items if item.get("@type") == "WebSite"]
    source = _name(
        tags.get("og:site_name"),
        article.get("publisher"),
        *map(tags.get, ("application-name", "al:ios:app_name")),
        sites,
    )
    links = (link.get("href") for link in root.iter("link") if link.get("rel", "").lower() == "canonical")
    addresses = (_name(address) for address in (*links, tags.get("og:url"), article.get("url")))
    url = next((address for address in addresses if address and re.match("https?://", address)), None)
    titles = [
        _name(title)
        for title in (article.get("headline"), tags.get("og:title"), text_of(root.find(".//title")))
    ]
    meta = {
        "author": _name(article.get("author"), tags.get("author")),
        "description": tags.get("description"),
    }
    return Draft(
        name,
        "",
        headline=_headline(root, list(filter(None, titles)), source),
        date=_first_date(_dates(root, tags, dated, url)),
        source=source,
        url=url,
        meta={key: value for key, value in meta.items() if value},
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
    yield from (
        _name(item.get(key)) for key in ("datePublished", "dateCreated", "uploadDate") for item in items
    )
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
