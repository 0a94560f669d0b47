import random
from collections import Counter
from math import log, log2, sqrt

import pytest
from scipy.spatial.distance import jensenshannon
from scipy.stats import multinomial

import multigist as mg
from multigist.metrics.simetrix import NAMES
from multigist.text.background import load_background

WORDS = ["dam", "flood", "river", "town", "road", "farm", "storm", "boat", "mill"]  # each is its own stem


def plain_js(source, summary):
    both = list(source | summary)
    return jensenshannon([source[w] for w in both], [summary[w] for w in both], base=2) ** 2


def plain_kl(p, q):
    return sum(p[word] * log2(p[word] / q[word]) for word in p)


def plain_features(source, summary):
    both, background = source | summary, load_background()
    p, q = (
        {word: (bag[word] + 0.0005) / (bag.total() + 0.0005 * 1.5 * len(source)) for word in both}
        for bag in (source, summary)
    )
    mean = {word: (p[word] + q[word]) / 2 for word in both}
    idf = dict(zip(both, background.idf(background.rows(list(both))), strict=True))
    lengths = [sqrt(sum((bag[word] * idf[word]) ** 2 for word in bag)) for bag in (source, summary)]
    return {
        "js": plain_js(source, summary),
        "js-smoothed": (plain_kl(p, mean) + plain_kl(q, mean)) / 2,
        "kl-summary-input": plain_kl(q, p),
        "kl-input-summary": plain_kl(p, q),
        "cosine": sum(source[word] * summary[word] * idf[word] ** 2 for word in both)
        / lengths[0]
        / lengths[1],
        "unigram-probability": sum(log(p[word]) for word in summary.elements()),
    }


@pytest.mark.parametrize("seed", range(8))
def test_the_features_equal_their_plain_definitions(seed):
    rng = random.Random(seed)
    source, summary = rng.choices(WORDS[:7], k=30), rng.choices(WORDS[2:], k=rng.randint(1, 9))
    expected = plain_features(Counter(source), Counter(summary))
    topic = mg.Topic("t", (" the ".join(source[:9]), " ".join(source[9:])))
    (row,) = mg.score(topic, mg.Summary("t", "s", "The " + " of ".join(summary)), list(expected), rounds=0)
    assert row.scores == pytest.approx(expected)


def test_the_multinomial_probability_is_scipys(values):
    expected = float(multinomial.logpmf([2, 1, 0], 3, [0.5, 0.25, 0.25]))
    found = values("multinomial-probability", ["dams flooded dam"], documents=["dam dam flood road"])
    assert found == pytest.approx([expected], abs=2e-3)  # smoothing moves it that much


def test_topic_words_are_counted_by_type_in_coverage_and_by_token_in_density(values):
    documents = ["The levee and the weir. " * 5 + "People said so this year."]
    summaries = ["levee levee levee year", "levee weir", "people"]
    assert values("topic-coverage", summaries, documents=documents) == [0.5, 1, 0]
    assert values("topic-density", summaries, documents=documents) == [0.75, 1, 0]
    assert values("topic-cosine", summaries[1:], documents=documents) == pytest.approx([1, 0])


def test_fresa_is_the_mean_over_words_bigrams_and_skip_bigrams(values):
    source, summary = [WORDS[:7], ["dam", "flood"]], [["dam", "boat", "flood"], ["river", "town"]]

    def pairs(text, reach):
        return Counter(
            (a, b) for each in text for at, a in enumerate(each) for b in each[at + 1 : at + 1 + reach]
        )

    parts = [plain_js(*(Counter(word for each in text for word in each) for text in (source, summary)))]
    parts += [plain_js(pairs(source, reach), pairs(summary, reach)) for reach in (1, 5)]
    documents, written = (
        [" ".join(" ".join(each).title() + "." for each in text)] for text in (source, summary)
    )
    assert values("fresa", [*written, *documents], documents=documents) == pytest.approx([sum(parts) / 3, 0])


def test_a_summary_with_no_shared_word_has_the_largest_divergence(values):
    assert values("js", ["boat mill"], documents=["dam flood"]) == pytest.approx([1])
    assert values("fresa", ["boat"], documents=["dam flood"]) == pytest.approx([1])


@pytest.mark.parametrize("metric", [*NAMES[:10], "simetrix", "fresa"])
def test_documents_without_content_words_are_refused(values, metric):
    with pytest.raises(mg.InputError, match="topic 't' hold no content words"):
        values(metric, ["dam"], documents=["It is ..."])


def test_aspect_coverage_is_the_share_of_the_documents_aspects_and_names_the_rest():
    report = (
        "A passenger train derailed near Kelderby on Monday morning, killing six people and injuring 40. "
        "The crash was caused by a broken rail, investigators said. Rescue crews searched the wreckage."
    )
    rows = [mg.Summary("t", "whole", report), mg.Summary("t", "part", "Rescue crews searched the wreckage.")]
    scores = mg.score(mg.Topic("t", (report,), category="accident"), rows, "aspect-coverage", rounds=0)
    whole, part = (details["aspect-coverage"] for details in scores.details)
    assert (scores[0].scores["aspect-coverage"], whole["category"], whole["missing"]) == (1, "accident", [])
    assert "WHEN" in part["missing"]
    assert scores[1].scores["aspect-coverage"] == len(part["answered"]) / len(whole["answered"])


def test_aspect_coverage_out_of_english_asks_for_a_template(values):
    with pytest.raises(mg.OptionError, match="needs a template"):
        values("aspect-coverage", ["Der Damm brach."], {"language": "de"}, documents=["Der Damm brach."])
