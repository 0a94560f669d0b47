import random

import pytest

from multigist.grammar.figures import KINDS, figures
from multigist.text.analyse import analyse


def tolls(text, language="en"):
    found = figures(analyse([text], language))
    return [(value, KINDS[kind]) for value, kind in zip(found.value, found.kind, strict=True) if kind]


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("twenty-five", [25]),
        ("1,200", [1200]),
        ("170, 000", [170_000]),
        ("1.2 million", [1_200_000]),
        ("a dozen", [12]),
        ("two dozen", [24]),
        ("half a dozen", [6]),
        ("half a million", [500_000]),
        ("two hundred and six", [206]),
        ("three thousand five hundred", [3500]),
        ("two hundred thousand", [200_000]),
        ("five and six", [5, 6]),
        ("four, five", [4, 5]),
        ("three 20", [3, 20]),
        ("6.1", [6.1]),
    ],
)
def test_a_number_is_read_as_its_value(written, values):
    assert figures(analyse([f"They counted {written} there."])).value.tolist() == values


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Twenty-five people were killed and 1,200 injured.", [(25, "dead"), (1200, "injured")]),
        ("Two gunmen killed at least nine people and wounded 30 others.", [(9, "dead"), (30, "injured")]),
        ("The blast killed six and injured 20.", [(6, "dead"), (20, "injured")]),
        ("Two bombs killed dozens.", []),
        (
            "The storm left 3 dead, 14 hurt and a dozen missing.",
            [(3, "dead"), (14, "injured"), (12, "missing")],
        ),
        ("The death toll from Monday's train crash rose from nine to 14.", [(14, "dead")]),
        ("The death toll now stands at 31.", [(31, "dead")]),
        ("Officials put the number of dead at six.", [(6, "dead")]),
        ("The number of people injured rose to 47.", [(47, "injured")]),
        ("The number of dead and injured is not known, 3 officials said.", []),
        ("The floods have claimed 12 lives.", [(12, "dead")]),
        ("The floods claimed the lives of 12 villagers.", [(12, "dead")]),
        ("Nine people, including two children, were killed.", [(9, "dead")]),
        ("Nine people including two children were killed.", [(9, "dead")]),
        ("All 12 people on board were killed.", [(12, "dead")]),
        ("Fourteen people are now known to have died.", [(14, "dead")]),
        ("Police shot dead three men.", [(3, "dead")]),
        ("Divers found the bodies of four missing passengers.", [(4, "missing")]),
        ("Some 1.2 million residents were evacuated.", [(1_200_000, "evacuated")]),
        ("No one was hurt.", [(0, "injured")]),
        ("There were no reports of injuries.", [(0, "injured")]),
        ("AT LEAST NINE PEOPLE WERE KILLED.", [(9, "dead")]),
        ("at least nine people were killed", [(9, "dead")]),
        ("John Lee, 25, was killed at 9:02 a.m. and a 61-year-old died two days later.", []),
        ("A man aged 25 died.", []),
        ("A mother of two died.", []),
        ("They have no regard for our lives.", []),
        ("He was killed three miles from home in 2004.", []),
        ("She recalled the 2004 deaths and the Dec. 6 killing of a boy.", []),
        ("Disease killed 40% of the herd and 300 sheep died.", []),
        ("The bridge toll rose to $5.", []),
        ("The bridge toll rose to 5 euros.", []),
        ("Flight 370 is missing.", []),
        ("A Boeing 737 is missing.", []),
        ("The crash on Highway 9 killed Ann Lee.", []),
    ],
)
def test_only_counts_of_victims_are_tolls(text, expected):
    assert tolls(text) == expected


def test_a_figure_knows_its_tokens_and_sentence():
    corpus = analyse(["It rained. At least twenty-five people died."])
    found = figures(corpus)
    assert (
        corpus.quote(corpus.tokens.start[found.first[0]], corpus.tokens.end[found.after[0] - 1])
        == "twenty-five"
    )
    assert found.sentence.tolist() == [1]


def test_other_languages_have_numbers_and_no_tolls():
    text = "Am Montag wurden 12 die Opfer, sagte die Polizei."
    assert figures(analyse([text], "de")).value.tolist() == [12]
    assert tolls(text, "de") == []


def test_figures_of_any_jumble_are_in_order_and_apart():
    rng = random.Random(1)
    pool = "no one two hundred and million dozen half a 000 1,200 9:02 ² ٣ killed toll to dead , .".split()
    for _ in range(300):
        found = figures(analyse([" ".join(rng.choices(pool, k=rng.randint(0, 25)))]))
        assert (found.first < found.after).all()
        assert (found.after[:-1] <= found.first[1:]).all()
