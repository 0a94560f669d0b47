# ruff: noqa: E501
"""What `guided` chooses, with the shipped models. All text is fiction."""

import datetime as dt

import numpy as np
import pytest
from fiction import reports

import multigist as mg
from multigist.methods.guided.concepts import concepts, logits
from multigist.methods.guided.repeats import REPEAT, repeats
from multigist.methods.guided.salience import salience
from multigist.render.brief import as_text
from multigist.text.analyse import analyse

BID = [
    ("2027-02-01", "Ferry operator Tolm has made a $2 billion takeover bid for its rival Dunby Lines. The bid values Dunby Lines at $14 a share. Dunby Lines said its board will review the bid."),
    ("2027-02-05", "The competition regulator will examine the $2 billion takeover bid by ferry operator Tolm for Dunby Lines. Analysts expect Dunby Lines to accept the bid."),
    ("2027-03-02", "Ferry operator Tolm is pressing its rival Dunby Lines to accept a $2 billion takeover bid. Tolm gave the board three weeks to reply."),
    ("2027-04-03", "Tolm has abandoned its attempt to buy Dunby Lines after the two failed to agree on a price. Dunby Lines had demanded $19 a share."),
]  # fmt: skip
BRIDGE = [
    "The Orlo bridge was designed by the engineer Ana Weir. It opened in 1931.",
    "Marsh geese winter on the northern coast. They feed on eelgrass at low tide.",
    "The Talmont engine is a steam turbine that was built for ferries.",
]


def story():
    return [mg.Document(text, date=day) for day, text in BID]


def test_a_story_tells_how_it_ended_in_order_of_time_with_dates():
    brief = mg.summarize(story(), sentences=3)
    assert "abandoned" in brief.text and "takeover bid" in brief.sentences[0].text
    days = [each.date for each in brief.sentences]
    assert days == sorted(days) and days[-1] == dt.date(2027, 4, 3)
    assert "(3 April 2027)" in as_text(brief) and "April" not in brief.text


def test_a_sentence_is_dated_by_the_day_that_it_speaks_of():
    text = "A flood closed the harbour road on Monday. Engineers are checking the sea wall."
    dated = mg.summarize(mg.Document(text, date="2024-03-06"))
    assert [each.date for each in dated.sentences] == [dt.date(2024, 3, 4), dt.date(2024, 3, 6)]
    assert [each.date for each in mg.summarize(text).sentences] == [None, None]


def test_the_event_opens_the_brief_and_not_a_reaction_to_it():
    texts = [
        "Westmark has donated $5 million in aid for victims of the Orlo earthquake. The money will buy tents for survivors in Orlo.",
        "A magnitude 7.1 earthquake struck Orlo on Monday, killing at least 300 people and flattening thousands of homes. Rescuers dug through the rubble.",
        "Kestovia sent a field hospital to Orlo on Wednesday to help earthquake victims. Its doctors will stay for a month.",
    ]
    assert mg.summarize(texts).sentences[0].text.startswith("A magnitude 7.1 earthquake")


def test_two_sentences_on_one_fire_that_tell_different_things_are_both_kept():
    texts = [
        "A fire destroyed a grain store in the port on Friday night, and two workers were taken to hospital.",
        "Firefighters needed six hours to put out the grain store fire in the port.",
    ]
    assert [each.text for each in mg.summarize(texts).sentences] == texts


def test_that_standoff_does_not_come_before_any():
    texts = [
        "Farmer Abe Munt has lost his allies over remarks on taxes. Last month armed agents came to seize sheep from his land, and dozens of supporters with rifles blocked the road for six days until the agents finally left the valley. Munt won that standoff, but he kept talking.",
        "Farmer Abe Munt has lost his allies over remarks on taxes, and has defended them.",
    ]
    assert "that standoff" not in mg.summarize(texts, 40).text


