import json
import pickle
from pathlib import Path

import pytest
from markupsafe import Markup
from msgspec.structs import replace

import multigist as mg
from multigist.records.brief import PageContext
from multigist.render.pages.brief import Titled, briefs_page

EXAMPLES = Path(__file__).parents[2] / "examples"
MARKUP = '</script><img src=x onerror="alert(1)"><!--'
TOLL = "Nine people died at the cafe\u0301."
FILLER = "🌊👩‍🚒 Crews from Zu\u0308rich and 𠮷田 worked on.\n\n"


def made(count=3, filler=1):
    """A brief written out, so that these tests hold whatever a method would choose."""
    documents = [
        mg.Document(f"{FILLER * filler}🔥 {TOLL} Six died, some say.\n\n{FILLER}", f"d{n}")
        for n in range(count)
    ]

    def cite(words, *which):
        start = documents[0].text.index(words)
        return tuple(mg.Citation(f"d{n}", start, start + len(words)) for n in which)

    sentences = (
        mg.Sentence(TOLL, 1, (), cite(TOLL, *range(0, count, 2))),
        mg.Sentence("Six say.", 1, (), cite("Six died, some say.", 1), cite("Six", 1) + cite("say.", 1)),
    )
    facts = (
        mg.Fact("Nine people died", cite("Nine people died", 0, 2), new=True),
        mg.Fact("Six died", cite("Six died", 1), "claimed", "some", differs=True, new=False),
    )
    sources = {each.id: mg.Source(None, None, None, None, {}) for each in documents}
    aspects = (
        (mg.Aspect("AFFECTED"), cite("Nine people died", 0)),
        (mg.Aspect("WHERE"), cite("died at the cafe\u0301", 0)),
        (mg.Aspect("WHY", "What caused it?"), ()),
    )
    context = PageContext(tuple(documents), aspects=aspects, already_reported=cite("Six died, some say.", 0))
    brief = mg.Brief("", sentences, {"AFFECTED": facts}, sources, "accident", ("WHY",), (), "signature")
    return brief.with_context(context)


@pytest.fixture
def show(tmp_path, open_page):
    def show(html, **options):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        return open_page(tmp_path / "page.html", reduced_motion="reduce", **options)

    return show


def in_view(locator):
    return locator.evaluate(
        """node => {
            const box = node.getClientRects()[0];
            return node.contains(document.elementFromPoint(box.x + 2, box.y + box.height / 2));
        }"""
    )


def test_every_citation_of_a_real_brief_leads_to_its_words(cli, tmp_path, open_page):
    documents = mg.read(EXAMPLES / "monday")
    texts, brief = {each.id: each.text for each in documents}, mg.summarize(documents)
    assert cli("summarize", EXAMPLES / "monday", "-o", tmp_path / "brief.html").status == 0
    page = open_page(tmp_path / "brief.html", reduced_motion="reduce")
    for place, sentence in enumerate(brief.sentences):
        page.locator(".sentence .words").nth(place).click()
        expected = [texts[each.document][each.start : each.end] for each in sentence.citations]
        assert sorted(page.locator("mark").all_text_contents()) == sorted(expected)
    page.get_by_role("switch").check()
    assert page.locator(".aspect").count()


