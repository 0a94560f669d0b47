"""The memory's file: one SQLite transaction a run, so that a run is remembered whole or not at all."""

import hashlib
import os
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from multigist.records.errors import InputError, OptionError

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


def key(*parts: str | None) -> bytes:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).digest()


class Database:
    """It is also the cache of fetched answers, which several threads use."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.execute, self.executemany = connection.execute, connection.executemany
        self.today, self._lock = int(time.time() // 86_400), threading.Lock()

    def get(self, address: str) -> bytes | None:
        with self._lock:
            self.execute("UPDATE answers SET used = ? WHERE key = ?", (self.today, key(address)))
            row = self.execute("SELECT content FROM answers WHERE key = ?", (key(address),)).fetchone()
        return zlib.decompress(row[0]) if row else None

    def __setitem__(self, address: str, content: bytes) -> None:
        with self._lock:
            self.execute(
                "REPLACE INTO answers VALUES (?, ?, ?)", (key(address), zlib.compress(content), self.today)
            )


@contextmanager
def opened(path: str | os.PathLike[str] | None) -> Iterator[Database | None]:
    """Changes are kept only if the block ends without an error. A second run waits for the first."""
    if path is None:
        yield None
        return
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in os.fspath(path):
        raise OptionError(f"memory must be the path of a file, not {path!r}")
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
