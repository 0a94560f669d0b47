import json
import random

import numpy as np
import pytest

import multigist as mg
from multigist.metrics import pyramid
from multigist.metrics.fitted import Weights
from multigist.records.models import save_model
from multigist.text.background import load_background

UNITS = ["The Orvan dam broke.", "Two farmers were killed.", "The governor promised a loan."]
SUMMARY = "Rain fell all week. Then the Orvan dam burst. A flood left two farmers dead."
WORDS = ["dam", "flood", "river", "town", "road", "farm", "storm", "boat", "mill", "bank", "crop", "barn"]


@pytest.fixture(scope="module")
def semantic():
    from multigist.text.semantic import load_embedder

    try:
        load_embedder()
    except mg.MultigistError as error:
        pytest.skip(str(error))
    return {"semantic": True}


def model(folder, name, features, weights, bias=0.0):
    save_model(folder, name, Weights(features, np.array(weights, float), bias).to_model())
    return {"model": folder}


def test_content_is_one_for_the_reference_itself_and_zero_for_a_stranger(values):
    assert values("content", [SUMMARY, "Violins."], references=[SUMMARY]) == pytest.approx([1, 0])


def test_a_worked_example_of_contents_three_recalls(values, tmp_path):
    background = load_background()
    dam, flood, road = np.sqrt(background.idf(background.rows(["dam", "flood", "road"])))
    late = 1 + 0.75 / 2  # the second word of two
    recalls = [
        (2 * dam + flood * late) / (2 * dam + flood * late + road * late),
        (2 * dam + flood * late) / (2 * dam + flood * late + road * late),
        flood / (flood + road),
    ]
    for weights, recall in zip(np.eye(3), recalls, strict=True):
        options = model(tmp_path / str(weights), "content", ("words", "spellings", "pairs"), weights)
        found = values("content", ["floods dams"], options, references=["dam flood", "dam road"])
        assert found == pytest.approx([recall * (2 - recall)])


def test_content_prefers_what_more_references_say_and_words_that_stay_together(values):
    references = ["dam broke", "dam broke", "road closed"]
    common, rare = values("content", ["dam broke", "road closed"], references=references)
    together, apart = values(
        "content", ["Dam broke. Road closed.", "Dam closed. Road broke."], references=references
    )
    assert common > 1.5 * rare
    assert together > apart


def test_repeating_a_word_gains_nothing(values):
    once, often = values("content", ["dam", "dam " * 50], references=["The dam broke."])
    assert once == often


def test_pyramid_auto_lists_the_units_it_found_with_their_words():
    scores = mg.score(mg.Topic("t", units=UNITS), mg.Summary("t", "s", SUMMARY), "pyramid-auto")
    found = {one["unit"]: one["words"] for one in scores.details[0]["pyramid-auto"]}
    assert found == {0: ["Orvan", "dam", "burst"], 1: ["two", "farmers", "dead"]}


def test_pyramid_auto_is_the_modified_score_of_its_chances(values, tmp_path):
    certain = model(tmp_path, "pyramid-auto", ("words in one sentence",), [1000], -500)
    units = [{"text": text, "weight": weight} for text, weight in zip(UNITS, (3, 1, 2), strict=True)]
    assert values("pyramid-auto", [SUMMARY], certain, units=units) == pytest.approx([(3 + 1) / (3 + 2)])


def test_a_unit_without_words_is_refused(values):
    with pytest.raises(mg.InputError, match="unit 2: holds no words"):
        values("pyramid-auto", [SUMMARY], units=["dam", "..."])


def test_simetrix_is_the_squeezed_sum_of_its_weighted_features(values, tmp_path):
    options = model(tmp_path, "simetrix", ("js",), [-1], 1.25)
    assert values("simetrix", ["boat"], options, documents=["dam"]) == pytest.approx([1 / (1 + np.e)])


def test_a_worked_example_of_the_words_that_reports_share_and_share_early(values, tmp_path):
    options = model(tmp_path, "simetrix", ("shared words",), [1])
    documents = ["Aqzork. Bqzork bqzork.", "Aqzork cqzork."]  # all equally rare
    share = 2**1.5 / (2**1.5 + (2**-0.5) ** 1.5 + 1) * (1 - 1 / 2)
    assert values("simetrix", ["aqzork"], options, documents=documents) == pytest.approx(
        [1 / (1 + np.exp(2 - 4 * share))]
    )


def test_a_model_for_other_features_is_refused(values, tmp_path):
    with pytest.raises(mg.InputError, match="train it again"):
        values("simetrix", ["boat"], model(tmp_path, "simetrix", ("rhyme",), [1]), documents=["dam"])


def test_meanings_credit_a_paraphrase_whatever_is_scored_beside_it(values, semantic):
    texts = ["The physician purchased an automobile.", "The volcano buried an orchard.", "?", "word " * 700]
    said = ["The doctor bought a car."]
    for metric in ("content", "pyramid-auto"):
        found = values(metric, texts, semantic, references=said, units=said)
        assert found[0] > 1.5 * found[1] > found[2] == 0
        assert values(metric, texts[:1], semantic, references=said, units=said) == pytest.approx(found[:1])


@pytest.fixture
def judged(tmp_path):
    """Files of topics and of summaries. A unit is a word, and `length` rewards nothing but length."""
    rng, topics, rows = random.Random(0), [], []
    for id in "abcdef":
        units = rng.sample(WORDS, 5)
        topics.append(
            {
                "id": id,
                "documents": [" ".join(units * 5 + WORDS)],
                "references": [" ".join(units)],
                "units": units,
            }
        )
        for system in range(10):
            words = rng.sample(WORDS, rng.randint(1, 10))
            present = [at for at, unit in enumerate(units) if unit in words]
            ratings = {"recall": len(present), "length": len(words), "same": 3}
            rows.append(
                {
                    "topic": id,
                    "system": str(system),
                    "summary": " ".join(words),
                    "ratings": ratings,
                    "units_present": present,
                }
            )
    for name, lines in (("topics", topics), ("summaries", rows)):
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return tmp_path / "topics.jsonl", tmp_path / "summaries.jsonl"


@pytest.mark.parametrize(
    ("metric", "rating", "least"),
    [("simetrix", "length", 0.97), ("content", "recall", 0.9), ("pyramid-auto", None, 0.99)],
)
def test_a_trained_model_follows_the_users_judgements(cli, judged, tmp_path, metric, rating, least):
    assert (
        cli("train", metric, *judged, "-o", tmp_path / "m", *(["--rating", rating] if rating else [])).status
        == 0
    )
    own, shipped = (mg.score(*judged, metric, rounds=0, model=folder) for folder in (tmp_path / "m", None))
    assert own[0].scores != shipped[0].scores
    assert (
        np.corrcoef([(row.scores[metric], row.ratings[rating or "recall"]) for row in own], rowvar=False)[
            0, 1
        ]
        > least
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "--rating: length, recall, same"),
        (["--rating", "same"], "the same rating"),
        (["--rating", "x"], "choose"),
    ],
)
def test_training_that_cannot_work_says_why_and_writes_nothing(cli, judged, tmp_path, arguments, message):
    status, _, err = cli("train", "simetrix", *judged, "-o", tmp_path / "m", *arguments)
    assert (status, message in err, (tmp_path / "m").exists()) == (2, True, False)


def test_pyramid_auto_refuses_a_topic_past_its_limit(values, monkeypatch):
    monkeypatch.setattr(pyramid, "MOST_COMPARISONS", 20)
    with pytest.raises(mg.LimitError, match=r"topic 't': .* more than 20 pairs"):
        values("pyramid-auto", [SUMMARY], units=UNITS)
