import json

import pytest

MARKUP = '</script><img src=x onerror="alert(1)"><!--'
REFERENCE = "The cafe\u0301 in 東京 flooded badly"
TEXTS = {"close": "🌊👩‍🚒 CAFÉ in 東京都 shut, badly", "far": "nothing alike", MARKUP: f"flooded {MARKUP}"}


@pytest.fixture
def report(cli, tmp_path, open_page):
    topics = [
        {"id": f"t{n}", "title": f"{MARKUP} {n}", "references": [REFERENCE + " again" * n]} for n in range(8)
    ]
    summaries = [
        {"topic": f"t{n}", "system": system, "summary": text, "ratings": {MARKUP: rating + n % 2}}
        for (system, text), rating in zip(TEXTS.items(), (4, 1, 2), strict=True)
        for n in range(8)
    ]
    inputs, scores, page = (
        [tmp_path / "t.jsonl", tmp_path / "s.jsonl"],
        tmp_path / "scores.jsonl",
        tmp_path / "p.html",
    )
    for path, rows in zip(inputs, (topics, summaries), strict=True):
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))

    def report(command, *options, **browser):
        if command != "score":
            cli("score", *inputs, "--metrics", "rouge1", "-o", scores)
        files = inputs if command == "score" else [scores]
        assert cli(command, *files, *options, "--rounds", 50, "--format", "html", "-o", page).status == 0
        return open_page(page, **browser)

    return report


def test_the_report_ranks_the_systems_and_follows_the_chosen_metric(report):
    page = report("score")
    assert page.locator("#means .name").all_text_contents() == ["close", MARKUP, "far"]
    assert page.locator("#differences tbody tr").first.locator("td").all_text_contents() == ["", "▲", "▲"]
    assert (page.locator("#plot .summary").count(), page.locator("#plot .system").count()) == (24, 3)
    page.select_option("#metric", label="rouge1-precision")
    assert page.locator("#means .value b").first.text_content() == f"{5 / 7:.3f}"
    assert page.locator("img").count() == 0


def test_shared_words_are_marked_after_emoji_and_accents_and_in_scripts_without_spaces(report):
    page = report("score")
    best = page.locator("#best .example").first
    assert best.locator("header bdi").text_content() == f"{MARKUP} 0"
    assert best.locator("> .prose").text_content() == TEXTS["close"]
    assert best.locator("> .prose mark").all_text_contents() == ["CAFÉ in 東京", "badly"]
    assert best.locator("details mark").all_text_contents() == ["cafe\u0301 in 東京", "badly"]
    assert page.locator("#worst header bdi").first.text_content() == f"{MARKUP} 7"


def test_the_correlation_report_shows_intervals_and_tests_on_a_dark_phone(report):
    page = report("correlate", "--test", "williams", phone=True, color_scheme="dark")
    page.select_option("#level", label="global")
    assert page.locator("#strengths .range").count() == 3
    assert page.locator("#tests td[title]").count() == 6
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(19, 22, 25)"
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


def test_the_comparison_report_gives_a_verdict_against_the_baseline(report):
    page = report("compare", "--baseline", MARKUP)
    assert page.locator("#differences .name").all_text_contents() == ["close", "far"]
    assert page.locator("#differences .badge").all_text_contents() == ["better", "worse"]


def test_one_summary_with_no_ratings_still_gets_a_report(cli, tmp_path, open_page):
    (tmp_path / "mine").write_text("a b\n")
    cli(
        "score",
        "--candidates",
        tmp_path / "mine",
        "--references",
        tmp_path / "mine",
        "-o",
        tmp_path / "p.html",
    )
    page = open_page(tmp_path / "p.html")
    assert page.locator("#means .value").all_text_contents() == ["1.000"]
    assert page.locator("#significance, #against").count() == 0


def test_p_values_are_in_a_table_and_names_are_whole_on_a_phone(report):
    page = report("score", phone=True)
    assert page.locator("#p-values table:visible tbody tr").count() == 3
    assert "< 0.0001" in page.inner_text("#p-values")
    names = page.locator(".pairs tbody th")
    assert names.evaluate_all("cells => cells.every((cell) => cell.scrollWidth <= cell.clientWidth)")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_correlations_of_two_systems_carry_their_note_and_follow_the_stated_direction(
    cli, tmp_path, open_page
):
    rows = [f"{n},{system},{q + n % 3},{-q},{q}" for n in range(6) for system, q in (("good", 4), ("bad", 2))]
    (tmp_path / "s.csv").write_text("\n".join(["topic,system,weak,errors,overall", *rows]))
    cli("compare", tmp_path / "s.csv", "-o", tmp_path / "p.html")
    assert "with 2 systems" in open_page(tmp_path / "p.html").inner_text(".notes")
    options = "--lower-is-better", "errors", "--level", "global", "-o", tmp_path / "p.html"
    cli("correlate", tmp_path / "s.csv", *options)
    page = open_page(tmp_path / "p.html")
    page.select_option("#metric", label="errors")
    assert page.locator("#strengths .name").all_text_contents() == ["errors", "weak"]
    assert page.locator("#means .name").all_text_contents() == ["good", "bad"]
