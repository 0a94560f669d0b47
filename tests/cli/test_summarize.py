import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from fiction import REPORTS
from markdown_it import MarkdownIt

import multigist as mg

EXAMPLES = Path(__file__).parents[2] / "examples"
COMMAND = [sys.executable, "-m", "multigist", "summarize"]


@pytest.fixture
def rows(tmp_path):
    def write(*documents):
        path = tmp_path / "rows.jsonl"
        path.write_text("".join(json.dumps(each) + "\n" for each in documents))
        return path

    return write


def test_text_numbers_its_sources_and_lists_outlet_date_and_link(cli, rows):
    sentence = "A flood killed four people in Aldermoor on Monday."
    path = rows(
        {"text": sentence, "source": "Courier", "date": "2024-03-04", "url": "https://example.org/a"},
        {"text": sentence, "source": "Herald", "date": "2024-03-05", "headline": "Four dead", "id": "h"},
    )
    assert cli("summarize", path, "--aspects", "none").out == (
        f"{sentence} [1][2]\n\nSources\n[1] Courier, 2024-03-04, https://example.org/a\n"
        '[2] Herald, 2024-03-05, "Four dead", h\n'
    )


def test_json_is_the_brief_field_for_field(cli):
    brief = mg.summarize(mg.read(EXAMPLES / "monday"))
    written = json.loads(cli("summarize", EXAMPLES / "monday", "--format", "json").out)
    assert list(written) == [
        "format", "text", "sentences", "facts", "sources", "category", "not_found", "notes", "signature",
        "labels", "conflicts",
    ]  # fmt: skip
    assert (written["text"], written["signature"]) == (brief.text, brief.signature)
    assert mg.Citation(**written["sentences"][0]["citations"][0]) == brief.sentences[0].citations[0]


def test_the_examples_second_round_tells_the_new_toll(cli):
    update = cli("summarize", EXAMPLES / "tuesday", "--since", EXAMPLES / "monday", "--aspects", "none")
    assert "14" in update.out.splitlines()[0]


def test_nothing_new_is_a_note_and_no_failure(cli):
    run = cli("summarize", EXAMPLES / "monday", "--since", EXAMPLES / "monday")
    assert (run.status, run.out) == (0, "")
    assert "nothing new" in run.err


def test_markup_and_escapes_in_a_source_stay_text(cli, rows):
    hostile = "<script>x</script> [a](javascript:b) *c* \x1b[31m \x9b"
    text = f"A flood killed four people in Aldermoor {hostile} on Monday."
    path = rows(
        {"text": text, "headline": hostile, "source": hostile, "url": "javascript:<b>", "id": hostile}
    )
    for format in ("text", "markdown", "json"):
        out = cli("summarize", path, "--format", format).out
        assert "flood" in out and not {"\x1b", "\x9b"} & set(out)
    page = MarkdownIt().render(cli("summarize", path, "--format", "markdown").out)
    assert "&lt;script&gt;" in page and not any(tag in page for tag in ("<script", "<a ", "<em", "<b>"))


def test_the_output_file_takes_its_format_from_its_name(cli, rows, tmp_path):
    assert cli("summarize", rows({"text": REPORTS["wire"]}), "-o", tmp_path / "brief.json").out == ""
    assert json.loads((tmp_path / "brief.json").read_text())["sentences"]


@pytest.mark.parametrize("given", ["rows.jsonl", "."])
def test_an_input_is_never_overwritten(cli, rows, tmp_path, given):
    path = rows({"text": REPORTS["wire"]})
    before = path.read_bytes()
    run = cli("summarize", tmp_path / given, "-o", path)
    assert (run.status, path.read_bytes()) == (2, before)
    assert "would be overwritten" in run.err


def test_a_full_disk_leaves_the_old_result(cli, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "brief.txt").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    run = cli("summarize", EXAMPLES / "monday", "-o", tmp_path / "brief.txt")
    assert run.status == 2 and "No space left" in run.err
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("brief.txt", "old")]


@pytest.mark.parametrize("options", [["--words", "0"], ["--words", "many"], ["--format", "pdf"], ["--bogus"]])
def test_a_bad_option_is_one_line_and_status_two(cli, options):
    run = cli("summarize", EXAMPLES / "monday", *options)
    assert (run.status, run.out, len(run.err.splitlines())) == (2, "", 1)


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run(
        [*COMMAND, "-"], input=REPORTS["wire"].encode(), stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (run.returncode, run.stderr) == (0, b"")


def test_summarizing_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "-"]
    run = subprocess.run(command, input=REPORTS["wire"], capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip().split(".")[0] for line in run.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"numba", "scipy", "sklearn", "trafilatura", "jinja2", "textblob", "onnxruntime"}
