"""Tolls through `summarize`, with the shipped models. All text is fiction."""

import datetime as dt
from pathlib import Path

import pytest

import multigist as mg
from multigist.render.brief import as_text

EXAMPLES = Path(__file__).parents[2] / "examples"
FLOOD = "A flood killed four people in Marlow on Monday. "


def brief(*texts):
    """The reports are a day apart."""
    documents = [mg.Document(text, date=f"2024-03-{day:02}") for day, text in enumerate(texts, 4)]
    return mg.summarize(documents, aspects="accident")


def tolls(*texts):
    return [each for each in brief(*texts).facts.get("WHO_AFFECTED", ()) if each.counts]


@pytest.mark.parametrize(
    ("sentence", "text"),
    [
        ("At least nine people were killed, police said.", "At least nine people were killed"),
        ("The death toll rose to 14 on Tuesday.", "The death toll rose to 14"),
        ("The attack claimed 12 lives.", "The attack claimed 12 lives"),
        ("A dozen people are missing.", "A dozen people are missing"),
        ("Police said no one was killed.", "no one was killed"),
        ("Police denied that 20 people were killed.", "Police denied that 20 people were killed"),
        ("A bus left the coast road near Oakford on Monday, killing five shoppers.", "killing five shoppers"),
        ("Gunmen shot dead three guards.", "Gunmen shot dead three guards"),
    ],
)
def test_a_toll_is_quoted_with_its_qualifiers(sentence, text):
    assert tolls(sentence)[0].text == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A landslide killed 40 goats. Two people were killed, police said.", [("dead", 2)]),
        ("Nine people succumbed to their injuries after a fire in Orlo.", [("dead", 9)]),
        ("A fire gutted the old abbey on Monday. A blaze in 1348 killed 300 people there.", []),
        ("A quake shook Orlo on Monday. Last year a quake in Peru killed 90 people.", []),
        ("Two pilots and ten passengers were killed when a plane crashed on Monday.", [("dead", 12)]),
        ("A flood killed 14² people in Marlow on Monday.", [("dead", 14)]),
        (FLOOD + "Up to 20 people could die, officials warned.", [("dead", 4)]),
    ],
)
def test_only_the_main_events_people_are_counted(text, expected):
    assert [(each.counts, each.value) for each in tolls(text)] == expected


def test_a_toll_that_rose_comes_first_and_the_old_one_is_earlier():
    texts = FLOOD, "Four people died in Marlow's flood.", "The death toll from the Marlow flood rose to nine."
    assert [(each.value, each.status, each.differs, each.date) for each in tolls(*texts)] == [
        (9, "stated", False, dt.date(2024, 3, 6)),
        (4, "earlier", True, dt.date(2024, 3, 4)),
    ]
    assert (
        "(earlier: A flood killed four people (4 March 2024)" in as_text(brief(*texts))
        and not brief(*texts).conflicts
    )


def test_a_denied_toll_is_disputed():
    text = "An explosion destroyed a factory on Monday. Officials denied reports that 50 people had died."
    assert tolls(text)[0].status == "disputed"


@pytest.mark.parametrize(
    ("later", "missing"),
    [
        ("Divers recovered the bodies of the three missing people.", [0, 3]),
        ("All three missing hikers have been found safe.", [0, 3]),
        ("The bodies of the three missing have not been found.", [3]),
        ("Two of the three missing people were found alive.", [3]),
        ("Divers searched for the bodies of three missing people.", [3]),
    ],
)
def test_the_missing_are_counted_until_they_are_found(later, missing):
    found = tolls(FLOOD + "Three people are missing.", FLOOD + later)
    assert [each.value for each in found if each.counts == "missing"] == missing


@pytest.mark.parametrize("layout", ["{caption}\n\n{body}", "{body}\n\n{caption}"])
def test_a_shared_caption_does_not_outvote_the_reports(layout):
    bodies = [
        "A flood killed 19 people in Marlow on Monday, police said. The river burst its banks.",
        "At least 19 people died when a flood swept through Marlow on Monday. Engineers closed the bridge.",
        "Floodwater covered the centre of Marlow on Monday, killing 19 people. Power was cut to 2,000 homes.",
    ]
    caption = "Rescuers search a street in Marlow after a flood killed two people."
    made = mg.summarize([layout.format(caption=caption, body=body) for body in bodies])
    assert "two people" not in made.text and made.facts["WHO_AFFECTED"][0].value == 19


def test_the_examples_give_the_risen_toll_as_new():
    monday, tuesday = (mg.read(EXAMPLES / day) for day in ("monday", "tuesday"))
    assert mg.summarize(monday + tuesday).facts["WHO_AFFECTED"][0].value == 14
    update = mg.summarize(tuesday, since=monday)
    assert update.facts["WHO_AFFECTED"][0].new and "14" in update.text and "200 rescuers" not in update.text


ROBBERY = (
    "Gunmen killed three guards at a bank in Tarnwick on Friday. The robbers fled north in a stolen van, "
    "which was later burnt behind a brewery. Detectives believe that the gang had watched the vault for "
    "weeks from a rented flat across the square. The bank has offered a reward for the return of its gold"
    " coins and bonds. A cashier who hid under her desk described two tall men in clown masks. Customers "
    "were locked in a storeroom, and their phones were smashed. The branch will stay shut while its "
    "alarms are replaced."
)


def test_a_report_on_another_subject_gives_no_toll_fact_or_sentence():
    reports = mg.read(EXAMPLES / "monday")
    found = mg.summarize([*reports, mg.Document(ROBBERY, "robbery", date=reports[0].date)])
    assert [(each.code, each.message) for each in found.notes] == [
        ("left-out", "left out as on another subject: robbery")
    ]
    assert "robbery" not in as_text(found) and found.facts["WHO_AFFECTED"]
    assert 3 not in [each.value for facts in found.facts.values() for each in facts]


def test_a_short_follow_up_in_other_words_is_not_taken_for_another_subject():
    texts = (
        "The Orvan dam broke on Monday. Two farmers died in the flood.",
        "A flood killed two people after a dam burst near Orvan, police said.",
        "The death toll rose to nine on Wednesday after rescuers found seven more bodies.",
    )
    assert tolls(*texts)[0].value == 9 and not brief(*texts).notes


def test_the_toll_of_one_case_is_not_a_themes():
    assert not tolls(
        "Road safety groups called for lower speed limits on Monday. Crashes on rural roads are rising.",
        "Ministers will review speed limits on rural roads, they said on Tuesday. Safety groups welcomed the "
        "review. Three people died when a van hit a wall in Dunby.",
        "Rural roads need lower speed limits, a safety study says. Drivers go too fast. Five people were "
        "killed in a bus crash at Elby.",
    )


@pytest.mark.parametrize(("harm", "status"), [("killed", "earlier"), ("evacuated", "disputed")])
def test_without_dates_only_a_count_that_cannot_fall_is_taken_to_have_risen(harm, status):
    texts = [f"About {n} people were {harm} in a flood in Marlow on Monday." for n in (300, 450)]
    facts = mg.summarize(texts, aspects="accident").facts["WHO_AFFECTED"]
    assert [(each.value, each.status) for each in facts if each.counts] == [(450, "stated"), (300, status)]
