import numpy as np
import pytest
import scipy.stats

from multigist import Score
from multigist.evaluation.correlate import agreement
from multigist.evaluation.resampling import Resampling
from multigist.evaluation.significance import PAIRED_TESTS, adjusted, paired_t, sign_flips, wilcoxon

GAPS = np.random.default_rng(0).normal(0.4, 1, (4, 9))


def scipy_flips(row):
    return scipy.stats.permutation_test(
        (row,), np.mean, permutation_type="samples", n_resamples=np.inf
    ).pvalue


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (paired_t, lambda row: scipy.stats.ttest_1samp(row, 0).pvalue),
        (wilcoxon, lambda row: scipy.stats.wilcoxon(row).pvalue),
        (sign_flips, scipy_flips),
    ],
)
def test_paired_tests_equal_scipy_where_topics_are_missing_too(ours, theirs):
    gaps = GAPS.copy()
    gaps[1, 2:4] = np.nan
    assert ours(gaps, Resampling()) == pytest.approx([theirs(row[~np.isnan(row)]) for row in gaps])


def test_random_flips_come_near_the_exact_test():
    assert sign_flips(GAPS, Resampling(500)) == pytest.approx(list(map(scipy_flips, GAPS)), abs=0.06)


@pytest.mark.parametrize("test", PAIRED_TESTS.values())
def test_identical_systems_do_not_differ_and_disjoint_ones_are_not_tested(test):
    assert test(np.array([[0.0] * 5, [np.nan] * 5]), Resampling()) == pytest.approx([1, np.nan], nan_ok=True)


def test_two_equal_differences_are_not_taken_for_certainty():
    assert paired_t(np.array([[1.0, 1.0]]), Resampling()) == [0.5]


@pytest.mark.parametrize(
    ("correction", "expected"),
    [
        ("holm", [0.03, 0.06, np.nan, 0.06, 0.02]),
        ("bonferroni", [0.04, 0.16, np.nan, 0.12, 0.02]),
        ("fdr", np.insert(scipy.stats.false_discovery_control([0.01, 0.04, 0.03, 0.005]), 2, np.nan)),
        ("none", [0.01, 0.04, np.nan, 0.03, 0.005]),
    ],
)
def test_corrections_match_a_worked_example(correction, expected):
    assert adjusted([0.01, 0.04, np.nan, 0.03, 0.005], correction) == pytest.approx(expected, nan_ok=True)


def test_alpha_matches_krippendorffs_example_of_four_observers():
    observers = {"A": "123321412...", "B": "1233224125.3", "C": ".3332342251.", "D": "12332441251."}
    rows = [
        Score(str(unit), "system", {}, {"focus": int(value)}, rater=rater)
        for rater, values in observers.items()
        for unit, value in enumerate(values)
        if value != "."
    ]
    (found,) = agreement(rows)
    assert (found.alpha, found.alpha_ordinal) == pytest.approx((0.849, 0.815), abs=5e-4)
    assert (found.raters, found.summaries, found.exact) == (4, 11, pytest.approx(43 / 55))


@pytest.mark.parametrize("test", PAIRED_TESTS.values())
def test_each_paired_test_finds_one_difference_in_twenty_where_there_is_none(test):
    one, other = np.random.default_rng(0).exponential(size=(2, 600, 60))
    assert np.mean(test(one - other, Resampling()) < 0.05) == pytest.approx(0.05, abs=0.02)
