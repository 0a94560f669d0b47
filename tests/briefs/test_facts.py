# ruff: noqa: E501
import datetime as dt
import random
from pathlib import Path

import numpy as np
import pytest

import multigist as mg
from multigist.aspects.spans import Spans
from multigist.aspects.templates import shipped_template
from multigist.briefs.facts.find import find_facts
from multigist.text.analyse import analyse, analyse_beside

EXAMPLES = Path(__file__).parents[2] / "examples"
BOMB = "A bomb exploded at a market in Kelderby on Monday, killing six people."


class Marked:
    """A recogniser that finds just the phrases that it is given, so that no test leans on a model."""

    def __init__(self, corpus, template, phrases):
        self.template = shipped_template(template)
        names = [aspect.name for aspect in self.template.aspects]
        self.scores = np.zeros((len(corpus.sentences), len(names)))
        rows = []
        for name, listed in phrases.items():
            for phrase in [listed] if isinstance(listed, str) else listed:
                start = corpus.text.index(phrase)
                first, after = corpus.tokens.start.searchsorted([start, start + len(phrase)])
                rows.append(
                    (
                        corpus.tokens.sentence[first],
                        names.index(name),
                        first,
                        after,
                        start,
                        start + len(phrase),
                    )
                )
                self.scores[rows[-1][:2]] = 0.9
        self._spans = Spans(*np.array(sorted(rows), np.int64).reshape(-1, 6).T, np.full(len(rows), 0.9))

    def spans(self, sentences=None):
        return self._spans


def facts(documents, template="attack", since=None, embedder=None, **phrases):
    corpus = analyse([documents] if isinstance(documents, str | mg.Document) else documents)
    earlier = analyse_beside(corpus, since, clean=True) if since else None
    return find_facts(corpus, Marked(corpus, template, phrases), earlier, embedder)


def told(fact):
    return fact.text, fact.status, fact.attribution


def test_a_plain_opening_answers_what_when_where_and_the_toll_without_a_model():
    assert {name: found[0].text for name, found in facts(BOMB).items()} == {
        "WHAT": "A bomb exploded at a market in Kelderby on Monday",
        "WHEN": "Monday",
        "WHERE": "Kelderby",
        "WHO_AFFECTED": "killing six people",
    }


@pytest.mark.parametrize(
    ("sentence", "text"),
    [
        ("At least nine people were killed in the blast, police said.", "At least nine people were killed"),
        ("The death toll rose to 14 on Tuesday.", "The death toll rose to 14"),
        ("The attack claimed 12 lives.", "claimed 12 lives"),
        ("A dozen people are missing.", "A dozen people are missing"),
        ("Police said no one was killed or injured.", "no one was killed or injured"),
        ("Up to 20 people are feared dead.", "Up to 20 people are feared dead"),
        ("The blast may have killed 20 people.", "The blast may have killed 20 people"),
        ("Police denied that 20 people were killed.", "Police denied that 20 people were killed"),
        ("A suspected bomber struck the market, killing five shoppers.", "killing five shoppers"),
        ("Officials put the number of dead at six.", "the number of dead at six"),
        ("Gunmen shot dead three guards.", "shot dead three guards"),
    ],
)
def test_a_toll_is_quoted_with_its_qualifiers(sentence, text):
    assert facts(sentence)["WHO_AFFECTED"][0].text == text


