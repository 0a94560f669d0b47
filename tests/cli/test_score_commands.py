import csv
import json
from pathlib import Path

import pytest

import multigist as mg

HOSTILE = "=x|<b>_&\x1b[2J"
TEXTS = {"lead": ["a b c d", "a b c", "a b"], "short": ["a", "a b", "z"], HOSTILE: ["z", "a", "b a"]}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    topics = [{"id": f"t{n}", "references": ["a b c d"]} for n in range(3)]
    summaries = [
        {"topic": f"t{n}", "system": system, "summary": text, "ratings": {"overall": len(text)}}
        for system, texts in TEXTS.items()
        for n, text in enumerate(texts)
    ]
    for name, rows in (("topics.jsonl", topics), ("summaries.jsonl", summaries)):
        Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.fixture
def score(cli):
    return lambda *options: cli("score", "topics.jsonl", "summaries.jsonl", "--metrics", "rouge1", *options)


def test_score_prints_the_best_system_first_and_writes_a_row_a_summary(score):
    run = score("-o", "scores.jsonl")
    assert run.out.splitlines()[3].split()[:4] == ["lead", "0.7500", "[0.5000,", "1.0000]"]
    rows = list(map(json.loads, Path("scores.jsonl").read_text().splitlines()))
    assert len(rows) == 9
    assert rows[1] == {
        "format": 1,
        "topic": "t1",
        "system": "lead",
        "scores": {"rouge1-recall": 0.75, "rouge1-precision": 1, "rouge1-f": pytest.approx(6 / 7)},
        "ratings": {"overall": 5},
        "signature": f"multigist:{mg.__version__}|metrics:rouge1",
    }
    assert score("--format", "jsonl").out == Path("scores.jsonl").read_text()


@pytest.mark.parametrize("name", ["s.jsonl.gz", "s.csv", "s.tsv", "s.json"])
def test_each_kind_of_score_file_reads_back_to_the_same_figures(score, name):
    score("-o", name)
    expected = mg.score("topics.jsonl", "summaries.jsonl", "rouge1")
    assert [(row.scores, row.ratings) for row in mg.read_scores(name)] == [
        (row.scores, row.ratings) for row in expected
    ]


def test_several_files_of_one_text_a_line_follow_each_option(cli):
    for name, text in {"one.txt": "a b\n", "two.txt": "a\n", "r1": "a b\n", "r2": "a c\n"}.items():
        Path(name).write_text(text)
    run = cli("score", "--candidates", "one.txt", "two.txt", "--references", "r1", "r2", "--format", "json")
    assert [(mean["system"], mean["mean"], mean["low"]) for mean in json.loads(run.out)["systems"][:2]] == [
        ("one", 0.75, None),
        ("two", 0.5, None),
    ]


@pytest.mark.parametrize(
    ("format", "shown"),
    [
        ("text", "=x|<b>_&\ufffd[2J"),
        ("markdown", "| \\=x\\|\\<b\\>\\_&\ufffd\\[2J |"),
        ("latex", "=x\\textbar{}\\textless{}b\\textgreater{}\\_\\&\ufffd{[}2J &"),
        ("csv", "'=x|<b>_&\ufffd[2J,"),
    ],
)
def test_a_systems_name_stays_text_in_every_table(cli, score, format, shown):
    for run in (score("-o", "s.jsonl", "--format", format), cli("compare", "s.jsonl", "--format", format)):
        assert shown in run.out
        assert "\x1b" not in run.out + run.err


def test_correlate_and_compare_write_what_the_library_returns(cli, score):
    score("-o", "s.jsonl")
    cli(
        "correlate",
        "s.jsonl",
        "--level",
        "global",
        "--coefficient",
        "kendall",
        "--metrics",
        "rouge1",
        "-o",
        "c.csv",
    )
    expected = mg.correlate("s.jsonl", levels="global", coefficients="kendall")
    rows = csv.DictReader(Path("c.csv").read_text().splitlines())
    assert [(row["metric"], float(row["low"])) for row in rows] == [(one.metric, one.low) for one in expected]
    found = json.loads(cli("compare", "s.jsonl", "--baseline", "short", "--format", "json").out)[
        "differences"
    ]
    assert [row["p"] for row in found] == [one.p for one in mg.compare("s.jsonl", "short")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("-o", "summaries.jsonl"), "would be overwritten"),
        (("--candidates", "x"), "or else --candidates and --references"),
        (("--set", "seed=1"), "--set takes NAME=VALUE"),
        (("--set", "alpha=high"), "alpha must be from 0 to 1"),
        (("missing.jsonl",), "missing.jsonl: cannot be read"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(score, options, message):
    run = score(*options)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err


@pytest.mark.parametrize("setting", ["stem=no", "stopwords=[[1]]", "language=[1]", "language=1", "aspects=1"])
def test_a_setting_of_the_wrong_kind_is_refused_in_one_line(cli, tmp_path, setting):
    (tmp_path / "t.jsonl").write_text('{"id": 1, "references": ["A dam"], "documents": ["The dam broke."]}')
    (tmp_path / "s.jsonl").write_text('{"topic": 1, "summary": "Dams"}')
    files = tmp_path / "t.jsonl", tmp_path / "s.jsonl"
    status, _, err = cli("score", *files, "--metrics", "rouge1,aspect-coverage", "--set", setting)
    assert (status, err.count("\n")) == (2, 1)


@pytest.mark.parametrize(("value", "recall"), [("False", 0), ("true", 1)])
def test_a_switch_may_be_set_as_python_or_json_spells_it(cli, tmp_path, value, recall):
    (ours := tmp_path / "c.txt").write_text("flooding")
    (theirs := tmp_path / "r.txt").write_text("flooded")
    run = cli("score", "--candidates", ours, "--references", theirs, "--format=jsonl", f"--set=stem={value}")
    assert json.loads(run.out)["scores"]["rouge1-recall"] == recall
