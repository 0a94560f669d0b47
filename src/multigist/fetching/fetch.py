"""Addresses of feeds and pages, and OPML lists of them, to Documents."""

import io
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from multigist.fetching import is_address, is_list
from multigist.fetching.client import Cache, Client, Link, Page
from multigist.readers import files
from multigist.readers.articles.raw import distinct
from multigist.readers.documents import read
from multigist.readers.markup import parse_xml
from multigist.records.document import Document, made_id
from multigist.records.errors import InputError, LimitError, MultigistError, OptionError
from multigist.records.note import Note, OnNote, counted

MAX_ADDRESSES = 5000  # in one list
AT_ONCE = 16
_ARTICLE_TYPES = ("text/html", "application/xhtml+xml", "application/pdf", "text/plain", "")
_SUFFIXES = {"text/html": ".html", "application/xhtml+xml": ".html", "text/csv": ".csv"}
_FEED, _ITEM = re.compile(rb"<(?:rss|feed|rdf:RDF)[\s>]"), re.compile(rb"<(?:\w+:)?(?:item|entry)[\s>]")
_WORD = re.compile(r"\w{4,}")

Item = tuple[Document, Link | None]  # with the link that leads to its whole text


def fetch(
    urls: files.PathLike | Iterable[files.PathLike],
    full_text: bool = False,
    *,
    memory: files.PathLike | None = None,
    on_note: OnNote | None = None,
) -> list[Document]:
    """The articles of feeds and pages. `urls` are http or https addresses, or OPML files that list them.

    full_text: follow each item's link, since most feeds carry only teasers.
    memory: a digest's memory, in which answers are kept so that nothing unchanged is downloaded again.
    on_note: is told of each source that cannot be read. If none can, that is an InputError.
    """
    given = [urls] if isinstance(urls, str | os.PathLike) or not isinstance(urls, Iterable) else list(urls)
    if not given:
        raise OptionError("no address was given")
    for each in given:
        if not isinstance(each, str | os.PathLike) or not (is_address(each) or is_list(each)):
            raise OptionError(f"{str(each)[:80]!r} is neither an http or https address nor an OPML file")
    if memory is None:
        return Fetching(None, on_note).documents(given, full_text)
    from multigist.stories.memory import opened  # SciPy is slow to import

    with opened(memory) as cache:
        return Fetching(cache, on_note).documents(given, full_text)


