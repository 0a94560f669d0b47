"""What every benchmark shares: timing, running commands, and printing figures."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

MULTIGIST = (sys.executable, "-m", "multigist")


class Figure(NamedTuple):
    what: str
    measured: str
    beside: str = ""  # the peer or baseline, in the same run
    ratio: str = ""


def seconds(*jobs: Callable[[], object], rounds: int = 5) -> list[float]:
    """Each job's best wall time. The jobs take turns, so that a noisy spell hits them alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def duration(time_taken: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if time_taken >= 0.9995 * size:  # what rounds to 1,000 takes the larger unit
            return f"{time_taken / size:.3g} {unit}"
    return f"{time_taken * 1e6:.3g} µs"


def race(what: str, ours: float, peer: str, theirs: float) -> Figure:
    return Figure(what, duration(ours), f"{peer}: {duration(theirs)}", f"{theirs / ours:,.1f}x as fast")


def run(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


def peak_megabytes(*command: object) -> float:
    """A command's peak memory, read by a small parent: a child starts with its parent's peak."""
    parent = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(run(sys.executable, "-c", parent, *command)) / 1024


def table(figures: Iterable[Figure]) -> str:
    rows: list[Sequence[str]] = [("What", "Measured", "Beside", "Ratio"), ("---",) * 4, *figures]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main(measure: Callable[[Path], Iterable[Figure]]) -> None:
    if len(sys.argv) != 2:
        sys.exit("give the folder that holds the benchmark data")
    print(table(measure(Path(sys.argv[1]))))
