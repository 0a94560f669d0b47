"""1,000 bootstrap rounds on REALSumm, beside nlpstats."""

import sys
import tempfile
from functools import partial
from itertools import product
from pathlib import Path

from nlpstats.correlations import bootstrap, permutation_test

import multigist as mg
from benchmarks import harness
from benchmarks.harness import Figure, race, seconds
from multigist.evaluation.correlation import COEFFICIENTS
from multigist.evaluation.grid import Grid
from multigist.render.tables import rows_as_jsonl

ROUNDS = 1000
METRICS = ("rouge1-recall", "rouge2-recall")
# Ours, theirs, and the rounds that nlpstats is timed for: at topic level 1,000 take it half a minute.
LEVELS = (("system", "system", ROUNDS), ("topic", "input", 50), ("global", "global", ROUNDS))
PEER_SCRIPT = """import json, sys, numpy
from nlpstats.correlations import bootstrap
rows = sorted(map(json.loads, open(sys.argv[1])), key=lambda row: (row["system"], row["topic"]))
pairs = numpy.array([(row["scores"]["rouge2-recall"], row["ratings"]["pyramid"]) for row in rows])
x, z = pairs.T.reshape(2, len({row["system"] for row in rows}), -1)
for coefficient in ("pearson", "spearman", "kendall"):
    print(bootstrap(x, z, "system", coefficient, "both", n_resamples=1000)[:2])"""


def measure(data: Path) -> list[Figure]:
    scores = mg.score(
        data / "realsumm.topics.jsonl.gz", data / "realsumm.summaries.jsonl.gz", "rouge1,rouge2"
    )
    grid = Grid.of(scores)
    x, y, z = *(grid.scores[name] for name in METRICS), grid.ratings["pyramid"]
    figures = []
    for (level, their_level, timed), name in product(LEVELS, COEFFICIENTS):
        ours, theirs = seconds(
            partial(mg.correlate, scores, METRICS[1], levels=level, coefficients=name, rounds=ROUNDS),
            partial(bootstrap, y, z, their_level, name, "both", n_resamples=timed),
            rounds=3,
        )
        peer = "nlpstats" if timed == ROUNDS else f"nlpstats, scaled up from {timed} rounds"
        figures.append(
            race(f"`correlate`: {name.title()} at {level} level", ours, peer, theirs * ROUNDS / timed)
        )
    ours, theirs = seconds(
        partial(mg.correlate, scores, METRICS, levels="system", coefficients="kendall", test="permutation"),
        partial(permutation_test, x, y, z, "system", "kendall", "both", n_resamples=ROUNDS),
        rounds=3,
    )
    figures.append(
        race("`correlate`: a permutation test, and ours with two intervals", ours, "nlpstats", theirs)
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scores.jsonl")
        path.write_text(rows_as_jsonl(scores))
        ours, theirs = seconds(
            partial(
                harness.run,
                *harness.MULTIGIST,
                "correlate",
                path,
                "--metrics",
                METRICS[1],
                "--level",
                "system",
            ),
            partial(harness.run, sys.executable, "-c", PEER_SCRIPT, path),
            rounds=3,
        )
    return [
        *figures,
        race("`multigist correlate --level system`, start to end", ours, "an nlpstats script", theirs),
    ]


if __name__ == "__main__":
    harness.main(measure)
