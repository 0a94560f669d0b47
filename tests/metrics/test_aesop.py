import numpy as np
import pytest

import multigist as mg

# dam is in three references, flood in two, and road, town and mill in one.
REFERENCES = ["The dam flooded the road.", "A dam, a flood and a town.", "Dams and a dam's mill."]
SUMMARIES = ["The dam, the dam and the flood.", "A road to a town by boat.", "Storms."]


def test_a_word_is_worth_its_references_and_counts_once(values):
    assert values("aesop-df", SUMMARIES, references=REFERENCES) == [5, 2, 0]


def test_a_reference_given_twice_counts_twice(values):
    assert values("aesop-df", ["dam"], references=["dam", "dam"]) == [2]


def test_each_level_of_words_shares_one_point(values):
    assert values("aesop-normalized", SUMMARIES, references=REFERENCES) == pytest.approx([2, 2 / 3, 0])


def test_the_filters_drop_rare_words_and_words_spread_over_topics():
    topic = mg.Topic("t", ("dam flood " * 4 + "road " * 3,), references=REFERENCES)
    others = [mg.Topic(f"o{number}", ("flood " * 4,)) for number in range(20)]

    def score(others, **options):
        row = mg.Summary("t", "s", "dam flood road town")
        return mg.score([topic, *others], row, "aesop-filtered", rounds=0, **options)[0].scores[
            "aesop-filtered"
        ]

    assert score(others[:19]) == 3 + 2  # ln 20 is just under 3
    assert score(others) == 3
    assert score(others, max_entropy=4, min_frequency=3) == 3 + 2 + 1
    assert score([], min_frequency=0) == 3 + 2 + 1 + 1
    with pytest.raises(mg.OptionError, match="min_frequency must be a number"):
        score([], min_frequency="many")


def test_the_graph_scores_solve_the_papers_equation(values):
    sets = [
        {"dam", "flood", "road"},
        {"dam", "flood", "town"},
        {"dam", "mill"},
        {"dam", "flood"},
        {"road", "town"},
    ]
    similarity = np.array([[len(a & b) * (a is not b) for b in sets] for a in sets])
    prior = np.array([1, 1, 1, 0, 0]) / 3
    solved = np.linalg.solve(np.eye(5) - 0.85 * similarity / similarity.sum(axis=0), 0.15 * prior)
    assert values("aesop-graph", SUMMARIES, references=REFERENCES) == pytest.approx([*solved[3:], 0])


def test_the_all_peers_track_averages_the_folds_and_scores_each_reference_in_its_own(values):
    found = values("aesop-df", SUMMARIES[:1], {"all_peers": True}, references=REFERENCES)
    assert found == pytest.approx([(3 + 3 + 4) / 3, 3, 3, 2])


@pytest.mark.parametrize("metric", ["aesop-filtered", "aesop-normalized", "aesop-graph", "content"])
def test_a_fold_of_the_all_peers_track_is_the_plain_track_without_that_reference(values, metric):
    documents = ["dam flood road town mill " * 4]
    folds = [
        values(metric, [*SUMMARIES, out], references=[r for r in REFERENCES if r != out], documents=documents)
        for out in REFERENCES
    ]
    found = values(metric, SUMMARIES, {"all_peers": True}, references=REFERENCES, documents=documents)
    assert found == pytest.approx([*np.mean(folds, axis=0)[:3], *(fold[3] for fold in folds)])


def test_the_graph_ends_even_if_rounding_never_lets_it_settle(values, monkeypatch):
    monkeypatch.setattr("multigist.metrics.aesop._SETTLED", 0)
    assert values("aesop-graph", ["dam flood"], references=["dam road"]) == pytest.approx([0.85 / 1.85])
