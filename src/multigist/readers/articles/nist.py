"""The <DOC> elements of DUC, TAC, TREC and Gigaword files."""

import datetime as dt
import re
import textwrap
from contextlib import suppress

from multigist.readers import files, sgml
from multigist.readers.articles.drafts import Draft, File, paragraphs
from multigist.readers.markup import refuse_entities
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


def drafts(file: File) -> list[Draft]:
    text = file.text()
    refuse_entities(text, file.name)
    found = [
        _draft(doc, f"{file.name}, line {doc.line}")
        for doc in sgml.elements(sgml.without_comments(text), "doc")
    ]
    if text.strip() and not any(draft.text for draft in found):
        raise files.OtherTypeError(f"{file.name}: has no <DOC> element with a <TEXT>, so is no NIST document")
    return found


def _draft(doc: sgml.Tagged, place: str) -> Draft:
    if not doc.closed:
        raise InputError(f"{place}: the <DOC> has no </DOC>; the file may be cut short")
    meta = dict(doc.attributes)
    id = sgml.field(doc.inside, "docno") or meta.pop("id", None) or sgml.field(doc.inside, "docid")
    meta |= {name: value for name in _OTHER_FIELDS if (value := sgml.field(doc.inside, name))}
    # The Wall Street Journal and the Mercury News keep the opening paragraphs apart.
    parts = sgml.elements(_ANNOTATION.sub("", doc.inside), "text|lp|leadpara")
    prefix = re.match(r"[A-Z]+", id or "")
    return Draft(
        place,
        paragraphs(sgml.plain(block) for part in parts for block in _blocks(part.inside)),
        id=id,
        headline=sgml.field(doc.inside, "headline|hl|head|ti|title"),
        date=_date(id or "", sgml.field(doc.inside, "date_time|datetime|date")),
        source=sgml.field(doc.inside, "source") or (_OUTLETS.get(prefix[0]) if prefix else None),
        url=sgml.field(doc.inside, "url"),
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
