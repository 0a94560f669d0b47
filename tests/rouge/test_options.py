import pickle
import random
import unicodedata

import numpy as np
import pytest

import multigist as mg
from multigist.metrics.rouge.settings import is_variant


def unigrams(candidate, references, **options):
    scores = mg.rouge(candidate, references, "rouge1", **options)["rouge1"]
    return scores.precision[0], scores.recall[0]


def test_references_are_pooled_unless_the_best_is_asked_for():
    references = ["a x", "a b c y y y y y"]
    assert unigrams("a b c", references) == (4 / 6, 4 / 10)
    assert unigrams("a b c", references, best=True) == (1 / 3, 1 / 2)
    assert unigrams("a b c", references, preset="rouge-score") == (1, 3 / 8)


def test_jackknifing_averages_over_leaving_each_reference_out():
    references = ["a", "a x", "x y z"]
    assert unigrams("a b", references, jackknife=True)[1] == pytest.approx((1 / 5 + 1 / 4 + 2 / 3) / 3)
    assert unigrams("a b", references, jackknife=True, best=True)[1] == pytest.approx((1 / 2 + 1 + 1) / 3)
    assert unigrams("a b", ["a x"], jackknife=True) == (0.5, 0.5)


def test_jackknifing_scores_a_reference_against_the_others():
    scores = mg.rouge("a x", ["a", "a x", "x y z"], jackknife=True)
    assert scores["rouge1"].recall == 2 / 4
    assert [note.code for note in scores.notes] == ["rouge-own-reference"]


def test_tac_is_the_script_with_tacs_flags_jackknifed(untidy_text):
    candidate, references = untidy_text() * 9, [untidy_text() * 9 for _ in range(3)]
    tac = mg.rouge(candidate, references, preset="tac")
    assert list(tac) == ["rouge1", "rouge2", "rouge3", "rouge4", "rougeL", "rougeW", "rougeSU4"]
    folds = [references[:i] + references[i + 1 :] for i in range(3)]
    each = mg.rouge([candidate] * 3, folds, list(tac), stem=True, preset="rouge155", words=100)
    for variant in tac:
        assert np.ravel(tac[variant]) == pytest.approx(np.mean(each[variant], axis=1))


def test_the_script_weights_w_twice_and_drops_the_last_unigram_of_su():
    assert mg.rouge("a b c d", "a b c d", "rougeW", preset="rouge155")["rougeW"].recall == 0.75786
    assert mg.rouge("x b", "y b", "rougeSU4", preset="rouge155")["rougeSU4"].recall == 0
    assert mg.rouge("x b", "y b", "rougeSU4")["rougeSU4"].recall == 1 / 3


@pytest.mark.parametrize("hits", [1, 3, 5, 7, 9, 11, 13, 125])
def test_the_script_rounds_by_the_exact_value(hits):
    assert unigrams("a " * hits, "a " * 8000, preset="rouge155")[1] == float(f"{hits / 8000:.5f}")


def test_limits_cut_both_sides():
    assert unigrams(" a b-c d", "a\nb x", words=2) == (2 / 3, 1)
    assert unigrams(" a b-c d", "a\nb x", words=2, preset="rouge155") == (1, 0.5)
    assert unigrams("ab\ncd ef", "ab c d", bytes=4) == (0.5, 0.5)
    assert unigrams("мир да", "ми", bytes=5) == (1, 1)


@pytest.mark.parametrize(
    ("word", "other"), [("accidental", "accid"), ("movements", "movem"), ("best", "good"), ("went", "go")]
)
def test_stems_are_the_scripts(word, other):
    assert unigrams(word, other, stem=True)[0] == 1
    assert unigrams(word, other, stem=True, preset="rouge-score")[0] == 0


def test_a_lemma_skips_the_stemmer():
    assert unigrams("mice", "mouse", stem=True)[0] == 0


def test_wordnets_exceptions_can_be_left_out():
    assert unigrams("best", "good", stem=True, exceptions=False)[0] == 0


def test_ngrams_close_over_stop_words():
    assert mg.rouge("river of the town", "river town", stopwords=True)["rouge2"].recall == 1
    assert unigrams("Über the Rhine", "the Rhine", stopwords=["über"]) == (1, 1)
    assert unigrams("Don’t go", "go", stopwords=["don't"]) == (1, 1)


