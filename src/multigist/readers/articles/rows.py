"""An article a row: of a table, of JSON in any usual shape, or of what a Python program holds.

Other libraries' objects are known by their attributes, so none of those libraries is imported.
"""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sized
from contextlib import suppress
from functools import lru_cache
from html import unescape
from itertools import islice
from typing import Any

from multigist.readers import fields, jsonl, tables
from multigist.readers.articles import teasers
from multigist.readers.articles.raw import File, RawArticle, paragraphs, settle_dates, split_paragraphs
from multigist.readers.files import suffix_of, unfenced
from multigist.records.dates import instant, parse_date
from multigist.records.document import Document
from multigist.records.errors import InputError, LimitError

# Where topic rows, news APIs and JSON Feed keep their articles.
_LIST_NAMES = "documents articles items results data docs posts entries response news hits value".split()
_DEEPEST_LIST = 3
_OPENS_JSON = re.compile(r'\s*(?:\{|\[\s*["{\[])')
# A text that only mentions a tag must keep it, so it takes paragraphs or a whole link to count as HTML.
_MARKED_UP = re.compile(
    r"\A\s*<(?:!doctype|html|article|figure|p|div|h[1-6])[\s>]|</p>\s*<p[\s>]|<br ?/?>\s*<br", re.I
)
_LINK = re.compile(r"<a href=[^<>]*+>[^<]*+</a>", re.I)
_ENTITY = re.compile(r"&(?:#\d{2,6}|#x[\da-fA-F]{2,5}|amp|quot|apos|nbsp|[lr][sd]quo|[mn]dash|hellip);")
_HEADLINE_WORDS = 30
_LABEL_WORDS = 5  # beside an article, a field this short is its kind or a notice

Documents = Document | str | Mapping[str, Any] | Iterable[Any]

# The text, the id and the metadata of LangChain's, LlamaIndex's and Haystack's documents.
_ATTRIBUTES = (("page_content", "id", "metadata"), ("text", "id_", "metadata"), ("content", "id", "meta"))


def read(file: File) -> Iterator[RawArticle]:
    def is_column(name: str) -> bool:
        is_teaser = not file.text_field and fields.is_named(name, "teaser")
        return is_teaser or bool(_text_keys((name,), file.text_field))

    suffix, kind, rows = suffix_of(file.name), "column", None
    if not tables.is_binary(file.data) and suffix not in (".csv", ".tsv"):
        text = unfenced(file.text())
        if suffix in (".json", *jsonl.SUFFIXES) or _OPENS_JSON.match(text):
            kind, rows = "field", _json_rows(text, file)
    rows = rows or tables.rows(file.data, file.name, is_column)
    for article in _from_rows(rows, file.name, kind, file.text_field):
        # Only in files: a program's own strings are left as they are, so that offsets hold in them.
        article.text = _unescaped(article.text.replace("\r\n", "\n").replace("\0", ""))
        article.headline = article.headline and _unescaped(article.headline)
        yield article


def _unescaped(text: str) -> str:
    """APIs and scrapers leave HTML's entities in text that has no tags."""
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text)


def _from_rows(
    rows: Iterable[tables.Row], name: str, kind: str, text_field: str | None = None, advice: str = ""
) -> Iterator[RawArticle]:
    """A row with no text gives an article with none, but some row must have a field for it."""
    advice = advice or "name one with --text-field"
    keys: dict[str, None] = {}
    has_field = False
    for place, given in rows:
        row = fields.plain_values(given, place)
        flat = fields.flattened(row)
        meta = {key: value for key, value in row.items() if value not in (None, "")}
        article = RawArticle(place, "", meta=meta)
        key = _fill(article, flat, text_field, advice)
        has_field = has_field or key is not None
        if not has_field:
            keys |= dict.fromkeys(flat)
            if kind == "column":
                break
        yield with_metadata(article, flat, (key or "").rpartition(".")[0])
    if keys and not has_field:
        cause = f"has no {kind} {text_field!r}" if text_field else f"no {kind} is evidently the text"
        raise InputError(f"{name}: {cause}; {advice}. The {kind}s are {fields.listed(keys)}")


