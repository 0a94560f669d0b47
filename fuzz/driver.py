"""A small mutation fuzzer. A target may succeed or raise a MultigistError; all else is a finding.

A script calls `main(target, SEEDS, TOKENS)` and is run as `python -m fuzz.NAME --seconds 600`.
"""

import argparse
import random
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path

from multigist import MultigistError

Target = Callable[[Path], object]

# No parser should need this much processor time for an input of at most LARGEST_INPUT bytes.
SLOW_SECONDS = 2
LARGEST_INPUT = 200_000
COMMON_TOKENS = (
    *(b"\0", b"\xff", b"\xef\xbb\xbf", b"\r", b"\n", b"\t", b" ", b"\x1b[2J", "é²٣\u2028".encode()),
    *(b"-1", b"0", b"1e999", b"9" * 30, b"<", b">", b"&", b'"', b"\\", b"[", b"{", b"(", b"null"),
)


class TooSlow(BaseException):
    """Not an Exception, so that the target cannot swallow it."""


def mutate(data: bytes, seeds: Sequence[bytes], tokens: Sequence[bytes], rng: random.Random) -> bytes:
    for _ in range(rng.choice((1, 1, 2, 3, 6))):
        start = rng.randint(0, len(data))
        end = min(len(data), start + rng.choice((0, 0, 1, 3, 10, 60)))
        donor = rng.choice(seeds)
        at = rng.randint(0, len(donor))
        pieces = (
            b"",
            rng.randbytes(1),
            rng.choice(tokens),
            donor[at : at + rng.randint(1, 80)],
            data[start:end] * 2,
            (data[start:end] or rng.choice(tokens)) * rng.choice((300, 20_000)),  # finds quadratic time
        )
        data = data[:start] + rng.choices(pieces, (20, 10, 40, 20, 8, 2))[0] + data[end:]
    return data[: rng.randint(0, len(data))] if rng.random() < 0.03 else data[:LARGEST_INPUT]


def finding(target: Target, path: Path) -> str | None:
    """What went wrong and where, or None."""
    signal.setitimer(signal.ITIMER_VIRTUAL, SLOW_SECONDS)
    try:
        target(path)
    except MultigistError as error:
        return "an error message of several lines" if "\n" in str(error) else None
    except (Exception, TooSlow) as error:
        frames = traceback.extract_tb(error.__traceback__)
        frame = next((frame for frame in reversed(frames) if "multigist" in frame.filename), frames[-1])
        return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def main(target: Target, seeds: Sequence[bytes], tokens: Sequence[bytes] = (), suffix: str = "") -> None:
    """Gives `target` files that hold mutated seeds, and keeps the first input of each finding."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    signal.signal(signal.SIGVTALRM, _interrupt)
    rng = random.Random(options.seed)
    folder = Path(tempfile.mkdtemp(prefix="fuzz-"))
    path, found, runs = folder / f"input{suffix}", set(), 0
    for seed in seeds:  # each seed must be valid, and this loads what the target imports
        path.write_bytes(seed)
        target(path)
    end = time.monotonic() + options.seconds
    while time.monotonic() < end:
        path.write_bytes(mutate(rng.choice(seeds), seeds, (*tokens, *COMMON_TOKENS), rng))
        runs += 1
        if (problem := finding(target, path)) and problem not in found:
            found.add(problem)
            print(f"{problem}: {path.rename(folder / f'finding-{len(found)}{suffix}')}", flush=True)
    print(f"{runs:,} inputs, {len(found)} findings")
    sys.exit(bool(found))


def _interrupt(*_: object) -> None:
    raise TooSlow
