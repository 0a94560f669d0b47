# ruff: noqa: E501
"""Claims through `attribute`, citations, `since` and conflicts. All text is fiction."""

import pickle

import pytest

import multigist as mg
from multigist.render.brief import as_markdown, as_text

CONTRADICTIONS = [
    ("The driver stopped at the red light on Quay Street.", "The driver failed to stop at the red light on Quay Street."),
    ("An appeals court upheld the fine against Orlo Mills on Friday.", "An appeals court overturned the fine against Orlo Mills on Friday."),
    ("Inspectors said the water in Dunby is safe to drink.", "Inspectors said the water in Dunby is unsafe to drink."),
    ("Rask pleaded guilty to a second charge of fraud.", "Rask pleaded not guilty to a second charge of fraud."),
    ("Judge Marsh sentenced Rask to 30 months in prison.", "Judge Marsh sentenced Rask to 30 years in prison."),
    ("Judge Ellen Marsh sentenced Tom Rask to 30 months in prison on Tuesday.", "Judge Marsh sentenced Rask to 30 years in prison."),
    ("A jury convicted Rask of perjury in March.", "A jury acquitted Rask of perjury in March."),
    ("Norvik made a bid to buy Talmont last week.", "Talmont made a bid to buy Norvik last week."),
    ("The ferry sailed from Dunby to Orlo on Monday.", "The ferry sailed from Orlo to Dunby on Monday."),
    ("In the referendum, 55% voted against the tax and 45% voted for it.", "In the referendum, 45% voted against the tax and 55% voted for it."),
]  # fmt: skip
NEWS = [
    ("Eleven people were injured when a boiler exploded in Dunby.", "One of the people injured in Dunby has died."),
    ("The Senate will vote on removing Governor Stroud from office.", "The Senate voted to remove Governor Stroud from office."),
    ("The council has praised the new harbour plan.", "The council has gazumped the new harbour plan."),
    ("The vote failed to meet the turnout threshold.", "The vote reached the turnout threshold."),
    ("Minister Ida Roe resigned on Monday over the sale.", "Ida Roe's deputy also resigned on Monday over the sale."),
    ("A judge blocked the Orlo pipeline on Monday.", "The state appealed after a judge blocked the Orlo pipeline."),
    ("The wind farm will have a capacity of 400 megawatts.", "The wind farm will have a capacity of 400 kilowatts."),
]  # fmt: skip
REWORDINGS = [
    ("Engineers closed the Station Road bridge on Monday.", "On Monday the Station Road bridge was shut by engineers."),
    ("The blaze destroyed sixty homes near Orlo, officials said.", "Officials said 60 houses near Orlo were destroyed by the fire."),
    ("Police arrested the owner of the quarry on Friday.", "The quarry's owner was detained by police on Friday."),
]  # fmt: skip


@pytest.fixture(params=[False, True], ids=["default", "precise"])
def precise(request):
    if request.param:
        pytest.importorskip("transformers", reason="needs the precise extra")
    return request.param


def cited(one, other, precise):
    return any(each.citations[1:] for each in mg.summarize([one, other], precise=precise).sentences)


@pytest.mark.parametrize(("source", "claim"), CONTRADICTIONS)
def test_a_contradiction_is_named_is_not_cited_and_is_news(source, claim, precise):
    (judged,) = mg.attribute(claim, source, precise=precise)
    assert judged.verdict == "contradicted" and judged.reason
    assert judged.support < mg.attribute(source, source, precise=precise)[0].support
    assert not cited(source, claim, precise)
    assert mg.summarize(claim, since=source, precise=precise).text == claim


@pytest.mark.parametrize(("source", "claim"), NEWS)
def test_a_new_fact_in_old_words_is_not_supported(source, claim):
    assert mg.attribute(claim, source)[0].verdict != "supported"
    assert mg.summarize(claim, since=source).text == claim


@pytest.mark.parametrize(("source", "claim"), REWORDINGS)
def test_a_rewording_is_supported_is_cited_and_is_no_news(source, claim, precise):
    (judged,) = mg.attribute(claim, source, precise=precise)
    assert (judged.verdict, judged.reason) == ("supported", None) and judged.support > 0.5
    assert cited(source, claim, precise)
    assert mg.summarize(claim, since=source, precise=precise).text == ""


def test_the_reason_gives_the_words_that_differ():
    source, claim = CONTRADICTIONS[1]
    assert mg.attribute(claim, source)[0].reason == '"overturned" where the source has "upheld"'


def test_a_sentence_that_merges_two_sources_is_judged_clause_by_clause():
    sources = ["Engineers closed the harbour bridge.", "The mayor opened three shelters."]
    merged = "Engineers closed the harbour bridge, and the mayor opened {} shelters."
    assert [mg.attribute(merged.format(each), sources)[0].verdict for each in ("three", "five")] == [
        "supported",
        "contradicted",
    ]


