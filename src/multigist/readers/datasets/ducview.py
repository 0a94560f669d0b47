"""DUCView's pyramids (.pyr), and its annotations of summaries (.pan), each of which holds its pyramid."""

import re
from bisect import bisect_right
from itertools import islice
from math import prod
from typing import NamedTuple

from multigist.readers import files
from multigist.readers.markup import Element, error_at, read_xml, text_of
from multigist.records.errors import InputError, LimitError
from multigist.records.note import Note, OnNote
from multigist.records.topic import Summary, Topic, Unit

_UNMATCHED = "0"  # the uid that gathers what matches no unit

# Limits on the pattern that marks the references.
MOST_CHARACTERS = 1000
MOST_REPEATS = 100_000  # the product of its least counts: compiling writes each repeat out
MOST_MATCHES = 10_000
SECONDS = 1.0

_QUOTED_OR_ESCAPED = re.compile(r"\\Q(.*?)(?:\\E|\Z)|\\.", re.S)
_LEAST_COUNT = re.compile(r"\{([\d\s]+)")


class Annotated(NamedTuple):
    """`topic` holds the references and the units. A .pyr file has no summary."""

    topic: Topic
    summary: Summary | None


def read_ducview(path: files.PathLike, on_note: OnNote | None = None) -> Annotated:
    """The topic's id, and the summary's system, is the file's name without its extension."""
    root, name = read_xml(path), files.name_of(path)
    pyramid = root if root.tag == "pyramid" else root.find("pyramid")
    if pyramid is None:
        raise error_at(root, name, "not a DUCView file: it has no <pyramid>")
    scus = _by_uid(pyramid, name)
    references, starts = _references(pyramid, name)
    if not starts and on_note:
        cause = "no <startDocumentRegEx> marks the references"
        on_note(Note("unmarked-references", f"{name}: {cause}, so the heaviest unit gives their number"))
    holders = [_holders(scu, starts, name) for scu in scus.values()]
    if starts and not any(0 in each for each in holders):  # only a preamble comes before the first mark
        references = references[1:]
    units = (Unit(_label(scu), len(each)) for scu, each in zip(scus.values(), holders, strict=True))
    topic = Topic(files.stem_of(name), references=tuple(references), units=tuple(units))
    if root is pyramid:
        return Annotated(topic, None)
    if (annotation := root.find("annotation")) is None:
        raise error_at(root, name, f"<{root.tag}> has no <annotation>")
    return Annotated(topic, _summary(annotation, topic.id, list(scus), name))


def _by_uid(pyramid: Element, name: str) -> dict[str, Element]:
    scus: dict[str, Element] = {}
    for scu in pyramid.iterfind("scu"):
        if scus.setdefault(_uid(scu, name), scu) is not scu:
            raise error_at(scu, name, f"a second unit has the uid {_uid(scu, name)!r}")
    if not scus:
        raise error_at(pyramid, name, "the pyramid has no units")
    return scus


def _references(pyramid: Element, name: str) -> tuple[list[str], list[int]]:
    """The text before the first mark and after each, and where the marks start, counted as Java does."""
    text, pattern = _lines(pyramid), pyramid.find("startDocumentRegEx")
    if pattern is None or not text_of(pattern):
        return [], []
    spans = _match_spans(pattern.text or "", text, f"{name}, line {pattern.sourceline}")
    if not spans:
        return [], []
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    texts = [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]
    starts, before = [0], 0
    for start, _ in spans:
        starts.append(starts[-1] + len(text[before:start].encode("utf-16-le")) // 2)
        before = start
    return texts, starts[1:]


def _holders(scu: Element, starts: list[int], name: str) -> set[int]:
    """The references that express a unit. Without marks, each contributor is taken for one."""
    contributors = scu.findall("contributor")
    if not starts:
        return set(range(len(contributors)))
    return {bisect_right(starts, _start(contributor, name)) for contributor in contributors}


def _start(contributor: Element, name: str) -> int:
    part = contributor.find("part")
    start = "" if part is None else part.get("start", "").strip()
    if not start.isdecimal() or len(start) > 10:
        raise error_at(contributor, name, 'a contributor needs a <part start="NUMBER">')
    return int(start)


def _label(scu: Element) -> str:
    labels = (each.get("label", "").strip() for each in scu.iter("scu", "contributor", "part"))
    return next(filter(None, labels), "")


def _summary(annotation: Element, id: str, uids: list[str], name: str) -> Summary:
    index, present, unmatched = {uid: place for place, uid in enumerate(uids)}, set(), 0
    for peer in annotation.iterfind("peerscu"):
        uid, contributors = _uid(peer, name), len(peer.findall("contributor"))
        if uid == _UNMATCHED:
            unmatched += contributors
        elif contributors and uid not in index:
            raise error_at(peer, name, f"the pyramid has no unit with the uid {uid!r}")
        elif contributors:
            present.add(index[uid])
    return Summary(id, id, _lines(annotation).strip(), {}, tuple(sorted(present)), unmatched)


def _uid(element: Element, name: str) -> str:
    if not (uid := element.get("uid", "").strip()):
        raise error_at(element, name, f"<{element.tag}> has no uid")
    return uid.lstrip("0") or _UNMATCHED


def _lines(parent: Element) -> str:
    return "\n".join(line.text or "" for line in parent.iterfind("text/line"))


def _match_spans(pattern: str, text: str, place: str) -> list[tuple[int, int]]:
    """Of a regular expression in Java's syntax, run within bounds of time and memory."""
    # Unlike re, it has Java's classes and named groups, and a time limit.
    import regex

    if len(pattern) > MOST_CHARACTERS:
        raise LimitError(f"{place}: the pattern is past the limit of {MOST_CHARACTERS:,} characters")
    if prod(int("0" + "".join(count.split())) or 1 for count in _LEAST_COUNT.findall(pattern)) > MOST_REPEATS:
        raise LimitError(f"{place}: the pattern is past the limit of {MOST_REPEATS:,} counted repeats")
    plain = _QUOTED_OR_ESCAPED.sub(lambda each: each[0] if each[1] is None else re.escape(each[1]), pattern)
    try:
        compiled = regex.compile(plain, regex.VERSION1 if "&&" in plain else regex.VERSION0)
    except Exception as error:  # its parser also lets KeyError, RecursionError and others through
        cause = f": {' '.join(str(error).split())}" if isinstance(error, regex.error) else ""
        raise InputError(f"{place}: not a valid pattern{cause}") from None
    try:
        spans = [found.span() for found in islice(compiled.finditer(text, timeout=SECONDS), MOST_MATCHES + 1)]
    except (TimeoutError, MemoryError):
        raise LimitError(f"{place}: the pattern is past the limit of {SECONDS:g} s of matching") from None
    if len(spans) > MOST_MATCHES:
        raise LimitError(f"{place}: the pattern is past the limit of {MOST_MATCHES:,} matches")
    return sorted(spans)
