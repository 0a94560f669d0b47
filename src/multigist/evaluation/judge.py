"""A page on which people rate summaries."""

import random

from multigist.evaluation.entries import entries
from multigist.readers.datasets.row_sources import Source
from multigist.records.topic import Summary
from multigist.render.pages.judge import judge_page


def judge(topics: Source, summaries: Source, seed: int = 0) -> str:
    """The page as HTML. Topics are shuffled, and within each its summaries, so sources are read once."""
    by_id, rows = entries(topics, summaries)
    by_topic: dict[str, dict[str, Summary]] = {}
    for row in sorted(rows, key=lambda row: (row.topic, row.system)):
        by_topic.setdefault(row.topic, {})[row.system] = row
    shuffler = random.Random(seed)
    groups = [shuffler.sample(list(group.values()), len(group)) for group in by_topic.values()]
    shuffler.shuffle(groups)
    return judge_page(by_id, [row for group in groups for row in group], seed)
