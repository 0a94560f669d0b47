"""A stream of topics to jobs: each id once, and with the documents that its `since` names."""

from collections.abc import Callable, Iterator
from itertools import islice

from multigist.batch.ledger import Ledger
from multigist.batch.plan import Job
from multigist.readers.jsonl import OnError
from multigist.records.document import Document
from multigist.records.errors import InputError
from multigist.records.topic import Topic

Placed = Iterator[tuple[str, Topic]]


def jobs(
    topics: Placed, again: Callable[[], Placed] | None, ledger: Ledger, on_error: OnError
) -> Iterator[Job]:
    """In the topics' order, but one whose `since` names a topic further on comes last.

    Documents are kept only once a `since` is met; `again` then reads those that went before. A stream
    that cannot be read again is kept from its start.
    """
    for count, (place, topic) in enumerate(topics):
        if first := ledger.meet(topic.id, place):
            on_error(InputError(f"{place}: the id {topic.id!r} is already that of the topic at {first}"))
            continue
        if topic.since and again:
            for _, earlier in islice(again(), count):
                ledger.keep(earlier)
            again = None
        if not again:
            ledger.keep(topic)
        try:
            yield _job(place, topic, ledger)
        except InputError:
            ledger.put_off(place, topic)
    for place, topic in ledger.waiting():
        try:
            yield _job(place, topic, ledger)
        except InputError as error:
            on_error(error)


def _job(place: str, topic: Topic, ledger: Ledger) -> Job:
    since: list[Document] = []
    for id in dict.fromkeys(topic.since):
        documents = ledger.documents(id)
        if id == topic.id or not documents:
            which = (
                "the topic itself" if id == topic.id else "which is missing, unreadable or has no documents"
            )
            raise InputError(f'{place}: topic {topic.id!r}: "since" names {id!r}, {which}')
        since += documents
    return Job(place, topic, tuple(since))
