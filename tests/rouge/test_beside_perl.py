"""Live comparisons with ROUGE-1.5.5.pl."""

import itertools
import re

import pytest

import multigist as mg
from multigist.metrics.rouge.texts import split_sentences

FLAG_SETS = [
    ("SPL", "-n 4 -w 1.2 -2 -1 -U -r 50"),
    ("SEE", "-n 4 -w 1.2 -m -2 4 -u -f A -p 0.5 -l 20 -r 40"),
    ("ISI", "-n 2 -w 1.2 -m -s -2 0 -r 7 -c 80.5"),
    ("SPL", "-n 3 -w 2 -m -f B -2 2 -U -r 20 -c 100"),
    ("SPL", "-n 2 -w 1.2 -b 45 -p 0.2 -r 10"),
    ("SPL", "-n 1 -w 0.5 -s -l 3 -p 1 -r 1"),
    ("SEE", "-n 2 -w 1.2 -m -t 1 -2 4 -u -p 0.8 -r 30"),
    ("SPL", "-n 2 -w 1.20 -b 75 -f B -t 2 -2 04 -r 2"),
]


@pytest.mark.parametrize(("text_format", "flags"), FLAG_SETS)
def test_the_output_is_the_scripts_line_for_line(
    cli, perl, oracle, untidy_text, tmp_path, text_format, flags
):
    # The script's ROUGE-W divides by zero on a reference with no words.
    topics = [
        ({"9": untidy_text(), "10": untidy_text()}, [f"town {untidy_text()}" for _ in range(1 + topic % 3)])
        for topic in range(12)
    ]
    arguments = (*flags.split(), "-a", "-d", oracle.write_config(tmp_path, topics, text_format))
    assert cli("rouge155", *arguments).out.splitlines() == perl(*arguments).splitlines()


def test_on_ascii_lines_the_default_equals_the_script_before_rounding(perl, oracle, untidy_text, tmp_path):
    def text():
        return split_sentences([f"first {untidy_text().encode('ascii', 'ignore').decode()} last"])[0]

    candidates, references = [text() for _ in range(20)], [[text(), text()] for _ in range(20)]
    config = oracle.write_config(
        tmp_path, [({"x": c}, r) for c, r in zip(candidates, references, strict=True)]
    )
    printed = re.findall(r"R:(\S+) P:(\S+)", perl("-n", 2, "-m", "-r", 2, "-d", config, "x"))
    scores = mg.rouge(candidates, references, ["rouge1", "rouge2", "rougeLsum"], stem=True)
    ours = [pair for each in scores.values() for pair in zip(each.recall, each.precision, strict=True)]
    assert [(f"{recall:.5f}", f"{precision:.5f}") for recall, precision in ours] == printed


@pytest.mark.parametrize("exceptions", [True, False])
def test_words_fall_together_as_the_script_stems_them(cli, perl, oracle, tmp_path, exceptions):
    roots = ("agre", "cop", "controll", "sayy", "ye", "bio", "generat", "depart", "good", "best", "mice")
    endings = (
        "",
        "s",
        "ed",
        "ing",
        "e",
        "y",
        "ies",
        "logi",
        "al",
        "ement",
        "ent",
        "ion",
        "ally",
        "ly",
        "ize",
    )
    families = [[root + "".join(pair) for pair in itertools.product(endings, repeat=2)] for root in roots]
    topics = [
        ({"x": " ".join(words[start::7])}, [" ".join(words[::2])]) for words in families for start in range(7)
    ]
    arguments = ("-n", 1, "-x", "-m", "-t", 2, "-d", "-r", 1, oracle.write_config(tmp_path, topics), "x")
    script = perl if exceptions else oracle.Perl(tmp_path / "empty", exceptions=False)
    assert cli("rouge155", *([] if exceptions else ["--no-exceptions"]), *arguments).out == script(*arguments)
