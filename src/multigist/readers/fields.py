"""Which of a row's fields is the text, the date, the system and so on: for articles and data sets alike."""

import datetime as dt
from collections.abc import Iterable, Mapping
from functools import lru_cache
from numbers import Real
from typing import Any

from multigist.records.errors import InputError, LimitError

# Case, spaces and punctuation in a name do not count. A name before a bar beats those after it. Names
# between the same bars are equals, so a row that fills two of them differently is ambiguous.
_NAMES = {
    "text": "text body content fulltext fullcontent articletext articlebody bodytext maintext contenttext "
    "textcontent contents pagecontent selftext paragraphs contenthtml bodyhtml | article document story",
    "teaser": "description | summary | abstract | leadparagraph | snippet | excerpt | trailtext",
    "id": "id | docid | documentid | articleid | docno",
    "headline": "headline | title | articletitle | heading | webtitle",
    "date": "date published publishedat datepublished publisheddate publishdate publicationdate pubdate "
    "datepublish publishedon webpublicationdate | datetime | timestamp | createdat | createdutc",
    "source": "source | outlet | publisher | publication | sourcename | newspaper | sitename | site "
    "| origin | provider",
    "url": "url | link | weburl | articleurl | sourceurl | permalink | canonical | alternate",
    # Of summaries and scores.
    "topic": "topic | topicid instanceid | docid documentid exampleid inputid | segid | doc | instance "
    "| example | id",
    "system": "system | systemid | systemname | summarizerid | summarizer | modelid | model method | sys "
    "| peerid | peer",
    "summary": "summary candidate prediction predictedsummary generatedsummary decoded output hypothesis "
    "predictions pred hyp generated generatedtext generation modeloutput systemsummary completion | text",
    "reference": "reference references referencesummary target targets gold goldsummary groundtruth "
    "highlights | ref refs | label labels",
    "documents": "document documents article articles | input sourcetext | source | text",
    "rater": "rater | raterid | annotator | annotatorid | judge | assessor",
    "units_present": "unitspresent",
    "units_unmatched": "unitsunmatched",
    "signature": "signature",
    "metric": "metric",
    "value": "value | score",
    "unused": "format details reference references source column1 unnamed0 index",
}
# An object may stand for its own value, as {"name": "Wire"} does for a source.
_TEXT_PARTS = frozenset("rendered content text value html".split())
_LABEL_PARTS = frozenset("rendered name title main href text value date".split())
# Far more than real metadata needs, and far less than would overflow the stack of whatever prints it.
MAX_DEPTH = 64
_MOST_NAMES_LISTED = 30


@lru_cache(maxsize=4096)
def find(keys: tuple[Any, ...], role: str, within: str = "") -> tuple[tuple[str, ...], ...]:
    """The keys that can play a role, in groups of equals, best first. `within` is a path such as `a.b.`."""
    return named(keys, _NAMES[role], _TEXT_PARTS if role in ("text", "teaser") else _LABEL_PARTS, within)


@lru_cache(maxsize=256)
def named(
    keys: tuple[Any, ...], names: str, parts: frozenset[str] = _TEXT_PARTS, within: str = ""
) -> tuple[tuple[str, ...], ...]:
    by_name: dict[str, list[str]] = {}
    for key in keys:
        if isinstance(key, str) and key.startswith(within):
            outer, _, last = key[len(within) :].rpartition(".")
            by_name.setdefault(plain(outer + last), []).append(key)
            if outer[:1].isalnum() and plain(last) in parts:  # Elasticsearch's _source is no source
                by_name.setdefault(plain(outer), []).append(key)
    groups = ([key for name in group.split() for key in by_name.get(name, ())] for group in names.split("|"))
    return tuple(tuple(dict.fromkeys(group)) for group in groups if group)


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())) or name


def names_of(*roles: str) -> frozenset[str]:
    return frozenset(name for role in roles for name in _NAMES[role].replace("|", " ").split())


def is_named(key: str, *roles: str) -> bool:
    return any(find((key,), role) for role in roles)


def ambiguous(
    place: str, first: str, second: str, role: str, advice: str = "rename or remove one"
) -> InputError:
    return InputError(f"{place}: both {first[:40]!r} and {second[:40]!r} could be the {role}; {advice}")


def listed(keys: Iterable[Any]) -> str:
    return ", ".join(repr(str(key)[:40]) for key in list(keys)[:_MOST_NAMES_LISTED])


def plain_values(value: Any, place: str, depth: int = 0) -> Any:
    """The value in Python's own types, with None for what pandas and NumPy mean as absent."""
    if type(value) in (str, int, bool) or value is None:
        return value
    if depth > MAX_DEPTH:
        raise LimitError(f"{place}: a field is nested past the limit of {MAX_DEPTH} levels")
    if isinstance(value, Mapping):
        return {str(key): plain_values(inner, place, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [plain_values(inner, place, depth + 1) for inner in value]
    if hasattr(value, "tolist"):
        is_time = getattr(getattr(value, "dtype", None), "kind", "") == "M"
        return plain_values((value.astype("M8[us]") if is_time else value).tolist(), place, depth + 1)
    if type(value).__name__ in ("NAType", "NaTType") or (isinstance(value, float) and value != value):
        return None
    if isinstance(value, dt.datetime):  # a column of days holds midnights
        moment = dt.datetime.combine(value.date(), value.timetz())
        return moment if moment.tzinfo or moment.time() != dt.time() else moment.date()
    return value


def flattened(row: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """{"a": {"b": 1}} gives a.b. A list of objects gives a list for each key, as a[].b."""
    flat: dict[str, Any] = {}
    for key, value in row.items():
        if isinstance(value, dict):
            flat |= flattened(value, f"{prefix}{key}.")
        elif isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            for inner, each in (pair for item in value for pair in item.items()):
                flat.setdefault(f"{prefix}{key}[].{inner}", []).append(each)
        else:
            flat[prefix + key] = value
    return flat


def label(value: Any) -> str | None:
    """A name or a number as text. pandas writes 7.0 in a column with a gap."""
    if isinstance(value, str):
        return value or None
    is_number = isinstance(value, Real) and not isinstance(value, bool) and value == value
    return str(value).removesuffix(".0") if is_number else None


def kind_of(value: Any) -> str:
    """A value's type in JSON's words."""
    kinds = {dict: "an object", list: "a list", str: "text", bool: "true or false", type(None): "null"}
    return kinds.get(type(value), "a number" if isinstance(value, Real) else type(value).__name__)
