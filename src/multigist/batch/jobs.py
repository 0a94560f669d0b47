"""Topics to jobs, each id once and with the documents that its `since` names; and a job to a row."""

import hashlib
import pickle
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import asdict

from multigist.aspects.templates import NAMES
from multigist.briefs.settings import Settings, digest, settings
from multigist.briefs.summarize import make_brief
from multigist.methods.table import ORACLE, describe
from multigist.methods.table import method as method_named
from multigist.readers.jsonl import OnError
from multigist.records.document import Document
from multigist.records.errors import InputError, MultigistError, OptionError
from multigist.records.note import Note
from multigist.records.topic import Topic
from multigist.render.escape import as_row

Placed = Iterator[tuple[str, Topic]]

_TRIAL = Document("Heavy rain flooded the town on Monday, and nine people were hurt.")

_TABLES = """
    pragma journal_mode = off;
    create table finished (id text primary key, fingerprint text) without rowid;
    create table seen (id text primary key, place text) without rowid;
    create table kept (id text primary key, documents blob);
    create table postponed (place text, topic blob);
"""


class Job(NamedTuple):
    place: str
    topic: Topic
    since: tuple[Document, ...]  # of the topics that it names


class Outcome(NamedTuple):
    """A row and its notes, or why there is none."""

    row: str = ""
    notes: tuple[Note, ...] = ()
    error: str | None = None


@dataclass(frozen=True)
class Plan:
    """`signature` names all that must be the same for a run to be resumed."""

    system: str
    signature: str
    default: Settings
    by_category: Mapping[str, Settings]  # empty unless the aspects are left to each topic
    oracle: str | None  # the method as it was typed, if it needs each topic's references
    query: str | None
    since: tuple[Document, ...]

    def fingerprint(self, job: Job) -> str:
        """Of what a row is made from, so that a topic that has changed is not taken as finished."""
        topic = job.topic
        asked = repr((topic.title, topic.query, topic.category, self.oracle and topic.references))
        parts = [*sorted(map(_content, topic.documents)), asked, *sorted(map(_content, job.since))]
        return hashlib.sha256("\0".join(parts).encode(errors="surrogatepass")).hexdigest()[:16]

    def run(self, jobs: Sequence[Job]) -> list[Outcome]:
        return list(map(self._outcome, jobs))

    def _outcome(self, job: Job) -> Outcome:
        place = f"{job.place}: topic {job.topic.id!r}"
        try:
            row, notes = self._row(job)
        except MultigistError as error:
            return Outcome(error=f"{place}: {error}")
        except Exception as error:  # not even a fault of ours, or of a user's method, stops the other topics
            return Outcome(error=f"{place}: failed with {type(error).__name__}: {error}")
        return Outcome(row, tuple(Note(note.code, f"{place}: {note}") for note in notes))

    def _row(self, job: Job) -> tuple[str, tuple[Note, ...]]:
        topic, category = job.topic, (job.topic.category or "").strip().lower()
        chosen = self.by_category.get(category, self.default)
        if self.oracle:
            chosen = replace(chosen, method=method_named(self.oracle, references=topic.references))
        since = [*self.since, *job.since]
        brief = make_brief(list(topic.documents), chosen, topic.title, topic.query or self.query, since)
        notes = brief.notes
        if category and self.by_category and category not in self.by_category:
            message = f"the category {topic.category!r} is none of {', '.join(NAMES)}, so it was not used"
            notes += (Note("unknown-category", message),)
        row = {"topic": topic.id, "system": self.system, "summary": brief.text, **asdict(brief)}
        row |= {"notes": notes, "settings": self.signature, "fingerprint": self.fingerprint(job)}
        return as_row(row), notes


def make_plan(
    system: str | None, query: str | None, since: Sequence[Document], options: dict[str, Any]
) -> Plan:
    """`options` are those of `briefs.settings.settings`."""
    method = options.get("method", "guided")
    if system is None:
        system = method.strip().lower() if isinstance(method, str) else describe(method)
    if not system.strip():
        raise OptionError("the system's name is empty")
    is_oracle = isinstance(method, str) and method.partition(":")[0].strip().lower() == ORACLE
    if is_oracle:
        options = options | {"method": method_named(method, references=())}
    default = _for_workers(options)
    _try_out(default, query, since)
    categories = NAMES if default.aspects == "auto" else ()
    asked = {"query": query and repr(query), "since": since and f"#{digest(*sorted(d.text for d in since))}"}
    return Plan(
        system=system,
        signature=default.signature + "".join(f"|{name}={value}" for name, value in asked.items() if value),
        default=default,
        by_category={name: _for_workers(options | {"aspects": name}) for name in categories},
        oracle=method if is_oracle else None,
        query=query,
        since=tuple(since),
    )


def _content(each: Document) -> str:
    """Rows cite a document by its id, and repeat its other fields."""
    fields = each.id, each.headline, each.source, each.url, sorted(each.meta.items())
    return f"{fields}{each.date}\0{each.text}"


def _for_workers(options: dict[str, Any]) -> Settings:
    """With absolute paths, since a worker may have another working folder."""
    chosen = settings(**options)
    semantic = chosen.semantic.absolute() if isinstance(chosen.semantic, Path) else chosen.semantic
    precise = chosen.precise if isinstance(chosen.precise, bool) else Path(chosen.precise).absolute()
    return replace(chosen, model=chosen.model and chosen.model.absolute(), semantic=semantic, precise=precise)


def _try_out(chosen: Settings, query: str | None, since: Sequence[Document]) -> None:
    """A wrong template or a missing model then ends the run at once, and is not blamed on every topic."""
    try:
        make_brief([_TRIAL], replace(chosen, method=method_named("lead")), None, query, list(since))
    except InputError as error:
        raise OptionError(str(error)) from None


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
