"""Summary and score files, through to the statistics."""

from contextlib import suppress
from pathlib import Path

import multigist as mg
from fuzz.driver import main
from multigist.render.tables import render

SEEDS = (
    b'{"topic": "1", "system": "a", "scores": {"m": 0.5}, "ratings": {"q": 1}, "rater": "A"}\n'
    b'{"topic": "1", "system": "b", "summary": "x", "m": 0.25, "ratings": {"q": 2}, "units_present": [0]}\n'
    b'{"instance_id": 2, "summarizer_id": "b", "metrics": {"r": {"f": [1, 2]}, "human": [{"q": 3}]}}\n',
    b"topic;system;summary;m;rating:q;units_present\n1;a;x;0,5;1;0 2\n1;b;y;12%;2;\n2;a;z;1.000,5;NA;1\n",
    b"topic,system,metric,value\n1,a,m,1\n1,b,m,2\n1,a,human,3\n1,b,human,5\n",
)
TOKENS = (
    b",",
    b";",
    b".",
    b"%",
    b"e",
    b"[]",
    b"{}",
    b"true",
    b"NaN",
    b'"rows":',
    b'"scores":',
    b"1e50",
    b"1e-300",
)


def target(path: Path) -> None:
    with suppress(mg.InputError):
        mg.read_summaries(path)
    render(mg.compare(path, rounds=5), "text")
    render(mg.correlate(path, rounds=5), "csv")


if __name__ == "__main__":
    main(target, SEEDS, TOKENS)
