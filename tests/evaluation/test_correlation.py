import numpy as np
import pytest
import scipy.stats

from multigist.evaluation.correlation import COEFFICIENTS, LEVELS, bootstrap, correlation
from multigist.evaluation.resampling import Resampling, draw, mean_intervals
from multigist.evaluation.significance import mixed, permutation, williams

SCIPY = {
    "pearson": scipy.stats.pearsonr,
    "spearman": scipy.stats.spearmanr,
    "kendall": scipy.stats.kendalltau,
    "kendall-c": lambda x, z: scipy.stats.kendalltau(x, z, variant="c"),
}
WAYS = [(level, name) for level in LEVELS for name in ("pearson", "spearman", "kendall")]

pytestmark = pytest.mark.filterwarnings(
    "error::RuntimeWarning:multigist", "ignore:An input array is constant"
)


@pytest.fixture
def peer():
    return pytest.importorskip("nlpstats.correlations", reason="needs the peers extra")


def theirs(level):
    return level.replace("topic", "input")


def grids(seed, systems=9, topics=14, gaps=0.1):
    """Two metrics and a rating with many ties, one constant topic, and some summaries missing."""
    random = np.random.default_rng(seed)
    z = random.integers(1, 6, (systems, topics)).astype(float)
    z[:, 0] = 3
    z[random.random(z.shape) < gaps] = np.nan
    x, y = (np.round(4 * (z + random.normal(0, noise, z.shape))) / 4 for noise in (1, 1.6))
    return x, y, z


@pytest.mark.parametrize("name", SCIPY)
@pytest.mark.parametrize("points", [2, 3, 8, 15, 16, 101, 777])
def test_a_weight_counts_as_that_many_copies_do_in_scipy(name, points):
    random = np.random.default_rng(points)
    x, z = random.integers(0, points, (2, points)) / 7, random.integers(0, 5, (2, points)) / 3
    weights = random.integers(0, 4, (2, points, 3))
    weights[:, 0] += 2
    found = COEFFICIENTS[name](x, z, weights.astype(float))
    for (group, round), value in np.ndenumerate(found):
        copies = (np.repeat(values[group], weights[group, :, round]) for values in (x, z))
        assert value == pytest.approx(SCIPY[name](*copies)[0], abs=1e-12, nan_ok=True)


@pytest.mark.parametrize(("level", "name"), WAYS)
def test_each_level_equals_nlpstats(peer, level, name):
    for seed in range(3):
        x, _, z = grids(seed)
        expected = peer.correlate(x, z, theirs(level), name)
        assert correlation(x, z, level, COEFFICIENTS[name])[0] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(("level", "name"), WAYS)
def test_each_bootstrap_round_equals_nlpstats_on_the_same_draw(peer, level, name):
    x, _, z = grids(5)
    resampling = Resampling(rounds=6, seed=3)
    systems, topics = draw(resampling.generator(1), 9, 6), draw(resampling.generator(0), 14, 6)
    for round, value in enumerate(bootstrap(x, z, level, COEFFICIENTS[name], "both", resampling)):
        drawn = np.ix_(
            *(np.repeat(np.arange(len(each)), each[:, round].astype(int)) for each in (systems, topics))
        )
        assert value == pytest.approx(peer.correlate(x[drawn], z[drawn], theirs(level), name), abs=1e-6)


@pytest.mark.parametrize("name", SCIPY)
def test_a_round_over_very_many_summaries_keeps_its_precision(name):
    x, _, z = grids(0, systems=20, topics=5000, gaps=0)
    resampling = Resampling(rounds=2)
    drawn = np.repeat(np.arange(5000), draw(resampling.generator(0), 5000, 2)[:, 0].astype(int))
    expected = SCIPY[name](x[:, drawn].ravel(), z[:, drawn].ravel())[0]
    assert bootstrap(x, z, "global", COEFFICIENTS[name], "topics", resampling)[0] == pytest.approx(
        expected, abs=1e-6
    )


def test_accuracy_is_the_share_of_pairs_of_different_points_ordered_alike():
    random = np.random.default_rng(0)
    x, z, weights = random.integers(0, 9, 90), random.integers(0, 4, 90), random.integers(0, 3, 90)
    alike = np.sign(x - x[:, None]) == np.sign(z - z[:, None])
    expected = np.average(alike, weights=np.triu(np.outer(weights, weights), 1))
    found = COEFFICIENTS["accuracy"](x[None] * 1.0, z[None] * 1.0, weights[None, :, None] * 1.0)
    assert found.item() == pytest.approx(expected)


@pytest.mark.parametrize("name", ["pearson", "spearman"])
@pytest.mark.parametrize("level", ["system", "global"])
def test_williams_equals_nlpstats_where_all_correlations_are_positive(peer, level, name):
    x, y, z = grids(2, topics=4)
    expected = peer.williams_test(x, y, z, level, name).pvalue
    assert williams(x, y, z, level, COEFFICIENTS[name]) == pytest.approx(expected, rel=1e-9)


