"""Many topics: two processes beside one, Dask beside the pool, and memory as the topics grow."""

import gzip
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import MULTIGIST, Figure, duration, main, peak_megabytes, run

TOPICS, ROUNDS = 300, 1
_LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
_TIMED = (
    "import os, sys; from multigist.cli.main import main; assert not main(sys.argv[1:]);"
    "times = os.times(); print(sum(times[:2]), sum(times[2:4]))"
)


class Times(NamedTuple):
    wall: float
    parent: float  # processor time
    workers: float

    @property
    def processor(self) -> float:
        return self.parent + self.workers


def measure(data: Path) -> list[Figure]:
    clusters = [
        json.loads(line)
        for line in gzip.decompress((data / "web-clusters.jsonl.gz").read_bytes()).splitlines()
    ]
    with tempfile.TemporaryDirectory() as folder:
        return [*_throughput(clusters, Path(folder)), _memory(clusters, Path(folder))]


def _throughput(clusters: list[dict], folder: Path) -> Iterator[Figure]:
    topics, output = _topics(clusters, TOPICS, folder), folder / "rows.jsonl"
    # The best of each, taking turns, so that a noisy spell hits them alike.
    turns = [[_timed(topics, folder / f"{n}.jsonl", "--jobs", n) for n in (1, 2)] for _ in range(ROUNDS)]
    one, two = map(min, zip(*turns, strict=True))
    rows = (folder / "1.jsonl").read_bytes()
    assert (folder / "2.jsonl").read_bytes() == rows
    read, written, packed = (
        size / TOPICS / 1000 for size in (topics.stat().st_size, len(rows), len(gzip.compress(rows)))
    )
    yield Figure(
        f"batch of {TOPICS:,} topics of {read:.0f} kB, two processes",
        _rate(two),
        f"one process: {_rate(one)}",
        f"{one.wall / two.wall:.2f}x the throughput",
    )
    yield Figure(
        "The same, processor time a topic",
        _shares(two),
        f"one process: {duration(one.processor / TOPICS)}",
        f"{two.processor / one.processor:.2f}x the time",
    )
    yield Figure("The same, size of a row", f"{written:.1f} kB, or {packed:.1f} kB in gzip")
    if not find_spec("distributed"):
        return
    with _cluster(folder) as (address, spent):
        runs = []
        for _ in range(ROUNDS):
            before = spent()
            runs.append(_timed(topics, output, "--scheduler", address)._replace(workers=spent() - before))
    dask = min(runs)
    assert output.read_bytes() == rows
    yield Figure(
        "The same on a running Dask scheduler and two workers",
        _rate(dask),
        f"two processes: {_rate(two)}",
        f"{dask.wall / two.wall:.2f}x the time",
    )
    yield Figure(
        "The same, processor time a topic, the scheduler among the workers",
        _shares(dask),
        f"two processes: {duration(two.processor / TOPICS)}",
        f"{dask.processor / two.processor:.2f}x the time",
    )


def _memory(clusters: list[dict], folder: Path) -> Figure:
    """Two articles a topic and the quickest method, to keep the run short."""
    short = [{"documents": each["documents"][:2]} for each in clusters]
    options = ("--jobs", 2, "--method", "lead", "--aspects", "none")
    few, many = (
        peak_megabytes(
            *MULTIGIST,
            "batch",
            _topics(short, count, folder, since=True),
            "-o",
            folder / f"{count}.gz",
            *options,
        )
        for count in (100, 1000)
    )
    what = "batch of 1,000 topics with `since`, peak memory of any process"
    return Figure(what, f"{many:.0f} MB", f"100 topics: {few:.0f} MB", f"{many / few:.2f}x the memory")


def _topics(clusters: list[dict], count: int, folder: Path, *, since: bool = False) -> Path:
    path = folder / f"topics-{count}.jsonl"
    with path.open("w") as file:
        for number, row in enumerate(islice(cycle(clusters), count)):
            earlier = [number // 2] if since and number % 10 == 9 else None
            print(json.dumps({"id": number, "documents": row["documents"], "since": earlier}), file=file)
    return path


def _timed(topics: Path, output: Path, *options: object) -> Times:
    output.unlink(missing_ok=True)
    start = time.perf_counter()
    parent, workers = run(sys.executable, "-c", _TIMED, "batch", topics, "-o", output, *options).split()
    return Times(time.perf_counter() - start, float(parent), float(workers))


def _rate(times: Times) -> str:
    return f"{TOPICS / times.wall:.0f} topics/s"


def _shares(times: Times) -> str:
    return f"parent {duration(times.parent / TOPICS)}, workers {duration(times.workers / TOPICS)}"


@contextmanager
def _cluster(folder: Path) -> Iterator[tuple[str, Callable[[], float]]]:
    """The scheduler's address, and a function that gives the cluster's processor time so far."""
    import psutil
    from distributed import Client

    file, processes = folder / "scheduler.json", []
    with ExitStack() as stack:
        worker = ("worker", "--nthreads", "1", "--no-nanny", "--local-directory", str(folder))
        for role in (("scheduler", "--port", "0"), worker, worker):
            command = [sys.executable, "-m", "dask", *role, *_LOCAL, "--scheduler-file", str(file)]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            processes.append(psutil.Process(process.pid))
        with Client(scheduler_file=str(file)) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        yield address, lambda: sum(sum(each.cpu_times()[:2]) for each in processes)


if __name__ == "__main__":
    main(measure)