class Fetching:
    """Downloads run in threads. The answers are read in the caller's, since some readers allow no others."""

    def __init__(
        self,
        cache: Cache | None,
        on_note: OnNote | None,
        on_progress: Callable[[int, int], object] = lambda done, total: None,
        public_only: bool = False,
    ) -> None:
        self.cache, self.on_note, self.on_progress = cache, on_note or (lambda note: None), on_progress
        self.private: frozenset[str] | None = frozenset() if public_only else None  # see Link
        self.dead: dict[str, str] = {}  # the cause, for each address
        self.answered = 0
        self.feeds: set[str] = set()  # the addresses that a list calls feeds

    def documents(
        self,
        sources: Sequence[files.PathLike],
        full_text: bool,
        local: Sequence[Document] = (),
        text_field: str | None = None,
    ) -> list[Document]:
        """`local` documents come first. Nothing tells where they are from, so their links count as public."""
        links = []
        for each in sources:
            given = Link(files.name_of(each), self.private)
            links += [given] if is_address(each) else self._listed(files.read_text(each), given)
        items: list[Item] = [(each, Link(each.url, frozenset()) if each.url else None) for each in local]
        with closing(Client(self.cache)) as client:
            fetched = self._items(client, links, text_field, lists=True)
            items += {(each.url, each.headline, each.text): (each, link) for each, link in fetched}.values()
            failures = [
                f"{_shown(url) if is_address(url) else Path(url).name}: {cause}"
                for url, cause in sorted(self.dead.items())
            ]
            if failures and not (items or self.answered):
                others = f" (and {counted(len(failures) - 1, 'other source')})" if failures[1:] else ""
                raise InputError(f"could not read {failures[0]}{others}")
            for failure in failures:
                self.on_note(Note("unreachable", f"could not read {failure}"))
            found = self._whole(client, items) if full_text else [each for each, _ in items]
        ids = distinct(each.id for each in found)
        return [each if each.id == id else replace(each, id=id) for each, id in zip(found, ids, strict=True)]

    def _items(self, client: Client, links: list[Link], text_field: str | None, lists: bool) -> list[Item]:
        """With `lists`, an answer may be an OPML list, whose feeds are then fetched too."""
        found: dict[Link, list[Item]] = {}
        listed: list[Link] = []
        for link, get in self._downloads(client, links, followed=False):
            try:
                page = get()
                if lists and b"<opml" in page.body[:1000]:
                    listed += self._listed(files.decode(page.body, _shown(link.url)), page.link)
                else:
                    if link.url in self.feeds and page.type == "text/html" and not _FEED.search(page.body):
                        raise InputError("it is a web page, not a feed")  # such as a site's login
                    found[link] = _read(page, text_field, self.on_note)
                    self.answered += 1
            except InputError as error:
                self.dead[link.url] = str(error)
        items = [item for link in dict.fromkeys(links) for item in found.get(link, ())]
        return items + (self._items(client, sorted(listed), text_field, lists=False) if listed else [])

    def _listed(self, text: str, source: Link) -> list[Link]:
        """The feeds and pages of an OPML list, which may lead wherever the list itself may."""
        name, links = _shown(source.url), []
        for outline in parse_xml(text, name, lenient=True).iter("{*}outline"):
            fields = {str(key).lower(): str(value).strip() for key, value in outline.items()}
            if url := re.sub("^feed://", "http://", fields.get("xmlurl") or fields.get("url", "")):
                links.append(source._replace(url=url))
                self.feeds.update([url] if fields.get("xmlurl") else [])
        if not links:
            raise InputError(f"{name}: lists no feeds")
        if len(links) > MAX_ADDRESSES:
            raise LimitError(f"{name}: is past the limit of {MAX_ADDRESSES:,} addresses")
        return links

    def _whole(self, client: Client, items: list[Item]) -> list[Document]:
        """With a cache, an item's link is followed once, and again only if the item changes."""
        texts: dict[int, str] = {}
        wanted: dict[Link, list[int]] = defaultdict(list)
        for place, (each, link) in enumerate(items):
            if link and self.cache is not None and (stored := self.cache.get(_key(each))) is not None:
                texts[place] = stored.decode()
            elif link:
                wanted[link].append(place)
        causes: Counter[str] = Counter()
        for link, get in self._downloads(client, list(wanted), followed=True):
            try:
                text = _article(get(), items[wanted[link][0]][0])
            except InputError as error:
                text = ""
                causes[f"{_site(link.url)}: {error}"] += len(wanted[link])
            for place in wanted[link]:
                texts[place] = text
                if self.cache is not None:
                    self.cache[_key(items[place][0])] = text.encode(errors="replace")
        for cause, times in sorted(causes.items()):
            self.on_note(Note("teaser", f"kept the feed's text of {counted(times, 'item')} from {cause}"))
        return [
            replace(each, text=texts[place]) if len(texts.get(place, "")) > len(each.text) else each
            for place, (each, _) in enumerate(items)
        ]

    def _downloads(
        self, client: Client, links: list[Link], followed: bool
    ) -> Iterator[tuple[Link, Callable[[], Page]]]:
        """As they arrive. The hosts take turns, so that the threads do not all queue for one."""
        turns: Counter[str] = Counter()
        turn = {}
        for link in dict.fromkeys(links):
            turns[_site(link.url)] += 1
            turn[link] = turns[_site(link.url)]
        pool = ThreadPoolExecutor(AT_ONCE)
        try:
            jobs = {
                pool.submit(client.get, link, followed=followed): link
                for link in sorted(turn, key=turn.__getitem__)
            }
            self.on_progress(0, len(turn))
            for done, job in enumerate(as_completed(jobs), 1):
                yield jobs.pop(job), job.result
                self.on_progress(done, len(turn))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)


def _read(page: Page, text_field: str | None, on_note: OnNote) -> list[Item]:
    """A feed's address may hold a key, so it is kept out of ids and messages."""
    url, file = page.link.url, io.BytesIO(page.body)
    # The readers go by the name's suffix, and take a feed's relative links from it.
    file.name = name = f"{url}#{_SUFFIXES.get(page.type, '')}"

    def cleaned(message: object) -> str:
        return str(message).replace(name, _shown(url))

    is_feed = _FEED.search(page.body, 0, 5000)
    if is_feed and not _ITEM.search(page.body):  # a quiet feed is not a dead one
        return []
    try:
        found = read(
            file, text_field=text_field, on_note=lambda note: on_note(Note(note.code, cleaned(note)))
        )
    except MultigistError as error:
        raise InputError(str(error).replace(f"{name}: ", "it ").replace(f"{name}, ", "")) from None
    if len(found) == 1 and page.type in _ARTICLE_TYPES and not is_feed:
        return [(replace(found[0], id=url, url=url, source=found[0].source or _site(url)), None)]
    return [
        (
            replace(each, id=each.url or made_id(each.text, each.source, None))
            if each.id.startswith(name)
            else each,
            page.link._replace(url=each.url) if each.url else None,
        )
        for each in found
    ]


def _article(page: Page, item: Document) -> str:
    """A consent wall or a front page comes with a 200 as an article does, but is unlike the item."""
    if page.type not in _ARTICLE_TYPES:
        raise InputError("the link is to no article")
    found = [each for each, _ in _read(page, None, lambda note: None)]
    asked = set(_WORD.findall(f"{item.headline or ''} {item.text[:300]}".lower()))
    if len(found) != 1 or 3 * len(asked.intersection(_WORD.findall(found[0].text.lower()))) < len(asked):
        raise InputError("the page is not the item's article")
    return found[0].text


def _key(item: Document) -> str:
    return f"{item.url}\0{item.text}"


def _shown(url: str) -> str:
    return re.sub(r"(?s)\?.+", "?…", re.sub(r"(?<=//)[^/]*@", "", url))


def _site(url: str) -> str:
    return re.split("[/?#]", _shown(url).partition("//")[2])[0] or "an address with no host"
