"""The trainers of the fitted choices, on a little of the fiction in labels/."""

import gzip
import json
from itertools import islice
from pathlib import Path

import pytest

import multigist as mg

pytest.importorskip("torch")

LABELS = Path(__file__).parents[2] / "labels"


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_a_trained_comparison_follows_its_labels(cli, tmp_path):
    """Told that nearly all pairs differ, it no longer takes a passive for its active."""
    with gzip.open(LABELS / "pairs.jsonl.gz", "rt", encoding="utf-8") as lines:
        written = list(islice((row for row in map(json.loads, lines) if row.get("fiction")), 200))
    rows = [row | {"relation": "different"} for row in written[5:]] + written[:5]
    run = cli("train", "claims", write(tmp_path / "pairs.jsonl", rows), "-o", tmp_path / "model")
    claim, source = "The dam was closed by the council.", "The council closed the dam."
    verdicts = [mg.attribute(claim, [source], model=each)[0].verdict for each in (None, tmp_path / "model")]
    assert run.status == 0 and verdicts == ["supported", "unverified"]


def test_a_bad_row_is_named(cli, tmp_path):
    run = cli("train", "sentences", write(tmp_path / "topics.jsonl", [{"id": "a"}]), "-o", tmp_path / "model")
    assert run.status == 2 and "line 1" in run.err and "documents" in run.err
