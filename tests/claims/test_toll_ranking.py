import pytest

from multigist.claims.toll_ranking import outdated, ranked_tolls
from multigist.records.document import Document
from multigist.text.analyse import analyse

OPENINGS = (
    "A ferry sank off Kelderby, and {}.",
    "After a Kelderby ferry went down in a storm, {}.",
    "When the night ferry capsized near Kelderby, {}.",
    "A storm overturned the Kelderby ferry and {}.",
    "Kelderby is in mourning for its ferry, as {}.",
    "The ferry from Kelderby foundered, and {}.",
)


def reports(*tolls):
    """Each toll is a clause, or a clause and a day of March 2024 or a date."""
    documents = []
    for opening, toll in zip(OPENINGS, tolls, strict=False):
        clause, day = toll if isinstance(toll, tuple) else (toll, None)
        documents.append(
            Document(opening.format(clause), date=f"2024-03-{day:02}" if isinstance(day, int) else day)
        )
    return analyse(documents)


def deaths(corpus):
    return [each.value for each in ranked_tolls(corpus)["dead"]]


@pytest.mark.parametrize(
    ("tolls", "expected"),
    [
        (
            [("at least two people died", 4), ("six died", 4), ("four died", 4), ("six were killed", 4)],
            [6, 4, 2],
        ),
        ([("six people died", 4), ("four died", 4), ("four were killed", 4)], [4, 6]),
        ([("six people died", 4), ("at least four died", 4), ("at least four were killed", 4)], [4, 6]),
        (["nine died", "nine were killed", "nine are dead", "the death toll rose to 14"], [14, 9]),
        ([("nine died", 4), ("nine were killed", 4), ("14 people died", 5)], [14, 9]),
        ([("six died", 4), ("six were killed", 4), ("four died", "2024-04-20")], [6, 4]),
        ([("four died", 4), ("four were killed", 4), ("six died", "2024-04-20")], [4, 6]),
        ([("14 died", 4), ("14 were killed", 4), ("police revised the death toll down to 12", 5)], [12, 14]),
        (
            [("14 died", 4), ("14 were killed", 4), ("officials lowered the death toll to 12 from 14", 5)],
            [12, 14],
        ),
        (["the death toll rose to nine", "14 died"], [14, 9]),
        (["the death toll rose to 14 from nine", "nine died", "nine were killed"], [14, 9]),
        (["nine died", "the death toll could rise to 20"], [9]),
        (["nine died", "up to 20 people are feared dead"], [9]),
        (["nine people died", "two children were killed", "three Britons died"], [9]),
        (["nine people died", "two more people died in hospital"], [9]),
        (["nine passengers died", "14 passengers died", "14 passengers were killed"], [14, 9]),
        (["three soldiers died", "five soldiers died"], [5, 3]),
        (["more than 240 died", "more than 240 were killed", "247 died"], [247]),
        (["nine died", "police denied that 20 people were killed"], [9, 20]),
        (["nine died", "rebels claimed they had killed 20"], [9, 20]),
        (["it killed 10 U.S. citizens and two local pilots", "a family was among 12 people killed"], [12]),
        (["two people died", "the death toll rose to 140"], [140, 2]),
    ],
)
def test_the_best_figure_comes_first(tolls, expected):
    assert deaths(reports(*tolls)) == expected


@pytest.mark.parametrize(
    "aside",
    [
        "In 2009, a ferry fire killed 20 people.",
        "A similar accident killed 20 people.",
        "Last year, 20 people died when a trawler sank.",
        "Twenty people were killed in a collision there three years ago.",
        "It is the worst sinking since 1987, when 20 people died.",
        "In a separate accident, four people died, police said.",
        "A trawler sank there in 2009. Twenty people died, officials said.",
        "A trawler sank there in 2009. The death toll was 20.",
        "In 2009 the death toll from a storm rose to 20.",
        "The war has killed 20 people, officials say.",
        "That storm killed 20 people, injured 50 and closed the port in September.",
        "Four people died in the engine room.",
        "In Ansley, four people died, police said.",
        "Police said two of the dead were children.",
        "Three crew members were killed, police said.",
        "The toll includes two people who died in hospital.",
    ],
)
def test_another_events_toll_or_a_part_is_neither_rival_nor_outdated(aside):
    opening = "A ferry sank off Kelderby on Monday, killing nine people."
    firsts = [opening, "A ferry sank off Kelderby."] if "20" in aside or "Twenty" in aside else [opening]
    for first in firsts:
        corpus = analyse([f"{first} {aside}", "Nine people died when the Kelderby ferry capsized."])
        assert deaths(corpus) == [9]
        assert not outdated(corpus).any()


def test_a_report_of_another_place_is_no_rival():
    corpus = analyse(["Nine people died in a fire in Kelderby.", "Floods in Peru killed 20 people."])
    assert not outdated(corpus).any()


def test_syndicated_copies_count_once():
    wire = "A ferry sank off Kelderby on Monday, killing four people. Divers are searching the wreck."
    others = ["Six people died when a ferry capsized.", "The Kelderby ferry disaster left six dead."]
    assert deaths(analyse([wire, wire, wire, *others])) == [6, 4]


def test_a_figure_that_its_own_report_withdraws_does_not_count():
    corpus = analyse(["Nine people died in the fire. Earlier reports said 12 people had been killed."])
    assert deaths(corpus)[0] == 9


def test_a_sentence_with_the_old_and_the_new_figure_is_not_outdated():
    corpus = reports("nine died", "the death toll rose to 14, after police first said nine had died")
    assert outdated(corpus).tolist() == [True, False]


def test_a_stale_count_of_the_injured_does_not_cost_the_only_best_death_toll():
    corpus = reports(
        "the death toll rose to 14 with 30 injured", "nine died and 47 were hurt", "47 were injured"
    )
    assert outdated(corpus).tolist() == [False, True, False]


@pytest.mark.parametrize("texts", [[""], ["Nothing is counted here."], ["12", "no"]])
def test_text_without_tolls_has_nothing_outdated(texts):
    assert not outdated(analyse(texts)).any()
