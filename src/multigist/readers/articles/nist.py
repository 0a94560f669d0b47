"""The <DOC> elements of DUC, TAC, TREC and Gigaword files.

NIST's markup is seldom well-formed: it has no root, bare ampersands, and tags in either case.
"""

import datetime as dt
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from typing import NamedTuple

from multigist.readers import files
from multigist.readers.articles.raw import File, RawArticle, paragraphs
from multigist.records.dates import parse_date
from multigist.records.errors import InputError

_OUTLETS = {
    "AFP": "Agence France-Presse",
    "AP": "Associated Press",
    "APW": "Associated Press",
    "CNA": "Central News Agency",
    "FT": "Financial Times",
    "LA": "Los Angeles Times",
    "LTW": "Los Angeles Times-Washington Post",
    "NYT": "New York Times",
    "SJMN": "San Jose Mercury News",
    "WPB": "Washington Post-Bloomberg",
    "WSJ": "Wall Street Journal",
    "XIE": "Xinhua",
    "XIN": "Xinhua",
}
_DATES_IN_IDS = (
    (re.compile(r"[A-Za-z_]+(\d{8})[._-]"), "%Y%m%d"),
    (re.compile(r"LA(\d{6})-"), "%m%d%y"),
    (re.compile(r"(?:AP|WSJ)(\d{6})-"), "%y%m%d"),
)
_OTHER_FIELDS = ("doctype", "dateline", "byline", "slug", "category")
_PARAGRAPH_TAG = re.compile(r"</?p(?:\s[^<>]*+)?>", re.I)
_INDENT_OR_GAP = re.compile(r"\n(?=[ \t\n])")
_ANNOTATION = re.compile(r"<annotation>[^<]*+</annotation>", re.I)

_TAG = re.compile(r"</?[A-Za-z][\w.:-]*+(?:\s[^<>]*+|/)?>")
_COMMENT_OR_CDATA = re.compile(r"<!--.*?(?:-->|\Z)|<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'>/]++))""")
_ENTITY = re.compile(r"&(#\d{1,7}|#x[\da-fA-F]{1,6}|[A-Za-z]\w{1,10});")
# Typesetting codes of the newswires, and TREC's names for characters.
_WIRE_ENTITIES = {"MD": "—", "hyph": "-", "blank": " "} | dict.fromkeys("UR LR QL QC QR HT".split(), "")


class Tagged(NamedTuple):
    attributes: dict[str, str]
    inside: str
    line: int
    closed: bool


def read(file: File) -> list[RawArticle]:
    text = file.text()
    files.refuse_entities(text, file.name)
    docs = elements(without_comments(text), "doc")
    found = [_article(doc, f"{file.name}, line {doc.line}") for doc in docs]
    if text.strip() and not any(article.text for article in found):
        raise files.OtherTypeError(f"{file.name}: has no <DOC> element with a <TEXT>, so is no NIST document")
    return found


def _article(doc: Tagged, place: str) -> RawArticle:
    if not doc.closed:
        raise InputError(f"{place}: the <DOC> has no </DOC>; the file may be cut short")
    meta = dict(doc.attributes)
    id = field(doc.inside, "docno") or meta.pop("id", None) or field(doc.inside, "docid")
    meta |= {name: value for name in _OTHER_FIELDS if (value := field(doc.inside, name))}
    # The Wall Street Journal and the Mercury News keep the opening paragraphs apart.
    parts = elements(_ANNOTATION.sub("", doc.inside), "text|lp|leadpara")
    prefix = re.match(r"[A-Z]+", id or "")
    return RawArticle(
        place,
        paragraphs(plain(block) for part in parts for block in _blocks(part.inside)),
        id=id,
        headline=field(doc.inside, "headline|hl|head|ti|title"),
        date=_date(id or "", field(doc.inside, "date_time|datetime|date")),
        source=field(doc.inside, "source") or (_OUTLETS.get(prefix[0]) if prefix else None),
        url=field(doc.inside, "url"),
        meta=meta,
    )


def _blocks(text: str) -> list[str]:
    if _PARAGRAPH_TAG.search(text):
        return _PARAGRAPH_TAG.split(text)
    return _INDENT_OR_GAP.split(textwrap.dedent(text))


def _date(id: str, written: str | None) -> dt.date | str | None:
    """The id's day, with the time of a date element that agrees with it."""
    for pattern, layout in _DATES_IN_IDS:
        if (found := pattern.match(id)) and (day := _day(found[1], layout)):
            with suppress(InputError):
                moment = parse_date(written or "", "mdy")
                if isinstance(moment, dt.datetime) and moment.date() == day:
                    return moment
            return day
    return _day(written or "", "%y%m%d") or written  # the Financial Times writes 920514


def _day(digits: str, layout: str) -> dt.date | None:
    try:
        return dt.datetime.strptime(digits, layout).date()
    except ValueError:
        return None


def without_comments(text: str) -> str:
    """The text with comments blanked and CDATA escaped. Every line keeps its number."""

    def replacement(found: re.Match[str]) -> str:
        if found[1] is None:
            return "\n" * found[0].count("\n")
        return found[1].replace("&", "&amp;").replace("<", "&lt;")

    return _COMMENT_OR_CDATA.sub(replacement, text)


def elements(text: str, names: str) -> Iterator[Tagged]:
    """The elements with one of the names, given as `a|b`. One left open ends where the next starts."""
    line, counted = 1, 0
    opened: re.Match[str] | None = None
    for tag in re.finditer(rf"<(/?)(?:{names})(\s[^<>]*+|/)?>|\Z", text, re.I):
        if opened:
            line += text.count("\n", counted, opened.start())
            counted = opened.start()
            written = opened[2] or ""
            empty = written.endswith("/")
            attributes = {key.lower(): plain("".join(value)) for key, *value in _ATTRIBUTE.findall(written)}
            inside = "" if empty else text[opened.end() : tag.start()]
            yield Tagged(attributes, inside, line, empty or bool(tag[1]))
        opened = tag if tag[0] and not tag[1] else None


def field(text: str, names: str) -> str | None:
    """The plain text of the first such element that has any."""
    for element in elements(text, names):
        if value := plain(element.inside if element.closed else element.inside.partition("<")[0]):
            return value
    return None


def plain(text: str) -> str:
    """One line without tags, with the standard character references resolved."""
    return " ".join(_ENTITY.sub(_character, _TAG.sub(_gap, text)).split())


def _gap(tag: re.Match[str]) -> str:
    return " " if tag[0].lower().strip("</ >") in ("p", "br") else ""


def _character(entity: re.Match[str]) -> str:
    if entity[1] in _WIRE_ENTITIES:
        return _WIRE_ENTITIES[entity[1]]
    resolved = unescape(entity[0])
    return resolved if len(resolved) <= 2 else entity[0]  # unescape makes "¬es;" of "&notes;"
