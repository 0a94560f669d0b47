"""A plain install, made by hiding the extras' packages from a new process."""

import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"
HIDE = """import sys
sys.modules.update(dict.fromkeys("sklearn torch onnxruntime mcp langchain_core llama_index".split()))
"""
MAIN = "from multigist.cli.main import main; sys.exit(main())"


def plainly(code, *arguments):
    command = [sys.executable, "-c", HIDE + code, *map(str, arguments)]
    return subprocess.run(command, cwd=EXAMPLES, capture_output=True, text=True, check=False)


def test_help_briefs_digests_scores_and_backgrounds_need_no_extra(tmp_path):
    lines = [
        ["--help"],
        ["summarize", "tuesday", "--since", "monday", "--trim"],
        ["digest", "feed/wednesday.jsonl"],
        ["score", "topics.jsonl", "summaries.jsonl", "--metrics", "content,pyramid-auto,simetrix"],
        ["train", "background", "monday", "-o", str(tmp_path)],
    ]
    run = plainly(f"from multigist.cli.main import main; sys.exit(max(map(main, {lines!r})))")
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize(
    ("line", "extra"),
    [
        ("train openings monday tuesday -o", "train"),
        ("train aspects topics.jsonl -o", "train"),
        ("train word-vectors monday -o", "semantic"),
        ("mcp", "mcp"),
    ],
)
def test_a_command_names_the_extra_that_it_needs(tmp_path, line, extra):
    run = plainly(MAIN, *line.split(), tmp_path)
    assert run.returncode == 2
    assert run.stderr.startswith(f"multigist: error: this needs the {extra} extra")


@pytest.mark.parametrize("extra", ["langchain", "llamaindex"])
def test_an_integration_names_its_extra(extra):
    run = plainly(f"import multigist.integrations.{extra}")
    assert f"MissingExtraError: this needs the {extra} extra" in run.stderr
