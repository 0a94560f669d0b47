import numpy as np
import pytest
import scipy.stats

import multigist as mg

RANDOM = np.random.default_rng(0)
QUALITY = np.array([0, 0, 1, 2, 3])[:, None] + RANDOM.normal(size=(5, 30))
GOOD, POOR = (QUALITY + RANDOM.normal(0, noise, QUALITY.shape) for noise in (0.3, 4))
ROWS = [
    {
        "topic": f"t{t:02}",
        "system": "abcde"[s],
        "scores": {"poor": POOR[s, t], "good": GOOD[s, t]},
        "ratings": {"q": q},
    }
    for (s, t), q in np.ndenumerate(QUALITY)
]


def test_every_metric_gets_three_coefficients_at_three_levels_inside_their_intervals():
    found = {(one.metric, one.level, one.coefficient): one for one in mg.correlate(ROWS, rounds=200)}
    assert len(found) == 18
    assert all(one.low <= one.value <= one.high for one in found.values())
    one = found["good", "global", "kendall"]
    assert (one.value, one.n) == (pytest.approx(scipy.stats.kendalltau(GOOD, QUALITY)[0]), 150)


def test_a_seed_gives_one_result_whatever_the_order_or_the_other_metrics():
    def interval(rows, metrics, seed):
        one = mg.correlate(rows, metrics, levels="topic", coefficients="pearson", seed=seed).correlations[-1]
        return one.low, one.high

    assert interval(ROWS, "good", 1) == interval(ROWS[::-1], "poor,good", 1) != interval(ROWS, "good", 2)


@pytest.mark.parametrize("test", ["williams", "permutation"])
def test_a_test_between_metrics_puts_the_stronger_first(test):
    (found,) = mg.correlate(ROWS, levels="global", coefficients="pearson", test=test, resample="topics").tests
    assert (found.metric, found.other, found.significant) == ("good", "poor", True)


def test_scores_and_ratings_from_separate_rows_are_joined_and_raters_averaged():
    scores = [row | {"ratings": None} for row in ROWS]
    ratings = [
        row
        | {
            "scores": None,
            "rater": rater,
            "ratings": {"q": row["ratings"]["q"] + bias * (row["system"] == "a")},
        }
        for rater, bias in (("A", 1), ("B", -1))
        for row in ROWS
    ]
    joined = mg.correlate(scores + ratings, rounds=0)
    assert [one.value for one in joined] == pytest.approx([one.value for one in mg.correlate(ROWS, rounds=0)])
    assert joined.agreement[0].exact == pytest.approx(0.8)


def test_any_column_may_be_the_rating():
    assert {(one.metric, one.rating) for one in mg.correlate(ROWS, ratings="good", rounds=0)} == {
        ("poor", "good")
    }


def test_a_system_is_compared_with_the_baseline_as_scipy_would():
    result = mg.compare(ROWS, baseline="a", metrics="good")
    p = [scipy.stats.ttest_rel(row, GOOD[0]).pvalue for row in GOOD[1:]]
    assert [one.p for one in result] == pytest.approx(p)
    assert [one.difference for one in result] == pytest.approx((GOOD[1:] - GOOD[0]).mean(axis=1))
    assert result.differences[-1].p_adjusted == pytest.approx(4 * p[-1], abs=0)
    assert [one.better for one in result] == [None, "c", "d", "e"]
    assert all(one.low < one.difference < one.high for one in result)


def test_without_a_baseline_all_pairs_are_compared_on_ratings_too():
    assert [one.metric for one in mg.compare(ROWS)] == ["poor"] * 10 + ["good"] * 10 + ["q"] * 10


def test_where_lower_is_better_the_lower_system_wins():
    assert mg.compare(ROWS, "a", "good", lower_is_better="good").differences[-1].better == "a"


def test_topics_that_a_system_lacks_are_named_and_cost_only_its_pairs():
    result = mg.compare(ROWS[:-2], "a", "good")
    assert result.missing == {"e": ("t28", "t29")}
    assert "e lacks 2 topics (t28, t29)" in result.notes[0].message
    assert [one.topics for one in result] == [30, 30, 30, 28]
    assert result.differences[-1].difference == pytest.approx((GOOD[4] - GOOD[0])[:28].mean())
    assert "e lacks 2 topics (t28, t29)" in mg.correlate(ROWS[:-2], rounds=0).notes[0].message


