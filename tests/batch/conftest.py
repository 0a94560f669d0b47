import gzip
import json
import subprocess
import sys
import time

import pytest

EVENTS = ("A flood closed the bridge", "A fire destroyed the mill", "A storm cut the power")


def _topic(number, **more):
    event = EVENTS[number % len(EVENTS)]
    documents = [
        f"{event} in Kelderby on Monday, injuring {number + 2} people. Crews worked through the night.",
        f"{event} in Kelderby, police said. The mayor promised an inquiry into the damage.",
    ]
    return {"id": f"t{number}", "documents": documents, "references": [documents[0]], **more}


@pytest.fixture
def topic():
    return _topic


@pytest.fixture
def topics_file(tmp_path):
    """A file of that many topics, or of these rows and raw lines."""

    def write(rows):
        rows = map(_topic, range(rows)) if isinstance(rows, int) else rows
        path = tmp_path / "topics.jsonl"
        path.write_text("".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows))
        return path

    return write


@pytest.fixture
def rows_of():
    def read(path):
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        return [json.loads(line) for line in content.splitlines()]

    return read


@pytest.fixture
def start():
    """Starts `python -m ...`; whatever is still running at the end is killed."""
    started = []

    def start(*arguments, **options):
        options = {"stderr": subprocess.PIPE, "text": True} | options
        started.append(subprocess.Popen([sys.executable, "-m", *map(str, arguments)], **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return wait