@pytest.mark.parametrize(
    ("aspect", "sentence", "span", "expected"),
    [
        ("DAMAGES", "No homes were damaged, police said.", "homes were damaged", ("No homes were damaged", "stated", "police")),
        ("DAMAGES", "No homes, shops or schools were damaged.", "schools were damaged", ("No homes, shops or schools were damaged", "stated", None)),
        ("DAMAGES", "The blast didn't damage the bridge.", "damage the bridge", ("The blast didn't damage the bridge", "stated", None)),
        ("DAMAGES", "No one saw it, but the roof fell in.", "the roof fell in", ("the roof fell in", "stated", None)),
        ("DAMAGES", "The roof fell in, according to Mayor Ann Lee.", "The roof fell in", ("The roof fell in", "stated", "Mayor Ann Lee")),
        ("DAMAGES", '"The roof fell in," said Ann Lee, the mayor.', "The roof fell in", ("The roof fell in", "stated", "Ann Lee")),
        ("DAMAGES", "Ann Lee, the mayor, said on Monday that the roof fell in.", "the roof fell in", ("the roof fell in", "stated", "Ann Lee")),
        ("DAMAGES", "Rebels said the airport was destroyed.", "the airport was destroyed", ("the airport was destroyed", "claimed", "Rebels")),
        ("WHY", "Police have ruled out a feud.", "a feud", ("Police have ruled out a feud", "stated", None)),
        ("WHY", "A feud was not the reason, police said.", "A feud", ("A feud was not the reason", "stated", "police")),
        ("WHY", "Police believe a feud led to it.", "a feud", ("Police believe a feud led to it", "claimed", "Police")),
        ("WHY", "Police denied that the man, 45, was in debt.", "was in debt", ("Police denied that the man, 45, was in debt", "stated", None)),
        ("PERPETRATORS", "Suspected Red Front members ran off.", "Red Front members", ("Suspected Red Front members", "claimed", None)),
        ("PERPETRATORS", "The suspected gunman, Mark Ellis, ran off.", "Mark Ellis", ("suspected gunman, Mark Ellis", "claimed", None)),
        ("PERPETRATORS", "The suspect was identified as Mark Ellis.", "Mark Ellis", ("suspect was identified as Mark Ellis", "claimed", None)),
        ("COUNTERMEASURES", "A man was arrested on suspicion of murder.", "was arrested", ("A man was arrested on suspicion of murder", "stated", None)),
        ("PERPETRATORS", "Police suspect the Red Front.", "the Red Front", ("Police suspect the Red Front", "claimed", "Police")),
        ("PERPETRATORS", "The Red Front was not involved.", "The Red Front", ("The Red Front was not involved", "stated", None)),
    ],
)  # fmt: skip
def test_a_fact_keeps_its_negation_its_hedge_and_its_source(aspect, sentence, span, expected):
    assert told(facts(f"{BOMB} {sentence}", **{aspect: span})[aspect][0]) == expected


@pytest.mark.parametrize(
    ("sentences", "status", "source"),
    [
        ("The group claimed responsibility. It gave no evidence.", "claimed", "The group"),
        ("The Red Front, a banned militia, claimed responsibility for it.", "claimed", "The Red Front"),
        ("A group calling itself the Red Front has claimed responsibility.", "claimed", "A group calling itself the Red Front"),
        ("Responsibility was claimed by the Red Front.", "claimed", "the Red Front"),
        ("The army blamed the Red Front. The Red Front denied any involvement.", "disputed", "The army"),
        ("No group has claimed responsibility.", "unknown", None),
        ("There was no immediate claim of responsibility.", "unknown", None),
        ("It is not known who was behind it.", "unknown", None),
    ],
)  # fmt: skip
def test_a_claim_is_marked_with_its_maker(sentences, status, source):
    fact = facts(f"{BOMB} {sentences}")["PERPETRATORS"][0]
    assert (fact.status, fact.attribution) == (status, source)
    assert source is None or source in fact.text


@pytest.mark.parametrize(
    "sentence",
    [
        "The motive is unknown.",
        "The motive for the attack remains unclear, police said.",
        "Police have not yet established a motive.",
        "Police do not know why he did it.",
        "The cause of the blast is under investigation.",
        "It was not immediately clear what caused the blast.",
    ],
)
def test_an_unknown_motive_is_an_answer(sentence):
    assert [fact.status for fact in facts(f"{BOMB} {sentence}")["WHY"]] == ["unknown"]


def test_a_follow_up_gives_the_day_of_the_event_and_not_its_own():
    assert facts("Police said on Friday that Monday's attack was planned.")["WHEN"][0].text == "Monday"


def test_a_span_that_does_not_fit_its_aspect_is_no_answer():
    text = "Mayor Ann Lee thanked the Kelderby Police."
    assert "WHO_INV" not in facts(text, "trial", WHO_INV="Mayor Ann Lee")
    assert facts(text, "trial", WHO_INV="the Kelderby Police")["WHO_INV"][0].text == "the Kelderby Police"


def test_a_trial_is_read_from_its_set_phrases():
    found = facts(
        "Ann Lee was charged with fraud. She pleaded not guilty. She was sentenced to six years in prison.",
        "trial",
    )
    assert [found[name][0].text for name in ("CHARGES", "PLEAD", "SENTENCE")] == [
        "charged with fraud",
        "pleaded not guilty",
        "sentenced to six years in prison",
    ]


def test_one_answer_from_several_reports_is_one_fact_with_every_citation():
    documents = [mg.Document(f"Report {n} tells of a bomb in Kelderby on Monday.", id=n) for n in range(40)]
    (place,) = facts(documents)["WHERE"]
    assert sorted(int(each.document) for each in place.citations) == list(range(40))


def test_an_answer_and_its_denial_are_not_merged():
    found = facts(
        [f"{BOMB} The bridge was damaged.", "A bomb went off on Monday. The bridge was not damaged."],
        DAMAGES=["The bridge was damaged", "The bridge was not damaged"],
    )["DAMAGES"]
    assert [(len(each.citations), each.status) for each in found] == [(1, "disputed")] * 2


