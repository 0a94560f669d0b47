"""Faults that users report in other ROUGE packages."""

import pytest

import multigist as mg
from multigist.metrics.rouge.texts import sentence_a_line

ALL = ["rouge1", "rouge2", "rouge4", "rougeL", "rougeLsum", "rougeW", "rougeS4", "rougeSU4", "rougeSU"]
PRESETS = ["rouge155", "tac", "rouge-score"]
FOREIGN = ["แม่น้ำล้นตลิ่งเมื่อคืนนี้", "Река вышла из берегов ночью.", "昨夜河水泛滥。", "नदी में कल रात बाढ़ आई"]


def values(scores):
    return {float(value) for variant in scores.values() for column in variant for value in column}


def notes(scores):
    return {note.code: note.message for note in scores.notes}


@pytest.mark.parametrize("text", FOREIGN)
@pytest.mark.parametrize("stem", [False, True])
def test_a_text_in_any_script_scores_one_against_itself(text, stem):
    scores = mg.rouge([text], [text], ALL, stem)
    assert (values(scores), scores.notes) == ({1}, ())


@pytest.mark.parametrize("text", FOREIGN)
@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_that_loses_every_word_gives_zero_and_says_why(text, preset):
    scores = mg.rouge([text], [text], preset=preset)
    assert values(scores) == {0}
    assert "keeps only a-z and 0-9" in notes(scores)["rouge-ascii-only"]


def test_a_preset_says_so_too_when_only_the_digits_are_left():
    assert list(notes(mg.rouge("Погибли 12 человек", "Спасли 12 собак", preset="tac"))) == [
        "rouge-ascii-only"
    ]


@pytest.mark.parametrize("preset", [None, *PRESETS])
def test_a_text_without_words_scores_zero_is_named_and_the_batch_goes_on(preset):
    scores = mg.rouge([".", "a b", "a b"], ["a b", "", "a b"], ALL, preset=preset)
    assert all(column[:2].tolist() == [0, 0] for variant in scores.values() for column in variant)
    assert scores["rouge2"].fmeasure[2] == 1
    assert "the candidate of item 0, a reference of item 1;" in notes(scores)["rouge-empty"]


def test_one_sentence_of_1200_words_scores_one_against_itself():
    text = " ".join(f"w{i % 97}" for i in range(1200))
    assert values(mg.rouge([text], [text], ALL)) == {1}


def test_a_repeated_word_counts_each_time_in_precision():
    assert mg.rouge(["a b c d e f c"], ["a c b"])["rouge1"].precision == 3 / 7


def test_the_same_batch_averaged_twice_gives_the_same_mean_and_interval(cli, oracle, untidy_text, tmp_path):
    config = oracle.write_config(tmp_path, [({"x": untidy_text()}, [untidy_text()]) for _ in range(9)])
    first = cli("rouge155", "-a", config)
    assert "Average_F" in first.out
    assert cli("rouge155", "-a", config) == first


def test_l_is_one_subsequence_and_lsum_goes_by_lines():
    scores = mg.rouge(["c d\na b"], ["a b\nc d"], ["rougeL", "rougeLsum"])
    assert (scores["rougeL"].fmeasure, scores["rougeLsum"].fmeasure) == (0.5, 1)


