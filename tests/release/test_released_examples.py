"""Programs that follow the manual of 0.1.0 run, and get what it promised."""

import json
from pathlib import Path

import pytest

import multigist as mg

_, *_SECTIONS = Path(__file__).with_name("examples.md").read_text("utf-8").split("\n## ")
PAGES = dict(section.split("\n", 1) for section in _SECTIONS)


def quoted(citation, documents):
    (text,) = [each.text for each in documents if each.id == citation.document]
    return text[citation.start : citation.end]


def briefs(brief, answer, context, reports, **_):
    assert 0 < len(brief.text.split()) <= 60 and 0 < len(answer.sentences) <= 2
    assert 0 < len(context.text) <= 500
    for sentence in brief.sentences:
        assert sentence.text.split() == quoted(sentence.citations[0], reports).split()
    assert mg.summarize(reports[::-1], words=60).text == brief.text
    assert [note.code for note in mg.summarize(reports, since=reports).notes] == ["nothing-new"]


def facts(brief, monday, tuesday, **_):
    for fact in (each for answers in brief.facts.values() for each in answers):
        assert fact.text.split() == quoted(fact.citations[0], monday + tuesday).split()
    assert not set(brief.not_found) & set(brief.facts)


def trimming(sentence, report, **_):
    assert len(sentence.text.split()) <= 8
    assert "".join(quoted(each, [report]) for each in sentence.kept) == sentence.text


def attribution(sentence, **_):
    assert sentence.unmatched == ("74",)


def digest(digest, **_):
    assert {story.status for story in digest.stories} <= {"new", "continuing"}
    assert digest.stories and all(len(story.brief.text.split()) <= 50 for story in digest.stories)


def batch(rows, **_):
    assert [json.loads(row)["topic"] for row in rows] == ["monday", "tuesday"]


PROMISES = {
    f"docs/{each.__name__}.md": each for each in (briefs, facts, trimming, attribution, digest, batch)
}


@pytest.mark.parametrize("page", PAGES | PROMISES)
def test_a_released_pages_examples_run(page, run_examples):
    names = run_examples(PAGES[page])
    if page in PROMISES:
        PROMISES[page](**names)


def test_a_briefs_json_keeps_its_fields(cli):
    released = json.loads(
        Path(__file__).with_name("made").joinpath("summaries.jsonl").read_text().split("\n")[0]
    )
    row = json.loads(
        cli("batch", Path(__file__).parents[2] / "examples/topics.jsonl", "--jobs", 1).out.split("\n")[0]
    )
    assert row.keys() >= released.keys()
    assert row["sentences"][0].keys() >= released["sentences"][0].keys()
    assert next(iter(row["facts"].values()))[0].keys() >= released["facts"]["WHERE"][0].keys()
