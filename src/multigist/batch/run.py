"""A brief for each topic, written as rows in the topics' order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

import msgspec
from threadpoolctl import threadpool_limits

from multigist.batch.executors import workers
from multigist.batch.jobs import Job, Placed, Plan, RunState, jobs_of, make_plan, temporary_state
from multigist.batch.journal import open_journal
from multigist.readers.files import STDIN, PathLike, name_of, names_a_type, suffix_of
from multigist.readers.jsonl import OnError, report
from multigist.readers.topics import placed_topics
from multigist.records.errors import InputError, OptionError
from multigist.records.note import OnNote
from multigist.text.intake import Documents, as_documents

# A task of about 0.1 s, beside which the 1 to 5 ms of sending it are small.
TASK_CHARACTERS, TASK_TOPICS = 200_000, 24


@dataclass
class Tally:
    """How many topics got a row in this run, had one already, and were bad."""

    written: int = 0
    resumed: int = 0
    failed: int = 0


def summarize_topics(
    topics: PathLike,
    output: PathLike | Callable[[str], object],
    *,
    system: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    query: str | None = None,
    since: Documents = (),
    folders: Sequence[PathLike] = (),
    text_field: str | None = None,
    on_error: OnError | None = None,
    on_note: OnNote = lambda note: None,
    on_progress: Callable[[Tally], object] = lambda tally: None,
    **options: Any,
) -> Tally:
    """Add a row to the file `output` for each topic that has none there, or hand the rows to a function.

    A bad topic raises an InputError, or goes to `on_error` while the rest go on. `query` is for topics
    that have none, and `since` is for all. Further keywords are those of `summarize`.
    """
    plan, tally = make_plan(system, query, as_documents(since), options), Tally()

    def fail(error: InputError) -> None:
        report(error, on_error)
        tally.failed += 1

    read = partial(placed_topics, topics, folders=folders, text_field=text_field)
    can_reread = topics != STDIN and (Path(topics).is_file() or Path(topics).is_dir())
    again = partial(read, on_error=lambda error: None) if can_reread else None
    with ExitStack() as stack:
        state = stack.enter_context(temporary_state())
        write = output if callable(output) else _resume(Path(output), topics, plan, state, stack)
        stack.enter_context(threadpool_limits(1))  # as in a worker, so that sums round alike
        pool = stack.enter_context(workers(jobs, scheduler, on_note))
        given = jobs_of(_until_error(read(on_error=fail, on_note=on_note), fail), again, state, fail)
        unfinished = _unfinished(given, plan, state, tally, on_progress)
        for outcomes in pool.map(plan.run, _tasks(unfinished, TASK_TOPICS if pool.executor else 1)):
            if rows := [outcome.row for outcome in outcomes if outcome.row]:
                write("".join(rows))
            tally.written += len(rows)
            for outcome in outcomes:
                for note in outcome.notes:
                    on_note(note)
                if outcome.error:
                    fail(InputError(outcome.error))
            on_progress(tally)
    return tally


class _Finished(msgspec.Struct):
    topic: str
    system: str
    settings: str
    fingerprint: str


def _resume(
    path: Path, topics: PathLike, plan: Plan, state: RunState, stack: ExitStack
) -> Callable[[str], None]:
    if names_a_type(suffix := suffix_of(path)) and suffix not in (".jsonl", ".ndjson", ".txt", ".out"):
        raise OptionError(f"{name_of(path)}: batch writes JSON Lines; name it .jsonl or .jsonl.gz")
    if topics != STDIN and Path(topics).resolve() in path.resolve().parent.parents:
        raise OptionError(f"{name_of(path)}: lies among the topics' documents; choose another -o")
    journal = stack.enter_context(open_journal(path))
    for row in journal.resume(partial(_finished, plan)):
        state.finish(row.topic, row.fingerprint)
    return journal.append


def _finished(plan: Plan, line: bytes, place: str) -> _Finished:
    try:
        row = msgspec.json.decode(line, type=_Finished)
    except (ValueError, RecursionError, msgspec.DecodeError):
        raise OptionError(f"{place}: is not a row that batch wrote; choose another -o") from None
    if (row.settings, row.system) != (plan.signature, plan.system):
        theirs, ours = f"{row.settings}|system={row.system}", f"{plan.signature}|system={plan.system}"
        parts = zip_longest(theirs.split("|"), ours.split("|"))
        was, now = next((pair for pair in parts if pair[0] != pair[1]), (theirs, ours))
        raise OptionError(
            f"{place}: was written with other settings ({was}, now {now}); repeat them or choose another -o"
        )
    return row


def _until_error(topics: Placed, fail: OnError) -> Placed:
    """Where a file breaks off, the topics before the break still get their rows."""
    started = False
    try:
        for each in topics:
            started = True
            yield each
    except InputError as error:
        if not started:
            raise
        fail(error)


def _unfinished(
    jobs: Iterable[Job], plan: Plan, state: RunState, tally: Tally, on_progress: Callable[[Tally], object]
) -> Iterator[Job]:
    for job in jobs:
        fingerprint = state.finished(job.topic.id)
        if fingerprint is None:
            yield job
        elif fingerprint == plan.fingerprint(job):
            tally.resumed += 1
            on_progress(tally)
        else:
            raise OptionError(
                f"{job.place}: topic {job.topic.id!r} has changed since its row was written; "
                "delete that row or choose another -o"
            )


def _tasks(jobs: Iterable[Job], most: int) -> Iterator[list[Job]]:
    """The first tasks are small, so that a few topics are shared out too."""
    task: list[Job] = []
    size = sent = 0
    for job in jobs:
        task.append(job)
        size += sum(len(each.text) for each in (*job.topic.documents, *job.since))
        if size >= TASK_CHARACTERS or len(task) >= min(most, 1 + sent // 4):
            yield task
            task, size, sent = [], 0, sent + 1
    if task:
        yield task
