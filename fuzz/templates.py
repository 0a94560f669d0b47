"""Template files, through to the spans that they find."""

from pathlib import Path

import multigist as mg
from fuzz.driver import main
from multigist.aspects.recognise import find_aspects
from multigist.aspects.templates import read_template

SEEDS = (
    b'name = "recall"\n\n[[aspects]]\nname = "PRODUCT"\nquestion = "Which product?"\nkind = "name"\n'
    b'label = "Item"\nexamples = ["recalled kettles", "a faulty batch"]\n\n[[aspects]]\nname = "REFUND"\n',
    b'[aspects]\nWHEN = {question = "When?", kind = "time"}\nCOST = "What will it cost?"\n',
    b"name = 'accident'\naspects = ['WHERE', 'fuel']  # one trained aspect and one new\n",
)
TOKENS = (
    b"[[aspects]]\n",
    b"[aspects.x]\n",
    b"name = ",
    b"examples = ",
    b"kind = ",
    b"=",
    b".",
    b"a.",
    b"]",
    b"}",
)
TOKENS += (
    b'"""',
    b"'",
    b"\\u0000",
    b"\\ud800",
    b"\\n",
    b"true",
    b"1979-05-27",
    b"inf",
    b"[]",
    b"{}",
    b"_",
    b"```",
)
REPORT = mg.Document("Norla recalled 4,000 kettles on Monday after a fire in Kelderby. Buyers get a refund.")


def target(path: Path) -> None:
    find_aspects(REPORT, read_template(path))


if __name__ == "__main__":
    main(target, SEEDS, TOKENS, ".toml")
