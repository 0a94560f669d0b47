from itertools import combinations

import numpy as np
import pytest
from fiction import REPORTS, reports

import multigist as mg
from multigist.methods.guided.concepts import concepts
from multigist.methods.guided.salience import salience
from multigist.methods.guided.search import FORBIDDEN, best_cover
from multigist.text.analyse import analyse
from multigist.text.arrays import Bags


def texts(documents, *arguments, **options):
    return [each.text for each in mg.summarize(documents, *arguments, **options).sentences]


@pytest.mark.parametrize("aspects", ["auto", "none"])
def test_the_brief_opens_with_what_happened_and_gives_the_toll_once(aspects):
    first, *rest = texts(reports(), 200, aspects=aspects)
    assert "Aldermoor" in first and "four people" in first.lower()
    assert not any("four people" in each.lower() for each in rest)
    assert sum("burst its banks" in each for each in rest) == 1


@pytest.mark.parametrize("words", range(30, 130, 7))
def test_a_pronoun_follows_the_sentence_that_says_who(words):
    brief = texts(reports(), words)
    for before, sentence in zip(["", *brief], brief, strict=False):
        assert not sentence.startswith("She") or before.startswith("Mayor Ilse Brandvold")


@pytest.mark.parametrize(
    "dangling",
    [
        "The report blamed the flood in Aldermoor on a neglected dike on the River Tarn.",
        "The flood in Aldermoor was the worst on the river that he could remember.",
        '"The flood in Aldermoor on the River Tarn was the worst in living memory," she said.',
        "Police said he was swept away by the flood on the river in the old quarter.",
        "Doctors said she was swept away by the flood on the river in the old quarter.",
        "Tarn River Police said he was swept away by the flood in the old quarter.",
        "But the flood in Aldermoor on the River Tarn spared the hospital and the station.",
    ],
)
def test_a_sentence_with_nothing_to_lean_on_is_left_out(dangling):
    documents = [mg.Document(f"{dangling}\n\n{text}", id) for id, text in REPORTS.items()]
    assert dangling not in texts(documents, 150)


def test_syndicated_copies_are_cited_but_do_not_outvote_the_rest():
    copies = [mg.Document(f"By Jane Okoro\n\n{REPORTS['wire']}", f"wire{n}") for n in range(9)]
    brief = mg.summarize(reports() + copies, 120)
    for words in (60, 120, 180):
        assert mg.summarize(reports() + copies, words).text == mg.summarize(reports(), words).text
    quoted = [each for each in brief.sentences if each.text in REPORTS["wire"]]
    assert quoted
    for each in quoted:
        assert {citation.document for citation in each.citations} >= {"wire", *(copy.id for copy in copies)}


@pytest.mark.parametrize("joined", [True, False])
def test_unrelated_sentences_give_way_to_the_event(joined):
    unrelated = [
        "The bakery on Mill Lane sells rye bread every morning.",
        "A chess club meets at the library in winter.",
    ]
    event = [
        "A flood swept through Aldermoor on Monday after heavy rain.",
        "The flood in Aldermoor destroyed dozens of homes near the river.",
        "Rescuers searched Aldermoor for survivors of the flood overnight.",
    ]
    assert texts(" ".join(unrelated + event) if joined else unrelated + event, sentences=1)[0] in event


def test_one_report_keeps_its_own_opening():
    assert " ".join(REPORTS["courier"].split()).startswith(mg.summarize(REPORTS["courier"], 50).text)


def test_a_later_toll_replaces_an_earlier_one():
    later = "The death toll from the flood in Aldermoor rose to nine on Wednesday, police said."
    documents = [mg.Document(text, id, date="2024-03-04") for id, text in REPORTS.items()]
    brief = mg.summarize([*documents, mg.Document(later, "later", date="2024-03-06")])
    assert later in brief.text
    assert "four people" not in brief.text.lower()


def test_a_concepts_features_are_those_worked_by_hand():
    corpus = analyse(
        ["Dams failed. Roads closed. Dams failed again.", "Rain fell. Dams failed.", "Snow came."]
    )
    found = concepts(corpus, salience(corpus, None), 100)
    concept = found.bigrams.bigram[found.bigrams.token == 0][0]
    features = {name: values[concept] for name, values in found.features.numbers.items()}
    assert features["share"] == pytest.approx(np.log(2 / 3))
    assert features["repetition"] == pytest.approx(np.log(3 / 2))
    assert features["earliness"] == pytest.approx((1 + 2**-0.5) / 2)
    assert features["prominence"] == pytest.approx(np.log((1 + 1 / 3 + 1 / 2) / 3))


def test_the_search_comes_close_to_brute_force_and_keeps_its_rules():
    chance, shares = np.random.default_rng(3), []
    for _ in range(60):
        holds = Bags.of(np.arange(8).repeat(4), chance.integers(0, 20, 32), 8)
        weight, cost = chance.random(20), chance.integers(2, 12, 8)
        penalty = np.zeros((8, 8))
        penalty[0, 1] = penalty[2, 5] = FORBIDDEN

        def worth(rows, holds=holds, weight=weight, cost=cost):
            allowed = cost[list(rows)].sum() <= 20 and not ({0, 1} <= set(rows) or {2, 5} <= set(rows))
            return weight[list({item for row in rows for item in holds[row]})].sum() if allowed else -1

        best = max(worth(rows) for size in range(1, 9) for rows in combinations(range(8), size))
        shares.append(worth(best_cover(holds, weight, np.zeros(8), penalty, cost, 20)) / best)
    assert min(shares) > 0.85
    assert np.mean(shares) > 0.99
