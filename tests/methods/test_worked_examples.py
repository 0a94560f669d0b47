"""Each method on a few sentences, beside its paper's formula worked by hand.

Every sentence is a document. The words are nonsense of six letters, so that none is a stop word, stemming
changes none, and all are equally rare. A sentence is written by its words' first letters.
"""

from math import log, sqrt

import numpy as np
import pytest

import multigist as mg
from multigist.methods.candidates import candidates
from multigist.methods.llr import topic_signature
from multigist.methods.table import method
from multigist.methods.task import Task
from multigist.records.models import Model, save_model
from multigist.text.analyse import analyse
from multigist.text.arrays import Bags
from multigist.text.relevance import focus

NO_RULES = {"shortest": 0, "redundancy": 1, "stray": 0}


def spelled(letters):
    return " ".join(f"{letter}qzork" for letter in letters).capitalize() + "."


def task_of(*documents, sentences=1, title=None, model=None):
    corpus = analyse([" ".join(map(spelled, each.split())) for each in documents], model=model)
    budget = mg.Budget(sentences, "sentences")
    return Task(corpus, candidates(corpus), budget, len(documents) - 1, title=focus(corpus, title))


def run(name, task, **parameters):
    selection = method(name, **{**NO_RULES, **parameters})(task)
    return sorted(each.sentence for each in selection.passages), selection.scores


def test_lead_is_the_opening_of_the_latest_document():
    selection = method("lead")(task_of("ab cd", "ef gh ij", sentences=2))
    assert [each.sentence for each in selection.passages] == [2, 3]


def test_sumbasic_averages_probabilities_and_squares_those_of_a_chosen_sentence():
    # p: a 3/9, b 2/9, c 2/9, d 1/9, e 1/9. After "ab": a 1/9, b 4/81, so c is the most probable word.
    chosen, scores = run("sumbasic", task_of("ab", "abc", "ad", "ce", sentences=2))
    assert scores == pytest.approx([5 / 18, 7 / 27, 4 / 18, 3 / 18])
    assert chosen == [0, 3]  # "ce" has the mean 1/6, and "abc" now has 31/243


def test_sumbasic_can_choose_among_the_sentences_with_the_most_probable_word():
    task = task_of("aefg", "ahij", "aklm", "bc", "cb")
    assert run("sumbasic", task, top_word=True)[0] == [0]
    assert run("sumbasic", task)[0] == [3]  # 2/16 beats 1.5/16


def test_sumbasic_counts_synonyms_together_when_asked():
    corpus = analyse(["A car.", "An automobile.", "An auto.", "A river.", "The river."])
    task = Task(corpus, candidates(corpus), mg.Budget(1, "sentences"), 0)
    assert run("sumbasic", task)[1] == pytest.approx([0.2, 0.2, 0.2, 0.4, 0.4])
    assert run("sumbasic", task, synonyms=True)[1] == pytest.approx([0.6, 0.6, 0.6, 0.4, 0.4])


@pytest.fixture
def background(tmp_path, cli):
    """Of 3 documents and 12 tokens, "a" is in all, "b" in one and "c" in none."""
    for number, letters in enumerate(["abxx", "axxx", "axyy"]):
        (tmp_path / f"{number}.txt").write_text(spelled(letters))
    assert cli("train", "background", *tmp_path.glob("*.txt"), "-o", tmp_path / "model").status == 0
    return tmp_path / "model"


def test_tfidf_weighs_words_against_the_users_background(background):
    task = task_of("ab", "ac", "bc", model=background)  # each is 1/3 of the input; idf: 0, log 2, log 4
    assert run("tfidf", task, cosine=False)[1] == pytest.approx(np.array([1, 2, 3]) * log(2) / 6)
    assert run("tfidf", task)[1] == pytest.approx([1 / sqrt(5), 2 / sqrt(5), 1])


