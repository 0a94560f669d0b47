"""Reading: each kind of file beside the library that would otherwise read it."""

import csv
import email.policy
import json
import mailbox
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from email.message import EmailMessage
from functools import partial
from html import escape
from itertools import cycle, islice
from pathlib import Path

import feedparser

import multigist as mg
from benchmarks.harness import Figure, main, peak_megabytes, race, seconds
from multigist.readers.articles.webpage import trafilatura
from multigist.readers.files import read_text


def measure(data: Path) -> list[Figure]:
    clusters = data / "web-clusters.jsonl.gz"
    with tempfile.TemporaryDirectory() as folder:
        return [
            *_pages(data),
            _table(clusters, Path(folder)),
            *_topics(clusters, Path(folder)),
            *_feeds_and_mail(clusters, Path(folder)),
        ]


def _pages(data: Path) -> Iterator[Figure]:
    rows = [json.loads(line) for line in (data / "webpages.expected.jsonl").read_bytes().splitlines()]
    paths = [data / row["file"] for row in rows]

    def ours() -> list[str]:
        return [document.text for document in mg.read(paths)]

    def theirs() -> list[str]:
        options = {"with_metadata": True, "include_comments": False}
        return [trafilatura.bare_extraction(path.read_bytes(), **options).text for path in paths]

    expected = [row["text"] for row in rows]
    yield Figure(
        f"Article text of {len(paths)} web pages, precision / recall of word 4-grams",
        _agreement(ours(), expected),
        f"trafilatura: {_agreement(theirs(), expected)}",
    )
    our_time, their_time = seconds(ours, theirs)
    yield race(f"Read {len(paths)} web pages with their fields", our_time, "trafilatura", their_time)


def _agreement(texts: list[str], expected: list[str]) -> str:
    pairs = [(_four_grams(text), _four_grams(right)) for text, right in zip(texts, expected, strict=True)]
    precision = sum((got & right).total() / got.total() for got, right in pairs) / len(pairs)
    recall = sum((got & right).total() / right.total() for got, right in pairs) / len(pairs)
    return f"{precision:.3f} / {recall:.3f}"


def _four_grams(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return Counter(tuple(words[start : start + 4]) for start in range(len(words) - 3))


def _table(clusters: Path, folder: Path) -> Figure:
    path = folder / "articles.csv"
    rows = [(document.headline, document.date, document.text) for document in mg.read(clusters)] * 10
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("headline", "date", "text"), *rows])

    def bare() -> object:
        with path.open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    ours, theirs = seconds(lambda: mg.read(path), bare)
    return race(f"Read a CSV file of {len(rows):,} articles", ours, "csv.DictReader alone", theirs)


def _topics(clusters: Path, folder: Path) -> Iterator[Figure]:
    text = read_text(clusters)
    small, large = folder / "small.jsonl", folder / "large.jsonl"
    small.write_text(text * 10, encoding="utf-8")
    large.write_text(text * 100, encoding="utf-8")
    topics = text.count("\n") * 10

    def bare() -> object:
        with small.open("rb") as file:
            return sum(len(json.loads(line)) for line in file)

    ours, theirs = seconds(lambda: sum(1 for _ in mg.read_topics(small)), bare)
    yield race(f"Stream {topics:,} topics", ours, "json.loads alone", theirs)
    script = "import sys, multigist; sum(1 for _ in multigist.read_topics(sys.argv[1]))"
    low, high = (peak_megabytes(sys.executable, "-c", script, path) for path in (small, large))
    yield Figure(
        f"Memory to stream {topics * 10:,} topics", f"{high:.0f} MB", f"{topics:,} topics: {low:.0f} MB"
    )


def _feeds_and_mail(clusters: Path, folder: Path) -> Iterator[Figure]:
    documents = mg.read(clusters)
    for kind, write, peer, read in (
        ("feed", _feed, "feedparser", feedparser.parse),
        ("mailbox", _mailbox, "mailbox and email", _read_mailbox),
    ):
        small, large = (folder / f"{kind}-{size}" for size in (500, 5000))
        for path, size in ((small, 500), (large, 5000)):
            path.write_bytes(b"".join(write(list(islice(cycle(documents), size)))))
        few, many, theirs = seconds(
            partial(mg.read, small), partial(mg.read, large), partial(read, str(small))
        )
        yield race(f"Read a {kind} of 500 articles", few, peer, theirs)
        yield Figure(
            f"Read a {kind} of 5,000 articles", f"{many:.1f} s", f"{many / few:.1f} times that of 500"
        )


def _feed(documents: list[mg.Document]) -> Iterator[bytes]:
    yield b'<rss version="2.0"><channel><title>Post</title>'
    for number, each in enumerate(documents):
        body = "".join(f"<p>{escape(line)}</p>" for line in each.text.split("\n"))
        yield (
            f"<item><title>{escape(each.headline or '')}</title><link>https://post.example/{number}</link>"
            f"<pubDate>Tue, 05 Mar 2024 09:{number % 60:02}:00 GMT</pubDate>"
            f"<description>{escape(body)}</description></item>\n"
        ).encode()
    yield b"</channel></rss>"


def _mailbox(documents: list[mg.Document]) -> Iterator[bytes]:
    for number, each in enumerate(documents):
        message = EmailMessage()
        message["From"], message["Subject"] = "Post <desk@post.example>", each.headline or ""
        message["Date"] = f"Tue, 05 Mar 2024 09:{number % 60:02}:00 GMT"
        message.set_content(each.text, cte="base64")
        yield b"From desk Tue Mar  5 09:00:00 2024\n" + message.as_bytes() + b"\n"


def _read_mailbox(path: str) -> list[object]:
    box = mailbox.mbox(path, partial(email.message_from_binary_file, policy=email.policy.default))
    return [(each["Subject"], each["From"], each["Date"], each.get_body().get_content()) for each in box]


if __name__ == "__main__":
    main(measure)
