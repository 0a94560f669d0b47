"""NIST's names for topics and summaries, such as D1001-A.M.100.A.F."""

import re
from collections.abc import Iterable
from pathlib import Path

from multigist.readers import files

_TOPIC = re.compile(r"(D\d{3,5})[A-Z]?(-[A-C])?", re.I)
# Topic and set, "multi-document", length, the assessor who chose the topic, and the writer or system.
_SUMMARY = re.compile(r"(D\d{3,5}(?:-[A-C])?)\.M\.\d+\.[A-Z]\.([A-Z]|\d+)(?:\.txt)?(?:\.gz)?", re.I)


def topic_id(name: str) -> str:
    """D1001A-A as D1001-A, which is how summaries and NIST's own score files name it."""
    found = _TOPIC.fullmatch(name)
    return (found[1] + (found[2] or "")).upper() if found else name


def is_summary(path: str) -> bool:
    return bool(_SUMMARY.fullmatch(Path(path).name))


class SummaryFiles:
    """The files that are named as summaries, by topic and writer."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._paths: dict[str, dict[str, str]] = {}
        # NIST's archives repeat each name, and the copies under BE hold parses in place of text.
        for path in sorted(paths, key=lambda path: "BE" in Path(path).parts):
            if found := _SUMMARY.fullmatch(Path(path).name):
                self._paths.setdefault(found[1].upper(), {}).setdefault(found[2], path)

    def references(self, topic: str) -> tuple[str, ...]:
        writers = sorted(self._paths.get(topic_id(topic), {}).items())
        return tuple(files.read_text(path).strip() for writer, path in writers if not writer.isdigit())

    def systems(self) -> list[tuple[str, str, str]]:
        """The topic, system and path of each system's summary."""
        return [
            (topic, writer, path)
            for topic, writers in self._paths.items()
            for writer, path in writers.items()
            if writer.isdigit()
        ]
