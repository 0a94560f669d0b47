# ruff: noqa: E501
"""Facts through `summarize`, with the shipped models. All text is fiction."""

import datetime as dt
import random
from pathlib import Path

import pytest

import multigist as mg
from multigist.briefs.facts.candidates import candidates
from multigist.render.brief import as_text
from multigist.text.analyse import analyse

EXAMPLES = Path(__file__).parents[2] / "examples"
BOMB = "A bomb exploded at a market in Kelderby on Monday, killing six people."
BUS = "A bus crashed near Oakford on Monday, killing six people."


def facts(documents, template="attack", **options):
    return mg.summarize(documents, aspects=template, **options).facts


# A template, a report, an aspect, the words that a right answer holds, and its status and speaker.
ANSWERS = [
    ("attack", BOMB, "WHAT", "A bomb exploded", "stated", None),
    ("attack", BOMB, "WHEN", "Monday", "stated", None),
    ("attack", BOMB, "WHERE", "Kelderby", "stated", None),
    ("attack", f"{BOMB} No homes were damaged, police said.", "DAMAGES", "No homes were damaged", "stated", "police"),
    ("attack", f"{BOMB} No homes, shops or schools were damaged.", "DAMAGES", "No homes, shops or schools were damaged", "stated", None),
    ("attack", f"{BOMB} The blast didn't damage the bridge.", "DAMAGES", "didn't damage the bridge", "stated", None),
    ("attack", f"{BOMB} Rebels said the airport was destroyed.", "DAMAGES", "the airport was destroyed", "claimed", "Rebels"),
    ("attack", f"{BOMB} A feud was not the reason, police said.", "WHY", "A feud was not the reason", "stated", "police"),
    ("attack", f"{BOMB} Police believe a feud led to the attack.", "WHY", "a feud", "claimed", "Police"),
    ("attack", f"{BOMB} He planted the bomb because he was angry, police said.", "WHY", "because he was angry", "stated", "police"),
    ("attack", f"{BOMB} The attack was in response to a raid.", "WHY", "response to a raid", "stated", None),
    ("attack", f"{BOMB} The motive is unknown.", "WHY", "The motive is unknown", "unknown", None),
    ("attack", f"{BOMB} The motive for the attack remains unclear, police said.", "WHY", "remains unclear", "unknown", None),
    ("attack", f"{BOMB} Police have not yet established a motive.", "WHY", "not yet established a motive", "unknown", None),
    ("attack", f"{BOMB} The Red Front was not involved.", "PERPETRATORS", "was not involved", "stated", None),
    ("attack", f"{BOMB} The group claimed responsibility. It gave no evidence.", "PERPETRATORS", "The group claimed", "claimed", "The group"),
    ("attack", f"{BOMB} The Red Front has claimed full responsibility.", "PERPETRATORS", "Red Front", "claimed", "The Red Front"),
    ("attack", f"{BOMB} The Red Front took responsibility.", "PERPETRATORS", "Red Front", "claimed", "The Red Front"),
    ("attack", f"{BOMB} The army blamed the Red Front. The Red Front denied any involvement.", "PERPETRATORS", "the Red Front", "disputed", "The army"),
    ("attack", f"{BOMB} No group has claimed responsibility.", "PERPETRATORS", "No group has claimed", "unknown", None),
    ("attack", f"{BOMB} A man was arrested on suspicion of murder.", "COUNTERMEASURES", "A man was arrested", "stated", None),
    ("attack", "Police said on Friday that Monday's attack was planned.", "WHEN", "Monday", "stated", None),
    ("accident", f"{BUS} Heavy fog led to the crash.", "WHY", "Heavy fog", "stated", None),
    ("accident", f"{BUS} The crash was caused by a burst tyre.", "WHY", "a burst tyre", "stated", None),
    ("accident", f"{BUS} It crashed because it was overloaded.", "WHY", "because it was overloaded", "stated", None),
    ("accident", f"{BUS} The cause of the crash is under investigation.", "WHY", "under investigation", "unknown", None),
    ("accident", f"{BUS} Police closed the road shortly after the crash.", "COUNTERMEASURES", "Police closed the road", "stated", None),
    ("event", "Mayor Ann Lee resigned on Monday because her party lost.", "WHAT", "Ann Lee resigned", "stated", None),
    ("event", "Mayor Ann Lee resigned on Monday because her party lost.", "WHY", "because her party lost", "stated", None),
    ("event", "Mayor Ann Lee did not resign because of the scandal.", "WHAT", "did not resign because of the scandal", "stated", None),
    ("event", "The Bank of Westmark raised its main interest rate on Tuesday.", "WHO", "Bank of Westmark", "stated", None),
    ("trial", "Tom Roe was sentenced to six years on Monday for taking bribes.", "WHY", "bribes", "stated", None),
    ("trial", "Tom Roe was sentenced to six years on Monday for taking bribes.", "WHO", "Tom Roe", "stated", None),
    ("trial", "Ann Lee was charged with fraud on Monday. Lee pleaded not guilty.", "CHARGES", "fraud", "stated", None),
    ("trial", "Ann Lee pleaded guilty to fraud on Monday, prosecutors said.", "PLEAD", "pleaded guilty", "stated", "prosecutors"),
    ("trial", "A video of the rescue of a kidnapped girl was released on Monday. The suspect, Martin Hale, was sentenced to life in prison.", "WHO", "Martin Hale", "stated", None),
]  # fmt: skip


@pytest.mark.parametrize(("template", "text", "aspect", "words", "status", "speaker"), ANSWERS)
def test_a_fact_is_right_or_absent(template, text, aspect, words, status, speaker):
    for fact in facts(text, template).get(aspect, ())[:1]:
        assert words in fact.text
        assert (fact.status, fact.attribution) == (status, speaker)


