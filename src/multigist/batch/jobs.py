"""A stream of topics to jobs: each id once, and with the documents that its `since` names."""

import pickle
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any

from multigist.batch.plan import Job
from multigist.readers.jsonl import OnError
from multigist.records.document import Document
from multigist.records.errors import InputError, MultigistError
from multigist.records.topic import Topic

Placed = Iterator[tuple[str, Topic]]

_TABLES = """
    pragma journal_mode = off;
    create table finished (id text primary key, fingerprint text) without rowid;
    create table seen (id text primary key, place text) without rowid;
    create table kept (id text primary key, documents blob);
    create table postponed (place text, topic blob);
"""


class RunState:
    """What a run must remember of each topic. It is kept on disk, so that memory stays flat."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._run = database.execute

    def finish(self, id: str, fingerprint: str) -> None:
        self._run("insert or replace into finished values (?, ?)", (id, fingerprint))

    def finished(self, id: str) -> str | None:
        """The fingerprint of the topic's row, if an earlier run wrote one."""
        found: str | None = self._one("select fingerprint from finished where id = ?", id)
        return found

    def register(self, id: str, place: str) -> str | None:
        """Where this id was seen before, if it was."""
        is_new = self._run("insert or ignore into seen values (?, ?)", (id, place)).rowcount
        return None if is_new else str(self._one("select place from seen where id = ?", id))

    def keep(self, topic: Topic) -> None:
        self._run("insert or ignore into kept values (?, ?)", (topic.id, pickle.dumps(topic.documents)))

    def documents(self, id: str) -> tuple[Document, ...] | None:
        found = self._one("select documents from kept where id = ?", id)
        return None if found is None else pickle.loads(found)

    def postpone(self, place: str, topic: Topic) -> None:
        self._run("insert into postponed values (?, ?)", (place, pickle.dumps(topic)))

    def postponed(self) -> Iterator[tuple[str, Topic]]:
        for place, topic in self._run("select place, topic from postponed order by rowid"):
            yield place, pickle.loads(topic)

    def _one(self, query: str, id: str) -> Any:
        return (self._run(query, (id,)).fetchone() or [None])[0]


@contextmanager
def temporary_state() -> Iterator[RunState]:
    # With no name, SQLite makes a private file that goes away even after a kill.
    with closing(sqlite3.connect("")) as database:
        try:
            database.executescript(_TABLES)
            yield RunState(database)
        except sqlite3.OperationalError as error:
            raise MultigistError(f"the temporary folder cannot be written: {error}; set TMPDIR") from None


def jobs_of(
    topics: Placed, again: Callable[[], Placed] | None, state: RunState, on_error: OnError
) -> Iterator[Job]:
    """In the topics' order, but one whose `since` names a topic further on comes last.

    Documents are kept only once a `since` is met; `again` then reads those that went before. A stream
    that cannot be read again is kept from its start.
    """
    for count, (place, topic) in enumerate(topics):
        if first := state.register(topic.id, place):
            on_error(InputError(f"{place}: the id {topic.id!r} is already that of the topic at {first}"))
            continue
        if topic.since and again:
            for _, earlier in islice(again(), count):
                state.keep(earlier)
            again = None
        if not again:
            state.keep(topic)
        try:
            yield _job(place, topic, state)
        except InputError:
            state.postpone(place, topic)
    for place, topic in state.postponed():
        try:
            yield _job(place, topic, state)
        except InputError as error:
            on_error(error)


def _job(place: str, topic: Topic, state: RunState) -> Job:
    since: list[Document] = []
    for id in dict.fromkeys(topic.since):
        documents = state.documents(id)
        if id == topic.id or not documents:
            which = (
                "the topic itself" if id == topic.id else "which is missing, unreadable or has no documents"
            )
            raise InputError(f'{place}: topic {topic.id!r}: "since" names {id!r}, {which}')
        since += documents
    return Job(place, topic, tuple(since))
