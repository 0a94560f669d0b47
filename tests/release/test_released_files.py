"""Files and model folders that 0.1.0 wrote (see make.sh) open whole. Expected figures are its own."""

import json
from pathlib import Path

import pytest

import multigist as mg

MADE = Path(__file__).with_name("made")
EXAMPLES = Path(__file__).parents[2] / "examples"
TOPICS, SUMMARIES = EXAMPLES / "topics.jsonl", EXAMPLES / "summaries.jsonl"
DEAL = "Aske agreed to buy a rival firm. The weather was wet. The deal is worth 75 million dollars."


def rows(name):
    return [json.loads(line) for line in (MADE / name).read_text("utf-8").splitlines()]


def test_summaries_are_read_and_scored():
    written = [(row["topic"], row["system"], row["summary"]) for row in rows("summaries.jsonl")]
    assert [
        (each.topic, each.system, each.summary) for each in mg.read_summaries(MADE / "summaries.jsonl")
    ] == written
    scores = mg.score(TOPICS, MADE / "summaries.jsonl", metrics=["rouge2"])
    assert [each.scores["rouge2-recall"] > 0 for each in scores] == [True, True]


def test_batch_leaves_a_file_that_it_cannot_resume_as_it_is(cli, tmp_path):
    path = tmp_path / "summaries.jsonl"
    path.write_bytes(before := (MADE / path.name).read_bytes())
    run = cli("batch", TOPICS, "-o", path, "--jobs", 1)
    assert run.status == 2 and "another -o" in run.err and path.read_bytes() == before


def test_a_digests_topics_are_read():
    assert [[each.text for each in topic.documents] for topic in mg.read_topics(MADE / "topics.jsonl")] == [
        [each["text"] for each in row["documents"]] for row in rows("topics.jsonl")
    ]


@pytest.mark.parametrize("name", ["scores.jsonl", "scores.csv"])
def test_scores_are_read_whole_compared_and_correlated(cli, name):
    fields = ("topic", "system", "scores", "ratings", "signature")
    assert [[getattr(each, field) for field in fields] for each in mg.read_scores(MADE / name)] == [
        [row[field] for field in fields] for row in rows("scores.jsonl")
    ]
    assert cli("compare", MADE / name, "--baseline", "opening").status == 0
    assert cli("correlate", MADE / name, "--level", "global").status == 0


def test_rouge_and_pyramid_scores_are_the_same_again():
    again = mg.score(TOPICS, SUMMARIES, metrics=["rouge2", "pyramid"], stem=True)
    assert [each.scores for each in again] == [pytest.approx(row["scores"]) for row in rows("scores.jsonl")]


def test_two_raters_files_are_read_whole_and_correlated():
    names = ["ratings-Ann.jsonl", "ratings-Bo.jsonl"]
    paths = [MADE / name for name in names]
    assert [(each.rater, each.ratings, list(each.units_present)) for each in mg.read_summaries(paths)] == [
        (row["rater"], row["ratings"], row["units_present"]) for name in names for row in rows(name)
    ]
    found = mg.correlate(
        [MADE / "scores.jsonl", *paths], metrics="pyramid", ratings="overall", levels="global"
    )
    assert min(each.value for each in found) > 0.5


@pytest.mark.parametrize(
    ("model", "method"),
    [("background", "tfidf"), ("concepts", "guided"), ("openings", "guided"), ("regression", "regression")],
)
def test_a_model_for_briefs_is_used(model, method):
    documents = mg.read(EXAMPLES / "monday")
    own, shipped = (mg.summarize(documents, method=method, model=each) for each in (MADE / model, None))
    assert 0 < len(own.text.split()) <= 100
    assert own.signature != shipped.signature
    if model != "openings":  # which may only confirm the same first sentence
        assert [each.score for each in own.sentences] != [each.score for each in shipped.sentences]


@pytest.mark.parametrize(
    ("metric", "expected"),
    [
        ("content", [0.726000, 0.523111, 0.174748]),
        ("simetrix", [0.839865, 0.718641, 0.368355]),
        ("pyramid-auto", [0.799534, 0.477786, 0.198987]),
    ],
)
def test_a_fitted_metric_gives_the_same_scores(metric, expected):
    scores = list(mg.score(TOPICS, SUMMARIES, metrics=[metric], model=MADE / metric))
    assert [each.scores[metric] for each in scores[:3]] == pytest.approx(expected, abs=1e-4)


def test_own_categories_are_recognised_and_reach_the_brief():
    spans = mg.find_aspects(DEAL, model=MADE / "aspects")
    assert [(each.aspect, each.text) for each in spans] == [
        ("BUYER", "Aske"),
        ("PRICE", "75 million dollars"),
    ]
    brief = mg.summarize(DEAL, model=MADE / "aspects")
    assert brief.category == "merger" and {*brief.facts, *brief.not_found} == {"BUYER", "PRICE"}


def test_polyus_patterns_are_listed_and_used():
    patterns = mg.polyu_patterns(MADE / "polyu")
    assert (len(patterns), patterns[0]) == (9, "match  WINNER  1.00    8  [pos:NNP sem:name]")
    template = mg.Template("merger", [mg.Aspect("BUYER", "Who buys?"), mg.Aspect("PRICE", "For how much?")])
    assert "Aske" in mg.summarize(DEAL, method="polyu", aspects=template, model=MADE / "polyu").text
