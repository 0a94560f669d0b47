"""Every sentence here is fiction. The expected trees are worked by hand, in spaCy's scheme."""

import random

import pytest

from multigist.grammar.parser import tree_of, trees
from multigist.grammar.phrases import phrases
from multigist.grammar.stance import Mood, speaker, stances
from multigist.grammar.tokens import token_spans
from multigist.text.analyse import analyse


def parse(text):
    return tree_of(analyse([text], clean=False), 0)


def test_tokens_keep_abbreviations_and_numbers_whole():
    text = "Dr. O'Neil didn't pay the U.S. firm's $1,200.50 (a 9:02 a.m. bill)."
    tokens = [text[start:end] for start, end in token_spans(text, 0, len(text))]
    assert " ".join(tokens) == "Dr. O'Neil did n't pay the U.S. firm 's $ 1,200.50 ( a 9:02 a.m. bill ) ."


def test_a_plain_sentence_gets_its_tree():
    tree = parse("The mayor closed the old bridge on Monday, police said.")
    assert tree.heads == [1, 2, 10, 5, 5, 2, 2, 6, 10, 10, 10, 10]
    assert tree.labels == "det nsubj ccomp det amod dobj prep pobj punct nsubj ROOT punct".split()
    assert tree.tags == "DT NN VBD DT JJ NN IN NNP , NNS VBD .".split()
    assert tree.entities[7] == "DATE"


def test_any_jumble_is_one_tree_whatever_is_parsed_beside_it():
    chance = random.Random(3)
    pool = "the of said killed , ( ) \" Ann Lee 12 and not that 's - who 😀 İ will to".split()
    texts = [" ".join(["x", *chance.choices(pool, k=chance.choice([0, 1, 5, 30, 400]))]) for _ in range(40)]
    corpus = analyse(texts, clean=False)
    together = trees(corpus, range(len(corpus.sentences)))
    for tree in together:
        assert sorted(tree.top_down) == list(range(len(tree))) and tree.labels.count("ROOT") == 1
    alone = [tree_of(analyse(texts, clean=False), each) for each in range(5)]
    assert [each.heads for each in alone] == [each.heads for each in together[:5]]


@pytest.mark.parametrize(
    ("text", "word", "negated", "mood", "claimed"),
    [
        ("The driver stopped at the gate.", "stopped", False, Mood.ASSERTED, False),
        ("The driver didn't stop at the gate.", "stop", True, Mood.ASSERTED, False),
        ("The driver failed to stop at the gate.", "stop", True, Mood.ASSERTED, False),
        ("No homes, shops or schools were damaged.", "damaged", True, Mood.ASSERTED, False),
        ("No one saw it, but the roof fell in.", "fell", False, Mood.ASSERTED, False),
        ("Police denied that the man was in debt.", "was", True, Mood.ASSERTED, False),
        ("The firm plans to close the mill.", "close", False, Mood.PLANNED, False),
        ("The firm managed to close the mill.", "close", False, Mood.ASSERTED, False),
        ("A gas leak may have caused the blast.", "caused", False, Mood.POSSIBLE, False),
        ("Police believe that a feud caused the attack.", "caused", False, Mood.ASSERTED, True),
        ("The mayor did not say that the dam was safe.", "was", False, Mood.POSSIBLE, False),
    ],
)
def test_negation_and_hedges_are_read_off_the_tree(text, word, negated, mood, claimed):
    tree = parse(text)
    stance = stances(tree)[tree.words.index(word)]
    assert (stance.negated, stance.mood, stance.claimed) == (negated, mood, claimed)


@pytest.mark.parametrize(
    "text",
    [
        "The roof fell in, according to Mayor Ann Lee.",
        '"The roof fell in," said Ann Lee, the mayor.',
        "Ann Lee, the mayor, said on Monday that the roof fell in.",
    ],
)
def test_the_speaker_is_found(text):
    tree = parse(text)
    assert tree.words[speaker(tree, stances(tree)[tree.words.index("fell")].speech)] == "lee"


def test_a_clause_has_its_subject_and_its_objects():
    tree = parse("A major maker of pet foods sold its plant in Orlo on Monday, officials said.")
    clauses = {tree.quote(each.first, each.last) for each in phrases(tree) if each.form == "clause"}
    assert "A major maker of pet foods sold its plant" in clauses
    assert (
        not {
            "A major maker of pet foods sold",
            "sold its plant",
            "A major maker of pet foods sold its plant in",
        }
        & clauses
    )
