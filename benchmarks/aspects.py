"""Aspect recognition: its speed, what it takes for news, and untrained templates against readers' votes.

The trained categories' cross-validated figures are printed by `multigist train aspects`.
"""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean

import numpy as np

import multigist as mg
from benchmarks.harness import Figure, duration, main, seconds
from multigist.aspects.model import NAME, Recogniser
from multigist.aspects.recognise import recognise
from multigist.readers import jsonl
from multigist.records import models
from multigist.records.template import Aspect, Template
from multigist.text.analyse import analyse

# Written from the four names alone, before any vote was read.
TEMPLATES = (
    Template(
        "earthquake",
        [
            Aspect(
                "GEO", "Where was the earthquake?", ["the epicenter", "miles from the city", "the region"]
            ),
            Aspect(
                "RECOVERY",
                "How are rescue and recovery going?",
                ["relief aid", "rescue workers", "survivors"],
            ),
        ],
    ),
    Template(
        "fraud",
        [
            Aspect(
                "NATURE", "What was the nature of the fraud?", ["a scheme", "stole money", "false claims"]
            ),
            Aspect("PENALTY", "What is the penalty?", ["sentenced to years in prison", "a fine", "charged"]),
        ],
    ),
)


def measure(data: Path) -> list[Figure]:
    return [*speed(data), *news(data), *votes(data)]


def speed(data: Path) -> Iterator[Figure]:
    import lede

    topics = {topic.id: topic for topic in mg.read_topics(data / "web-clusters.jsonl.gz")}
    words = " ".join(
        each.text for name in topics if "attack" in name for each in topics[name].documents
    ).split()
    texts = [" ".join(words[start : start + 600]) for start in range(0, 6000, 600)]
    corpus = analyse(texts)
    recognition = recognise(corpus)
    best = np.argsort(-recognition.scores.max(axis=1))[:40]
    path = models.model_path(NAME)
    *ours, peer = seconds(
        lambda: recognise(corpus),
        lambda: recognition.spans(best),
        lambda: lede.summarize("\n\n".join(texts), max_length=600),
        rounds=30,
    )
    ours += seconds(lambda: models._load.__wrapped__(path, 0, Recogniser.from_model))  # past the cache
    jobs = (
        f"Category and scores of {len(corpus.sentences)} sentences",
        "Spans of 40 sentences",
        "Loading the model",
    )
    for job, taken in zip(jobs, ours, strict=True):
        yield Figure(
            job, duration(taken), f"lede's whole summary: {duration(peer)}", f"{taken / peer:.0%} of it"
        )


def news(data: Path) -> Iterator[Figure]:
    for name in ("web-clusters", "ecb-clusters", "multinews", "squality"):
        topics = {
            tuple(each.text for each in topic.documents)
            for topic in mg.read_topics(data / f"{name}.jsonl.gz")
        }
        taken = sum(recognise(analyse(texts)) is not None for texts in topics)
        yield Figure(f"Taken for news: {name}", f"{taken} of {len(topics)}")


def votes(data: Path) -> Iterator[Figure]:
    rows = [row for _, row in jsonl.rows(data / "aspectnews.jsonl.gz")]
    bare = [Template(each.name, [aspect.name for aspect in each.aspects]) for each in TEMPLATES]
    for semantic in (False, True) if find_spec("onnxruntime") else (False,):
        for kind, templates in (("written", TEMPLATES), ("names only", bare)):
            named = {template.name: template for template in templates}
            means = [each for row in rows for each in _mean_votes(row, named[row["event"]], semantic)]
            ours, opening = map(fmean, zip(*means, strict=True))
            what = f"aspectnews, mean vote of three sentences: {kind}" + ", semantic" * semantic
            yield Figure(what, f"{ours:.2f}", f"the first three: {opening:.2f}", f"{ours / opening:.2f}x")


def _mean_votes(row: dict, template: Template, semantic: bool) -> Iterator[tuple[float, float]]:
    """For each aspect. A voted sentence has the best score of the sentences that overlap it."""
    corpus = analyse([row["text"]])
    scores, origin = recognise(corpus, template, semantic=semantic).scores, corpus.document_start[0]
    starts, ends = corpus.sentences.start - origin, corpus.sentences.end - origin
    theirs = np.array(
        [
            scores[(starts < each["end"]) & (ends > each["start"])].max(axis=0, initial=0)
            for each in row["sentences"]
        ]
    )
    for column, aspect in enumerate(template.aspects):
        voted = np.array([each["votes"].get(aspect.name, 0) for each in row["sentences"]])
        yield voted[np.argsort(-theirs[:, column], stable=True)[:3]].mean(), voted[:3].mean()


if __name__ == "__main__":
    main(measure)
