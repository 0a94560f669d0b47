import random

import pytest

from multigist.grammar.numbers import numbers
from multigist.grammar.tokens import token_spans


def read(text):
    return numbers([text[start:end] for start, end in token_spans(text, 0, len(text))])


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
    assert [each.value for each in read(f"they counted {written} there.")] == values


@pytest.mark.parametrize(
    ("written", "value", "unit"),
    [
        ("$1.5m", 1_500_000, "$"),
        ("5 per cent", 5, "%"),
        ("a 31-mile", 31, "mile"),
        ("100m", 100, ""),
        ("third", 3, "th"),
        ("3rd", 3, "th"),
    ],
)
def test_a_number_has_its_unit(written, value, unit):
    assert [each[2:] for each in read(f"it was {written} then")] == [(value, unit)]


def test_the_numbers_of_any_jumble_are_in_order_and_apart():
    chance = random.Random(1)
    pool = "no one two hundred and million dozen half a 000 1,200 9:02 ² ٣ - $ second , .".split()
    for _ in range(500):
        found = read(" ".join(chance.choices(pool, k=chance.randint(0, 25))))
        edges = [edge for each in found for edge in (each.first, each.last + 0.5)]
        assert edges == sorted(edges)
