"""ROUGE's speed beside rouge-score-rs, rouge-score and the official Perl script."""

import gzip
import json
import pickle
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path

import rouge_score.rouge_scorer
import rouge_score_rs

import multigist as mg
from benchmarks import harness, perl_rouge, rouge_parity
from benchmarks.harness import Figure, race
from multigist.compat.rouge_scorer import RougeScorer

VARIANTS = ["rouge1", "rouge2", "rougeL"]
PAIRS, SINGLE_PAIRS, SYSTEMS, ROUNDS = 20_000, 300, 20, 5
TAC_FLAGS = "-n 4 -w 1.2 -m -2 4 -u -f A -p 0.5 -l 100"

Pairs = tuple[list[str], list[str]]
Scorer = Callable[[list[str], list[str]], object]


def measure(data: Path) -> list[Figure]:
    with gzip.open(data / "wikinews.jsonl.gz") as rows:
        articles = [words for row in rows if len(words := json.loads(row)["text"].split()) > 200]
    return [*_batches(articles), *_single_pairs(articles), *_tac(data), *_start_and_memory()]


def _passages(articles: list[list[str]], count: int, words: int) -> Pairs:
    """Two passages of one article make a pair, so that they share words as summaries do."""
    rng = random.Random(words)
    chosen = [
        (article, rng.sample(range(len(article) - words), 2)) for article in rng.choices(articles, k=count)
    ]
    first, second = ([" ".join(text[at[side] : at[side] + words]) for text, at in chosen] for side in (0, 1))
    return first, second


def _seconds(pairs: Pairs, *scorers: Scorer) -> list[float]:
    """Every call gets new strings, so that not even a hash or an encoding is left from the last."""
    copies = [pickle.loads(pickle.dumps(pairs)) for _ in range(ROUNDS * len(scorers))]
    unused = iter(copies)
    return harness.seconds(*(lambda s=scorer: s(*next(unused)) for scorer in scorers), rounds=ROUNDS)


def _batches(articles: list[list[str]]) -> Iterator[Figure]:
    candidates, references = _passages(articles, PAIRS, 100)
    running = [word for article in articles[:3000] for word in article]
    long = [" ".join(running[start : start + 5000]) for start in range(0, 500_000, 5000)]
    cases = {
        f"{PAIRS:,} pairs of 40 words": _passages(articles, PAIRS, 40),
        f"{PAIRS:,} pairs of 100 words": (candidates, references),
        f"{SYSTEMS} systems that share {PAIRS // SYSTEMS:,} references of 100 words": (
            candidates,
            references[: PAIRS // SYSTEMS] * SYSTEMS,
        ),
        "50 pairs of 5,000 words": (long[:50], long[50:]),
        "one pair of 5,000 words": (long[:1], long[1:2]),
    }
    for case, pairs in cases.items():
        for stem in (False, True):
            peer = rouge_score_rs.RougeScorer(VARIANTS, stem).score_batch  # uses every core
            ours, theirs = _seconds(pairs, partial(mg.rouge, variants=VARIANTS, stem=stem), peer)
            yield race(f"ROUGE-1/2/L, {case}{', stemmed' * stem}", ours, "rouge-score-rs", theirs)


def _single_pairs(articles: list[list[str]]) -> Iterator[Figure]:
    for words, stem in product((40, 100), (False, True)):
        pairs = _passages(articles, SINGLE_PAIRS, words)
        calls = (
            partial(mg.rouge, variants=VARIANTS, stem=stem),
            RougeScorer(VARIANTS, stem).score,
            rouge_score.rouge_scorer.RougeScorer(VARIANTS, stem).score,
            rouge_score_rs.RougeScorer(VARIANTS, stem).score,
        )
        times = _seconds(pairs, *(lambda *texts, call=call: list(map(call, *texts)) for call in calls))
        function, scorer, google, rust = (time / SINGLE_PAIRS for time in times)
        case = f"one {words}-word pair a call{', stemmed' * stem}"
        yield race(f"`mg.rouge`, {case}", function, "rouge-score-rs", rust)
        yield race(f"`RougeScorer.score`, {case}", scorer, "rouge-score", google)
        yield race(f"`RougeScorer.score`, {case}", scorer, "rouge-score-rs", rust)


def _tac(data: Path) -> Iterator[Figure]:
    if missing := perl_rouge.why_missing():
        yield Figure("The `tac` preset beside the Perl", f"not run: {missing}")
        return
    topics = rouge_parity.real_topics(data)
    candidates = [text for systems, _ in topics for text in systems.values()]
    references = [texts for systems, texts in topics for _ in systems]
    with tempfile.TemporaryDirectory() as folder:
        perl = perl_rouge.Perl(Path(folder) / "data")
        arguments = (*TAC_FLAGS.split(), "-a", perl_rouge.write_config(Path(folder), topics))
        preset, command = harness.seconds(
            partial(mg.rouge, candidates, references, preset="tac"),
            partial(harness.run, *harness.MULTIGIST, "rouge155", *arguments),
        )
        scoring, whole = harness.seconds(
            partial(perl, "-r", 2, *arguments), partial(perl, *arguments), rounds=1
        )
    what = f"{len(candidates):,} summaries"
    yield race(f"The `tac` preset, {what}", preset, "the Perl, without its bootstrap or a jackknife", scoring)
    yield race(f"`rouge155` with TAC's flags, {what}, from start to exit", command, "the Perl", whole)


def _start_and_memory() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as cache:
        first = f"import os; os.environ['NUMBA_CACHE_DIR'] = {cache!r};"
        first += "import multigist as mg; mg.rouge('a', 'a', stem=True)"
        start = partial(harness.run, sys.executable, "-c", first)
        cold, warm = harness.seconds(start, start, rounds=1)
    yield Figure("ROUGE's first call after installing, which compiles", harness.duration(cold))
    yield Figure("ROUGE's first call in a later process", harness.duration(warm))
    for preset in (None, "rouge155"):
        code = (
            "import multigist as mg, random; words = list(map(str, range(9000)));"
            "texts = (' '.join(random.choices(words, k=100_000)) for _ in range(2));"
            f"mg.rouge(*texts, 'rougeL', preset={preset!r})"
        )
        peak = harness.peak_megabytes(sys.executable, "-c", code)
        yield Figure(f"Peak memory, ROUGE-L of two 100,000-word lines, preset {preset}", f"{peak:,.0f} MB")


if __name__ == "__main__":
    harness.main(measure)
