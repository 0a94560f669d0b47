"""The trainers of the fitted choices, on a little of the fiction in labels/."""

import gzip
import json
from itertools import islice
from pathlib import Path

import pytest

import multigist as mg
from multigist.text.scorer import Features
from multigist.training.fitting import Examples, Recipe, fit_scorer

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


def test_a_pair_teaches_which_of_its_differences_is_to_blame():
    """Only whole pairs are labelled, and "wrong" is in just those that are not harmless."""
    pairs = [
        (["plain", "wrong"], 1),
        (["plain", "plain"], 0),
        (["plain"], 0),
        (["wrong", "plain", "plain"], 1),
    ] * 30
    flags = [[word] for words, _ in pairs for word in words]
    examples = Examples(
        Features({"none": [0] * len(flags)}, flags), [n for _, n in pairs], [len(n) for n, _ in pairs]
    )
    scorer = fit_scorer([examples], Recipe(penalty=0.1, steps=300))
    plain, wrong = scorer.chance(Features({"none": [0, 50]}, [["plain"], ["wrong"]]))
    assert plain < 0.1 and wrong > 0.9


def test_conflicts_are_learnt_from_written_reports(cli, tmp_path):
    with gzip.open(LABELS / "written-topics.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = [row for row in map(json.loads, lines) if "conflicts" in row][::3]
    run = cli("train", "conflicts", write(tmp_path / "topics.jsonl", rows), "-o", tmp_path / "model")
    reports = [f"The new bridge at Orlo will cost ${each} million, the council said." for each in (40, 65)]
    (conflict,) = mg.summarize(reports, model=tmp_path / "model").conflicts
    assert run.status == 0 and len(conflict.sides) == 2


def test_what_an_update_tells_follows_its_labels(cli, tmp_path):
    """Told that only remarks in the first person are news, it passes over an arrest for one."""
    remark, arrest = (
        "I think that we all knew the old dam well.",
        "Police arrested the dam's keeper on Monday.",
    )
    text = " ".join(
        [remark, arrest, *(f"The {n}th gate of the dam is painted green and blue." for n in range(4, 16))]
    )
    before = "The dam at Orlo burst in the night."
    news = [
        [["a", text.index(each), text.index(each) + len(each)], each == remark] for each in (remark, arrest)
    ]
    row = {"id": "dam", "documents": [{"id": "a", "text": text}], "since": [{"text": before}]}
    rows = [row | {"news": [[place, float(good)] for place, good in news]}] * 20
    run = cli("train", "updates", write(tmp_path / "updates.jsonl", rows), "-o", tmp_path / "model")
    told = [mg.summarize(text, since=before, model=each).text for each in (None, tmp_path / "model")]
    assert run.status == 0 and [arrest in each for each in told] == [True, False]


def test_trimming_follows_its_labels(cli, tmp_path):
    """Told that an "also" must stay and a place may go, it cuts the other way round."""
    text = "The council has also bought two buses in Elby."
    marked = {"also": "misleading", "in Elby": "good"}
    cuts = [[text.index(words), text.index(words) + len(words), label] for words, label in marked.items()]
    labels = write(tmp_path / "cuts.jsonl", [{"text": text, "cuts": cuts}] * 1000)
    run = cli("train", "cuts", labels, "-o", tmp_path / "model")
    told = [mg.summarize(text, words=8, trim=True, model=each).text for each in (None, tmp_path / "model")]
    assert run.status == 0
    assert told == ["The council has bought two buses in Elby.", "The council has also bought two buses."]
