"""Topics from a file of topic rows."""

from collections.abc import Iterator

from multigist.readers import files, jsonl
from multigist.readers.topic_rows import topic_from_row
from multigist.records.errors import InputError
from multigist.records.topic import Topic


def read_topics(path: files.PathLike, *, on_error: jsonl.OnError | None = None) -> Iterator[Topic]:
    """The topics, one in memory at a time. A bad one raises, or goes to `on_error` while the rest go on."""
    for line, row in jsonl.rows(path, on_error):
        try:
            topic = topic_from_row(row, f"{files.name_of(path)}, line {line}")
        except InputError as error:
            jsonl.report(error, on_error)
        else:
            yield topic
