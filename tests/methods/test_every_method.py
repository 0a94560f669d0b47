"""What the shared selectors promise, for each classic method. The reports are fiction."""

import random
from pathlib import Path

import pytest

import multigist as mg
from multigist.methods import graph
from multigist.methods.table import METHODS

CLASSIC = [name for name in METHODS if name != "guided"]
EXAMPLES = Path(__file__).parents[2] / "examples"
MONDAY, TUESDAY = mg.read(EXAMPLES / "monday"), mg.read(EXAMPLES / "tuesday")
UNRELATED = [
    "The museum opened a new wing devoted to Flemish tapestries and medieval ivory on Monday.",
    "A zookeeper in Tarnwick taught an elderly parrot to whistle three operatic arias.",
]
EVENTS = [
    [
        "An earthquake struck the town of Kelderby on Monday and killed twelve people.",
        "Rescuers searched collapsed homes in Kelderby after the earthquake.",
        "The quake damaged hundreds of homes, and rescuers expect the toll to rise.",
    ],
    ["A flood hit the city.", "The flood killed three people.", "Rescuers searched the flooded city."],
]

pytestmark = [pytest.mark.parametrize("method", CLASSIC), pytest.mark.filterwarnings("error")]


def texts(brief):
    return [each.text for each in brief.sentences]


def test_the_budget_is_nearly_filled_with_cited_sentences_in_their_documents_order(method):
    brief = mg.summarize(MONDAY, 100, method=method)
    assert 85 <= len(brief.text.split()) <= 100
    source = {each.id: each.text for each in MONDAY}
    for sentence in brief.sentences:
        cited = sentence.citations[0]
        assert sentence.text == " ".join(source[cited.document][cited.start : cited.end].split())
    if method != "polyu-ordered":
        for id in source:
            starts = [each.citations[0].start for each in brief.sentences if each.citations[0].document == id]
            assert starts == sorted(starts)


def test_cut_fills_the_budget_exactly(method):
    for words in (7, 60):
        assert len(mg.summarize(MONDAY, words, method=method, cut=True).text.split()) == words


def test_the_budget_may_be_in_sentences_or_the_callers_measure(method):
    assert len(mg.summarize(MONDAY, sentences=3, method=method).sentences) == 3
    assert 330 <= len(mg.summarize(MONDAY, budget=mg.Budget(400, len), method=method).text) <= 400


def test_when_no_sentence_fits_the_best_is_cut(method):
    brief = mg.summarize(EVENTS[0], 3, method=method)
    assert brief.text.endswith("…") and len(brief.text.split()) == 3
    assert "no-sentence-fits" in [note.code for note in brief.notes]


@pytest.mark.parametrize("event", EVENTS)
@pytest.mark.parametrize("joined", [False, True])
def test_two_unrelated_sentences_lose_to_three_on_one_event(method, event, joined):
    sentences = [*UNRELATED, *event]
    brief = mg.summarize(" ".join(sentences) if joined else sentences, sentences=1, method=method)
    assert method == "lead" or brief.text in event


def test_three_short_sentences_are_all_kept(method):
    short = ["The river burst its banks.", "Police closed the main road.", "Two schools sent children home."]
    assert sorted(texts(mg.summarize(" ".join(short), method=method))) == sorted(short)


def test_syndicated_copies_do_not_outvote_the_rest(method):
    wire = next(each for each in MONDAY if "wire" in each.id)
    copies = [mg.Document(wire.text, f"{wire.id}-{number}", date=wire.date) for number in range(6)]
    once, often = (
        mg.summarize(each, 60, method=method, aspects="accident") for each in (MONDAY, MONDAY + copies)
    )
    assert len(set(texts(often))) == len(often.sentences)
    if method != "lda":  # its seeded start depends on the number of documents
        assert len(set(texts(once)) & set(texts(often))) >= len(once.sentences) - 1


def test_the_order_of_the_documents_changes_nothing(method):
    assert mg.summarize(MONDAY[::-1], method=method).text == mg.summarize(MONDAY, method=method).text


def test_the_query_and_the_title_choose_the_subject(method):
    sentences = " ".join([*UNRELATED, *EVENTS[0]])
    assert mg.summarize(sentences, sentences=1, method=method, query="Which parrot?").text == UNRELATED[1]
    assert mg.summarize(sentences, sentences=1, method=method, title="Museum wing").text == UNRELATED[0]


def test_what_the_reader_has_seen_is_left_out(method):
    brief = mg.summarize(MONDAY + TUESDAY, method=method, since=MONDAY)
    assert brief.sentences
    assert {each.citations[0].document for each in brief.sentences} <= {each.id for each in TUESDAY}


def test_shorter_forms_are_used_under_trim(method):
    text = "An earthquake, which came before dawn, struck Kelderby and killed twelve people."
    assert mg.summarize(text, 9, method=method, trim=True).text == text.replace(
        ", which came before dawn,", ""
    )


def test_another_language_gets_a_brief_on_its_event(method):
    event = [
        "Ein Erdbeben hat am Montag die Stadt Kelderby erschüttert und zwölf Menschen getötet.",
        "Nach dem Erdbeben suchten Helfer in Kelderby nach Menschen unter den Trümmern.",
        "Das Erdbeben zerstörte in der Stadt Hunderte Häuser, sagten die Helfer am Abend.",
    ]
    sentences = ["Ein alter Papagei im Zoo von Tarnwick pfeift seit kurzem drei Arien.", *event]
    assert mg.summarize(sentences, sentences=1, method=method, language="de").text in event


def test_past_the_cap_on_the_graph_a_query_still_finds_its_sentence(method, monkeypatch):
    monkeypatch.setattr(graph, "MAX_NODES", 10)
    assert 85 <= len(mg.summarize(MONDAY, method=method).text.split()) <= 100
    assert (
        UNRELATED[1]
        in mg.summarize(
            [*MONDAY[1:], f"{MONDAY[0].text}\n\n{UNRELATED[1]}"], method=method, query="parrot"
        ).text
    )


def test_odd_little_inputs_give_a_brief_within_the_budget(method):
    chance = random.Random(method)
    pool = "the of it was said flood Flood killed 12 Kelderby . . ? NO".split()
    inputs = [["Flood"], ["It was so."], ["Yes. Yes. Yes.", "Yes."], ["12", "the"]]
    inputs += [
        ["Rain " + " ".join(chance.choices(pool, k=chance.randint(1, 20))) for _ in range(3)]
        for _ in range(6)
    ]
    for documents in inputs:
        words, aspects = chance.randint(1, 30), chance.choice(["none", "accident"])
        brief = mg.summarize(documents, words, method=method, aspects=aspects, cut=chance.random() < 0.5)
        assert 0 < len(brief.text.split()) <= words
