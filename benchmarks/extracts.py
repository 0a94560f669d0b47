"""Extracts of labelled topics, each with its exact Pyramid score: rated summaries for the fitted metrics.

python -m benchmarks.extracts TOPICS.jsonl.gz STEP > extracts.jsonl takes one topic in STEP. Each unit needs
`spans`: every sentence that tells it, as [document, start, end].
"""

import gzip
import json
import sys
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np

import multigist as mg
from multigist.metrics.pyramid import modified

METHODS = (
    "guided lead sumbasic tfidf llr mead sumfocus lexrank textrank lsa lda kl cluster submodular regression"
).split()
TRAINING_STEP = 3  # for the shipped weights: more extracts would outweigh REALSumm, and add little
RANDOM_SYSTEMS = 3  # weak systems, as every shared task has


def extracts(path: Path, step: int = 1) -> Iterator[mg.Summary]:
    with gzip.open(path) as lines:
        labels = [json.loads(line)["units"] for line in lines]
    chance = np.random.default_rng(0)
    systems = {name: name for name in METHODS} | {
        f"random-{number}": lambda task: chance.random(len(task.corpus.sentences))
        for number in range(RANDOM_SYSTEMS)
    }
    for topic, units in list(zip(mg.read_topics(path), labels, strict=True))[::step]:
        for name, method in systems.items():
            brief = mg.summarize(topic.documents, method=method, aspects="none")
            quoted = [sentence.citations[0] for sentence in brief.sentences]
            present = [at for at, unit in enumerate(units) if any(_tells(each, unit) for each in quoted)]
            row = mg.Summary(topic.id, name, brief.text, units_present=tuple(present))
            yield msgspec.structs.replace(row, ratings={"pyramid": modified(topic, row)})


def _tells(quoted: mg.Citation, unit: dict) -> bool:
    """Whether it and one of the unit's sentences share over half of the shorter."""
    return any(
        document == quoted.document
        and 2 * (min(end, quoted.end) - max(start, quoted.start))
        > min(end - start, quoted.end - quoted.start)
        for document, start, end in unit["spans"]
    )


if __name__ == "__main__":
    sys.stdout.buffer.write(
        msgspec.json.Encoder().encode_lines(extracts(Path(sys.argv[1]), int(sys.argv[2])))
    )
