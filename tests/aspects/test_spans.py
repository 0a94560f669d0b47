import random
import re

import numpy as np
import pytest

from multigist.aspects.network import Stretch
from multigist.aspects.spans import spans_of
from multigist.records.template import Aspect, Template
from multigist.text.analyse import analyse


def tidied(marked, kind="clause"):
    """The spans when the tokens between each « and » are likely ones."""
    corpus = analyse([re.sub("[«»]", "", marked)], clean=False)
    likely = np.zeros((len(corpus.tokens.start), 1))
    for number, match in enumerate(re.finditer("«(.*?)»", marked)):
        start = corpus.document_start[0] + match.start() - 2 * number
        likely[(corpus.tokens.start >= start) & (corpus.tokens.end <= start + len(match[1]))] = 0.9
    stretch = Stretch.of(corpus, np.arange(len(corpus.sentences)))
    scores = np.maximum.reduceat(likely, stretch.first)
    spans = spans_of(corpus, Template("t", [Aspect("A", kind=kind)]), stretch, scores, likely)
    return [corpus.quote(start, end) for start, end in zip(spans.start, spans.end, strict=True)]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("The fire «killed nine people near the» old river.", ["killed nine people"]),
        ("It rained «and the power was cut off» at noon.", ["the power was cut off"]),
        ("Police named Ann «Lee» as the driver.", ["Ann Lee"]),
        ("They spoke to Gen. «Lee» about it.", ["Gen. Lee"]),
        ("He blamed al-«Qaeda» for it.", ["al-Qaeda"]),
        ("It hit the «U».S. on Monday.", ["U.S."]),
        ("It hit «Norway»'s west coast.", ["Norway"]),
        ("It hit «Paris» Monday morning.", ["Paris"]),
        ("Police said no «one was hurt» there at all.", ["no one was hurt"]),
        ("It cost $«2» million to mend.", ["$2 million"]),
        ("Then «prices fell 40»% in a day.", ["prices fell 40%"]),
        ("It was «at 9:02 a».m. on the road.", ["at 9:02 a.m."]),
        ("The «wave rose three metres (ten feet») at sea.", ["wave rose three metres (ten feet)"]),
        ("The «wave rose three metres (ten» feet high) at sea.", ["wave rose three metres"]),
        ("A wave (ten feet «high) sank two boats» at sea.", ["sank two boats"]),
        ('He «called it "a disgrace»" on Monday.', ['called it "a disgrace"']),
        ("«Two died» and «six fled» the town.", ["Two died and six fled"]),
        ("«Two died» when the roof fell, and «six fled» the town.", ["Two died", "six fled"]),
        ("The roof «fell». «Six» fled the town.", ["fell", "Six"]),
        ("The roof fell «to the» ground at noon.", []),
        ("At noon «the roof fell on six» people, police said.", ["the roof fell on six people"]),
    ],
)
def test_a_span_is_tidied(marked, expected):
    assert tidied(marked) == expected


def test_a_place_loses_its_preposition_but_a_toll_keeps_its_bound():
    assert tidied("It fell «in Kelderby» today.", "place") == ["Kelderby"]
    assert tidied("It fell and «at least six died» there today.") == ["at least six died"]


def test_no_span_has_an_unbalanced_bracket():
    rng = random.Random(0)
    parts = ["(two metres)", "[sic]", "the", "wave", "Ann Lee", "(near [old] Senn)", "sank", "boats,"]
    for _ in range(300):
        words = f"Then {' '.join(rng.choices(parts, k=8))} fell.".split()
        low, high = sorted(rng.sample(range(len(words) + 1), 2))
        for text in tidied(f"{' '.join(words[:low])} «{' '.join(words[low:high])}» {' '.join(words[high:])}"):
            assert (text.count("("), text.count("[")) == (text.count(")"), text.count("]")), text
