import json
import unicodedata
from pathlib import Path

import pytest

import multigist as mg

EXAMPLES = Path(__file__).parents[2] / "examples"
SUMMARY, MONDAY = EXAMPLES / "summary-to-attribute.txt", EXAMPLES / "monday"
SOURCE = """A ferry capsized off Port Ansley on Monday, killing twelve passengers and injuring 40.
Captain Zoë Halloran was rescued by a trawler from the United States. She had sailed the route for 25 years.
"We had no warning. The wave came from nowhere," Halloran told reporters.
The owner, Estuary Ferries, promised $1.5 million to the families. Mayor Tomas Reave opened a shelter."""


def passages(sentence):
    return [SOURCE[each.start : each.end] for each in sentence.citations]


@pytest.mark.parametrize(
    ("text", "unmatched"),
    [
        ("The ferry capsized on Monday and 12 passengers died.", ()),
        ("The ferry capsized on Friday and 14 passengers died.", ("Friday", "14")),
        ("The ferry capsized, killing 40 passengers and injuring 12.", ("40", "12")),
        ("The ferry capsized, killing 25 passengers.", ("25",)),
        ("Estuary Ferries promised the families $1,500,000.", ()),
        ("Estuary Ferries promised the families £1.5m.", ("£1.5m",)),
        ("Halloran had sailed the route for twenty-five years.", ()),
        ("Okafor had sailed the route for 25 years.", ("Okafor",)),
        ("A U.S. trawler rescued Zoe Halloran.", ()),
        ("A trawler rescued Zoë Reave.", ("Zoë Reave",)),
        (unicodedata.normalize("NFD", "A trawler rescued Zoë Halloran."), ()),
        ("Fishermen on a trawler rescued the captain.", ()),
        ("Halloran said: “we had no warning, the wave came from nowhere”.", ()),
        ("Halloran said the wave came 'out of the blue'.", ("out of the blue",)),
        ('Halloran told reporters, "We had no ... wave".', ()),
        ("1. The ferry capsized off Port Ansley [3].", ()),
        ("## The **ferry** capsized off *Port Ansley* (Source 3)", ()),
        ("The ferry capsized off [Port Ansley](https://news.example/77) [Doc 4].", ()),
        ("The ferry capsized ([Courier](https://news.example/77))【3†source】.", ()),
        ("The ferry capsized, injuring\n41. ", ("41",)),
        ("THE FERRY CAPSIZED OFF PORT ANSLEY.", ()),
        ("a ferry capsized off port ansley , killing 13 passengers .", ("13",)),
    ],
)
def test_unmatched_holds_what_the_passages_lack(text, unmatched):
    (sentence,) = mg.attribute(text, SOURCE)
    assert sentence.citations
    assert sentence.unmatched == unmatched


@pytest.mark.parametrize(("one", "other"), [("Gov.", "Governor"), ("Professor", "Prof.")])
def test_a_title_is_the_same_when_abbreviated(one, other):
    said = "{} Ida Roe opened the Dunby library."
    assert mg.attribute(said.format(one), said.format(other))[0].unmatched == ()
    assert mg.attribute(said.format(one).replace("Roe", "Rask"), said.format(other))[0].unmatched


def test_a_sentence_that_merges_two_cites_both():
    (sentence,) = mg.attribute(
        "The owner promised money to the families, and the mayor opened a shelter.", SOURCE
    )
    assert sorted(each[:5] for each in passages(sentence)) == ["Mayor", "The o"]


def test_a_sentence_from_nowhere_has_no_passage():
    (sentence,) = mg.attribute("Inflation in Westmark reached 6 percent on the route.", SOURCE)
    assert (sentence.citations, sentence.unmatched, sentence.overlap) == ((), ("Westmark", "6"), 0)


def test_every_sentence_of_a_source_matches_itself_and_its_copies():
    for document in mg.read(MONDAY, EXAMPLES / "feed"):
        copies = [mg.Document(document.text, id) for id in "ab"]
        for sentence in mg.attribute(document.text, copies):
            first = sentence.citations[0]
            assert " ".join(document.text[first.start : first.end].split()) == sentence.text
            assert ({each.document for each in sentence.citations}, sentence.unmatched) == ({"a", "b"}, ())


def test_embeddings_find_a_paraphrase_with_no_word_in_common():
    hub = pytest.importorskip("huggingface_hub")
    if not isinstance(hub.try_to_load_from_cache("Xenova/all-MiniLM-L6-v2", "tokenizer.json"), str):
        pytest.skip("the embedding model has not been downloaded")
    text, source = (
        "Physicians are walking out over wages.",
        "Doctors are on strike for higher pay. It rained.",
    )
    assert not mg.attribute(text, source)[0].citations
    assert [each.start for each in mg.attribute(text, source, semantic=True)[0].citations] == [0]


@pytest.mark.parametrize(
    ("text", "docs", "cause"),
    [
        (" ", SOURCE, "summary is empty"),
        ("It sank.", [], "no documents"),
        ("It sank.", [" "], "sources are empty"),
        (None, SOURCE, "must be a string"),
        ("word " * 30_000, SOURCE, "past the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_gets_an_error_that_names_the_cause(text, docs, cause):
    with pytest.raises(mg.InputError, match=cause):
        mg.attribute(text, docs)


def test_the_command_shows_passages_and_what_is_unmatched(cli):
    status, out, _ = cli("attribute", SUMMARY, MONDAY)
    assert status == 0
    assert "   Unmatched: 74\n" in out
    assert (
        "5. A minute's silence will be observed in schools.\n   Unverified" in out
        and "No passage matches." in out
    )


def test_a_summary_in_the_sources_folder_is_not_its_own_source(cli, tmp_path):
    (tmp_path / "report.txt").write_text(SOURCE, encoding="utf-8")
    (tmp_path / "summary.md").write_text("- The ferry **capsized**, killing 13.\n", encoding="utf-16")
    result = json.loads(cli("attribute", tmp_path / "summary.md", tmp_path, "--format", "json").out)
    (sentence,) = result["sentences"]
    assert sentence["unmatched"] == ["13"]
    assert [each["text"] for each in sentence["citations"]] == SOURCE.splitlines()[:1]


def test_a_month_matches_its_abbreviation():
    found = mg.attribute("The dam broke on Feb. 6. The dam broke on Aug. 6.", "The dam broke on February 6.")
    assert [each.unmatched for each in found] == [(), ("Aug.",)]


def test_a_markdown_summary_keeps_its_heading_and_loses_its_marks(cli, tmp_path):
    (tmp_path / "summary.md").write_text(
        "# Train derails, killing 90\n1. **Nine** died\n2. 47 were injured\n"
    )
    found = json.loads(cli("attribute", tmp_path / "summary.md", MONDAY, "--format", "json").out)["sentences"]
    assert [each["text"] for each in found] == ["Train derails, killing 90", "Nine died", "47 were injured"]
    assert found[0]["unmatched"] == ["90"]