def test_llr_scores_the_share_of_topic_words(background):
    # "c" is 6 of 8 tokens here and 0 of 12 there.
    statistic = 2 * (6 * log(6 / 8) + 2 * log(2 / 8) - 6 * log(6 / 20) - 14 * log(14 / 20))
    task = task_of("ccc", "cca", "cb", model=background)
    assert run("llr", task)[1] == pytest.approx([1, 0.5, 0.5])
    assert run("llr", task, cutoff=statistic + 0.01)[1] == pytest.approx([0, 0, 0])
    signature = topic_signature(task.corpus.documents, model=background)
    assert signature == [("cqzork", "cqzork", pytest.approx(statistic), 6)]


def test_mead_adds_centroid_position_and_overlap_with_the_first_sentence():
    # Counts: a 2, b 2, c 2, d 1. Centroid sums 6, 4, 3; positions 3/3, 2/3, 1/3; inner products 3, 2, 1.
    _, scores = run("mead", task_of("abc ab cd"))
    assert scores == pytest.approx([1 + 1 + 1, 4 / 6 + 2 / 3 + 2 / 3, 3 / 6 + 1 / 3 + 1 / 3])


def test_mead_reranks_by_overlap():
    task = task_of("abc ab cd", sentences=2)  # "ab" falls to 2 - 3 * 4/5, and "cd" to 7/6 - 3 * 2/5
    assert run("mead", task)[0] == [0, 2]
    assert run("mead", task, penalty=0)[0] == [0, 1]


def test_sumfocus_mixes_in_the_title_and_weighs_position():
    # Weights: a 0.5 * 2/4, b 0.5 * 1/4, c 0.5 * 1/4 + 0.5.
    chosen, scores = run("sumfocus", task_of("ab ac", title="cqzork"), focus=0.5)
    assert scores == pytest.approx([3 / 16, 7 / 16 / sqrt(2)])
    assert chosen == [1]


def test_lexrank_with_a_threshold_and_no_jumps_is_the_share_of_edges():
    # A path of three, and each is its own neighbour: degrees 2, 3, 2.
    _, scores = run("lexrank", task_of("ab", "bc", "cd"), threshold=0.1, damping=1)
    assert scores == pytest.approx([2 / 7, 3 / 7, 2 / 7], abs=1e-5)


def test_continuous_lexrank_solves_its_equation():
    # Neighbours' cosines are 1/2. For an end, x = 0.05 + 0.85 * (x / 1.5 + (1 - 2x) * 0.5 / 2).
    x = (0.05 + 0.85 / 4) / (1 - 0.85 / 1.5 + 0.85 / 2)
    assert run("lexrank", task_of("ab", "bc", "cd"))[1] == pytest.approx([x, 1 - 2 * x, x], abs=1e-5)


def test_textrank_divides_overlap_by_log_lengths():
    # The middle one's edges weigh 1 / log 4 and 1 / log 8, which is 3 to 2.
    middle = (0.15 + 0.85 * 0.3) / (1 - 0.85**2)
    expected = [0.15 + 0.85 * 0.6 * middle, middle, 0.15 + 0.85 * 0.4 * middle]
    assert run("textrank", task_of("ab", "bc", "cdef"))[1] == pytest.approx(expected, abs=1e-4)


def test_lsa_measures_length_in_the_strong_dimensions():
    # A'A = [[3, 2, 0], [2, 3, 0], [0, 0, 2]] has the eigenvalues 5, 2 and 1; a quarter of 5 keeps two.
    assert run("lsa", task_of("abc", "abd", "ef"))[1] == pytest.approx([sqrt(2.5), sqrt(2.5), sqrt(2)])


def test_lsa_is_close_to_a_full_decomposition_on_more_sentences():
    chance = np.random.default_rng(0)
    odds = 1 / np.arange(1, 27)
    counts = chance.multinomial(8, odds / odds.sum(), 60)
    task = task_of(*("".join(chr(97 + at) * times for at, times in enumerate(row)) for row in counts))
    u, s, _ = np.linalg.svd(counts, full_matrices=False)
    assert run("lsa", task, floor=0.3)[1] == pytest.approx(
        np.linalg.norm((u * s)[:, s >= 0.3 * s[0]], axis=1), 1e-3
    )


