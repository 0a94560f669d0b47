import pytest

import multigist as mg
from multigist.claims.compare import Claim
from multigist.claims.support import supporters
from multigist.text.analyse import analyse

CRASH = (
    "A ferry capsized near Kelderby on Monday at 9:15, killing 12 passengers and injuring 40, police said."
)
MATCH = "On a wet pitch Ansley beat Kelderby in the second round of the national cup after extra time."
DEAL = (
    "The shipping firm won a $5 million contract to dredge 30 miles of the estuary for 2 ports and 3 towns."
)


def cited(*texts):
    corpus = analyse(texts)
    return corpus.sentences.document[supporters([Claim(corpus, 0)])[0]].tolist()


def test_the_same_sentence_in_several_documents_cites_each():
    assert cited(CRASH, f"Boats were sent. {CRASH}", MATCH, CRASH.upper(), CRASH) == [1, 3, 4]


@pytest.mark.parametrize(
    ("sentence", "old", "new"),
    [
        (CRASH, "12", "twelve"),
        (CRASH, " on Monday", ""),
        (CRASH, "killing 12 passengers and injuring 40", "injuring 40 and killing 12 passengers"),
        (MATCH, "second", "2nd"),
        (DEAL, "$5 million", "$5m"),
        (DEAL, "firm", "company"),
    ],
)
def test_other_wording_is_cited(sentence, old, new):
    assert cited(sentence, sentence.replace(old, new)) == [1]


@pytest.mark.parametrize(
    ("sentence", "old", "new"),
    [
        (CRASH, "12", "13"),
        (CRASH, "12 passengers and injuring 40", "40 passengers and injuring 12"),
        (CRASH, "9:15", "9:45"),
        (CRASH, "Monday", "Tuesday"),
        (CRASH, "Kelderby", "Harrowgate"),
        (CRASH, "A ferry", "No ferry"),
        (CRASH, "capsized", "may have capsized"),
        (MATCH, "Ansley beat Kelderby", "Kelderby beat Ansley"),
        (MATCH, "second", "third"),
        (MATCH, "after", "before"),
        (DEAL, "won", "lost"),
        (DEAL, "won", "didn't win"),
        (DEAL, "$", "£"),
        (DEAL, "million", "billion"),
        (DEAL, "miles", "km"),
        (DEAL, "2 ports and 3", "3 ports and 2"),
    ],
)
def test_a_source_that_changes_a_particular_is_not_cited(sentence, old, new):
    assert cited(sentence, sentence.replace(old, new)) == []


def test_a_few_words_inside_a_long_sentence_are_not_the_same_statement():
    assert cited("It was a ferry.", CRASH) == []


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        (
            "Norland have qualified for the cup in Orlo.",
            "The Sudland team has qualified for the cup in Orlo.",
        ),
        ("The Orlo index was down 1.1%.", "The Senn index gained 1.1% while the Orlo index added 0.5%."),
        ("Hale denied the accusations.", "Hale should drop out if the accusations are true."),
    ],
)
def test_a_source_that_lacks_the_subject_or_the_predicate_is_not_cited(claim, source):
    brief = mg.summarize([claim, source], aspects="none")
    assert {len(each.citations) for each in brief.sentences} == {1}


def test_a_forecast_and_its_outcome_are_no_conflict():
    reports = [
        "Governor Ray Stroud says he will not be removed from office.",
        "The Orlo Senate has voted unanimously to remove Governor Ray Stroud from office.",
    ]
    assert mg.summarize(reports).conflicts == ()
