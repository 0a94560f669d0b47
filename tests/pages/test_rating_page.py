import json

import pytest

import multigist as mg
from multigist.evaluation.judge import judge
from multigist.records.scales import SCALES

MARKUP = '</script><img src=x onerror="alert(1)"><!--'
TOPIC = {
    "id": "t",
    "title": MARKUP,
    "documents": [{"text": MARKUP}],
    "references": ["a b c"],
    "units": ["a", MARKUP],
}
GRADE = {"a b c": 5, "a b": 3, f"a {MARKUP}": 1}
SUMMARIES = [{"topic": "t", "system": f"secret-{grade}", "summary": text} for text, grade in GRADE.items()]


@pytest.fixture
def path(cli, tmp_path):
    (tmp_path / "t.jsonl").write_text(json.dumps(TOPIC))
    (tmp_path / "s.jsonl").write_text("\n".join(map(json.dumps, SUMMARIES)))
    assert cli("judge", tmp_path / "t.jsonl", tmp_path / "s.jsonl", "-o", tmp_path / "rate.html").status == 0
    return tmp_path / "rate.html"


def save(page, folder):
    with page.expect_download() as download:
        page.click("#save")
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def test_two_raters_rate_reload_save_and_correlate(cli, path, open_page, tmp_path):
    page, saved = open_page(path), []
    for rater, harshness in (("Ann", 0), ("Bo", 1)):
        page.fill("#rater", rater)
        page.focus("#text")
        for _ in GRADE:
            page.keyboard.type(str(max(1, GRADE[page.text_content("#summary")] - harshness)) * len(SCALES))
            page.keyboard.press("Space")  # the first unit
            page.reload()
            assert page.locator("#form :checked").count() == len(SCALES) + 1
            assert "secret" not in page.inner_text("body")
            page.keyboard.press("n")
        assert page.text_content("#tally") == "3 of 3 finished"
        saved.append(save(page, tmp_path))
        page.evaluate("confirm = () => true")
        page.click("#clear")

    assert {(row.rater, row.units_present) for row in mg.read_summaries(saved)} == {
        ("Ann", (0,)),
        ("Bo", (0,)),
    }
    assert cli("score", tmp_path / "t.jsonl", *saved, "-o", tmp_path / "scores.jsonl").status == 0
    result = mg.correlate(tmp_path / "scores.jsonl", "rouge1-recall", "overall", levels="system")
    assert [one.value for one in result] == pytest.approx([3.5 / (2 * 37 / 6) ** 0.5, 1, 1])
    assert (result.agreement[0].raters, result.agreement[0].exact) == (2, pytest.approx(1 / 3))
    assert cli("correlate", *saved, "-o", tmp_path / "agreement.html").status == 0
    assert open_page(tmp_path / "agreement.html").locator("#agreement tbody tr").count() == len(SCALES)


def test_untouched_boxes_are_no_answer_and_a_saved_file_loads_elsewhere(path, open_page, tmp_path):
    page = open_page(path, phone=True)
    page.check("[name=focus][value='4']")
    page.click("#next")
    page.check("#no-units")
    saved = save(page, tmp_path)
    assert [(row.ratings, row.units_present) for row in mg.read_summaries(saved)] == [
        ({"focus": 4}, None),
        ({}, ()),
    ]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    elsewhere = open_page(path)
    elsewhere.set_input_files("#file", saved)
    elsewhere.wait_for_selector("#message:has-text('Loaded 2')")
    assert elsewhere.is_checked("[name=focus][value='4']")
    assert elsewhere.text_content("#title") == MARKUP
    assert elsewhere.locator("img").count() == 0


def test_the_shuffle_follows_the_seed_and_not_the_order_of_the_rows():
    def order(rows, seed):
        html = judge(TOPIC, rows, seed)
        return tuple(sorted((row["system"] for row in rows), key=html.index))

    assert order(SUMMARIES, 1) == order(SUMMARIES[::-1], 1)
    assert len({order(SUMMARIES, seed) for seed in range(40)}) == 6
