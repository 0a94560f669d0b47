import numpy as np
import pytest
from scipy.stats import chi2_contingency

from multigist.text.analyse import analyse
from multigist.text.topic_signature import log_likelihood_ratio, topic_words


def test_the_statistic_is_scipys_g_test_when_the_term_is_more_common_here():
    rng = np.random.default_rng(0)
    here, there = rng.integers(0, 30, 40), rng.integers(1, 9000, 40)
    for k1, k2, ours in zip(here, there, log_likelihood_ratio(here, 500, there, 200_000), strict=True):
        table = [[k1, 500 - k1], [k2, 200_000 - k2]]
        theirs = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
        assert ours == pytest.approx(theirs if k1 / 500 > k2 / 200_000 else 0, abs=1e-6)


def test_topic_words_are_content_words_that_are_unusually_common():
    corpus = analyse(["The levee broke. The levee was old. The levee is the state's, people said this year."])
    found = set(np.array(corpus.vocabulary.terms)[topic_words(corpus)])
    assert "leve" in found
    assert not found & {"the", "said", "year", "state"}


def test_a_text_without_words_has_no_topic_words():
    assert not topic_words(analyse(["..."])).any()
