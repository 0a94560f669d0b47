"""Each system's best and worst topics, as words that the page can match between summary and references."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import Stemmer

from multigist.evaluation.grid import Grid
from multigist.metrics.rouge.texts import any_script_words
from multigist.records.topic import Summary, Topic

EACH_END = 3
MOST_CHARACTERS = 6000  # of one text on the page


class Texts(NamedTuple):
    topics: Mapping[str, Topic]
    summaries: Sequence[Summary]
    stem: bool = False


def examples(grid: Grid, lower_is_better: Collection[str], texts: Texts) -> dict[str, Any]:
    """`ends[metric][system]` holds the best and the worst, each a list of (topic, score, summary)."""
    written = {(row.system, row.topic): row.summary for row in texts.summaries}
    stem = Stemmer.Stemmer("porter").stemWord if texts.stem else str
    numbers: dict[str, int] = {}
    topics: dict[int, Any] = {}

    def number(text: str) -> int:
        return numbers.setdefault(text, len(numbers))

    def example(system: str, at: int, score: float) -> tuple[int, float, int]:
        topic = texts.topics[grid.topics[at]]
        topics[at] = {"title": topic.title or topic.id, "references": list(map(number, topic.references))}
        return at, score, number(written[system, topic.id])

    def ends(system: str, values: Any, lower: bool) -> list[list[tuple[int, float, int]]]:
        order = np.argsort(values if lower else -values, kind="stable")[: np.count_nonzero(~np.isnan(values))]
        count = min(EACH_END, (len(order) + 1) // 2)
        return [
            [
                example(system, at, values[at].item())
                for at in end.tolist()
                if (system, grid.topics[at]) in written
            ]
            for end in (order[:count], order[count:][::-1][:count])
        ]

    found = [
        [
            ends(system, values, metric in lower_is_better)
            for system, values in zip(grid.systems, rows, strict=True)
        ]
        for metric, rows in grid.scores.items()
    ]
    terms: dict[str, int] = {}

    @cache
    def term(word: str) -> int:
        return terms.setdefault(stem("".join(any_script_words(word))), len(terms))

    split = (list(pieces(text[:MOST_CHARACTERS] + "…" * (len(text) > MOST_CHARACTERS))) for text in numbers)
    return {"ends": found, "topics": topics, "texts": [[each, list(map(term, each[1::2]))] for each in split]}


def pieces(text: str) -> Iterator[str]:
    """A gap, a word, a gap and so on. The page gets pieces, not offsets, since it counts emoji twice."""
    gaps = {ord(letter): " " for letter in set(text) if unicodedata.category(letter)[0] not in "LMN"}
    end = 0
    for run in re.finditer("[^ ]+", text.translate(gaps)):
        sizes = [len(run[0])] if run[0].isascii() else list(map(len, any_script_words(run[0])))
        start = run.start()
        for size in sizes if sum(sizes) == len(run[0]) else [len(run[0])]:  # a script without spaces
            yield from (text[end:start], text[start : start + size])
            start = end = start + size
    yield text[end:]
