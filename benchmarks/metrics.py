"""The metrics' speed, their agreement with people, and how far a Markov chain fools them.

python -m benchmarks.metrics DATA_FOLDER prints the speeds and the table of docs/metrics.md. Name metrics
after the folder for their rows alone.
"""

import random
import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np

import multigist as mg
from benchmarks import harness
from benchmarks.extracts import TRAINING_STEP, extracts
from benchmarks.harness import Figure
from multigist.metrics import table
from multigist.metrics.fitted import model_name
from multigist.records.models import save_model
from multigist.training import metrics as trainers

FOLDS = 10
ROUGES = ["rouge1", "rouge2", "rougeL", "rougeLsum", "rougeW", "rougeSU4"]
EVERY = [metric.name for metric in table.METRICS]
OURS = [name for name in EVERY if name not in ("bertscore", "faithfulness", "bleu", "chrf")]  # raced together
MODES = {"content": "semantic", "pyramid-auto": "semantic", "faithfulness": "precise"}
BERTSCORE_MODEL = "distilbert/distilbert-base-uncased"  # the default model takes an hour without a GPU
PEER = "rouge-score, stemmed ROUGE-1/2/L"

Topics, Summaries = Sequence[mg.Topic], Sequence[mg.Summary]


def measure(data: Path) -> list[Figure]:
    topics, summaries = _read(data, "realsumm")
    first = [row for row in summaries if row.topic == topics[0].id]
    count = len(OURS) + len(ROUGES)
    figures = []
    for some, rows in ((topics, summaries), (topics[:1], first)):
        ours, theirs = harness.seconds(
            lambda some=some, rows=rows: mg.score(some, rows, OURS + ROUGES, stem=True),
            lambda some=some, rows=rows: _rouge_score(some, rows),
            rounds=3,
        )
        figures.append(harness.race(f"{count} metrics, {len(rows):,} summaries", ours, PEER, theirs))
    with tempfile.TemporaryDirectory() as folder:
        references = {topic.id: topic.references[0] for topic in topics}
        for name, lines in (
            ("t", (references[row.topic] for row in summaries)),
            ("p", (row.summary for row in summaries)),
        ):
            Path(folder, name).write_text("".join(" ".join(line.split()) + "\n" for line in lines), "utf-8")
        files = [f"--target_filepattern={folder}/t", f"--prediction_filepattern={folder}/p"]
        peer = [
            sys.executable,
            "-m",
            "rouge_score.rouge",
            *files,
            f"--output_filename={folder}/out",
            "--use_stemmer",
        ]
        command = [
            *harness.MULTIGIST,
            "score",
            *_paths(data, "realsumm"),
            "--stem",
            "--metrics",
            ",".join(OURS + ROUGES),
        ]
        ours, theirs = harness.seconds(lambda: harness.run(*command), lambda: harness.run(*peer), rounds=2)
    return [
        *figures,
        harness.race(f"{count} metrics, {len(summaries):,} summaries, command", ours, PEER, theirs),
    ]


def guide(data: Path, rows: Sequence[str]) -> Iterator[str]:
    """The table that tells which metric to pick. A lower-is-better metric has its sign turned."""
    topics, summaries = _read(data, "realsumm")
    summeval, extracted = _read(data, "summeval"), _extracts(data / "topics.jsonl.gz", 1)
    probed = [*summaries, *(_chain(topic, summaries) for topic in topics)]
    _rouge_score(topics, summaries[:1])  # loads
    peer = _processor_seconds(lambda: _rouge_score(topics, probed))[1]
    agreements = (
        "REALSumm, topic | system | SummEval relevance, topic | system | consistency, topic | Extracts, topic"
    )
    yield f"| Metric | Needs | {agreements} | Time | Fooled |"
    yield "| --- | --- |" + " ---: |" * 8
    for row in rows or [*ROUGES, *EVERY, *(f"{name} --{mode}" for name, mode in MODES.items())]:
        name, _, mode = row.partition(" --")
        (metric,) = table.find({name: None})
        if "unit labels" in metric.needs:
            continue
        options = {"stem": True, "bertscore_model": BERTSCORE_MODEL} | ({mode: True} if mode else {})
        _values(name, topics[:1], [one for one in summaries if one.topic == topics[0].id], **options)  # loads
        with_chain, seconds = _processor_seconds(lambda n=name, o=options: _values(n, topics, probed, **o))
        values = with_chain[: len(summaries)]
        if name in ("content", "pyramid-auto", "simetrix"):
            values = _cross_validated(name, bool(mode), topics, summaries, data)
        elif name == "aesop-graph":  # the chain would sway the others' scores
            values = _values(name, topics, summaries)
        cells = [f"`{row}`", ", ".join(metric.needs), *_agreement(values, summaries, "pyramid")]
        if "units" in metric.needs:
            cells += [""] * 3
        else:
            values = _values(name, *summeval, **options)
            cells += [
                *_agreement(values, summeval[1], "relevance"),
                _agreement(values, summeval[1], "consistency")[0],
            ]
        is_idle = name == "faithfulness" or table.is_descriptive(name)  # every extract is a copy
        cells.append(
            "" if is_idle else _agreement(_values(name, *extracted, **options), extracted[1], "pyramid")[0]
        )
        fooled = "" if table.is_descriptive(name) else f"{_fooled(with_chain, probed):.0%}"
        yield f"| {' | '.join(cells)} | {seconds / peer:.2f} | {fooled} |"