def test_most_plain_answers_are_found():
    assert sum(aspect in facts(text, template) for template, text, aspect, *_ in ANSWERS) >= 2 / 3 * len(
        ANSWERS
    )


@pytest.mark.parametrize(
    ("template", "text", "aspect"),
    [
        ("accident", f"{BUS} The search was halted because of darkness.", "WHY"),
        ("trial", "Mayor Ann Lee thanked the Kelderby Police.", "SENTENCE"),
        ("event", "According to a report recently released by the group Honesty in Advertising, 100 products are imported.", "WHERE"),
    ],
)  # fmt: skip
def test_what_does_not_answer_is_no_fact(template, text, aspect):
    brief = mg.summarize(text, aspects=template)
    assert aspect not in brief.facts and aspect in brief.not_found and "No sure answer: " in as_text(brief)


def test_a_phrase_is_not_broken_off_and_a_modifier_names_nobody():
    corpus = analyse(
        ["Two boats collided near to Orlo. Police razed a Red Front village. Ann Lee left. Lee sued."]
    )
    aspects = (mg.Aspect("what"), mg.Aspect("who", kind="name"))
    texts = {each.text for each in candidates(corpus, aspects, [[0], [1, 2, 3]])}
    assert "Ann Lee" in texts and not texts & {"Two boats collided near", "Red Front", "Lee"}


def test_a_follow_up_does_not_date_the_event_by_its_own_day():
    assert all(
        "Monday" in each.text for each in facts(mg.read(EXAMPLES / "tuesday"), "accident").get("WHEN", ())
    )


def test_one_answer_from_several_reports_is_one_fact_with_every_citation():
    documents = [
        mg.Document(f"A bomb exploded in Kelderby on Monday, witness {n} said.", id=n) for n in range(40)
    ]
    (place,) = facts(documents)["WHERE"]
    assert sorted(int(each.document) for each in place.citations) == list(range(40))


@pytest.mark.parametrize(
    ("when", "day"), [("on Monday", 4), ("yesterday", 5), ("on Wednesday", 6), ("on March 2", 2)]
)
def test_a_day_gets_its_date(when, day):
    document = mg.Document(BOMB.replace("on Monday", when), date="2024-03-06T10:00")
    assert facts(document)["WHEN"][0].date == dt.date(2024, 3, day)


def test_an_unknown_cause_gives_way_to_a_later_one():
    early, late = f"{BUS} The cause is unknown.", f"{BUS} The crash was caused by a burst tyre."
    second = "Police said that a burst tyre caused the bus crash near Oakford."
    later = [mg.Document(each, date="2024-03-05") for each in (late, second)]
    (cause,) = facts([mg.Document(early, date="2024-03-04"), *later], "accident")["WHY"]
    assert "a burst tyre" in cause.text


def test_under_since_facts_say_which_are_new():
    earlier = [f"{BOMB} Twenty people were hurt. No group has claimed responsibility."]
    later = f"{BOMB.replace('six', 'nine')} Twenty people were injured. The Red Front claimed responsibility."
    found = facts(later, since=earlier)
    assert [each.new for each in found["WHO_AFFECTED"]] == [True, False]
    assert [found[name][0].new for name in ("WHEN", "WHERE", "PERPETRATORS")] == [False, False, True]
    assert facts(later)["WHERE"][0].new is None


@pytest.mark.parametrize("name", ["accident", "travel"])
def test_an_own_aspect_is_answered_under_its_label(name):
    template = mg.Template(name, [mg.Aspect("replacement buses", label="Getting about")])
    brief = mg.summarize(mg.read(EXAMPLES / "monday"), 30, aspects=template)
    assert "buses" in brief.facts["replacement buses"][0].text and "Getting about: " in as_text(brief)


def test_every_fact_of_any_jumble_is_quoted_from_its_first_citation():
    rng = random.Random(2)
    pool = """no not one two 20 killed dead toll rose to of were said police claimed responsibility motive unknown
        , . ; " - in Kelderby on Monday yesterday February 30 may suspected but sentenced pleaded guilty caused
        by according denied that lives the a ( ) $ % \n""".split(" ")
    for _ in range(80):
        texts = [" ".join(rng.choices(pool, k=rng.randint(1, 60))) + " end" for _ in range(3)]
        documents = [mg.Document(text, id=n, date="2024-03-05") for n, text in enumerate(texts)]
        for found in facts(
            documents, rng.choice(["attack", "accident", "trial"]), since=texts[:1], trim=True
        ).values():
            for fact in found:
                first = fact.citations[0]
                assert (
                    fact.text == " ".join(texts[int(first.document)][first.start : first.end].split()) != ""
                )
                assert 0 < fact.confidence <= 1


def test_an_update_does_not_move_an_accident_to_the_day_of_its_news():
    update = mg.summarize(mg.read(EXAMPLES / "tuesday"), since=mg.read(EXAMPLES / "monday"))
    assert {each.date for each in update.facts.get("WHEN", ())} <= {dt.date(2024, 3, 4)}
    assert 4 not in [each.value for each in update.facts["WHO_AFFECTED"] if each.counts == "dead"]


def test_a_questions_facts_come_from_the_documents_that_bear_on_it():
    documents = [
        mg.Document("The Orlo bridge was designed by Ana Weir.", "bridge"),
        mg.Document(BOMB, "bomb"),
    ]
    found = facts(documents, query="Who designed the Orlo bridge?")
    assert {one.document for own in found.values() for each in own for one in each.citations} <= {"bridge"}
