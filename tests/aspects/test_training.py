import json
import random
import sys

import numpy as np
import pytest

from multigist import Document
from multigist.aspects.polyu import tagged_words
from multigist.aspects.recognise import find_aspects
from multigist.text.analyse import analyse
from multigist.text.word_vectors import load_word_vectors
from multigist.training.aspects import fit
from multigist.training.aspects.fit import Trainer
from multigist.training.aspects.labels import Article, Label, event_article
from multigist.training.aspects.validation import Tally, splits

NAMES = ("Norla", "Aske", "Senn", "Meridian", "Valdia", "Orrin")
FORMS = {
    "merger": ("BUYER", "PRICE", "{} agreed to buy a rival firm.", "The deal is worth {} million dollars."),
    "match": ("WINNER", "CROWD", "{} won the cup final at home.", "The game drew {} thousand fans."),
}


def row(rng, category):
    named, counted, first, second = FORMS[category]
    name, number = rng.choice(NAMES), str(rng.randint(2, 999))
    text = f"{first.format(name)} The weather was {rng.choice(['mild', 'wet'])}. {second.format(number)}"
    at = text.index(number)
    spans = [(0, len(name), named), (at, len(text) - 1, counted)]
    return {
        "text": text,
        "category": category,
        "spans": [{"start": s, "end": e, "aspect": a} for s, e, a in spans],
    }


def written(tmp_path, rows):
    path = tmp_path / "labels.jsonl"
    path.write_text("".join(f"{json.dumps(each)}\n" for each in rows))
    return path


def article(row):
    return Article(row["text"], row["category"], tuple(Label(**span) for span in row["spans"]))


@pytest.fixture(autouse=True)
def _few_steps(monkeypatch):
    monkeypatch.setattr(fit, "_FEWEST_STEPS", 150)


def test_own_categories_are_learnt_validated_and_used(cli, tmp_path):
    pytest.importorskip("torch", reason="needs the train extra")
    rng, template = random.Random(0), tmp_path / "merger.toml"
    template.write_text('aspects = ["PRICE", "BUYER"]')
    labels = written(tmp_path, [row(rng, category) for category in FORMS for _ in range(12)])
    run = cli("train", "aspects", labels, "-o", tmp_path / "model", "--folds", 2, "--template", template)
    assert run.status == 0
    assert float(run.out.splitlines()[-2].split()[1]) > 0.9
    assert "category accuracy 100.0% of 24 articles" in run.out
    text = "Aske agreed to buy a rival firm. The weather was wet. The deal is worth 75 million dollars."
    found = [(span.category, span.aspect, span.text) for span in find_aspects(text, model=tmp_path / "model")]
    assert found == [("merger", "BUYER", "Aske"), ("merger", "PRICE", "75 million dollars")]
    quake = "An earthquake struck Valdia on Monday, killing six people."
    assert find_aspects(quake, "accident", model=tmp_path / "model") == find_aspects(quake, "accident")


def test_unlabelled_articles_are_learnt_from_through_the_teacher():
    pytest.importorskip("torch", reason="needs the train extra")
    pytest.importorskip("onnxruntime", reason="needs the semantic extra")
    rng = random.Random(0)
    articles = [article(row(rng, "merger")) for _ in range(30)]
    unlabelled = [Document(row(rng, "merger")["text"]) for _ in range(20)]
    tally = Tally()
    tally.add(Trainer(articles, load_word_vectors(), unlabelled=unlabelled).fit(articles[:24]), articles[24:])
    assert tally.f1()["sentences"] > 0.9


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"spans": [{"start": 0, "end": 999, "aspect": "A"}]}, "line 1: span 0-999 is not within"),
        ({"spans": [{"start": 0, "aspect": "A"}]}, "line 1: not a labelled article"),
        ({"category": "none"}, "line 1: 'none' is a setting"),
        ({"text": "  "}, "line 1: the text has no words"),
        ({"spans": []}, "has no labelled span"),
    ],
)
def test_bad_labels_are_refused_with_the_cause(cli, tmp_path, change, cause):
    labels = written(tmp_path, [row(random.Random(0), "merger") | change])
    run = cli("train", "aspects", labels, "-o", tmp_path / "model", "--folds", 0)
    assert run.status == 2
    assert cause in run.err
    assert not (tmp_path / "model").exists()


def test_without_pytorch_the_extra_is_named(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    labels = written(tmp_path, [row(random.Random(0), "merger")])
    run = cli("train", "aspects", labels, "-o", tmp_path / "model", "--folds", 0)
    assert run.status == 2
    assert "needs the train extra" in run.err


def test_training_twice_gives_the_same_model(monkeypatch):
    pytest.importorskip("torch", reason="needs the train extra")
    monkeypatch.setattr(fit, "_FEWEST_STEPS", 0)
    articles = [article(row(random.Random(seed), "merger")) for seed in range(3)]
    trainer = Trainer(articles, load_word_vectors())
    one, other = (trainer.fit(articles).to_model().arrays for _ in range(2))
    assert one["token.output"].any()
    assert all(np.array_equal(one[name], other[name]) for name in one)


def test_each_article_is_tested_once_and_never_learnt_from_in_a_copy():
    articles = [Article(f"text {number % 7}", "c", ()) for number in range(20)]
    folds = list(splits(articles, 3))
    assert sum(len(tested) for _, tested in folds) == 20
    assert not any(set(known) & set(tested) for known, tested in folds)


def test_f1_is_pooled_over_aspects():
    tally = Tally()
    tally.counts["c", "A"] += np.array([1, 2, 1])
    tally.counts["c", "B"] += np.array([2, 2, 5])
    assert tally.f1()["tokens"] == pytest.approx(2 * 3 / (4 + 6))


def test_the_rules_label_a_tidy_opening():
    text = "On Monday, Ann Lee, the mayor, opened a bridge in Kelderby, because the ferry was too slow."
    assert {span.aspect: text[span.start : span.end] for span in event_article(text).spans} == {
        "WHO": "Ann Lee",
        "WHAT": "Ann Lee, the mayor, opened a bridge in Kelderby",
        "WHEN": "Monday",
        "WHERE": "Kelderby",
        "WHY": "the ferry was too slow",
    }


def test_a_lexicon_of_ones_own_gives_the_tags(cli, tmp_path):
    lexicon, model = tmp_path / "lexicon.txt", tmp_path / "model"
    lexicon.write_text(";;; a comment\nAske NNP\nBill NNP\nbill NN\nfloods VBZ NNS\n\n")
    assert cli("train", "parts-of-speech", lexicon, "-o", model).status == 0
    corpus = analyse(["Bill floods Aske."], model=model)
    tags = dict(zip(corpus.vocabulary.words, (each.pos for each in tagged_words(corpus)), strict=True))
    assert tags == {"Bill": "NNP", "floods": "VBZ", "Aske": "NNP"}
    lexicon.write_text("bill NN\nnot a lexicon\n")
    assert "line 2: expected a word and its tag" in cli("train", "parts-of-speech", lexicon, "-o", model).err
