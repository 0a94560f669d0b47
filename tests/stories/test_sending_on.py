import json
import shutil
import zipfile
from pathlib import Path

import docx
import pytest

import multigist as mg
from multigist.stories.headlines import heading

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("command", ["summarize", "digest", "timeline"])
@pytest.mark.parametrize("suffix", ["html", "docx"])
def test_no_page_or_word_document_holds_a_local_path(cli, tmp_path, command, suffix):
    folder = tmp_path / "Secret, client"
    shutil.copytree(EXAMPLES / "monday", folder)
    (folder / "error.txt").write_text("404 Not Found. The page you asked for does not exist on this server.")
    (folder / "german.txt").write_text(
        "Bei einem Zugunglück nahe Kelderby sind am Montag neun Menschen gestorben. " * 3
    )
    row = {"text": "Orlo opened a tram line on 4 May 2024.", "url": (folder / "tram.html").as_uri()}
    (folder / "saved.json").write_text(json.dumps(row))
    output = tmp_path / f"out.{suffix}"
    assert cli(command, folder, "-o", output).status == 0
    content = output.read_bytes() if suffix == "html" else zipfile.ZipFile(output).read("word/document.xml")
    assert b"Kelderby" in content and b"Secret" not in content and tmp_path.name.encode() not in content


def test_a_word_document_says_what_the_text_does_and_links_its_sources(cli, tmp_path):
    text = "A fire at the *Ansley* [grain](x) terminal <b> killed two dockers on Wednesday."
    row = {
        "text": text,
        "headline": "# Fire_at_docks",
        "source": "Courier",
        "url": "https://news.example/a?b=1&c=2",
    }
    (source := tmp_path / "a.json").write_text(json.dumps(row))
    assert cli("summarize", source, "--aspects", "none", "-o", tmp_path / "brief.docx").status == 0
    paragraphs = docx.Document(tmp_path / "brief.docx").paragraphs
    lines = cli("summarize", source, "--aspects", "none").out.splitlines()
    assert [each.text for each in paragraphs] == [row["headline"], *filter(None, lines)]
    assert (paragraphs[0].style.name, paragraphs[-1].hyperlinks[0].url) == ("Heading 1", row["url"])


@pytest.mark.parametrize("name", ["brief.pdf", "brief.csv", "brief.xlsx"])
def test_a_format_that_is_not_written_is_refused(cli, tmp_path, name):
    run = cli("summarize", EXAMPLES / "monday", "-o", tmp_path / name)
    assert (run.status, "writes no" in run.err, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize(
    ("headlines", "expected"),
    [
        (["Six dead as Orlo ferry capsizes", "Ferry toll reaches 9"], "Ferry toll reaches 9"),
        (["Orlo ferry capsizes, killing 6", "Ferry disaster"], "Ferry disaster"),
        (
            ["Six dead as Orlo ferry capsizes", "Four dead on ferry"],
            "Nine people died when the Orlo ferry capsized.",
        ),
    ],
)
def test_a_heading_never_states_an_outdated_toll(headlines, expected):
    sentence = mg.Sentence("Nine people died when the Orlo ferry capsized.", 1, (), ())
    tolls = (
        mg.Fact("Nine people died", (), counts="dead"),
        mg.Fact("six died", (), counts="dead", differs=True),
    )
    sources = {each: mg.Source(each, None, None, None, {}) for each in headlines}
    brief = mg.Brief("", (sentence,), {"WHO_AFFECTED": tolls}, sources, None, (), (), "")
    assert heading(brief) == heading(brief, headlines[0]) == expected
