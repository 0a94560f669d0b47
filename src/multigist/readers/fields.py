"""Which of a row's fields is the text, the headline, the date and so on."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from multigist.readers.articles.drafts import Draft, paragraphs, refuse_deep
from multigist.records.errors import InputError

# Best first. Case, spaces and punctuation in a name do not count.
_NAMES = {
    "text": "text body content fulltext articletext articlebody bodytext maintext contenttext textcontent "
    "contents contenthtml article document story",
    "id": "id docid documentid articleid docno",
    "headline": "headline title articletitle heading",
    "date": "date published publishedat datepublished publisheddate publishdate publicationdate pubdate "
    "datepublish publishedon datetime timestamp createdat",
    "source": "source outlet publisher publication sourcename newspaper sitename site",
    "url": "url link weburl articleurl sourceurl permalink",
}
_TEXT_NAMES = frozenset(_NAMES["text"].split())
# A text that only mentions a tag must keep it, so it takes paragraph markup to count as HTML.
_MARKED_UP = re.compile(
    r"\A\s*<(?:!doctype|html|article|p|div|h[1-6])[\s>]|</p>\s*<p[\s>]|<br ?/?>\s*<br", re.I
)
_MOST_NAMES_LISTED = 30


def is_text_field(name: str, text_field: str | None) -> bool:
    return _plain(name) == _plain(text_field) if text_field else _plain(name) in _TEXT_NAMES


def from_row(row: Mapping[str, Any], place: str, text_field: str | None = None) -> Draft:
    """A row with no text gives a draft with none. Fields that play no part go to `meta`."""
    meta = {key: value for key, value in row.items() if value is not None and value != ""}
    # Beside a field that is plainly the text, "story" or "article" is a label and cannot stand in for it.
    key = next(iter(_roles(tuple(row), text_field)["text"]), None)
    text = _text(meta.pop(key), f"{place}: {key!r}") if key in meta else ""
    refuse_deep(meta, place)
    return labelled(Draft(place, text, meta=meta))


def labelled(draft: Draft) -> Draft:
    """The draft, with the fields that are its id, headline, date, source and URL moved out of `meta`."""
    roles = _roles(tuple(draft.meta), None)
    for role in ("id", "headline", "date", "source", "url"):
        for key in roles[role]:
            if (value := _label(draft.meta[key])) is not None:
                setattr(draft, role, value)
                if not isinstance(draft.meta[key], dict):
                    del draft.meta[key]
                break
    return draft


def require_text_field(names: Iterable[str], file: str, text_field: str | None, kind: str) -> None:
    names = list(dict.fromkeys(names))
    if names and not any(is_text_field(name, text_field) for name in names):
        listed = ", ".join(repr(name[:40]) for name in names[:_MOST_NAMES_LISTED])
        cause = f"has no {kind} {text_field!r}" if text_field else f"no {kind} is evidently the text"
        raise InputError(f"{file}: {cause}; name one with --text-field. The {kind}s are {listed}")


@lru_cache(maxsize=256)
def _roles(keys: tuple[str, ...], text_field: str | None) -> dict[str, list[str]]:
    """For each role, the keys that can play it, best first."""
    by_name: dict[str, list[str]] = {}
    for key in keys:
        by_name.setdefault(_plain(key), []).append(key)
    roles = {
        role: [key for name in names.split() for key in by_name.get(name, [])]
        for role, names in _NAMES.items()
    }
    if text_field:
        roles["text"] = [text_field] if text_field in keys else by_name.get(_plain(text_field), [])
    return roles


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())) or name


def _text(value: Any, place: str) -> str:
    if isinstance(value, dict) and "rendered" in value:  # WordPress
        value = value["rendered"]
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = paragraphs(value)
    if not isinstance(value, str):
        raise InputError(f"{place} must be text, not {kind_of(value)}")
    if "<" in value and _MARKED_UP.search(value):
        from multigist.readers.articles.blocks import html_text

        return html_text(value, place)
    return value.replace("\r\n", "\n").replace("\0", "")


def _label(value: Any) -> str | None:
    if isinstance(value, dict):  # as in {"source": {"id": "...", "name": "..."}}
        value = value.get("name") or value.get("rendered")
    if value is None or isinstance(value, dict | list | bool):
        return None
    return " ".join(str(value).split()) or None


def kind_of(value: Any) -> str:
    """A value's type in JSON's words."""
    kinds = {dict: "an object", list: "a list", str: "text", bool: "true or false", type(None): "null"}
    return kinds.get(type(value), "a number")
