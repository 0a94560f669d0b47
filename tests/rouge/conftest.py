import random
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

WORDS = """the a of and is was it's said flood floods flooded flooding river rivers town mice men better best
went goes accidental movement representation agreed hopping happy skies dying generalizations 42 3.5 U.S.
well-known -- ... Café naïve “Bridge” bridge's İstanbul Kelvin x_y $5 a b c a b c""".split()


@pytest.fixture(scope="session")
def oracle():
    """The benchmarks' driver of the Perl script."""
    return SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "perl_rouge.py")))


@pytest.fixture(scope="session")
def perl(oracle, tmp_path_factory):
    if reason := oracle.why_missing():
        pytest.skip(reason)
    return oracle.Perl(tmp_path_factory.mktemp("perl"))


@pytest.fixture
def untidy_text():
    """Makes seeded texts with repeats, blank lines, stray spaces and words outside ASCII."""
    rng = random.Random(0)

    def line():
        words = rng.choices(WORDS[rng.choice((0, 0, -6)) :], k=rng.choice((0, 1, 3, 8, 8, 15, 15, 70)))
        return rng.choice(("", "", " ")) + rng.choice("   \t").join(words) + rng.choice(("", ".", " ", "\r"))

    return lambda: "\n".join(line() for _ in range(rng.randint(1, 4)))