def test_rival_tolls_follow_the_best_and_another_events_is_left_out():
    found = facts(
        [
            mg.Document("At least two people died in a Kelderby bombing.", "a", date="2024-03-04"),
            mg.Document(f"{BOMB} In 2019, a bomb killed 30 people.", "b", date="2024-03-04"),
            mg.Document("Six people were killed and 20 hurt by a bomb.", "c", date="2024-03-04"),
            mg.Document("Four people were killed in Kelderby on Monday.", "d", date="2024-04-20"),
        ],
        WHO_AFFECTED="killed 30 people",
    )["WHO_AFFECTED"]
    assert [(each.counts, each.value, each.differs, each.status) for each in found] == [
        ("dead", 6, False, "stated"),
        ("dead", 4, True, "disputed"),
        ("dead", 2, True, "disputed"),
        ("injured", 20, False, "stated"),
    ]
    assert {each.document for each in found[0].citations} == {"b", "c"}


def test_other_figures_for_one_thing_differ_too():
    phrases = ["destroyed 40 homes", "25 homes were destroyed", "wrecked 25 homes"]
    texts = ["The quake destroyed 40 homes.", "In all 25 homes were destroyed.", "A tremor wrecked 25 homes."]
    found = facts(texts, "accident", DAMAGES=phrases)["DAMAGES"]
    assert [("25" in each.text, len(each.citations), each.differs) for each in found] == [
        (True, 2, False),
        (False, 1, True),
    ]


@pytest.mark.parametrize(
    ("when", "day"),
    [
        ("on Monday", 4),
        ("yesterday", 5),
        ("last night", 5),
        ("today", 6),
        ("on Wednesday", 6),
        ("on March 2", 2),
    ],
)
def test_a_day_gets_its_date(when, day):
    document = mg.Document(f"A bomb exploded {when}.", date="2024-03-06T10:00")
    assert facts(document)["WHEN"][0].date == dt.date(2024, 3, day)
    assert facts(document.text)["WHEN"][0].date is None


def test_a_weekday_and_its_yesterday_are_one_answer_that_a_crawl_date_does_not_move():
    (when,) = facts(
        [
            mg.Document("A bomb went off on Monday.", date="2024-04-20"),
            mg.Document("A blast shook the town yesterday.", date="2024-03-05"),
        ]
    )["WHEN"]
    assert (when.text, when.date, len(when.citations)) == ("Monday", dt.date(2024, 3, 4), 2)


def test_under_since_facts_say_which_are_new():
    earlier = [f"{BOMB} Twenty people were hurt. No group has claimed responsibility."]
    later = "The death toll from Monday's bomb in Kelderby rose to nine, with 20 injured. A militia claimed responsibility."
    found = facts(later, since=earlier)
    assert [each.new for each in found["WHO_AFFECTED"]] == [True, False]
    assert [found[name][0].new for name in ("WHEN", "WHERE", "PERPETRATORS")] == [False, False, True]
    assert facts(later)["WHERE"][0].new is None


def test_an_embedder_merges_paraphrases():
    texts, phrases = (
        ["The grid was knocked out.", "Power was cut."],
        ["The grid was knocked out", "Power was cut"],
    )
    assert len(facts(texts, DAMAGES=phrases)["DAMAGES"]) == 2
    (merged,) = facts(texts, embedder=lambda texts: np.ones((len(texts), 1)), DAMAGES=phrases)["DAMAGES"]
    assert len(merged.citations) == 2


def test_the_examples_give_the_risen_toll_as_new():
    monday, tuesday = (mg.read(EXAMPLES / day) for day in ("monday", "tuesday"))
    assert mg.summarize(monday).facts["WHEN"][0].date == dt.date(2024, 3, 4)
    assert mg.summarize(monday + tuesday).facts["WHO_AFFECTED"][0].value == 14
    assert mg.summarize(tuesday, since=monday).facts["WHO_AFFECTED"][0].new


def test_every_fact_of_any_jumble_is_quoted_from_its_first_citation():
    rng = random.Random(2)
    pool = """no not one two 20 killed dead toll rose to of were said police claimed responsibility motive unknown
        , . ; " - in Kelderby on Monday yesterday February 30 may suspected but sentenced pleaded guilty caused
        by according denied that lives the a \n""".split(" ")
    for _ in range(150):
        texts = [" ".join(rng.choices(pool, k=rng.randint(1, 60))) + " end" for _ in range(3)]
        documents = [mg.Document(text, id=n, date="2024-03-05") for n, text in enumerate(texts)]
        for found in facts(documents, rng.choice(["attack", "accident", "trial"]), since=texts[:1]).values():
            for fact in found:
                first = fact.citations[0]
                assert (
                    fact.text == " ".join(texts[int(first.document)][first.start : first.end].split()) != ""
                )
