"""The shipped model of sentences that puzzle out of their place. All text is fiction."""

import numpy as np
import pytest

from multigist.methods.guided.puzzles import puzzles
from multigist.methods.guided.salience import salience
from multigist.text.analyse import analyse

OPENING = "Mayor Ana Ruiz closed the Dunmore bridge on Monday after engineers found cracks in a pier."
PLAIN = "The Dunmore bridge will stay closed for six months, Ruiz said."


def chances(*sentences):
    """Of each one straight after the opening."""
    corpus = analyse([" ".join([OPENING, "Leo Marsh runs the ferry.", *sentences])], clean=False)
    told = np.zeros(len(corpus.vocabulary.terms), bool)
    told[corpus.tokens.term[corpus.tokens.sentence == 0]] = True
    return puzzles(corpus, salience(corpus, None), np.arange(2, 2 + len(sentences)), told)


@pytest.mark.parametrize(
    "sentence",
    [
        "The remarks came two days after the other meeting, however.",
        "Marsh later denied that too, and refused to name the pair.",
    ],
)
def test_a_sentence_that_leans_on_what_was_not_told_is_known(sentence):
    plain, leaning = chances(PLAIN, sentence)
    assert plain < 0.2 and leaning > 0.4
