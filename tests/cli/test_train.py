import json

import numpy as np
import pytest
from fiction import REPORTS, random_reports, reports

import multigist as mg
from multigist.text.background import load_background


def write_rows(path, rows):
    path.write_text("".join(json.dumps(each) + "\n" for each in rows))
    return path


def test_a_background_counts_terms_and_documents(cli, tmp_path):
    data = write_rows(tmp_path / "a.jsonl", [{"text": "Floods flooded roads."}, {"text": "A flood came."}])
    assert cli("train", "background", data, "-o", tmp_path / "model").status == 0
    background = load_background(tmp_path / "model")
    rows = background.rows(["flood", "road", "drought"])
    assert background.term_frequency[rows].tolist() == [3, 1, 0]
    assert background.document_frequency[rows].tolist() == [2, 1, 0]
    assert (background.documents, background.tokens) == (2, 6)


def test_trained_weights_are_the_ones_used(cli, tmp_path):
    pytest.importorskip("torch")
    topics = [
        {"id": seed, "documents": [{"text": each.text} for each in random_reports(seed, 8)]}
        for seed in range(4)
    ]
    data, model = write_rows(tmp_path / "topics.jsonl", topics), tmp_path / "model"
    assert cli("train", "concepts", data, "-o", model).status == 0
    assert "AUC" in cli("train", "openings", data, "-o", model).out
    own, shipped = mg.summarize(reports(), model=model), mg.summarize(reports())
    assert own.sentences[0].score != shipped.sentences[0].score
    assert own.signature != shipped.signature


@pytest.mark.parametrize("what", ["concepts", "openings"])
def test_too_little_to_learn_from_is_an_error(cli, tmp_path, what):
    pytest.importorskip("torch")
    data = write_rows(tmp_path / "topics.jsonl", [{"id": "t", "documents": [{"text": REPORTS["wire"]}]}])
    run = cli("train", what, data, "-o", tmp_path / "model")
    assert run.status == 2 and "training needs" in run.err


def test_a_damaged_or_later_model_is_refused_by_name(tmp_path):
    (tmp_path / "concepts.npz").write_bytes(b"PK not a model")
    with pytest.raises(mg.InputError, match=r"concepts\.npz: damaged"):
        mg.summarize(reports(), model=tmp_path)
    np.savez(tmp_path / "concepts.npz", header=np.frombuffer(b'{"format": 99}', np.uint8))
    with pytest.raises(mg.InputError, match="later multigist"):
        mg.summarize(reports(), model=tmp_path)
