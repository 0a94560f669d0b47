import io
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import multigist as mg
from multigist.batch.executors import Workers, workers
from multigist.batch.run import Tally, summarize_topics
from multigist.render.results import render

OLD = "A flood closed the bridge in Kelderby on Monday."
NEW = "Prosecutors charged the dam's owner with neglect on Friday."


def test_a_row_is_a_summary_row_with_the_fields_of_the_same_brief(cli, topics_file, topic, rows_of, tmp_path):
    path = topics_file([topic(0, title="Flood", query="inquiry", category="Attack")])
    out = tmp_path / "out.jsonl"
    assert cli("batch", path, "-o", out, "--words", 20, "--system", "mine", "--jobs", 1).status == 0
    [row], [given] = rows_of(out), mg.read_topics(path)
    brief = mg.summarize(given.documents, 20, title="Flood", query="inquiry", aspects="attack")
    assert row.items() >= json.loads(render(brief, "json")).items()
    assert mg.read_summaries(out) == [mg.Summary("t0", "mine", brief.text)]


def test_aspects_that_are_asked_for_win_over_a_category_and_an_unknown_one_is_noted(cli, topics_file, topic):
    path = topics_file([topic(0, category="sport")])
    assert "'sport' is none of" in cli("batch", path, "--jobs", 1).err
    path = topics_file([topic(0, category="attack")])
    assert json.loads(cli("batch", path, "--aspects", "trial", "--jobs", 1).out)["category"] == "trial"


def test_the_file_is_the_same_whatever_the_jobs(cli, topics_file, tmp_path):
    path = topics_file(30)
    for jobs in (1, 3):
        assert cli("batch", path, "-o", tmp_path / f"{jobs}.jsonl", "--jobs", jobs).status == 0
    assert (tmp_path / "1.jsonl").read_bytes() == (tmp_path / "3.jsonl").read_bytes()


def test_the_oracle_reads_each_topics_references(cli, topics_file):
    rows = [{"id": n, "documents": [OLD, NEW], "references": r} for n, r in enumerate([[OLD], [NEW], []])]
    run = cli("batch", topics_file(rows), "--method", "oracle", "--words", 10, "--jobs", 1)
    assert [json.loads(line)["summary"] for line in run.out.splitlines()] == [OLD, NEW]
    assert run.status == 2 and "line 3: topic '2': the oracle needs references" in run.err


@pytest.mark.parametrize("piped", [False, True])
def test_since_may_name_a_topic_before_or_after_it(cli, topics_file, monkeypatch, piped):
    path = topics_file(
        [
            {"id": "a", "documents": [OLD]},
            "not JSON",
            {"id": "b", "documents": [OLD, NEW], "since": ["a"]},
            {"id": "c", "documents": [OLD, NEW], "since": ["d"]},
            {"id": "d", "documents": [NEW]},
        ]
    )
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    run = cli("batch", "-" if piped else path, "--jobs", 1)
    rows = [(row["topic"], row["summary"]) for row in map(json.loads, run.out.splitlines())]
    assert rows == [("a", OLD), ("b", NEW), ("d", NEW), ("c", OLD)]
    assert run.err.count("error") == 1


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_bad_topic_is_reported_with_its_line_and_the_rest_go_on(cli, topics_file, topic, jobs):
    causes = {
        2: ("{oops", "not valid JSON"),
        3: ({"id": "blank", "documents": [" "]}, "topic 'blank': the text is empty"),
        4: (topic(1, id="t0"), "the id 't0' is already that of the topic at"),
        5: (topic(2, since=["nowhere"]), "topic 't2': \"since\" names 'nowhere'"),
        6: (topic(3, since=["t3"]), "topic 't3': \"since\" names 't3', the topic itself"),
    }
    run = cli(
        "batch", topics_file([topic(0), *(row for row, _ in causes.values()), topic(9)]), "--jobs", jobs
    )
    assert [json.loads(line)["topic"] for line in run.out.splitlines()] == ["t0", "t9"]
    for line, (_, cause) in causes.items():
        assert f"topics.jsonl, line {line}: {cause}" in run.err
    assert run.status == 2 and "2 written, 0 already there, 5 failed" in run.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--aspects", "nonsense"], "nonsense"),
        (["--jobs", 0], "1 or more"),
        (["--system", " "], "name is empty"),
        (["-o", "out.csv"], "JSON Lines"),
        (["-o", "topics.jsonl"], "one of the inputs"),
        (["-o", "no/folder.jsonl"], "cannot be written"),
    ],
)
def test_a_wrong_option_is_one_error_and_leaves_no_file(cli, topics_file, monkeypatch, options, cause):
    path = topics_file(3)
    monkeypatch.chdir(path.parent)
    run = cli("batch", path, "-o", "out.jsonl", *options)
    assert run.status == 2 and cause in run.err and len(run.err.splitlines()) == 1
    assert list(path.parent.iterdir()) == [path]


