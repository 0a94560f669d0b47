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


def library(topics, others) -> list[Figure]:
    jobs = {
        "no aspects": partial(mg.summarize, aspects="none"),
        "aspects and facts": mg.summarize,
        "lede": partial(lede_summary, words=100),
    }
    for start in range(0, 10 * WARM_UP_TOPICS, 10):
        for job in jobs.values():
            job(others[start : start + 10])

    def mean(rounds, *chosen):
        times = [seconds(*(partial(job, texts) for job in chosen), rounds=rounds) for texts in topics]
        return [sum(column) / len(topics) for column in zip(*times, strict=True)]

    # Words that the process has not met before must be stemmed, so a topic's first time is told apart.
    first, lede_first = mean(1, jobs["no aspects"], jobs["lede"])
    *ours, lede = mean(9, *jobs.values())
    (sumy,) = mean(1, partial(sumy_summary, LexRankSummarizer, words=100))
    figures = [race("`summarize`, ten articles, no aspects, first sight of them", first, "lede", lede_first)]
    for name, taken in zip(jobs, ours, strict=False):
        what = f"`summarize`, ten articles, {name}"
        figures += [race(what, taken, "lede", lede), race(what, taken, "sumy's LexRank", sumy)]
    short = " ".join(topics[0][0].split(" ")[:300])
    ours_short, lede_short = seconds(
        partial(jobs["no aspects"], short), partial(lede_summary, [short], 100), rounds=50
    )
    return [
        *figures,
        race("`summarize`, one article of 300 words, no aspects", ours_short, "lede", lede_short),
    ]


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
    with tempfile.TemporaryDirectory() as scratch:
        timed = [*library(topics, articles[-1000:]), command(topics[0], Path(scratch))]
        return [*timed, *scaling(articles[:1000], Path(scratch))]


if __name__ == "__main__":
    harness.main(measure)