def with_metadata(article: RawArticle, flat: dict[str, Any], beside: str = "") -> RawArticle:
    """The article with its id, headline, date, source and URL, which leave `meta` unless they are nested."""
    for role, groups in _metadata_keys(tuple(flat), beside):
        for group in groups:
            if values := {key: value for key in group if (value := _label(flat[key]))}:
                key, *others = values
                if role == "date" and others:
                    key = _one_date(values, article.place)
                setattr(article, role, values[key])
                article.meta.pop(key, None)
                break
    if not article.url and re.match("https?://", article.source or ""):  # as LangChain's loaders have it
        article.source, article.url = None, article.source
    return article


@lru_cache(maxsize=256)
def _metadata_keys(keys: tuple[str, ...], beside: str) -> list[tuple[str, list[tuple[str, ...]]]]:
    places = dict.fromkeys(["", f"{beside}.", "metadata.", "meta."])
    roles = {
        role: [group for within in places for group in fields.find(keys, role, within)]
        for role in ("id", "headline", "date", "source", "url")
    }
    return [(role, groups) for role, groups in roles.items() if groups]


def _label(value: Any) -> Any:
    value = value[0] if isinstance(value, list) and value else value
    if isinstance(value, dt.date):
        return value
    return " ".join((fields.label(value) or "").replace("\0", "").split())


def _one_date(values: dict[str, Any], place: str) -> str:
    moments = {}
    for key, value in values.items():
        with suppress(InputError):
            moments[key] = instant(parse_date(value))
    first = next(iter(moments or values))
    for key, moment in moments.items():
        if abs(moment - moments[first]) >= dt.timedelta(hours=38):  # a day, in any zone
            raise fields.ambiguous(place, first, key, "date")
    return first


@lru_cache(maxsize=256)
def _text_keys(keys: tuple[str, ...], text_field: str | None) -> tuple[tuple[str, ...], ...]:
    """The keys that are most plainly the text, and then those inside objects."""
    if text_field:
        return ((text_field,),) if text_field in keys else fields.named(keys, fields.plain(text_field))
    inner = {key: key.rpartition(".") for key in keys if "." in key and "[]" not in key}
    nested = tuple(
        key
        for key, (outer, _, last) in inner.items()
        if fields.is_named(last, "text")
        and not fields.is_named(outer.rpartition(".")[2], "teaser", "headline")
    )
    # Beside a field that is plainly the text, "story" or "article" is a label and cannot stand in for it.
    return tuple(filter(None, [*fields.find(keys, "text")[:1], nested]))


def _fill(article: RawArticle, flat: dict[str, Any], text_field: str | None, advice: str) -> str | None:
    """Give the article its text. The result is the key that holds it, or should."""
    keys = tuple(flat)
    own, nested = (*_text_keys(keys, text_field), (), ())[:2]
    given = [key for key in own if flat[key] not in (None, "")]
    usable = [key for key in given if isinstance(flat[key], str | list)] or given
    texts = {key: text for key in usable if (text := _text(flat[key], f"{article.place}: {key!r}")).strip()}
    for key in (key for key in nested if isinstance(flat[key], str)):
        fuller = _text(flat[key], article.place)
        if any(len(fuller) > len(text) and teasers.is_opening_of(text, fuller) for text in texts.values()):
            texts[key] = fuller
    chosen = _fullest(texts, article.place, advice) if len(texts) > 1 else next(iter(texts), None)
    if chosen and _is_notice(texts[chosen], flat) and not text_field:
        chosen = None
    if chosen and not teasers.is_cut(texts[chosen], surely=True):
        article.text = texts[chosen]
        article.meta.pop(chosen, None)
        return chosen
    places = dict.fromkeys(["", *(key[: key.rfind(".") + 1] for key in own), "fields."])
    teaser_keys = [
        key for at in places if not text_field for group in fields.find(keys, "teaser", at) for key in group
    ]
    strings = {key: value for key, value in flat.items() if value and isinstance(value, str)}
    found = [_text(strings[key], article.place) for key in teaser_keys if key in strings]
    longest = max([_HEADLINE_WORDS, *(text.count(" ") for text in found)])
    if not own and any(text.count(" ") > longest for key, text in strings.items() if key not in teaser_keys):
        return None  # the article is there, under a name that we do not know
    if found := [texts[chosen], *found] if chosen else found:
        headline = with_metadata(RawArticle(article.place, ""), flat).headline
        article.text, article.is_teaser = teasers.whole_sentences(found) or headline or "", True
    return chosen or next(iter([*own, *teaser_keys]), None)


