import random
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array

import multigist as mg
from multigist.stories import feed as feeds
from multigist.stories.feed import independent, outlets, reprints
from multigist.stories.vectors import heaviest

EXAMPLES = Path(__file__).parents[2] / "examples"
FEED = mg.read(EXAMPLES / "feed" / "wednesday.jsonl")
NOTICE = (
    "The Meridian Group is owned by a charitable foundation and depends upon generous patrons. "
    "Membership brings quarterly magazines, crossword puzzles and invitations to lectures. "
)


def numbers(topics):
    return [sorted(int(each.id.split("-")[-1]) for each in topic.documents) for topic in topics]


def invented(chance, stories, articles):
    """Each story has 30 words of its own, and each article uses 20 of them among 20 of anyone's."""
    word = lambda: "".join(chance.choices("bcdfghklmnprtvz", k=8))  # noqa: E731
    common, documents = [word() for _ in range(2000)], []
    for story in range(stories):
        own = [word() for _ in range(30)]
        for article in range(articles):
            words = chance.sample(chance.sample(own, 20) + chance.sample(common, 20), 40)
            documents.append(mg.Document(" ".join(words), f"{story}-{article}"))
    return documents


def test_stories_come_by_independent_sources_and_lone_articles_stay_alone():
    found = numbers(mg.group(FEED))
    assert found[:3] == [[1, 2, 3, 4], [10, 11, 12], [5, 6, 7, 8, 9]]
    assert sorted(found[3:]) == [[13], [14]]


def test_the_order_given_changes_nothing():
    assert mg.group(random.Random(0).sample(FEED, len(FEED)) + FEED[:2]) == mg.group(FEED)


def test_a_feed_of_one_story_is_one_story():
    assert len(mg.group(mg.read(EXAMPLES / "monday", EXAMPLES / "tuesday"))) == 1


@pytest.mark.parametrize(("stories", "articles"), [(1, 1200), (2, 2), (150, 4), (300, 1)])
def test_the_size_and_make_up_of_a_feed_do_not_matter(stories, articles):
    topics = mg.group(invented(random.Random(stories), stories, articles))
    assert [len(topic.documents) for topic in topics] == [articles] * stories
    assert all(len({each.id.split("-")[0] for each in topic.documents}) == 1 for topic in topics)


def test_two_events_of_one_kind_stay_apart():
    chance = random.Random(1)
    kind = "earthquake magnitude epicentre aftershocks rubble seismologists tsunami buildings".split()
    own = [
        "Tarvos Illmera volcano vineyards monastery pilgrims bells harvest goats chapel".split(),
        "Quenby Sorrel harbour trawlers cannery lighthouse ferries nets pier sailors".split(),
    ]
    documents = [
        mg.Document(" and ".join(chance.sample(kind, 6) + chance.sample(own[n // 10], 7)), f"a-{n}")
        for n in range(20)
    ]
    assert sorted(numbers(mg.group(documents))) == [list(range(10)), list(range(10, 20))]


def test_an_outlets_standing_notice_does_not_make_a_story():
    lone = [FEED[number] for number in (0, 4, 9, 12, 13)]
    assert len(mg.group([mg.Document(NOTICE + each.text, each.id) for each in lone])) == len(lone)


def test_a_title_is_a_telling_headline_or_else_the_first_sentence():
    assert mg.group(FEED[4:9])[0].title == "Bank of Westmark raises interest rate to 4.5 percent"
    assert mg.group("OSLO (AP) - A storm closed the coast road. It reopened.")[0].title == (
        "A storm closed the coast road."
    )


def test_copies_are_found_whatever_their_wrapping_or_length():
    text = FEED[0].text
    texts = [text, FEED[1].text, text.replace(" the ", "\r\nthe "), text.rpartition("\n\n")[0]]
    assert reprints(texts).original.tolist() == [0, 1, 0, 0]


def test_an_outlet_is_known_by_its_name_or_its_site():
    named = [
        {"source": "The Courier", "url": "https://courier.example/a"},
        {"source": "courier"},
        {"url": "https://www.courier.example/b"},
        {"url": "https://signal.example/"},
        {"url": "http://[broken"},
        {},
    ]
    assert outlets([mg.Document("text", **each) for each in named]).tolist() == [0, 0, 0, 1, 2, 3]


@pytest.mark.parametrize(
    ("outlet", "text", "expected"),
    [([0, 1, 2], [0, 0, 0], 1), ([0, 0, 0], [0, 1, 2], 1), ([0, 1, 2, 0, 1], [0, 0, 0, 1, 2], 3)],
)
def test_copies_and_one_outlets_articles_count_once(outlet, text, expected):
    assert independent(np.zeros(len(text), int), np.array(outlet), np.array(text), 1).tolist() == [expected]


def test_heaviest_keeps_what_sorting_each_row_would():
    chance = np.random.default_rng(0)
    dense = chance.permuted(np.tile(np.arange(1.0, 31), (20, 1)), axis=1) * (chance.random((20, 30)) < 0.3)
    expected = dense * (dense >= np.sort(dense)[:, [-8]])
    assert (heaviest(csr_array(dense), 8).toarray() == expected).all()


def test_german_articles_are_grouped():
    texts = [
        "Bei einem Zugunglück nahe Kelderby sind am Montag neun Menschen gestorben. Der Bahndamm brach ein.",
        "Die Zentralbank hat den Leitzins wegen der hohen Inflation deutlich angehoben.",
        "Nach dem Zugunglück von Kelderby untersuchen Ermittler den Bahndamm. Neun Menschen starben.",
    ]
    documents = [mg.Document(text, f"a-{n}") for n, text in enumerate(texts)]
    assert numbers(mg.group(documents, language="de")) == [[0, 2], [1]]


@pytest.mark.parametrize(
    ("docs", "cause"),
    [([], "no documents"), ([" "], "blank"), ([mg.Document("a", 1), mg.Document("b", 1)], "the id '1'")],
)
def test_a_bad_feed_gets_an_error_that_names_the_cause(docs, cause):
    with pytest.raises(mg.InputError, match=cause):
        mg.group(docs)


def test_a_feed_past_the_limit_is_refused():
    with pytest.raises(mg.LimitError, match="100,000"):
        mg.group([FEED[0]] * (feeds.MAX_ARTICLES + 1))


@pytest.mark.parametrize(("later", "stories"), [("2024-05-20", 1), ("2025-05-15", 2), (None, 1)])
def test_like_events_of_different_years_stay_apart(later, stories):
    again = [
        mg.Document(each.text.replace("two", "six"), f"again-{each.id}", each.headline, later)
        for each in FEED[:4]
    ]
    assert [len(topic.documents) for topic in mg.group(FEED[:4] + again)] == [8 // stories] * stories
