"""The speed of `summarize`, through the library and the command.

DATA holds wikinews.jsonl.gz and web-clusters.jsonl.gz.
"""

import json
import sys
import tempfile
from functools import partial
from pathlib import Path

from sumy.summarizers.lex_rank import LexRankSummarizer

import multigist as mg
from benchmarks import harness
from benchmarks.harness import MULTIGIST, Figure, duration, race, seconds
from benchmarks.peers import lede_summary, sumy_summary

TOPIC_WORDS = 6000
WARM_UP_TOPICS = 100
JOBS = {"no aspects": partial(mg.summarize, aspects="none"), "aspects and facts": mg.summarize}
LEDE = partial(lede_summary, words=100)


def event_topics(data: Path):
    """The first 6,000 words or so of each cluster that has them: about ten articles of 600 words."""
    for topic in mg.read_topics(data / "web-clusters.jsonl.gz"):
        texts, length = [], 0
        for each in topic.documents:
            if length + len(each.text.split()) / 2 < TOPIC_WORDS:
                texts.append(each.text)
                length += len(each.text.split())
        if length > 0.8 * TOPIC_WORDS:
            yield texts


def library(what: str, topics) -> list[Figure]:
    def mean(topics, rounds, *jobs):
        """Each round goes through all the topics, so that a noisy spell cannot spoil all of one's times."""
        times = seconds(*(partial(job, texts) for job in jobs for texts in topics), rounds=rounds)
        return [
            sum(times[start : start + len(topics)]) / len(topics)
            for start in range(0, len(times), len(topics))
        ]

    # A user's topic is new to the process, whose words must then be stemmed, so each job has its own half.
    figures = []
    for half, (name, job) in enumerate(JOBS.items()):
        ours, lede = mean(topics[half::2], 1, job, LEDE)
        figures.append(race(f"`summarize`, {what}, {name}, seen for the first time", ours, "lede", lede))
    ours, sumy = mean(topics, 1, mg.summarize, partial(sumy_summary, LexRankSummarizer, words=100))
    return [*figures, race(f"`summarize`, {what}, aspects and facts", ours, "sumy's LexRank", sumy)]


def one_article(text: str) -> Figure:
    short = " ".join(text.split(" ")[:300])
    ours, lede = seconds(partial(JOBS["no aspects"], short), partial(LEDE, [short]), rounds=50)
    return race("`summarize`, one article of 300 words, no aspects", ours, "lede", lede)


def command(texts, scratch: Path) -> Figure:
    for number, text in enumerate(texts):
        (scratch / f"{number}.txt").write_text(text, "utf-8")
    ours, sumy = seconds(
        partial(harness.run, *MULTIGIST, "summarize", scratch),
        partial(harness.run, sys.executable, "-c", "import sumy.__main__"),
    )
    return race("`multigist summarize`, ten files", ours, "importing sumy's command", sumy)


def scaling(articles, scratch: Path) -> list[Figure]:
    path = scratch / "articles.jsonl"
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in articles), "utf-8")
    few, many, lede = seconds(
        partial(mg.summarize, articles[:100], aspects="accident"),
        partial(mg.summarize, articles, aspects="accident"),
        partial(lede_summary, articles, 100),
        rounds=3,
    )
    memory = harness.peak_megabytes(*MULTIGIST, "summarize", path, "--aspects", "accident")
    return [
        Figure(
            "`summarize`, 1,000 articles",
            duration(many),
            f"100: {duration(few)}",
            f"{many / few:.1f}x the time",
        ),
        race("`summarize`, 1,000 articles, aspects and facts", many, "lede", lede),
        Figure("`multigist summarize`, 1,000 articles, peak memory", f"{memory:.0f} MB"),
    ]


def measure(data: Path) -> list[Figure]:
    topics = list(event_topics(data))
    articles = [
        each.text for each in mg.read(data / "wikinews.jsonl.gz") if 450 < len(each.text.split()) < 900
    ]
    even = [text for text in articles[: -10 * WARM_UP_TOPICS] if 550 < len(text.split()) < 650]
    for start in range(10 * WARM_UP_TOPICS, 0, -10):
        for job in (*JOBS.values(), LEDE):
            job(articles[-start:][:10])
    with tempfile.TemporaryDirectory() as scratch:
        return [
            *library(
                "ten 600-word Wikinews articles", [even[start : start + 10] for start in range(0, 200, 10)]
            ),
            *library("6,000 words of one event's web articles", topics),
            one_article(topics[0][0]),
            command(topics[0], Path(scratch)),
            *scaling(articles[:1000], Path(scratch)),
        ]


if __name__ == "__main__":
    harness.main(measure)
