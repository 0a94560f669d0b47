"""Topics and summaries from files of one text a line."""

from collections.abc import Sequence

from multigist.readers import files
from multigist.records.errors import InputError
from multigist.records.note import counted
from multigist.records.topic import Summary, Topic


def read_line_texts(
    candidates: Sequence[files.PathLike], references: Sequence[files.PathLike]
) -> tuple[list[Topic], list[Summary]]:
    """A line's number is its topic, and a file's name its system. A blank reference is no reference."""
    paths = [*candidates, *references]
    columns = [files.read_text(path).removesuffix("\x1a").removesuffix("\n").split("\n") for path in paths]
    # Blank lines at the very end are left by editors, but before another file's end they are texts.
    count = max(
        max((number for number, line in enumerate(lines, 1) if line.strip()), default=0) for lines in columns
    )
    names = list(map(files.name_of, paths))
    for name, lines in zip(names, columns, strict=True):
        if len(lines) < count:
            longest = names[max(range(len(names)), key=lambda at: len(columns[at]))]
            has = counted(len(lines), "line")
            raise InputError(f"{name}: has {has} where {longest} has {count:,}; each line is one text")
    if not count:
        raise InputError(f"{names[0]}: holds no text")
    names = names[: len(candidates)]
    systems = stems if len(set(stems := list(map(files.stem_of, names)))) == len(names) else names
    texts = columns[len(candidates) :]
    topics = [
        Topic(str(at + 1), references=tuple(lines[at] for lines in texts if lines[at].strip()) or ("",))
        for at in range(count)
    ]
    summaries = [
        Summary(topic.id, system, line)
        for system, lines in zip(systems, columns, strict=False)
        for topic, line in zip(topics, lines, strict=False)
    ]
    return topics, summaries