def test_at_topic_level_it_is_the_t_test_of_the_topics_coefficients():
    x, y, z = (each[:, 1:] for each in grids(2, gaps=0))
    expected = scipy.stats.ttest_rel(*(scipy.stats.pearsonr(each, z, axis=0)[0] for each in (x, y))).pvalue
    assert williams(x, y, z, "topic", COEFFICIENTS["pearson"]) == pytest.approx(expected)


def equally_good(random, between, shapes):
    """Two metrics at 0.4 with the rating. Each shape adds a part for each summary, topic or system."""
    covariance = [[1, between, 0.4], [between, 1, 0.4], [0.4, 0.4, 1]]
    return sum(random.multivariate_normal([0, 0, 0], covariance, shape) for shape in shapes).transpose(
        2, 0, 1
    )


@pytest.mark.parametrize("between", [-0.5, 0.5])
@pytest.mark.parametrize("level", LEVELS)
def test_williams_finds_one_difference_in_twenty_where_there_is_none(level, between):
    random, shapes = np.random.default_rng(0), [(20, 40), (1, 40)]
    p = [williams(*equally_good(random, between, shapes), level, COEFFICIENTS["pearson"]) for _ in range(300)]
    assert 0.02 < np.mean(np.less(p, 0.05)) < 0.085


@pytest.mark.parametrize("level", LEVELS)
def test_the_permutation_test_finds_no_more_where_systems_and_topics_each_have_their_own_bias(level):
    random, shapes, how = np.random.default_rng(0), [(10, 12), (1, 12), (10, 1)], COEFFICIENTS["pearson"]
    p = [
        permutation(*equally_good(random, 0.2, shapes), level, how, "both", Resampling(39, seed=seed))
        for seed in range(200)
    ]
    assert np.mean(np.less_equal(p, 0.05)) < 0.085


@pytest.mark.parametrize(("level", "name"), WAYS)
def test_each_permutation_equals_nlpstats_on_the_same_exchange(peer, level, name):
    x, y, z = grids(4)
    swapped = np.random.default_rng(0).integers(2, size=(*x.shape, 3))
    for round, value in enumerate(mixed(x, y, z, level, COEFFICIENTS[name], swapped.astype(float))):
        expected = peer.correlate(np.where(swapped[:, :, round], y, x), z, theirs(level), name)
        assert value == pytest.approx(expected, abs=1e-10)


def test_the_permutation_test_agrees_with_nlpstats_within_sampling_error(peer):
    x, y, z = grids(1, gaps=0)
    np.random.seed(0)  # noqa: NPY002 (nlpstats draws from the global generator)
    expected = peer.permutation_test(x, y, z, "system", "pearson", "systems", n_resamples=1000).pvalue
    found = permutation(x, y, z, "system", COEFFICIENTS["pearson"], "systems", Resampling(5000))
    assert 0.05 < expected < 0.95
    assert found == pytest.approx(expected, abs=0.05)


def test_a_metric_does_not_differ_from_itself_rescaled():
    x, _, z = grids(0)
    how = "global", COEFFICIENTS["pearson"]
    assert williams(x, 5 + 100 * x, z, *how) == 1
    assert permutation(x, 5 + 100 * x, z, *how, "both", Resampling(50)) == 1


@pytest.mark.parametrize(("level", "name"), WAYS)
def test_a_constant_metric_has_no_correlation(level, name):
    x, _, z = grids(0)
    assert np.isnan(correlation(np.where(np.isnan(x), x, 0.1), z, level, COEFFICIENTS[name])[0])


def test_means_that_differ_only_by_rounding_tie():
    x, z = np.array([[0.1, 0.2, 0.3], [0.3, 0.2, 0.1], [1, 1, 1]]), np.repeat([[1.0], [2], [3]], 3, axis=1)
    assert correlation(x, z, "system", COEFFICIENTS["kendall"])[0] == pytest.approx(2 / 6**0.5)


def test_an_interval_is_numpys_percentiles_of_the_defined_samples():
    samples = np.random.default_rng(0).random(200)
    samples[::7] = np.nan
    assert Resampling(confidence=0.9).interval(samples) == pytest.approx(
        tuple(np.nanpercentile(samples, [5, 95]))
    )


def test_the_interval_of_a_mean_agrees_with_scipys_bootstrap():
    values = np.random.default_rng(0).exponential(size=(1, 80))
    expected = scipy.stats.bootstrap(values, np.mean, method="percentile", random_state=0).confidence_interval
    assert np.ravel(mean_intervals(values, Resampling(9999))) == pytest.approx(expected, abs=0.015)
