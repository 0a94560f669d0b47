"""Reading: web pages beside trafilatura alone, and tables and topics beside bare parsing."""

import csv
import json
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import multigist as mg
from benchmarks.harness import Figure, main, peak_megabytes, race, seconds
from multigist.readers.articles.webpage import trafilatura
from multigist.readers.files import read_text


def measure(data: Path) -> list[Figure]:
    clusters = data / "web-clusters.jsonl.gz"
    with tempfile.TemporaryDirectory() as folder:
        return [*_pages(data), _table(clusters, Path(folder)), *_topics(clusters, Path(folder))]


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


if __name__ == "__main__":
    main(measure)