def test_a_callers_tokens_are_taken_as_they_are():
    def split(text):
        return text.split("|")

    assert unigrams("a b|A|’||\0|\1|\2|1", "a|b|’||\0|\2", tokenizer=split) == (4 / 8, 4 / 6)
    assert unigrams("floods|The", "flood", tokenizer=split, stem=True, stopwords=["The"]) == (1, 1)
    assert unigrams("ab", "bc", tokenizer=str.encode) == (0.5, 0.5)
    unhashable = type("Letters", (), {"__hash__": None, "__call__": lambda _, text: list(text)})()
    assert unigrams("ab", "bc", tokenizer=unhashable) == (0.5, 0.5)
    assert unigrams("ab", "bc", tokenizer=lambda text: np.array(list(text))) == (0.5, 0.5)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("STRASSE Ёж ΟΔΟΣ", "straße ёж οδος"),
        (unicodedata.normalize("NFD", "café 한국"), "café 한국"),
        ("\ufeffco\u00adoperate\u00a0now\u200bor\r\nnever", "cooperate now or never"),
        ("“don’t”—«go»… ™ 😀", "don't go"),
        ("ﬁne ＡＢＣ１", "fine abc1"),
        ("東京へiPhone行く", "東 京 へ iphone 行 く"),
        ("a\ud800b\udcffc\0d", "a b c d"),
    ],
)
def test_spellings_of_the_same_words_score_one(one, other):
    scores = mg.rouge(one, other, ["rouge1", "rougeL", "rougeLsum"])
    assert [variant.fmeasure[0] for variant in scores.values()] == [1, 1, 1]


def test_splitting_sentences_keeps_every_word():
    rng = random.Random(0)
    pieces = [
        "a",
        "B",
        "é",
        "Dr",
        *". !?\"'“”()1。水\r\t…\u2028\xa0\u3000\xad\0😀",
        ". ",
        "[1]",
        "Yahoo!",
        "x.com",
    ]
    texts = ["".join(rng.choices(pieces, k=12)) for _ in range(3000)]
    alone, beside_lsum = (mg.rouge(texts, texts[::-1], names) for names in ("rouge1", "rouge1,rougeLsum"))
    assert np.array_equal(alone.counts("rouge1"), beside_lsum.counts("rouge1"))


def test_a_callers_tokenizer_gives_the_same_ngrams_with_and_without_lsum():
    def last_stop_apart(text):
        return text.strip().removesuffix(".").split()

    text = "It rose. Boats came."
    scores = mg.rouge([text, text], ["rose", text], "rouge1,rougeLsum", tokenizer=last_stop_apart)
    assert (scores["rouge1"].recall.tolist(), scores["rougeLsum"].recall.tolist()) == ([0, 1], [1, 1])


def test_accents_and_vowel_signs_tell_words_apart():
    assert unigrams("café कि", "cafe का") == (0, 0)


def test_alpha_moves_f_from_recall_to_precision():
    assert [mg.rouge("a", "a b", alpha=alpha)["rouge1"].fmeasure[0] for alpha in (0, 1)] == [0.5, 1]


def test_every_option_shows_in_the_signature():
    options = [{}, {"stem": True}, {"stem": True, "exceptions": False}, {"best": True}, {"jackknife": True}]
    options += [{"words": 5}, {"bytes": 5}, {"stopwords": True}, {"stopwords": ["a"]}, {"stopwords": ["b"]}]
    options += [{"tokenizer": str.split}, {"weight": 2}, {"alpha": 0.1}, {"preset": "rouge155"}]
    signatures = {mg.rouge("a", "a", "rougeW", **each).signature for each in options}
    assert len(signatures) == len(options)
    assert all(mg.__version__ in signature for signature in signatures)


def test_any_iterables_of_texts_will_do():
    expected = mg.rouge(["a b", "c"], [["a", "b c"], ["c"]])
    assert mg.rouge(np.array(["a b", "c"]), iter([("a", "b c"), "c"])) == expected
    assert pickle.loads(pickle.dumps(expected)) == expected
    assert mg.rouge([], [])["rouge1"].recall.shape == (0,)


@pytest.mark.parametrize(
    ("candidates", "references", "message"),
    [
        (["a", None], ["a", "b"], "item 1: the candidate must be a text, not NoneType"),
        ([["a", "b"]], ["a"], "item 0: the candidate must be a text, not list"),
        (["a"], [float("nan")], "item 0: the references must be a text or a list of texts, not float"),
        (["a"], [["a", b"b"]], "item 0: a reference must be a text, not bytes"),
        (["a"], [[]], "item 0: has no reference"),
        ({"id": "a"}, ["a"], "candidates must be a text or a list of texts, not dict"),
        ({"a", "b"}, ["a", "b"], "candidates is a set"),
    ],
)
def test_what_is_not_text_is_named(candidates, references, message):
    with pytest.raises(mg.InputError, match=message):
        mg.rouge(candidates, references)


@pytest.mark.parametrize(
    "options",
    [
        *({"variants": variants} for variants in (["rouge0"], ["ROUGE-1"], [], [1], 5)),
        *({"words": words} for words in (0, 1.5, "9", True)),
        {"preset": "perl"},
        {"words": 1, "bytes": 1},
        {"weight": 0.5},
        {"alpha": float("nan")},
        {"stopwords": "english"},
        {"tokenizer": "spacy"},
        {"tokenizer": str.lower},
        {"tokenizer": lambda text: {"input_ids": [1]}},
    ],
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(mg.OptionError):
        mg.rouge("a", "a", **options)


def test_variants_are_known_by_name():
    assert all(
        map(is_variant, ["rouge9", "rougeLsum", "rougeW", "rougeS0", "rougeSU12", "rougeSU*", "rougeS"])
    )
    assert not any(map(is_variant, ["rouge", "rouge0", "rougeL4", "rouge2-f", "js", "rouge1\n", None]))
