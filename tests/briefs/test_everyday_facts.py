# ruff: noqa: E501
"""Short reports through `summarize`, with the shipped model. All text is fiction."""

from pathlib import Path

import pytest

import multigist as mg
from multigist.render.brief import as_text

EXAMPLES = Path(__file__).parents[2] / "examples"
BOMB = "A bomb exploded at a market in Karsa on Monday, killing six people and wounding 20. "
BUS = "A bus crashed near Oakford on Monday, killing six people. "
FLOOD = "A flood killed four people in Marlow on Monday. "


def facts(aspect, *texts, **options):
    """The reports are a day apart."""
    documents = [mg.Document(text, date=f"2024-03-{day:02}") for day, text in enumerate(texts, 4)]
    return mg.summarize(documents, **options).facts.get(aspect, ())


@pytest.mark.parametrize(
    ("text", "template", "aspect", "answer"),
    [
        (BUS + "It crashed because it was overloaded.", "accident", "WHY", "because it was overloaded"),
        (BUS + "Heavy fog led to the crash.", "accident", "WHY", "Heavy fog led to the crash"),
        (
            BUS + "Officials attributed the crash to fog.",
            "accident",
            "WHY",
            "Officials attributed the crash to fog",
        ),
        (
            BUS + "Police closed the road shortly after the crash.",
            "accident",
            "COUNTERMEASURES",
            "Police closed the road shortly after the crash",
        ),
        (
            FLOOD + "Rescuers moved 300 residents to a school on Tuesday.",
            "accident",
            "COUNTERMEASURES",
            "Rescuers moved 300 residents to a school",
        ),
        (
            BOMB + "He planted the bomb because he was angry, police said.",
            "attack",
            "WHY",
            "because he was angry",
        ),
        (BOMB + "The attack was in response to a raid.", "attack", "WHY", "in response to a raid"),
        ("The river flooded the town on Monday night.", "accident", "WHERE", "the town"),
        (
            "Mayor Ann Lee resigned on Monday because her party lost.",
            "event",
            "WHAT",
            "Mayor Ann Lee resigned",
        ),
        (
            "Mayor Ann Lee resigned on Monday because her party lost.",
            "event",
            "WHY",
            "because her party lost",
        ),
        (
            "Mayor Ann Lee did not resign because of the scandal.",
            "event",
            "WHAT",
            "Mayor Ann Lee did not resign because of the scandal",
        ),
        (
            "The Bank of Westmark raised its main interest rate on Tuesday.",
            "event",
            "WHO",
            "The Bank of Westmark",
        ),
        ("Tom Roe was sentenced to six years on Monday for taking bribes.", "trial", "WHY", "taking bribes"),
    ],
)
def test_a_plain_answer_is_found_and_is_short(text, template, aspect, answer):
    assert facts(aspect, text, aspects=template)[0].text == answer


def test_the_reason_for_a_response_is_not_the_cause():
    assert not facts("WHY", BUS + "The search was halted because of darkness.")


@pytest.mark.parametrize(
    "claim",
    [
        "took responsibility",
        "has claimed full responsibility",
        "said it carried out the attack",
        "said it was responsible",
    ],
)
def test_a_claim_of_responsibility_names_its_maker(claim):
    best = facts("PERPETRATORS", f"{BOMB}The Red Front {claim}.")[0]
    assert (best.text, best.status, best.attribution) == (
        f"The Red Front {claim}",
        "claimed",
        "The Red Front",
    )


def test_an_unknown_cause_gives_way_to_a_later_one():
    found = facts("WHY", BUS + "The cause is unknown.", BUS + "The crash was caused by a burst tyre.")
    assert [each.text for each in found] == ["caused by a burst tyre"]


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
    found = facts("WHO_AFFECTED", FLOOD + "Three people are missing.", FLOOD + later)
    assert [each.value for each in found if each.counts == "missing"] == missing


@pytest.mark.parametrize("layout", ["{caption}\n\n{body}", "{body}\n\n{caption}"])
@pytest.mark.parametrize(("dead", "value"), [("four", 4), ("19", 19)])
def test_a_shared_caption_does_not_outvote_the_reports(layout, dead, value):
    bodies = [
        f"A flood killed {dead} people in Marlow on Monday, police said. The river burst its banks after two days of rain.",
        f"At least {dead} people died when a flood swept through Marlow on Monday. Engineers closed the Station Road bridge.",
        f"Floodwater covered the centre of Marlow on Monday, killing {dead} people. Power was cut to 2,000 homes.",
    ]
    caption = "Rescuers search a street in Marlow after a flood killed two people."
    brief = mg.summarize([layout.format(caption=caption, body=body) for body in bodies])
    assert "two people" not in brief.text
    assert [(each.value, each.differs) for each in brief.facts["WHO_AFFECTED"] if each.counts] == [
        (value, False),
        (2, True),
    ]


@pytest.mark.parametrize(
    "aside",
    [
        "The plan dates from the Nov. 13 Lorne attacks that killed 13 people, he said.",
        "6 3 5 4 People fled in this direction.",
    ],
)
def test_another_months_toll_and_a_maps_labels_are_no_tolls(aside):
    found = facts(
        "WHO_AFFECTED", BOMB, f"A bomb went off in Karsa. The market is shut. Windows broke. {aside}"
    )
    assert [each.value for each in found if each.counts] == [6, 20]


def test_a_denied_toll_is_disputed():
    text = "An explosion destroyed a factory in Oakford on Monday. Officials denied reports that 50 people had died."
    assert facts("WHO_AFFECTED", text)[0].status == "disputed"


def test_answers_that_agree_on_a_figure_do_not_differ_over_others():
    found = facts(
        "WHAT",
        "The Bank of Westmark raised its interest rate to 4.5 percent for 600,000 households.",
        "The Bank of Westmark raised its interest rate to 4.5 percent, a first in two years.",
        aspects="event",
    )
    assert [(each.differs, len(each.citations)) for each in found] == [(False, 2)]


@pytest.mark.parametrize("name", ["accident", "travel"])
def test_an_own_aspect_that_one_report_answers_is_printed_with_its_label(name):
    template = mg.Template(
        name,
        [
            mg.Aspect("WHERE", label="Scene", kind="place"),
            mg.Aspect("replacement buses", label="Getting about"),
        ],
    )
    text = as_text(mg.summarize(mg.read(EXAMPLES / "monday"), aspects=template))
    assert "Getting about: replacement buses are running" in text
    assert "Scene" in text


def test_a_part_of_a_shipped_template_keeps_its_rules():
    part = mg.Template("attack", ["PERPETRATORS"])
    assert (
        facts("PERPETRATORS", BOMB + "No group has claimed responsibility.", aspects=part)[0].status
        == "unknown"
    )
