import numpy as np
import pytest

import multigist as mg
from multigist.methods.table import METHODS, describe, method

LONG = "The river burst its banks at Kelderby on Monday and flooded forty homes."
ALIKE = "On Monday the river burst its banks at Kelderby and flooded many shops."
OTHER = "Engineers will inspect a damaged bridge over the Kelderby river before traffic returns."
SHORT = "The Kelderby river flooded."


def earliest(task):
    return -np.arange(len(task.corpus.sentences))


def test_a_sentence_too_like_a_chosen_one_is_skipped():
    assert mg.summarize(f"{LONG} {ALIKE} {OTHER}", sentences=2, method=earliest).text == f"{LONG} {OTHER}"


def test_short_sentences_wait_until_the_others_run_out():
    text = f"{SHORT} {LONG} {OTHER}"
    assert SHORT not in mg.summarize(text, 30, method="sumbasic:redundancy=1").text
    assert SHORT in mg.summarize(text, 50, method="sumbasic:redundancy=1").text
    assert mg.summarize(text, sentences=1, method="sumbasic:shortest=0").text == SHORT


def test_a_users_scores_may_choose_a_short_sentence():
    assert mg.summarize(f"{SHORT} {LONG} {OTHER}", sentences=1, method=earliest).text == SHORT


def test_the_cut_sentence_stays_last_though_it_comes_first_in_its_document():
    brief = mg.summarize(f"{LONG} {OTHER}", 16, method=lambda task: -earliest(task), cut=True)
    assert brief.text == f"{OTHER} The river burst…"


def test_lead_keeps_a_sentence_that_an_earlier_document_also_has():
    documents = [
        mg.Document(f"{LONG} {ALIKE}", date="2024-03-04"),
        mg.Document(f"{LONG} {OTHER}", date="2024-03-05"),
    ]
    assert mg.summarize(documents, sentences=2, method="lead").text == f"{LONG} {OTHER}"


def test_parameters_may_be_typed_or_passed():
    typed = method("LexRank: threshold=.2, title-weight=1")
    assert typed == method("lexrank", threshold=np.float64(0.2), title_weight=1)
    assert (typed.threshold, typed.title_weight) == (0.2, 1)
    assert method("sumbasic:synonyms=true").synonyms is True


@pytest.mark.parametrize("name", METHODS)
def test_a_description_makes_the_same_method_again(name):
    described = describe(method(name))
    assert described.partition(":")[0] == name
    assert method(described) == method(name)


def test_a_function_and_the_oracle_are_described_by_name():
    assert describe(earliest) == "earliest"
    assert describe(method("oracle", references=["A secret."])) == "oracle:seconds=10"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("lexrnak", "unknown method 'lexrnak'; choose from guided, lead"),
        ("lexrank:treshold=1", "no parameter 'treshold'; it has .*threshold"),
        ("lead:words=3", "it has none"),
        ("lexrank:0.2", "name=value"),
        ("lexrank:threshold=high", "threshold cannot be 'high'"),
        ("lexrank:damping=2", "<= 1"),
        ("lexrank:damping=nan", "damping cannot be"),
        ("kl:smoothing=0", "smoothing cannot be"),
        ("lda:topics=2.5", "topics cannot be"),
        ("oracle", "needs references"),
    ],
)
def test_a_bad_name_or_parameter_is_refused(given, message):
    with pytest.raises(mg.OptionError, match=message):
        method(given)


def test_redundancy_counts_content_words_alone():
    first = "It was in the barn that they had been with the goats."
    unlike, alike = "It was in the port that they had been with the crane.", "Goats filled a barn."
    brief = mg.summarize(f"{first} {alike} {unlike}", sentences=2, method=earliest)
    assert brief.text == f"{first} {unlike}"
