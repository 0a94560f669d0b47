"""What `trim` adds to ROUGE-2 recall at 100 words, and what it costs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

import multigist as mg
from benchmarks.harness import Figure, duration, main, seconds
from multigist.grammar.trim import shortened
from multigist.readers.topics import read_topics
from multigist.records.topic import Topic
from multigist.text.analyse import analyse
from multigist.training.held_out import held_out_openings

WORDS = 100
ROUNDS = 8
METHODS = ("guided", "lead")


def measure(data: Path) -> list[Figure]:
    news = list(read_topics(data / "multinews.jsonl.gz"))
    clusters = [topic for name in ("web", "ecb") for topic in read_topics(data / f"{name}-clusters.jsonl.gz")]
    sets = {"Multi-News": news, "held-out openings": list(held_out_openings(clusters, ROUNDS))}
    gains = [_gain(name, topics, method) for method in METHODS for name, topics in sets.items()]
    return [*gains, _speed(news)]


def _gain(name: str, topics: Sequence[Topic], method: str) -> Figure:
    plain, trimmed = (_recall(topics, method, trim=trim) for trim in (False, True))
    # Rounds of one cluster are not independent, so the error is over clusters.
    _, cluster = np.unique([topic.id for topic in topics], return_inverse=True)
    gain = np.bincount(cluster, trimmed - plain) / np.bincount(cluster)
    return Figure(
        f"ROUGE-2 recall of `{method}` with `trim`, {name}",
        f"{trimmed.mean():.2f}",
        f"without: {plain.mean():.2f}",
        f"{gain.mean():+.2f} ± {gain.std(ddof=1) / len(gain) ** 0.5:.2f} (standard error)",
    )


def _recall(topics: Sequence[Topic], method: str, *, trim: bool) -> np.ndarray:
    briefs = [mg.summarize(topic.documents, WORDS, method=method, trim=trim).text for topic in topics]
    references = [list(topic.references) for topic in topics]
    return 100 * mg.rouge(briefs, references, "rouge2", stem=True, words=WORDS)["rouge2"].recall


def _speed(topics: Sequence[Topic]) -> Figure:
    corpus = analyse(document for topic in topics[:30] for document in topic.documents)
    count = len(corpus.sentences)
    (taken,) = seconds(lambda: [shortened(corpus, each) for each in range(count)])
    return Figure("Shorter forms of one sentence", duration(taken / count))


if __name__ == "__main__":
    main(measure)