def test_lda_with_one_topic_is_the_smoothed_distribution_of_words():
    # P(a) = (2 + 1) / (5 + 4), and the others (1 + 1) / (5 + 4).
    assert run("lda", task_of("ab", "acd"), topics=1, beta=1)[1] == pytest.approx([5 / 18, 7 / 27])


def test_lda_finds_two_planted_topics_and_gives_each_a_sentence():
    counts = Bags(np.array([0, 0, 1, 1]), np.array([0, 1, 2, 3]), np.array([30, 10, 20, 20]), 2)
    _, phi = method("lda", topics=2, alpha=0.01, iterations=100).fit(counts, 4)
    assert np.array(sorted(phi.tolist())) == pytest.approx(
        np.array([[0, 0, 0.5, 0.5], [0.75, 0.25, 0, 0]]), abs=0.01
    )
    chosen, _ = run("lda", task_of("aab abb aba", "ccd cdd", sentences=2), topics=2)
    assert chosen[0] < 3 <= chosen[1]


def test_kl_adds_the_sentence_that_most_lowers_the_divergence():
    p = np.array([3, 2, 1, 1]) / 7

    def divergence(*counts):
        return p @ np.log(p * (sum(counts) + 0.4) / (np.array(counts) + 0.1))

    chosen, scores = run("kl", task_of("aab", "ab", "cd", sentences=1), smoothing=0.1)
    after = [divergence(2, 1, 0, 0), divergence(1, 1, 0, 0), divergence(0, 0, 1, 1)]
    assert scores == pytest.approx(divergence(0, 0, 0, 0) - np.array(after))
    assert chosen == [np.argmin(after)] == [1]
    assert divergence(1, 1, 1, 1) < divergence(3, 2, 0, 0)
    assert run("kl", task_of("aab", "ab", "cd", sentences=2), smoothing=0.1)[0] == [1, 2]


def test_cluster_takes_the_centre_of_each_cluster_largest_first():
    documents = ("xy", "xyz", "abc", "ab", "abd")
    chosen, scores = run("cluster", task_of(*documents), clusters=0.4)
    cosine = 2 / sqrt(6)  # of "ab" to each neighbour; theirs to each other is 2/3
    assert chosen == [3]
    assert scores[3] == pytest.approx(3 + (1 + 2 * cosine) / sqrt(3 + 4 * cosine + 4 / 3))
    assert run("cluster", task_of(*documents, sentences=2), clusters=0.4)[0] in ([0, 3], [1, 3])


def test_submodular_adds_saturated_coverage_and_diversity():
    # "ab" and "ba" share two words of idf log 2, and each has a bigram of idf log 4: their cosine is 1/3.
    # The sums of w are 4/3, 4/3 and 1; a sentence can be covered up to 1.5 / 3 of that.
    task = task_of("ab", "ba", "cd", sentences=2)
    chosen, scores = run("submodular", task, saturation=1.5, diversity=3, clusters=0.67)
    pair = 2 / 3 + 1 / 3 + 3 * sqrt(4 / 9)
    assert scores == pytest.approx([pair, pair, 1 / 2 + 3 * sqrt(1 / 3)])
    assert chosen == [0, 2]  # "ba" would add 1/3 + 3 * (sqrt(8/9) - 2/3)


def test_ilp_weighs_bigrams_by_their_documents():
    # ab is in three documents, bc and de in two. The pair "abc" and "de" covers 7.
    chosen, scores = run("ilp", task_of("abc", "abx bcy", "zab wde", "de", sentences=2), least=1)
    assert scores[[0, 5]] == pytest.approx([5 / 3, 2 / 2])
    assert chosen == [0, 4]  # "wde" adds wd as well


def test_regression_sums_the_fitted_probabilities(tmp_path):
    # With only the log share of documents as a feature, a probability is share / (1 + share).
    coefficients = np.zeros((2, 16))
    coefficients[:, 0] = 1
    save_model(tmp_path, "regression", Model({}, {"coefficients": coefficients}))
    _, scores = run("regression", task_of("abc", "ab", model=tmp_path), words=1)
    assert scores == pytest.approx([(3 / 2 + 2 / 3) / 3, (3 / 2) / 2])