@pytest.mark.parametrize("precise", [False, True])
def test_an_answer_comes_first_and_only_what_bears_on_it_follows(precise):
    if precise:
        pytest.importorskip("transformers", reason="needs the precise extra")
    brief = mg.summarize(BRIDGE, query="Who designed the Orlo bridge?", precise=precise)
    assert "Ana Weir" in brief.sentences[0].text and not brief.notes
    assert "geese" not in brief.text and "turbine" not in brief.text


def test_a_question_with_no_answer_gets_a_note_and_the_nearest_sentences():
    brief = mg.summarize(story(), query="What did Governor Quill say about Tolm?")
    assert [each.code for each in brief.notes] == ["query-unanswered"] and brief.text


def test_a_long_answer_starts_as_a_short_one_and_covers_more():
    short, long = (
        mg.summarize(reports(), words, query="What caused the flood in Aldermoor?") for words in (30, 200)
    )
    assert short.sentences[0].text == long.sentences[0].text and len(long.sentences) > len(short.sentences)


def test_a_transcripts_turns_and_dated_captions_are_not_quoted():
    scraps = [
        "QUILLON: The flood in Aldermoor on the River Tarn is what we are here to talk about.",
        "QUILLON: The flood in Aldermoor destroyed homes near the River Tarn, so stay with us.",
        "March 4: Rescuers search flooded homes in Aldermoor beside the River Tarn.",
    ]
    text = mg.summarize([*reports(), mg.Document("\n\n".join(scraps))], 400).text
    assert "QUILLON" not in text and "March 4:" not in text


def test_a_broad_query_gets_a_full_brief():
    query = "Describe the flood in Aldermoor. Include its cause, the damage, the rescue and what officials expect."
    assert len(mg.summarize(reports(), query=query).text.split()) > 85


def test_no_ordinary_text_is_left_out():
    reviews = [
        "The kettle leaks at the seam.",
        "Its lid is stiff and loud.",
        "It hisses badly when I fill it.",
        "The handle gets hot.",
        "Awful smell of plastic.",
    ]
    assert not mg.summarize(reviews).notes


def test_a_bibliography_entry_is_never_quoted():
    paper = (
        "Tidal marshes store carbon in their soil. We measured the carbon in the soil of 40 tidal marshes. Older marshes stored more carbon than younger ones.\n\n"
        "References\n\nWeir, A. and Roe, T. (2019). Carbon storage in the soil of tidal marshes. Journal of Marsh Soil, 12(3), 45-67.\n\n"
        "Lee, A. (2021). Tidal marshes store carbon as they age. Coastal Letters, 8, 101-119."
    )
    assert all(each.text in paper.partition("\n")[0] for each in mg.summarize(paper).sentences)


def test_the_fitted_models_rate_what_a_reader_would():
    corpus = analyse(reports())
    rated, texts = (
        salience(corpus, None),
        [corpus.sentence_text(each) for each in range(len(corpus.sentences))],
    )
    lead, aside, cause, again = (
        next(n for n, each in enumerate(texts) if each.startswith(words))
        for words in ("A flash flood", "She said", "The River Tarn", "Two days")
    )
    assert (
        rated.opens[lead] > 0.3 > 10 * rated.opens[aside] and rated.matters[lead] > 2 * rated.matters[aside]
    )
    alike = repeats(corpus, salience(corpus, None), np.array([cause, again, aside]))
    assert alike[1, 0] > REPEAT > 5 * alike[2, 0]
    found = concepts(corpus, rated, 100)
    weight = dict(zip(found.bigrams.token.tolist(), logits(corpus, found)[found.bigrams.bigram], strict=True))
    four_people, take_months = (
        corpus.tokens.start.searchsorted(corpus.text.index(each)) for each in ("four people", "take months")
    )
    assert weight[four_people] > weight[take_months] + 2


def test_a_plan_is_rated_stale_beside_the_later_outcome():
    corpus = analyse(story())
    stale = {corpus.sentence_text(n): each for n, each in enumerate(salience(corpus, None).stale)}
    assert (
        stale["Analysts expect Dunby Lines to accept the bid."]
        > 3 * stale["Dunby Lines had demanded $19 a share."]
    )