@pytest.mark.parametrize("phone", [False, True])
def test_highlights_land_on_the_right_words_after_emoji_and_accents_and_come_into_view(show, phone):
    page = show(made(filler=80).to_html(), phone=phone)
    page.locator(".sentence .words").first.click()
    assert page.locator("mark").all_text_contents() == [TOLL, TOLL]
    assert page.locator(".source:visible").count() == 2
    page.locator(".sentence .words").last.click()
    assert page.locator("mark").all_text_contents() == ["Six", "say."]
    assert in_view(page.locator("mark").first) and in_view(page.locator(".sentence .words").last)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_keyboard_chooses_a_fact_opens_the_whole_text_and_comes_back(show):
    page = show(made().to_html())
    for key in ["Tab"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    assert page.locator("mark").all_text_contents() == ["Nine people died"] * 2
    for key in ["Tab"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    assert "Crews" in page.locator(".text").first.text_content()
    page.keyboard.press("Escape")
    assert page.locator(":focus").text_content() == "Nine people died"
    assert (page.locator("mark").count(), page.locator(".source:visible").count()) == (0, 3)


def test_facts_show_their_standing_and_an_update_marks_what_is_new(show):
    page = show(made().to_html())
    assert page.locator("dd > .fact .badge").all_text_contents() == ["new"]
    assert page.locator(".differing .fact :is(.badge, .remark)").all_text_contents() == ["claimed", "by some"]
    assert "What caused it?" in page.locator(".missing").text_content()
    assert page.locator(".told").text_content() == "Six died, some say."


def test_overlapping_aspects_are_switched_on_and_off_without_changing_the_text(show):
    page = show(made().to_html())
    before = page.locator(".text p").first.locator("..").text_content()
    assert not page.locator(".aspect").count()
    page.get_by_role("switch").check()
    assert page.locator(".aspect").all_text_contents() == ["Nine people died", "died", " at the cafe\u0301"]
    assert page.locator(".text").first.text_content() == before
    page.get_by_label("Affected").uncheck()
    assert page.locator(".aspect").all_text_contents() == ["died at the cafe\u0301"]


def test_markup_anywhere_stays_text(show):
    text = f"The flood closed the {MARKUP} bridge on Monday. Half an emoji \ud83d\ude00 was left."
    document = mg.Document(text, MARKUP, MARKUP, source=MARKUP, url=f"javascript:alert(1)//{MARKUP}")
    brief = mg.summarize(
        document, title=MARKUP, query=f"flood {MARKUP}", aspects=mg.Template(MARKUP, [MARKUP])
    )
    page = show(briefs_page([Titled(None, brief, MARKUP)], MARKUP, [mg.Note("note", MARKUP)]))
    page.locator(".sentence .words").first.click()
    assert MARKUP in page.locator(".text").text_content()
    assert page.locator("h1, .name, .named").all_text_contents() == [MARKUP] * 4
    assert not page.locator("img, .origin a").count()


def test_a_page_of_200_articles_holds_only_the_text_that_is_open(show):
    page = show(made(200, filler=100).to_html())
    assert page.locator(".text p").count() <= 102
    page.locator(".sentence .words").first.click()
    assert page.locator(".text p").count() == page.locator("mark").count() == 100
    page.locator(".sentence .cite").nth(5).click()
    assert in_view(page.locator(".source[data-source='6'] mark"))


def test_the_index_leads_to_briefs_that_each_have_their_own_sources(show):
    page = show(briefs_page([Titled("One", made(), "new"), Titled("Two", made(5), "continuing", 7)]))
    assert page.locator(".index :is(.badge, .count)").all_text_contents() == [
        *("new", "3 sources", "continuing", "7 sources")
    ]
    page.locator(".index a").last.click()
    assert in_view(page.locator("#story-2 > header h2"))
    page.locator("#story-2 .words").first.click()
    assert page.locator("#story-2 mark").count() == page.locator("mark").count() == 3


def test_in_a_notebook_the_page_works_and_no_style_passes_either_way(show):
    page = show(f"<style>h1 {{ display: none }}</style><p class=notes>cell</p>{made()._repr_html_()}")
    frame = page.frame_locator("iframe")
    frame.locator(".words").first.click()
    assert frame.locator("mark").all_text_contents() == [TOLL, TOLL]
    assert frame.locator("h1").is_visible()
    assert page.locator(".notes").evaluate("node => getComputedStyle(node).padding") == "0px"


def test_print_lists_every_source_whatever_is_chosen(show):
    page = show(made().to_html())
    page.locator(".words").first.click()
    page.emulate_media(media="print")
    assert page.locator(".source:visible").count() == 3
    assert not page.get_by_role("switch").count()


def test_the_texts_are_no_part_of_the_json_but_a_pickled_brief_keeps_its_page(cli):
    brief = mg.summarize(mg.read(EXAMPLES / "monday"))
    fields = json.loads(cli("summarize", EXAMPLES / "monday", "--format", "json").out)
    assert list(fields) == ["format", *brief.__struct_fields__]
    copy = pickle.loads(pickle.dumps(brief))
    assert copy == brief and copy.to_html() == brief.to_html()
    assert " ".join(brief.sentences[0].text.split()) in Markup(replace(brief).to_html()).unescape()


def test_an_update_with_nothing_new_says_so(cli):
    run = cli("summarize", EXAMPLES / "monday", "--since", EXAMPLES / "monday", "--format", "html")
    assert run.status == 0 and "nothing new" in run.out and "This brief is empty" in run.out
