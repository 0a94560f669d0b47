"""Where results go, and what is refused so that nothing is lost or mislabelled."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import multigist as mg

TEXT = "A flood closed the valley road on Tuesday, killing two farmers. Police said 14 people were hurt."
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("news").mkdir()
    for name in ("a.txt", "news/b.txt"):
        Path(name).write_text(TEXT)
    Path("topics.jsonl").write_text(json.dumps({"id": "t", "documents": [TEXT], "references": [TEXT]}))
    Path("rows.jsonl").write_text(json.dumps({"topic": "t", "system": "s", "summary": TEXT}))
    Path("mine.toml").write_text('aspects = ["WHAT"]')


@posix
@pytest.mark.parametrize(
    "command",
    [
        "summarize - -o a.txt",
        "summarize linked -o a.txt",
        "summarize news -o news/brief.txt",
        "digest a.txt --since news -o news/deep/brief.html",
        "summarize a.txt --aspects mine.toml --format text -o mine.toml",
        "score topics.jsonl rows.jsonl --metrics aspect-coverage --set aspects=mine.toml "
        "--format jsonl -o mine.toml",
        "score - rows.jsonl -o a.txt",
    ],
)
def test_no_input_is_overwritten_and_no_result_becomes_an_input(cli, monkeypatch, command):
    Path("linked").mkdir()
    Path("linked/c.txt").symlink_to("../a.txt")
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    with Path("a.txt").open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        run = cli(*command.split())
    assert run.status == 2 and "the inputs" in run.err
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before


@pytest.mark.parametrize(
    "command",
    [
        *(f"summarize a.txt -o b.{suffix}" for suffix in ("pdf", "CSV", "odp", "xml.gz", "json.xz")),
        "summarize a.txt --format text -o b.docx",
        "batch topics.jsonl -o b.parquet",
        "score topics.jsonl rows.jsonl -o b.xlsx",
        "judge topics.jsonl rows.jsonl -o b.pdf",
        "table rows.jsonl -o b.html",
    ],
)
def test_a_name_that_promises_another_format_is_refused(cli, command):
    run = cli(*command.split())
    assert run.status == 2 and f"{command.split()[-1]}: " in run.err
    assert not list(Path().glob("b.*"))


@pytest.mark.parametrize(
    "command",
    [
        "summarize a.txt -o empty",
        "batch topics.jsonl -o empty",
        "digest a.txt --memory empty",
        "score --candidates empty --references a.txt",
        "rouge155 -a -n 1 empty",
        "train polyu empty -o model",
        "train content topics.jsonl empty -o model",
    ],
)
def test_a_folder_where_only_a_file_will_do_is_refused(cli, command):
    Path("empty").mkdir()
    run = cli(*command.split())
    assert (run.status, run.out) == (2, "")
    assert run.err == "multigist: error: empty: is a folder, where a file is needed; name a file in it\n"


@pytest.mark.parametrize("command", ["compare", "table", "correlate --level global"])
def test_a_folder_of_scores_stands_for_its_files(cli, command):
    paths = [Path(f"scores/{system}/rows.csv") for system in "ab"]
    for rating, path in enumerate(paths):
        path.parent.mkdir(parents=True)
        path.write_text(f"topic,system,m,overall\n1,s{rating},0.2,{rating}\n2,s{rating},0.{rating},3\n")
    Path("scores/notes.txt").write_text("Not scores.")
    run = cli(*command.split(), "scores")
    assert run.status == 0 and run == cli(*command.split(), *paths)
    assert "news: holds no file that ends in .jsonl or" in cli(*command.split(), "news").err


def test_judge_finds_the_summaries_in_a_folder_as_score_does(cli):
    Path("all/t/summaries").mkdir(parents=True)
    Path("all/t/summaries/s.txt").write_text(TEXT)
    run = cli("judge", "topics.jsonl", "all")
    assert run.status == 0 and run == cli("judge", "topics.jsonl", "rows.jsonl")


def test_judge_takes_predictions_beside_their_references(cli):
    Path("ours.csv").write_text("prediction,reference\nA mill fell.,A dam fell.\n")
    run = cli("judge", "ours.csv")
    assert run.status == 0 and "A mill fell." in run.out


@pytest.mark.parametrize("command", [[], ["score"], ["train", "polyu"]])
def test_help_has_its_short_option(cli, command):
    run = cli(*command, "-h")
    assert run.status == 0 and run == cli(*command, "--help")


@posix
def test_topics_may_come_through_a_pipe_that_has_a_name(cli):
    reading, writing = os.pipe()
    os.write(writing, Path("topics.jsonl").read_bytes())
    os.close(writing)
    run = cli("score", f"/dev/fd/{reading}", "rows.jsonl", "--metrics", "length")
    os.close(reading)
    assert run.status == 0 and "17.0000" in run.out


def test_a_gzipped_name_gives_its_format_gzipped(cli):
    assert cli("summarize", "a.txt", "-o", "b.JSON.GZ").status == 0
    assert "flood" in json.loads(gzip.decompress(Path("b.JSON.GZ").read_bytes()))["text"]


@posix
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ulimit -f 1; {} a.txt --format html >out", "File too large"),
        ("{} - <&-", "stdin: cannot be read: it is closed"),
        ("{} a.txt >&-", "standard output is closed"),
    ],
)
def test_a_stream_that_fails_is_an_error_with_its_cause(line, cause):
    line = line.format(f"'{sys.executable}' -B -m multigist summarize --method lead --aspects none")
    run = subprocess.run(
        ["sh", "-c", line], env=os.environ | {"PYTHONUNBUFFERED": "1"}, capture_output=True, text=True
    )
    assert run.returncode == 2 and run.stderr.strip().endswith(cause)


@pytest.mark.parametrize("piece", ["[a ", "(a, ", "[1", "a) "])
def test_unclosed_brackets_still_give_a_brief(piece):
    assert mg.summarize([f"{piece * 1500} {TEXT}", TEXT]).text