def test_with_no_parser_only_the_same_words_support():
    source = "Der Hund biss den Mann am Montag."
    verdicts = [
        mg.attribute(each, source, language="de")[0].verdict
        for each in (source, "Den Hund biss der Mann am Montag.")
    ]
    assert verdicts == ["supported", "unverified"]


def test_strict_exits_with_1_unless_all_is_supported(cli, tmp_path):
    for name, text in zip(("source", "claim"), CONTRADICTIONS[0], strict=True):
        (tmp_path / f"{name}.txt").write_text(text)
    (tmp_path / "copy.txt").write_text(CONTRADICTIONS[0][0])
    runs = [
        cli("attribute", tmp_path / f"{name}.txt", tmp_path / "source.txt", "--strict")
        for name in ("copy", "claim")
    ]
    assert [each.status for each in runs] == [0, 1] and "Contradicted" in runs[1].out


def test_a_sentence_of_thousands_of_numbers_is_judged():
    text = f"The draw gave {', '.join(map(str, range(1000, 5000)))}."
    assert mg.attribute(text.replace("4999", "7777"), text)[0].unmatched == ("7777",)


def test_a_folder_without_a_model_is_a_clear_error(tmp_path):
    pytest.importorskip("transformers", reason="needs the precise extra")
    with pytest.raises(mg.InputError, match="holds no model"):
        mg.attribute("It sank.", "It sank.", precise=tmp_path)


DISAGREEING = [
    "Tolm Ferries will cut 300 jobs and close its yard in Dunby, the company said on Tuesday. The cuts will save $20 million a year. Chief executive Ida Roe will resign in May, two people said.",
    "Tolm Ferries will cut 450 jobs and close its yard in Dunby, union leaders said on Tuesday. The cuts will save $35 million a year. Chief executive Ida Roe will not resign, a spokesman said.",
    "Tolm Ferries will cut 300 jobs but keep its yard in Dunby open, the company said on Tuesday. Ticket sales fell by a tenth last year.",
]  # fmt: skip


def test_conflicts_quote_date_and_cite_each_side(precise):
    documents = [
        mg.Document(text, id, date="2027-03-02") for id, text in zip("abc", DISAGREEING, strict=True)
    ]
    brief, texts = mg.summarize(documents, precise=precise), {each.id: each.text for each in documents}
    listed = [" / ".join(side.text for side in each.sides) for each in brief.conflicts]
    for pair in (("300", "450"), ("$20", "$35"), ("will resign", "will not resign"), ("close", "open")):
        assert any(all(words in each for words in pair) for each in listed), pair
    for side in (side for each in brief.conflicts for side in each.sides):
        first = side.citations[0]
        assert side.text == texts[first.document][first.start : first.end] and str(side.date) == "2027-03-02"
    assert brief.sentences[0].disputed and pickle.loads(pickle.dumps(brief)) == brief
    assert all(
        "Reports disagree: " in each and "(reports disagree)" in each
        for each in (as_text(brief), as_markdown(brief))
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Tolm Ferries will cut 690 jobs in Dunby.", "Tolm Ferries will cut 700 jobs in Dunby."),
        ("Tolm Ferries will cut 300 jobs in Dunby.", "Tolm Ferries will cut three hundred jobs in Dunby."),
        ("Rask said that the trade remained illegal in Orlo.", "Rask said that the trade remains against the law in Orlo."),
    ],
)  # fmt: skip
def test_a_rounding_or_a_rewording_is_no_conflict(one, other):
    assert mg.summarize([one, other]).conflicts == ()


def test_the_page_has_each_verdict_and_keeps_text_as_text(cli, tmp_path):
    source, claim = CONTRADICTIONS[0]
    (tmp_path / "source.txt").write_text(source)
    (tmp_path / "summary.txt").write_text(f"{source} {claim} Zebras graze when 1 <b 2.")
    page = cli("attribute", tmp_path / "summary.txt", tmp_path / "source.txt", "--format", "html").out
    assert "3 sentences: 1 supported, 1 contradicted, 1 unverified." in page
    assert page.count(' data-places="') == 2 and "1 &lt;b 2" in page and str(tmp_path) not in page


def test_a_sentence_that_no_passage_matches_has_no_support():
    (found,) = mg.attribute("A minute's silence will be observed in schools.", [CONTRADICTIONS[0][0]])
    assert (found.citations, found.support) == ((), 0)


def test_an_opposite_in_an_irregular_form_is_a_conflict():
    reports = [f"The court {verb} the conviction of Ann Lee." for verb in ("upheld", "overturned")]
    (conflict,) = mg.summarize(reports).conflicts
    assert {side.text + "." for side in conflict.sides} == set(reports)
