"""What earlier digests showed: which articles, and the stories that they belong to.

The file is SQLite's, with one transaction a run, so that a run is remembered whole or not at all.
"""

import hashlib
import os
import sqlite3
import threading
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
from scipy.sparse import csr_array

from multigist.readers.files import refuse_folder
from multigist.records.digest import Story
from multigist.records.document import Document
from multigist.records.errors import InputError, OptionError
from multigist.records.topic import Topic
from multigist.stories.feed import Feed
from multigist.stories.linkage import Groups, matches, spanning, tightness
from multigist.stories.vectors import HASHED, cosines, hashed, heaviest
from multigist.text.arrays import Ints

FORMAT = 1
KEPT_DAYS = 90  # by the clock, not by the articles' dates, which may be wrong
CACHED_DAYS = 14  # since an answer was last wanted
WAIT = 600  # seconds, for another run to finish
_APPLICATION = int.from_bytes(b"mgst")
# `used` is the time at which a row last mattered, in whole days since 1970.
_TABLES = {
    "seen": "key BLOB PRIMARY KEY",
    "stories": "id TEXT PRIMARY KEY, title TEXT, sources INT, tightness, first INT, last INT, vector BLOB",
    "articles": "story TEXT, fields BLOB, text BLOB, quoted TEXT",
    "answers": "key BLOB PRIMARY KEY, content BLOB",
}

# A story's latest articles are kept, and of the others what was quoted, so that a day's work does not grow
# with the days before it. Only the very latest are read to the end: what is told again is an article's top.
KEPT, _WHOLE, _TOP = 12, 3, 1500  # articles, articles, characters
_SENSES = 80  # kept of a story's mean vector
_INERTIA = 10  # a story's past counts as this many sources at most, so that its vector follows the news
_ENTRY = np.dtype([("column", "<i4"), ("weight", "<f4")])


def _key(*parts: str | None) -> bytes:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).digest()


class Database:
    """It is also the cache of fetched answers, which several threads use."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.execute, self.executemany = connection.execute, connection.executemany
        self.today, self._lock = int(time.time() // 86_400), threading.Lock()

    def get(self, address: str) -> bytes | None:
        with self._lock:
            self.execute("UPDATE answers SET used = ? WHERE key = ?", (self.today, _key(address)))
            row = self.execute("SELECT content FROM answers WHERE key = ?", (_key(address),)).fetchone()
        return zlib.decompress(row[0]) if row else None

    def __setitem__(self, address: str, content: bytes) -> None:
        with self._lock:
            self.execute(
                "REPLACE INTO answers VALUES (?, ?, ?)", (_key(address), zlib.compress(content), self.today)
            )


@contextmanager
def opened(path: str | os.PathLike[str] | None) -> Iterator[Database | None]:
    """Changes are kept only if the block ends without an error. A second run waits for the first."""
    if path is None:
        yield None
        return
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in os.fspath(path):
        raise OptionError(f"memory must be the path of a file, not {path!r}")
    refuse_folder(path)
    try:
        connection = sqlite3.connect(
            Path(path).absolute(), 0.2, isolation_level=None, check_same_thread=False
        )
        with closing(connection):
            _lock(connection)
            database = Database(connection)
            _prepare(database, path)
            yield database
            connection.execute("COMMIT")
    except (sqlite3.Error, zlib.error) as error:
        raise InputError(f"{path}: cannot be used as a memory: {error}") from None


def _lock(connection: sqlite3.Connection) -> None:
    """The wait is ours, since SQLite's own cannot be interrupted."""
    deadline = time.monotonic() + WAIT
    while True:
        try:
            connection.execute("BEGIN EXCLUSIVE")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise


