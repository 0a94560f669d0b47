"""What a run must remember of each topic. It is kept on disk, so that memory stays flat."""

import pickle
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from multigist.records.document import Document
from multigist.records.errors import MultigistError
from multigist.records.topic import Topic

_TABLES = """
    pragma journal_mode = off;
    create table finished (id text primary key, fingerprint text) without rowid;
    create table met (id text primary key, place text) without rowid;
    create table kept (id text primary key, documents blob);
    create table waiting (place text, topic blob);
"""


class Ledger:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._run = database.execute

    def finish(self, id: str, fingerprint: str) -> None:
        self._run("insert or replace into finished values (?, ?)", (id, fingerprint))

    def finished(self, id: str) -> str | None:
        """The fingerprint of the topic's row, if an earlier run wrote one."""
        found: str | None = self._one("select fingerprint from finished where id = ?", id)
        return found

    def meet(self, id: str, place: str) -> str | None:
        """Where this id was met before, if it was."""
        is_new = self._run("insert or ignore into met values (?, ?)", (id, place)).rowcount
        return None if is_new else str(self._one("select place from met where id = ?", id))

    def keep(self, topic: Topic) -> None:
        self._run("insert or ignore into kept values (?, ?)", (topic.id, pickle.dumps(topic.documents)))

    def documents(self, id: str) -> tuple[Document, ...] | None:
        found = self._one("select documents from kept where id = ?", id)
        return None if found is None else pickle.loads(found)

    def put_off(self, place: str, topic: Topic) -> None:
        self._run("insert into waiting values (?, ?)", (place, pickle.dumps(topic)))

    def waiting(self) -> Iterator[tuple[str, Topic]]:
        for place, topic in self._run("select place, topic from waiting order by rowid"):
            yield place, pickle.loads(topic)

    def _one(self, query: str, id: str) -> Any:
        return (self._run(query, (id,)).fetchone() or [None])[0]


@contextmanager
def temporary_ledger() -> Iterator[Ledger]:
    # With no name, SQLite makes a private file that goes away even after a kill.
    with closing(sqlite3.connect("")) as database:
        try:
            database.executescript(_TABLES)
            yield Ledger(database)
        except sqlite3.OperationalError as error:
            raise MultigistError(f"the temporary folder cannot be written: {error}; set TMPDIR") from None
