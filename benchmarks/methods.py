"""Every method in one table: ROUGE and time, beside sumy's where it has the method; then scaling.

DATA holds multinews.jsonl.gz, web-clusters.jsonl.gz, ecb-clusters.jsonl.gz and wikinews.jsonl.gz.
"""

import json
import tempfile
import time
import warnings
from functools import partial
from itertools import islice
from pathlib import Path

from sumy.summarizers.kl import KLSummarizer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.lsa import LsaSummarizer
from sumy.summarizers.sum_basic import SumBasicSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer

import multigist as mg
from benchmarks import harness
from benchmarks.harness import Figure, duration
from benchmarks.peers import sumy_summary
from benchmarks.summarizing import event_topics
from multigist.methods.table import METHODS, ORACLE
from multigist.methods.table import method as method_named
from multigist.records.models import save_model
from multigist.training.plain_articles import held_out_openings
from multigist.training.regression import train_regression

SUMY = {
    "sumbasic": SumBasicSummarizer,
    "lexrank": LexRankSummarizer,
    "textrank": TextRankSummarizer,
    "lsa": LsaSummarizer,
    "kl": KLSummarizer,
}
SPARSELY = {"kl": 10}  # sumy takes seconds a topic
VARIANTS = ("rouge1", "rouge2", "rougeSU4")
NAMES = (*(each for each in METHODS if each != "guided"), ORACLE)  # benchmarks.briefs measures that one


def measure(data: Path) -> list[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        news = [(topic, None) for topic in mg.read_topics(data / "multinews.jsonl.gz")]
        return [
            *quality("Multi-News, 230 words", news, 230),
            *quality("held-out openings, 100 words", held_out(data, Path(scratch)), 100),
        ]


def speed(data: Path) -> list[Figure]:
    """Each method on ten articles, beside sumy's where it has the method; then on 1,000."""
    topics, figures = list(event_topics(data)), []
    for name in METHODS:
        cases = [mg.Topic("", tuple(map(mg.Document, texts))) for texts in topics[:: SPARSELY.get(name, 1)]]
        jobs = [_summary, _sumy] if name in SUMY else [_summary]
        rounds = [partial(_each, partial(job, name, 100), cases) for job in jobs]
        ours, *theirs = (each / len(cases) for each in harness.seconds(*rounds, rounds=2))
        what = f"`{name}`, ten articles"
        figures.append(harness.race(what, ours, "sumy", *theirs) if theirs else Figure(what, duration(ours)))
    with tempfile.TemporaryDirectory() as scratch:
        return [*figures, *scaling(data, Path(scratch))]


def _each(summarise, topics):
    return [summarise(topic, None) for topic in topics]


def held_out(data: Path, scratch: Path):
    """Each cluster's topics, with a model folder that was trained on the other half of the clusters."""
    clusters = [
        topic for name in ("web", "ecb") for topic in mg.read_topics(data / f"{name}-clusters.jsonl.gz")
    ]
    cases = []
    for half in (0, 1):
        folder = scratch / f"model-{half}"
        save_model(folder, "regression", train_regression(clusters[1 - half :: 2]))
        cases += [(topic, folder) for topic in held_out_openings(clusters[half::2], seed=1)]
    return cases


def quality(title: str, cases, words: int, names=NAMES) -> list[Figure]:
    """ROUGE-1 / 2 / SU4 recall and CPU time a topic, from plain text to the summary."""
    figures = []
    for name in names:
        if name in SPARSELY:
            figures.append(_row(name, title, cases, words, beside_sumy=False))
            step = SPARSELY[name]
            figures.append(_row(name, f"{title}, 1 topic in {step}", cases[::step], words, beside_sumy=True))
        else:
            figures.append(_row(name, title, cases, words, beside_sumy=name in SUMY))
    return figures


def _row(name, title, cases, words, *, beside_sumy):
    def shown(summaries, taken):
        references = [topic.references for topic, _ in cases]
        scores = mg.rouge(summaries, references, VARIANTS, stem=True, words=words)
        recalls = " / ".join(f"{100 * scores[each].recall.mean():.1f}" for each in VARIANTS)
        return f"{recalls} in {duration(taken)}"

    ours, our_time = _timed(partial(_summary, name, words), cases)
    figure = Figure(f"`{name}`, {title}", shown(ours, our_time))
    if not beside_sumy:
        return figure
    theirs, their_time = _timed(partial(_sumy, name, words), cases)
    ratio = f"{their_time / our_time:,.1f}x as fast"
    return figure._replace(beside=f"sumy: {shown(theirs, their_time)}", ratio=ratio)


def _summary(name, words, topic, model):
    """Aspects are on only for the methods that choose by them."""
    method = method_named(name, references=topic.references) if name == ORACLE else name
    aspects = "auto" if name.startswith(("guided", "polyu")) else "none"
    return mg.summarize(topic.documents, words, method=method, cut=True, aspects=aspects, model=model).text


def _sumy(name, words, topic, _model):
    with warnings.catch_warnings(action="ignore"):
        return sumy_summary(SUMY[name], [each.text for each in topic.documents], words)


def _timed(summarise, cases):
    summarise(*cases[0])  # imports and models load once
    start = time.process_time()
    summaries = [summarise(*case) for case in cases]
    return summaries, (time.process_time() - start) / len(cases)


def scaling(data: Path, scratch: Path, names=tuple(METHODS)) -> list[Figure]:
    """Library time on 1,000 articles beside 100, and the command's peak memory on the 1,000."""
    articles = list(islice(mg.read(data / "wikinews.jsonl.gz"), 1000))
    path = scratch / "articles.jsonl"
    path.write_text("".join(json.dumps({"text": each.text}) + "\n" for each in articles), "utf-8")
    figures = []
    for name in names:
        aspects = "accident" if name.startswith(("guided", "polyu")) else "none"
        jobs = [partial(mg.summarize, articles[:size], method=name, aspects=aspects) for size in (100, 1000)]
        few, many = harness.seconds(*jobs, rounds=2)
        command = (*harness.MULTIGIST, "summarize", path, "--method", name, "--aspects", aspects)
        measured = f"{duration(many)}, {harness.peak_megabytes(*command):.0f} MB"
        figures.append(
            Figure(
                f"`{name}`, 1,000 articles", measured, f"100: {duration(few)}", f"{many / few:.1f}x the time"
            )
        )
    return figures


if __name__ == "__main__":
    harness.main(measure)