def test_too_few_permutations_to_find_anything_get_a_note():
    assert [note.code for note in mg.compare(ROWS, test="permutation", rounds=100).notes] == ["few-rounds"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mg.compare(ROWS, baseline="z"), "no system 'z'; choose from a, b"),
        (lambda: mg.compare(ROWS[:30]), "two systems or more"),
        (lambda: mg.compare([]), "no scores"),
        (lambda: mg.compare([*ROWS, ROWS[0] | {"scores": {"good": 9}}]), "different values of 'good'"),
        (lambda: mg.compare([mg.Score("t", "a", {"m": np.inf}), mg.Score("t", "b", {"m": 1})]), "'m' is inf"),
        (lambda: mg.correlate([row | {"ratings": None} for row in ROWS]), "no ratings; name the human ones"),
        (lambda: mg.correlate([row | {"scores": None} for row in ROWS]), "ratings but no scores"),
        (lambda: mg.correlate([ROWS[0] | {"scores": None}, ROWS[1] | {"ratings": None}]), "named alike"),
        (lambda: mg.correlate(ROWS, levels="summary"), "no level 'summary'"),
        (lambda: mg.correlate(ROWS, "q", "q"), "correlated with itself"),
    ],
)
def test_what_cannot_be_computed_is_refused_by_name(call, message):
    with pytest.raises(mg.MultigistError, match=message):
        call()


def test_a_score_repeated_for_three_raters_still_ties_with_the_same_score_given_once():
    rows = [mg.Score("t", "a", {"m": 0.1}, {"q": 1}, rater=rater) for rater in "ABC"]
    rows += [mg.Score("t", "b", {"m": 0.1}, {"q": 2}), mg.Score("t", "c", {"m": 0.2}, {"q": 3})]
    (found,) = mg.correlate(rows, levels="global", coefficients="kendall", rounds=0)
    assert found.value == pytest.approx(2 / 6**0.5)


def test_a_metric_is_ranked_by_its_agreement_in_the_direction_that_is_stated():
    rows = [row | {"scores": row["scores"] | {"good": -row["scores"]["good"]}} for row in ROWS]
    how = {"levels": "global", "coefficients": "pearson,accuracy", "test": "williams", "rounds": 0}
    plain, turned = mg.correlate(rows, **how), mg.correlate(rows, lower_is_better="good", **how)
    assert (plain.tests[0].metric, turned.tests[0].metric) == ("poor", "good")
    assert turned.tests == mg.correlate(ROWS, **how).tests
    assert turned.correlations[1].value == plain.correlations[1].value < -0.9
    assert turned.correlations[3].value == pytest.approx(1 - plain.correlations[3].value)


@pytest.mark.parametrize("people", ["relevance", "rating:relevance"])
def test_a_judges_column_is_not_taken_for_one_more_rater(tmp_path, people):
    def written(name, column, values):
        rows = [f"t,{system},{value}" for system, value in zip("abc", values, strict=True)]
        (tmp_path / name).write_text("\n".join([f"topic,system,{column}", *rows]))
        return tmp_path / name

    rated = written("people.csv", people, (1, 2, 3))
    with pytest.raises(mg.InputError, match='call it "scores:relevance"'):
        mg.correlate([rated, written("judge.csv", "relevance", (1, 3, 2))])
    found = mg.correlate([rated, written("judge.csv", "scores:relevance", (1, 3, 2))], levels="global")
    assert found.correlations[0].value == pytest.approx(0.5)


@pytest.mark.parametrize(("name", "value"), [("overall", "4/5"), ("mark", "4 out of 5"), ("fluency", "good")])
def test_ratings_that_are_not_numbers_are_refused_and_not_dropped(tmp_path, name, value):
    (tmp_path / "r.csv").write_text(
        f"topic,system,summary,{name}\nt,a,A.,{value}\nt,b,B.,{value}\nt,c,C.,3\n"
    )
    with pytest.raises(mg.InputError, match=f"line 2: '{name}' must be a number"):
        mg.read_summaries(tmp_path / "r.csv")
