"""Timelines against editors', a replay from a local feed server, and the cost of a memory."""

import datetime as dt
import gzip
import json
import random
import shutil
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np

import multigist as mg
from benchmarks.digest import documents, labelled, pair_f1
from benchmarks.harness import Figure, duration, main, race, seconds
from benchmarks.peers import lede_summary
from multigist.briefs.settings import settings
from multigist.stories.digest import plan
from multigist.stories.memory import Memory, opened

MONTH, STORY = "2018-09", "haiti_bbc"  # the month with most articles, and the story with most a day
LINGER = 3  # days for which a feed carries an article
DAYS, A_DAY = 30, 1000


def rows(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def timelines(data: Path) -> list[Figure]:
    scores = []
    for topic in rows(data / "timelines.jsonl.gz"):
        true = sorted({each["date"] for each in topic["timeline"]})
        entries = mg.timeline([mg.Document(**each) for each in topic["documents"]], len(true)).entries
        days, later = {str(each.date) for each in entries}, true[len(true) // 2 :]
        ours, theirs = (
            " ".join(each.text for each in entries),
            " ".join(each["text"] for each in topic["timeline"]),
        )
        rouge = mg.rouge([ours], [theirs], "rouge2", stem=True)["rouge2"].fmeasure[0]
        scores.append(
            (2 * len(days & set(true)) / (len(true) + len(days)), len(days & set(later)) / len(later), rouge)
        )
    names = "F1 of the days", "recall of the later half of the days", "ROUGE-2 F"
    return [
        Figure(f"Timelines, {name}", f"{value:.3f}")
        for name, value in zip(names, np.mean(scores, 0), strict=True)
    ]


def replay(articles: list[dict]) -> Iterator[mg.Digest]:
    """Each day's digest, fetched from a feed that carries the last few days' articles."""
    body = [b""]

    class Feed(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(body[0])

        def log_message(self, *_):
            pass

    def item(each):
        fields = {
            "guid": each["id"],
            "title": each.get("headline"),
            "pubDate": each["date"],
            "link": each.get("url"),
        }
        fields["description"] = "".join(f"<p>{escape(line)}</p>" for line in each["text"].splitlines())
        inside = "".join(f"<{name}>{escape(value)}</{name}>" for name, value in fields.items() if value)
        return f'<item>{inside}<source url="https://news.example">{escape(each["source"])}</source></item>'

    with ThreadingHTTPServer(("127.0.0.1", 0), Feed) as server, tempfile.TemporaryDirectory() as folder:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for day in sorted({each["date"] for each in articles}):
            oldest = str(dt.date.fromisoformat(day) - dt.timedelta(LINGER - 1))
            items = "".join(item(each) for each in articles if oldest <= each["date"] <= day)
            body[0] = f"<rss><channel>{items}</channel></rss>".encode()
            yield mg.digest(
                mg.fetch(f"http://127.0.0.1:{server.server_port}/"), memory=Path(folder, "news.db")
            )
        server.shutdown()


def replayed(data: Path) -> dict[str, list[dict]]:
    clusters = [each for row in rows(data / "news-clusters.jsonl.gz") for each in row["documents"]]
    (story,) = (row for row in rows(data / "timelines.jsonl.gz") if row["id"] == STORY)
    return {MONTH: [each for each in clusters if each["date"].startswith(MONTH)], STORY: story["documents"]}


def across_days(data: Path) -> list[Figure]:
    """ECB+ has its events in look-alike pairs. They are reported on the same days, or one after the other."""
    articles = labelled(data / "ecb-clusters.jsonl.gz")
    random.Random(0).shuffle(articles)
    events, figures = [event for _, event in articles], []
    for name, days in (
        ("on the same five days", [n % 5 for n in range(len(events))]),
        ("for three days each, in turn", [n % 3 + 3 * ("plus" in each) for n, each in enumerate(events)]),
    ):
        feed, story = list(zip(documents(articles), days, strict=True)), {}
        with tempfile.TemporaryDirectory() as folder:
            for today in sorted(set(days)):
                for shown in remember([each for each, day in feed if day == today], Path(folder, "news.db")):
                    story |= {each.id: shown.topic.id for each in shown.topic.documents}
        found = [story.get(each.id, each.id) for each, _ in feed]
        figures.append(Figure(f"Pair F1 with a memory, like events {name}", f"{pair_f1(events, found):.2f}"))
    return figures


def measure(data: Path) -> list[Figure]:
    figures = timelines(data) + across_days(data)
    for name, articles in replayed(data).items():
        stories = [story for digest in replay(articles) for story in (*digest.stories, *digest.singles)]
        shown = Counter(each.id for story in stories for each in story.topic.documents)
        texts = Counter((each.get("headline"), each["text"]) for each in articles if each["id"] in shown)
        lost = sum((each.get("headline"), each["text"]) not in texts for each in articles)
        twice = sum(times > 1 for times in shown.values())
        figures.append(
            Figure(f"Replay of {name}, {len(articles)} articles", f"{twice} shown twice, {lost} not shown")
        )
    return figures


def month_of_news(data: Path) -> list[list[mg.Document]]:
    """Days drawn at random from every set, so that most stories go on from day to day."""
    sets = "news-clusters", "web-clusters", "ecb-clusters", "multinews", "timelines", "wikinews"
    pool = [
        each
        for name in sets
        for row in rows(data / f"{name}.jsonl.gz")
        for each in row.get("documents", [row])
    ]
    random.Random(0).shuffle(pool)
    drawn = pool[: DAYS * A_DAY - len(pool)] + pool  # the sets are a little short, so the first days recur
    first = dt.date(2024, 1, 1)
    documents = [
        mg.Document(f"{each['text']}\n\n{n}", n, each.get("headline"), first + dt.timedelta(n // A_DAY))
        for n, each in enumerate(drawn)
    ]
    return [documents[start : start + A_DAY] for start in range(0, len(documents), A_DAY)]


def remember(documents: list[mg.Document], path: Path) -> list[mg.Story]:
    """As a digest does, but without writing the briefs, which would take most of the benchmark's time."""
    with opened(path) as database:
        memory = Memory(database)
        planned = plan(documents, settings(), None, None, None, memory)
        memory.remember([*planned.stories, *planned.singles], planned.groups)
    return [*planned.stories, *planned.singles]


def speed(data: Path) -> list[Figure]:
    story = max((row["documents"] for row in rows(data / "timelines.jsonl.gz")), key=len)
    story = [mg.Document(**each) for each in story]
    ours, peer = seconds(
        lambda: mg.timeline(story), lambda: [lede_summary([each.text], 30) for each in story], rounds=3
    )
    days = month_of_news(data)
    with tempfile.TemporaryDirectory() as folder:
        empty, month, used = (Path(folder, name) for name in ("empty", "month", "used"))
        empty.touch()
        for day in days[:-1]:
            remember(day, month)
        first, last = seconds(
            lambda: mg.digest(days[0], memory=shutil.copy(empty, used)),
            lambda: mg.digest(days[-1], memory=shutil.copy(month, used)),
            rounds=3,
        )
    return [
        race(f"Timeline of {len(story)} articles", ours, "lede, one by one", peer),
        Figure(
            f"Digest of {A_DAY:,} articles with a memory, day {DAYS}",
            duration(last),
            f"day 1: {duration(first)}",
            f"{last / first:.1f}x",
        ),
    ]


if __name__ == "__main__":
    main(measure)