def _is_notice(text: str, flat: dict[str, Any]) -> bool:
    """Such as "Only available in paid plans", where the teaser is all that there is of the article."""
    keys = (key for group in fields.find(tuple(flat), "teaser") for key in group)
    return not text.endswith(".") and any(_is_label(text, str(flat[key])) for key in keys)


def _is_label(text: str, beside: str) -> bool:
    return len(text.split(None, _LABEL_WORDS)) <= _LABEL_WORDS < len(beside.split()) / 3


def _fullest(texts: dict[str, str], place: str, advice: str) -> str:
    """The longest, if each of the others is its teaser, its copy or a mere label."""
    whole = [key for key, text in texts.items() if not teasers.is_cut(text, surely=True)] or list(texts)
    best = max(whole, key=lambda key: len(texts[key]))
    for key in whole:
        is_teaser = teasers.is_cut(texts[key]) or teasers.is_opening_of(texts[key], texts[best])
        if not (_is_label(texts[key], texts[best]) or is_teaser or "full" in best.lower()):
            first, second = sorted([key, best], key=whole.index)
            raise fields.ambiguous(place, first, second, "text", advice)
    return best


def _text(value: Any, place: str) -> str:
    if isinstance(value, list) and all(isinstance(item, str | None) for item in value):
        return paragraphs(block for item in value if item for block in _text(item, place).split("\n\n"))
    if not isinstance(value, str):
        raise InputError(f"{place} must be text, not {fields.kind_of(value)}")
    if "<" not in value or not ((has_paragraphs := _MARKED_UP.search(value)) or _LINK.search(value)):
        return value
    from multigist.readers.articles.html_text import html_text

    return html_text(value if has_paragraphs else "<p>".join(split_paragraphs(value)), place)


def _json_rows(text: str, file: File) -> Iterator[tables.Row]:
    if suffix_of(file.name) in jsonl.SUFFIXES:
        values = jsonl.parse_lines(enumerate(text.split("\n"), 1), file.name)
    else:
        values = jsonl.values(text, file.name)
    for line, value in values:
        yield from _rows(value, f"{file.name}, line {line}", file.text_field)


def _rows(value: Any, place: str, text_field: str | None) -> Iterator[tables.Row]:
    items = _article_list(value, place, text_field, _DEEPEST_LIST)
    for number, item in enumerate([value] if items is None else items, 1):
        here = place if items is None else f"{place}, item {number}"
        if isinstance(item, str):
            yield here, {text_field or "text": item}
        elif isinstance(item, dict) and isinstance(item.get("documents"), list) and items is value:
            yield from _rows(item, here, text_field)  # a list of topics
        elif isinstance(item, dict):
            yield here, item
        elif item is not None:
            raise InputError(f"{here}: a document must be an object or text, not {fields.kind_of(item)}")


