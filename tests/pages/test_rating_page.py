import json

import pytest

import multigist as mg
from multigist.evaluation.manual import judge
from multigist.records.topic import SCALES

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
    page.fill("#rater", "Ann")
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


def rate(page, **grades):
    for scale, grade in grades.items():
        page.check(f"[name={scale}][value='{grade}']")


def named(page, rater):
    page.fill("#rater", rater)
    page.keyboard.press("Enter")
    return page


def checked(page):
    return page.evaluate("Object.fromEntries(new FormData(form))")


def test_nothing_is_rated_or_saved_without_a_name_and_each_name_has_its_own_sheet(path, open_page):
    page = open_page(path)
    page.click("[name=focus][value='4']")
    page.click("#save")
    assert (checked(page), page.evaluate("document.activeElement.id")) == ({}, "rater")
    rate(named(page, "Ann"), focus=4)
    second = page.context.new_page()
    second.goto(page.url)
    assert (checked(second), second.input_value("#rater")) == ({}, "")
    rate(named(second, "Bo"), focus=1)
    second.click("#clear")
    second.click("dialog >> text='Remove'")
    second.wait_for_selector("#state:has-text('Not rated')")
    assert checked(named(second, " ann")) == checked(page) == {"focus": "4"}


def test_loading_merges_what_each_side_lacks_and_asks_about_a_conflict(path, open_page, tmp_path):
    elsewhere = named(open_page(path), "Ann")
    rate(elsewhere, focus=5, overall=5)
    saved, page = save(elsewhere, tmp_path), named(open_page(path), "Ann")
    rate(page, focus=1, coherence=1)
    for answer, focus in (("This browser’s", "1"), ("The file’s", "5")):
        page.set_input_files("#file", saved)
        page.click(f"dialog >> text='{answer}'")
        page.wait_for_selector("#message:has-text('Loaded 1')")
        assert checked(page) == {"focus": focus, "coherence": "1", "overall": "5"}
    rate(named(page, "Bo"), focus=2)
    page.set_input_files("#file", saved)
    page.wait_for_selector("#message:has-text('by Ann')")
    assert checked(named(page, "Bo")) == {"focus": "2"}


def test_progress_survives_a_page_made_again_and_one_of_the_first_release(path, open_page):
    path.write_text(judge(TOPIC, SUMMARIES[:1]), "utf-8")
    page = open_page(path)
    old = "{rater: 'Ann', fallback: 'x', answers: {[data.items[0].key]: {ratings: {focus: 3}}}}"
    page.evaluate(f"localStorage['multigist-judge-0123'] = JSON.stringify({old})")
    page.reload()
    rate(named(page, "Ann"), overall=2)
    path.write_text(judge(TOPIC, SUMMARIES, seed=1), "utf-8")
    page.reload()
    assert [(row.system, row.ratings) for row in mg.read_summaries(save(page, path.parent))] == [
        ("secret-5", {"focus": 3, "overall": 2})
    ]


def test_next_brings_the_summary_into_view_and_the_last_one_prompts_to_save(path, open_page):
    path.write_text(judge(TOPIC | {"documents": ["A line.\n" * 300]}, SUMMARIES[:2]), "utf-8")
    page = named(open_page(path), "Ann")
    rate(page, focus=3)
    page.click("#source-count")
    page.evaluate("document.querySelector('.reading').scrollTop = 3000")
    assert page.is_hidden("#prompt")
    page.click("#next")
    assert 0 < page.locator("#summary").bounding_box()["y"] < 800
    assert page.is_visible("#prompt")
    save(page, path.parent)
    assert page.is_hidden("#prompt")