def _prepare(database: Database, path: str | os.PathLike[str]) -> None:
    run = database.execute
    application, version = (
        run(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
    )
    if not application and not run("SELECT 1 FROM sqlite_master").fetchone():
        run(f"PRAGMA application_id = {_APPLICATION}")
        run(f"PRAGMA user_version = {FORMAT}")
        for table, columns in _TABLES.items():
            run(f"CREATE TABLE {table} ({columns}, used INT)")
            run(f"CREATE INDEX {table}_used ON {table} (used)")
        run("CREATE INDEX articles_story ON articles (story)")
    elif application != _APPLICATION:
        raise InputError(f"{path}: is another program's database, not a memory")
    elif version != FORMAT:
        raise InputError(f"{path}: is a memory of format {version}, and this multigist reads format {FORMAT}")
    for table in _TABLES:
        run(
            f"DELETE FROM {table} WHERE used < ?",
            (database.today - (CACHED_DAYS if table == "answers" else KEPT_DAYS),),
        )


class Memory:
    """Stories are numbered as the rows of `groups`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        query = "SELECT id, title, sources, tightness, first, last, vector FROM stories ORDER BY id"
        columns = list(zip(*database.execute(query), strict=True)) or [()] * 7
        self.ids: Sequence[str] = columns[0]
        self._titles, self.sources = columns[1], np.array(columns[2], np.int64)
        entries = np.frombuffer(b"".join(columns[6]), _ENTRY)
        bounds = np.cumsum([0, *map(len, columns[6])]) // _ENTRY.itemsize
        mean = csr_array(
            (entries["weight"].copy(), entries["column"].copy(), bounds), (len(self.ids), HASHED)
        )
        self.groups = Groups(mean, np.array(columns[3]), np.array(columns[4:6], np.int64).T)

    def unseen(self, documents: list[Document]) -> list[Document]:
        """An article is not forgotten while a feed still carries it."""
        run, today = self._database.execute, self._database.today
        return [
            each
            for each in documents
            if not run("UPDATE seen SET used = ? WHERE key IN (?, ?)", (today, *_keys(each))).rowcount
        ]

    def recall(self, feed: Feed) -> tuple[Feed, list[Story]]:
        """The feed with the stories that continue remembered ones first, and those that they continue.

        Today's groups that continue one story become one. Where a group is like several stories, as the
        reports of two earthquakes are, each of its texts goes to the nearest.
        """
        alike = defaultdict(list)
        for group, row in matches(feed.comparable, self.groups):
            alike[group].append(row)
        story, texts = feed.label + len(self.ids), hashed(feed.texts[0], feed.terms)
        for group, rows in alike.items():
            own = (feed.label == group).nonzero()[0]
            story[own] = rows[0]
            if rows[1:]:
                story[own] = np.take(rows, cosines(texts[own], self.groups.mean[rows]).argmax(axis=1))
        known, label = np.unique(story, return_inverse=True)
        return replace(feed, label=label), list(map(self._story, known[known < len(self.ids)].tolist()))

    def _story(self, row: int) -> Story:
        query = "SELECT fields, text, quoted FROM articles WHERE story = ? ORDER BY rowid"
        articles, documents = self._database.execute(query, (self.ids[row],)).fetchall(), []
        for place, (fields, packed, quoted) in enumerate(articles, -len(articles)):
            text = zlib.decompress(packed).decode() if packed else ""
            if place < -_WHOLE or not packed:
                top = text if len(text) <= _TOP else text[: text.rfind(".", 0, _TOP) + 1]
                text = "\n\n".join(
                    filter(None, [top, *(each for each in quoted.split("\n\n") if each not in top)])
                )
            documents.append(Document(text, *msgspec.json.decode(fields)))
        topic = Topic(id=self.ids[row], documents=tuple(documents), title=self._titles[row])
        return Story(topic, int(self.sources[row]))

    def remember(self, stories: Sequence[Story], groups: Groups) -> None:
        """`groups` has a row for each story."""
        if not stories:
            return
        database, row_of = self._database, {id: row for row, id in enumerate(self.ids)}
        sizes = np.array([story.sources for story in stories])
        known = np.array([row_of.get(story.topic.id, -1) for story in stories])
        earlier = np.append(self.sources, 0)[known]
        groups = _blended(groups, self.groups, known, earlier.clip(0, _INERTIA), sizes)
        entries = np.empty(groups.mean.nnz, _ENTRY)
        entries["column"], entries["weight"] = groups.mean.indices, groups.mean.data
        vectors = np.split(entries, groups.mean.indptr[1:-1])
        columns = (earlier + sizes).tolist(), groups.tightness.tolist(), *groups.days.T.tolist()
        for story, vector, *figures in zip(stories, vectors, *columns, strict=True):
            row = story.topic.id, _storable(story.title), *figures, vector.tobytes(), database.today
            database.execute("REPLACE INTO stories VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            self._keep(story)
        seen = [each for story in stories for each in story.topic.documents]
        rows = ((each, database.today) for document in seen for each in _keys(document))
        database.executemany("REPLACE INTO seen VALUES (?, ?)", rows)

    def _keep(self, story: Story) -> None:
        run, id, quoted = self._database.execute, story.topic.id, defaultdict(list)
        for sentence in story.brief.sentences if story.brief else ():
            quoted[sentence.citations[0].document].append(sentence.text)
        # The most central come first, and must be the last to go.
        for place, each in reversed(list(enumerate(story.topic.documents))):
            if place < KEPT or each.id in quoted:
                date = each.date and each.date.isoformat()
                fields = [
                    part and _storable(part) for part in (each.id, each.headline, date, each.source, each.url)
                ]
                text = zlib.compress(each.text.encode(errors="replace"), 1)
                row = (
                    id,
                    msgspec.json.encode(fields),
                    text,
                    _storable("\n\n".join(quoted[each.id])),
                    self._database.today,
                )
                run("INSERT INTO articles VALUES (?, ?, ?, ?, ?)", row)
        latest = "SELECT rowid FROM articles WHERE story = ?1 ORDER BY rowid DESC LIMIT ?2"
        run(
            f"UPDATE articles SET text = NULL WHERE story = ?1 AND text NOT NULL AND rowid NOT IN ({latest})",
            (id, KEPT),
        )
        run("DELETE FROM articles WHERE story = ? AND text IS NULL AND quoted = ''", (id,))


def _keys(document: Document) -> tuple[bytes, bytes]:
    """A text was seen if it comes again under its headline or at its address. A changed text is new."""
    text = " ".join(document.text.split())
    return _key(text, "headline", document.headline), _key(text, "url", document.url or document.headline)


def _blended(today: Groups, past: Groups, known: Ints, earlier: Ints, sizes: Ints) -> Groups:
    """Each row of `today` with the `known` row of `past`, weighted as `sizes` to `earlier`."""
    which, share = (known >= 0).nonzero()[0], earlier / (earlier + sizes)
    carried = csr_array((share[which], (which, known[which])), (len(known), len(past.tightness)))
    mean = today.mean.multiply((1 - share)[:, None]).tocsr() + carried @ past.mean
    days = today.days.copy()
    days[which] = spanning(
        np.vstack([days[which], past.days[known[which]]]), np.tile(np.arange(len(which)), 2)
    )
    return Groups(
        heaviest(mean, _SENSES), np.where(known >= 0, tightness(mean, earlier + sizes), today.tightness), days
    )


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()