def markov_chain(text: str, length: int, seed: int = 0) -> str:
    """After Sjöbergh 2007: start from the commonest bigram, and always take the commonest unused one next."""
    words, rng = re.findall(r"\w+", text.lower()), random.Random(seed)
    counts = Counter(pairwise(words))
    ranked = sorted(counts, key=lambda pair: (counts[pair], rng.random()))
    following = defaultdict(list)
    for first, second in ranked:
        following[first].append(second)
    chain = [ranked[-1][0]]
    while len(chain) < min(length, len(ranked)):
        stuck = not following[chain[-1]]
        chain.append(
            next(w for w, _ in ranked[::-1] if following[w]) if stuck else following[chain[-1]].pop()
        )
    return " ".join(chain)


def _chain(topic: mg.Topic, summaries: Summaries) -> mg.Summary:
    """As long as the systems' summaries of the topic are on average."""
    length = np.mean([len(re.findall(r"\w+", row.summary)) for row in summaries if row.topic == topic.id])
    return mg.Summary(
        topic.id, "chain", markov_chain(" ".join(d.text for d in topic.documents), round(length))
    )


def _fooled(values: np.ndarray, rows: Summaries) -> float:
    """The share of real summaries that their topic's chain beats. A tie counts half."""
    chain = {row.topic: value for row, value in zip(rows, values, strict=True) if row.system == "chain"}
    beaten = [
        np.sign(chain[row.topic] - value)
        for row, value in zip(rows, values, strict=True)
        if row.system != "chain"
    ]
    return (np.mean(beaten) + 1) / 2


def _values(name: str, topics: Topics, summaries: Summaries, **options: object) -> np.ndarray:
    column = f"{name}-recall" if name in (*ROUGES, "bertscore") else name
    values = np.array([row.scores[column] for row in mg.score(topics, summaries, name, rounds=0, **options)])
    return -values if table.lower_is_better(name) else values


def _cross_validated(
    name: str, semantic: bool, topics: Topics, summaries: Summaries, data: Path
) -> np.ndarray:
    """Each topic is scored by a model that was trained on the other folds, and on the training extracts."""
    more_topics, more = _extracts(data / "topics.train.jsonl.gz", TRAINING_STEP)
    by_id, options = {topic.id: topic for topic in [*topics, *more_topics]}, {"semantic": semantic}
    examples, fit = {
        "content": (
            partial(trainers.content_examples, rating="pyramid"),
            partial(trainers.fit_content, semantic=semantic),
        ),
        "pyramid-auto": (trainers.unit_examples, partial(trainers.fit_pyramid_auto, semantic=semantic)),
        "simetrix": (
            partial(trainers.simetrix_examples, rating="pyramid"),
            partial(trainers.fit_simetrix, keep_directions=True),
        ),
    }[name]
    found = examples(by_id, [*summaries, *more], options=options)
    ids = sorted({row.topic for row in [*summaries, *more]})  # as the examples number them
    assert found.topic.max() + 1 == len(ids)
    tested = np.searchsorted(ids, [row.topic for row in summaries])
    fold, values = np.unique(tested, return_inverse=True)[1] % FOLDS, np.zeros(len(summaries))
    for out in range(FOLDS):
        model = fit(found.where(~np.isin(found.topic, tested[fold == out])))
        with tempfile.TemporaryDirectory() as folder:
            save_model(Path(folder), model_name(name, semantic), model.to_model())
            held_out = [summaries[row] for row in (fold == out).nonzero()[0]]
            values[fold == out] = _values(name, topics, held_out, model=folder, **options)
    return values


def _agreement(values: np.ndarray, summaries: Summaries, rating: str) -> list[str]:
    rows = [
        mg.Score(row.topic, row.system, {"m": float(value)}, row.ratings)
        for row, value in zip(summaries, values, strict=True)
    ]
    found = mg.correlate(rows, ratings=rating, levels="topic,system", coefficients="pearson", rounds=0)
    by_level = {one.level: one.value for one in found}
    return [f"{by_level['topic']:.3f}", f"{by_level['system']:.2f}"]


def _rouge_score(topics: Topics, summaries: Summaries) -> None:
    from rouge_score.rouge_scorer import RougeScorer

    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True)
    references = {topic.id: topic.references[0] for topic in topics}
    for row in summaries:
        scorer.score(references[row.topic], row.summary)


def _processor_seconds(job):
    start = time.process_time()
    return job(), time.process_time() - start


@cache
def _extracts(path: Path, step: int) -> tuple[Topics, Summaries]:
    return list(mg.read_topics(path)), list(extracts(path, step))


def _paths(data: Path, name: str) -> list[Path]:
    return [data / f"{name}.{part}.jsonl.gz" for part in ("topics", "summaries")]


def _read(data: Path, name: str) -> tuple[Topics, Summaries]:
    topics, summaries = _paths(data, name)
    return list(mg.read_topics(topics)), list(mg.read_summaries(summaries))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        harness.main(measure)
    for line in guide(Path(sys.argv[1]), sys.argv[2:]):
        print(line, flush=True)
