import itertools
import pickle

import numpy as np
import pytest

import multigist as mg
from multigist.compat import scoring, tokenize, tokenizers
from multigist.compat.rouge_scorer import RougeScorer

VARIANTS = ["rouge1", "rouge2", "rouge4", "rougeL", "rougeLsum"]


class Characters:
    """Keeps case, spaces and line breaks, and returns tokens that are not strings."""

    def tokenize(self, text):
        return [ord(character) for character in text[:80]]


@pytest.fixture
def google():
    return pytest.importorskip("rouge_score.rouge_scorer", reason="rouge-score is not installed")


def test_the_target_comes_first():
    scores = RougeScorer(["rouge1", "rougeL"]).score("The river rose fast", "the river")
    assert scores == {"rouge1": (1.0, 0.5, 2 / 3), "rougeL": (1.0, 0.5, 2 / 3)}
    assert type(scores["rouge1"].fmeasure) is float


def test_score_multi_takes_the_best_f_for_each_variant():
    scores = RougeScorer(["rouge1", "rouge2"]).score_multi(["a", "c b a", "a b x y"], "a b c")
    assert scores["rouge1"].fmeasure == 1
    assert scores["rouge2"].precision == 0.5


def test_split_summaries_applies_to_lsum():
    texts = ("The river rose. Boats were sent.", "Boats were sent. The river rose.")
    assert RougeScorer(["rougeLsum"]).score(*texts)["rougeLsum"].fmeasure == 0.5
    scores = RougeScorer(["rougeL", "rougeLsum"], split_summaries=True).score(*texts)
    assert (scores["rougeL"].fmeasure, scores["rougeLsum"].fmeasure) == (0.5, 1)


def test_an_unknown_type_is_a_value_error():
    with pytest.raises(ValueError, match="rougeX"):
        RougeScorer(["rougeX"])


def test_a_scorer_can_be_sent_to_another_process():
    scorer = pickle.loads(pickle.dumps(RougeScorer(["rouge1"], use_stemmer=True)))
    assert scorer.score("floods", "flooded")["rouge1"].recall == 1


@pytest.mark.parametrize(
    "options", [{}, {"use_stemmer": True}, {"use_stemmer": True, "tokenizer": Characters()}]
)
@pytest.mark.filterwarnings("ignore:rouge-score keeps")
def test_scores_equal_rouge_scores_to_the_last_bit(google, untidy_text, options):
    ours, theirs = RougeScorer(VARIANTS, **options), google.RougeScorer(VARIANTS, **options)
    for _ in range(30):
        targets, prediction = [untidy_text(), untidy_text()], untidy_text()
        assert ours.score(targets[0], prediction) == theirs.score(targets[0], prediction)
        assert ours.score_multi(targets, prediction) == theirs.score_multi(targets, prediction)


def test_each_word_falls_together_with_those_that_nltk_stems_alike(google):
    from nltk.stem.porter import PorterStemmer

    roots = ("agre", "d", "ow", "cop", "controll", "sayy", "ye", "geo", "generat", "hope", "new", "sk", "inn")
    endings = (
        "",
        "s",
        "ed",
        "ing",
        "e",
        "y",
        "ies",
        "ied",
        "logy",
        "al",
        "ement",
        "ion",
        "ally",
        "fully",
        "ize",
    )
    words = [word for word in map("".join, itertools.product(roots, endings, endings)) if len(word) > 3]
    stems = list(map(PorterStemmer().stem, words))
    assert tokenizers.DefaultTokenizer(True).tokenize(" ".join(words)) == stems
    first = dict(zip(stems, words, strict=True))
    same = mg.rouge(words, [first[stem] for stem in stems], "rouge1", stem=True, preset="rouge-score")
    assert same["rouge1"].recall.all()
    distinct = list(first.values())
    apart = mg.rouge(distinct, distinct[1:] + distinct[:1], "rouge1", stem=True, preset="rouge-score")
    assert not apart["rouge1"].recall.any()


def test_the_aggregator_equals_rouge_scores_under_one_seed(google, untidy_text):
    pairs, found = [(untidy_text(), untidy_text()) for _ in range(20)], []
    for module in (scoring, google.scoring):
        aggregator = module.BootstrapAggregator(0.9, 50)
        for pair in pairs:
            aggregator.add_scores(google.RougeScorer(VARIANTS).score(*pair))
        np.random.seed(1)  # noqa: NPY002
        found.append(aggregator.aggregate())
    assert found[0] == found[1]
    assert found[0]["rouge1"].low.recall < found[0]["rouge1"].mid.recall


def test_the_scorers_tokenizer_can_be_called_and_replaced():
    scorer = RougeScorer(["rouge1"], use_stemmer=True)
    assert scorer._tokenizer.tokenize("Dying floods, K-9's") == ["die", "flood", "k", "9", "s"]
    assert tokenize.tokenize(b"Dying floods", None) == ["dying", "floods"]
    assert scorer.score(b"floods", "flood")["rouge1"].recall == 1
    scorer._tokenizer, scorer.rouge_types = Characters(), ["rouge2"]
    assert scorer.score("abc", "abd") == {"rouge2": (0.5, 0.5, 0.5)}


def test_another_script_scores_as_in_rouge_score_with_a_warning(recwarn):
    scorer = RougeScorer(["rouge1"])
    scorer.score("A café’s £5 menu", "São Paulo")
    assert not recwarn
    with pytest.warns(UserWarning, match="other scripts"):
        assert scorer.score("Река разлилась", "Река разлилась")["rouge1"].recall == 0