def test_topic_folders_resume_with_the_output_beside_them(cli, tmp_path):
    for name, text in (("flood", OLD), ("charge", NEW)):
        (tmp_path / name).mkdir()
        (tmp_path / name / "report.txt").write_text(text)
    command = ("batch", tmp_path, "--jobs", 1, "-o")
    assert "2 written" in cli(*command, tmp_path / "out.jsonl").err
    assert "0 written, 2 already there" in cli(*command, tmp_path / "out.jsonl").err
    assert "among the topics' documents" in cli(*command, tmp_path / "flood" / "out.jsonl").err


def test_the_library_raises_for_a_bad_topic_unless_told_where_to_report_it(topics_file, topic):
    def moody(task):
        return [1 / ("fire" not in task.corpus.text)] * len(task.corpus.sentences)

    path, rows, errors = topics_file(3), [], []
    with pytest.raises(mg.InputError, match="line 2: topic 't1': failed with ZeroDivisionError"):
        summarize_topics(path, [].append, method=moody)
    assert summarize_topics(path, rows.append, method=moody, on_error=errors.append) == Tally(2, 0, 1)
    assert json.loads(rows[0])["system"] == "moody"


def test_a_worker_process_that_dies_is_an_error_and_not_a_hang():
    with pytest.raises(mg.MultigistError, match="worker process was killed"), workers(2, None, print) as pool:
        list(pool.map(os._exit, [1]))


def test_only_a_few_items_are_read_ahead():
    items = iter(range(1000))
    with ThreadPoolExecutor(2) as pool:
        results = Workers(pool, 2).map(abs, items)
        assert [next(results) for _ in range(3)] == [0, 1, 2]
        assert next(items) < 20


def test_a_terminal_gets_a_progress_bar(cli, topics_file, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert "3/3" in cli("batch", topics_file(3), "--jobs", 1).err


@pytest.mark.parametrize("caller", ["command", "python"])
def test_a_worker_in_another_folder_finds_a_relative_precise_model(
    caller, cli, topics_file, rows_of, tmp_path, monkeypatch
):
    transformers = pytest.importorskip("transformers", reason="needs the precise extra")
    labels = dict(enumerate(["entailment", "neutral", "contradiction"]))
    sizes = dict.fromkeys(["hidden_size", "intermediate_size", "num_hidden_layers", "num_attention_heads"], 1)
    judge = transformers.BertForSequenceClassification(transformers.BertConfig(id2label=labels, **sizes))
    judge.save_pretrained(tmp_path / "judge")
    (tmp_path / "judge" / "vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\n")

    def elsewhere(*arguments):
        monkeypatch.chdir(tmp_path / "judge")
        return workers(*arguments)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("multigist.batch.run.workers", elsewhere)
    topics, output = topics_file(2), tmp_path / "out.jsonl"
    if caller == "command":
        cli("batch", topics, "-o", output, "--jobs", 1, "--precise-model", "judge")
    else:
        mg.summarize_topics(topics, output, precise="judge")
    assert ["|precise=judge|" in json.dumps(row) for row in rows_of(output)] == [True, True]