@pytest.mark.parametrize(
    "sentences",
    [
        ("Dr. Moor saw it.", "Boats were sent."),
        ("It hit Ft. Worth at 9:02 a.m. Wednesday.", "“Go now!”", "J. K. Moor left No. 5."),
        ("the river rose 3.5 m in the u.s. town.", "boats were sent."),
        ("Река разлилась.", "Лодки пришли."),
        ("the river rose .", "boats were sent ."),
        ("河水泛滥。", "船只到达。"),
    ],
)
def test_lsum_splits_a_line_of_several_sentences(sentences):
    scores = mg.rouge([" ".join(sentences)], [" ".join(sentences[::-1])], ["rougeLsum"])
    assert (values(scores), scores.notes) == ({1}, ())
    assert [line.strip() for line in sentence_a_line(" ".join(sentences)).strip().split("\n")] == list(
        sentences
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_that_does_not_split_says_so(preset):
    ours, theirs = "The river rose. Boats were sent.", "Boats were sent. The river rose."
    scores = mg.rouge([ours], [theirs], ["rougeLsum"], preset=preset)
    assert values(scores) == {0.5}
    assert "does not split" in notes(scores)["rouge-unsplit"]
    assert not mg.rouge([ours], [theirs], ["rouge1"], preset=preset).notes


@pytest.mark.parametrize("preset", [None, "rouge155", "rouge-score"])
@pytest.mark.parametrize("references", [["c b a", "a b c"], ["a b c", "c b a"]])
def test_the_best_reference_is_chosen_for_each_variant(preset, references):
    assert mg.rouge(["a b c"], [references], best=True, preset=preset)["rouge2"].fmeasure == 1


@pytest.mark.parametrize("preset", [None, *PRESETS])
def test_texts_with_nothing_in_common_score_zero(preset):
    assert values(mg.rouge(["a b"], ["c d"], ALL, preset=preset)) == {0}


@pytest.mark.parametrize("candidates", ["a b", ["a b"]])
@pytest.mark.parametrize("references", ["a b", ["a b"], [["a b"]]])
def test_a_bare_string_is_one_text(candidates, references):
    assert mg.rouge(candidates, references)["rouge2"].recall.tolist() == [1]


def test_a_bare_string_is_never_a_list_of_letters():
    with pytest.raises(mg.InputError, match=r"length 2 .* length 1"):
        mg.rouge(["a", "b"], "ab")


def test_lists_of_unequal_length_are_an_error_that_gives_both():
    with pytest.raises(mg.InputError, match=r"length 3 .* length 2"):
        mg.rouge(["a", "b", "c"], ["a", "b"])


def test_a_heading_line_does_not_stop_the_next_line_being_split():
    texts = "Summary:\nBoats were sent. The river rose.", "The river rose. Boats were sent."
    assert mg.rouge(*texts, "rougeLsum")["rougeLsum"].recall == 1
    assert mg.rouge(*texts, "rougeLsum", preset="rouge-score")["rougeLsum"].recall == 0.5


@pytest.mark.parametrize(
    ("language", "candidate", "reference"),
    [("ru", "Реки затопили города", "река затопила город"), ("de", "HÄUSER, Kindern", "Haus Kinder")],
)
def test_stems_are_those_of_the_language(language, candidate, reference):
    assert mg.rouge(candidate, reference, stem=True)["rouge2"].recall == 0
    topic, summary = mg.Topic("t", references=(reference,)), mg.Summary("t", "s", candidate)
    assert mg.score(topic, summary, stem=True, language=language)[0].scores["rouge2-recall"] == 1
    notes = mg.score(topic, summary, stem=True, language=language, preset="rouge155").notes
    assert "rouge-english" in [note.code for note in notes]


@pytest.mark.parametrize("stem", [False, True])
def test_stop_words_are_those_of_the_language(stem):
    found = mg.rouge("der Damm und die Flut", "Damm Flut", stem=stem, stopwords=True, language="German")
    assert (found["rouge2"].fmeasure, "language:de" in found.signature) == (1, True)


@pytest.mark.parametrize("kind", [set, frozenset])
def test_texts_in_no_order_are_not_paired(kind):
    with pytest.raises(mg.InputError, match="candidates is a set"):
        mg.rouge(kind(["a", "b"]), ["a", "b"])
    with pytest.raises(mg.InputError, match="references is a set"):
        mg.rouge(["a", "b"], kind(["a", "b"]))
    assert mg.rouge("a", kind(["a", "b"]))["rouge1"].recall == 0.5
