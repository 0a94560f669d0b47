import re
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from multigist.cli.main import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs the command in this process."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def run_examples(cli, tmp_path, monkeypatch):
    """Runs a page's `python` blocks, and its `sh` blocks that work on examples/. Gives the names they set."""
    shutil.copytree(Path(__file__).parent.parent / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)

    def run(page):
        names = {"__name__": "example"}
        for language, code in re.findall(r"^```(\w+)\n(.*?)^```", page, re.M | re.S):
            if language == "python":
                exec(compile(code, "example", "exec"), names)
            elif language == "sh" and "examples/" in code:
                for line in re.findall(r"multigist ([a-z][^>\n]*)", code.replace("\\\n", "")):
                    done = cli(*shlex.split(line, comments=True))
                    assert done.status == 0, f"{line}: {done.err}"
        return names

    return run