def _article_list(value: Any, place: str, text_field: str | None, depth: int) -> list[Any] | None:
    """The list of articles that a value is or holds; None when it is one article."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or not depth:
        return None
    if isinstance(value.get("documents"), list):
        return list(value["documents"])
    if columns := tables.column_rows(value):
        return columns
    own = [value[key] for group in _text_keys(tuple(value), text_field) for key in group]
    is_titled = bool(fields.find(tuple(value), "headline"))
    if own and (is_titled or any(isinstance(inner, str) for inner in own)):
        return None

    def is_article(item: Any) -> bool:
        flat = fields.flattened(fields.plain_values(item, place)) if isinstance(item, dict) else {}
        return bool(_text_keys(tuple(flat), text_field))

    lists = [
        found
        for key, inner in value.items()
        if (found := _article_list(inner, place, text_field, depth - 1)) is not None
        and (key.lower() in _LIST_NAMES or any(map(is_article, found)))
    ]
    if lists:
        return [item for found in lists for item in found]
    by_id = [] if is_titled else [{"id": key, **inner} for key, inner in value.items() if is_article(inner)]
    return by_id if len(by_id) > 1 else None


def as_documents(given: Documents, limit: int | None = None) -> list[Document]:
    """From texts, Documents, dicts, a data frame or other libraries' documents; or from one alone."""
    size = len(given) if isinstance(given, Sized) and not isinstance(given, str | bytes | Mapping) else 0
    items = [] if limit and size > limit else list(islice(_items(given), limit and limit + 1))
    if limit and max(size, len(items)) > limit:
        how_many = f"{size:,}" if size else "the"
        raise LimitError(f"{how_many} documents are past the limit of {limit:,} a topic")
    rows = [
        (f"document {number}", _object_row(item))
        for number, item in enumerate(items, 1)
        if not isinstance(item, Document | str)
    ]
    articles = list(_from_rows(rows, "the documents", "field", advice="call the right one 'text'"))
    settle_dates(articles)
    uses = Counter(article.id for article in articles)
    made = (article.document(article.id if uses[article.id] == 1 else None) for article in articles)
    return [
        item if isinstance(item, Document) else Document(item) if isinstance(item, str) else next(made)
        for item in items
    ]


def _items(given: Any) -> Iterable[Any]:
    if isinstance(given, Mapping):
        return tables.column_rows(given) or [dict(given)]
    if (rows := tables.frame_rows(given)) is not None:
        return rows
    is_row = _is_series(given) and fields.find(tuple(given.keys()), "text")
    is_one = is_row or isinstance(given, str | bytes) or hasattr(given, "read") or _other_document(given)
    return given if isinstance(given, Iterable) and not is_one else [given]


def _object_row(item: Any) -> Mapping[str, Any]:
    if isinstance(item, Mapping):
        return item
    if row := _other_document(item):
        return row
    if hasattr(item, "_asdict") or _is_series(item):
        return dict(item.to_dict() if _is_series(item) else item._asdict())
    if fields.plain_values(item, "a document") is None:  # a gap in a column of texts
        return {"text": None}
    raise InputError(
        f"expected a Document, a string, a dict or a data frame, not {type(item).__name__}; "
        "mg.read reads files"
    )


def _is_series(item: Any) -> bool:
    """In pandas, a row or a column."""
    return hasattr(item, "keys") and hasattr(item, "to_dict")


def _other_document(item: Any) -> dict[str, Any] | None:
    for text, id, about in _ATTRIBUTES:
        if isinstance(getattr(item, about, None), Mapping) and isinstance(getattr(item, text, None), str):
            row = metadata_row(getattr(item, text), getattr(item, about))
            return {**row, "id": row.get("id") or getattr(item, id, None)}
    return None


def metadata_row(text: str, metadata: Mapping[str, Any]) -> dict[str, Any]:
    """What the metadata calls "content" or "body" is no rival of the text."""
    others = {key: value for key, value in metadata.items() if not fields.is_named(key, "text")}
    return others | {"text": text}
