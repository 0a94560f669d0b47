import datetime as dt
import io
import json
import pickle
from pathlib import Path

import docx
import pytest
from markupsafe import Markup
from msgspec.structs import replace

import multigist as mg
from multigist.records.brief import PageContext
from multigist.render.brief import as_text
from multigist.render.sharing import as_docx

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


def digest_of(*stories, notes=()):
    """Each story is a title, a brief, a status and a count of sources."""
    told = tuple(
        mg.Story(
            mg.Topic(id=title, documents=brief.context.documents, title=title), sources, status, brief=brief
        )
        for title, brief, status, sources in stories
    )
    return mg.Digest(told, (), 9, tuple(notes), "signature")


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
    for key in ["Tab"] * 5 + ["Enter"]:
        page.keyboard.press(key)
    assert page.locator("mark").all_text_contents() == ["Nine people died"] * 2
    for key in ["Tab"] * 2 + ["Enter"]:
        page.keyboard.press(key)
    assert "Crews" in page.locator(".text").first.text_content()
    page.keyboard.press("Escape")
    assert page.locator(":focus").text_content() == "Nine people died"
    assert (page.locator("mark").count(), page.locator(".source:visible").count()) == (0, 3)


def test_facts_show_their_standing_and_an_update_marks_what_is_new(show):
    page = show(made().to_html())
    assert page.locator("dd > .fact .badge").all_inner_texts() == ["new"]
    assert page.locator(".differing .fact :is(.badge, .remark)").all_inner_texts() == ["claimed", "by some"]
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
    page = show(digest_of((MARKUP, brief, "new", 1), notes=[mg.Note("note", MARKUP)]).to_html())
    page.locator(".sentence .words").first.click()
    assert MARKUP in page.locator(".text").text_content()
    assert page.locator(".story > header h2, .name, .named").all_text_contents() == [MARKUP] * 4
    assert not page.locator("img, .origin a").count()


def test_a_page_of_200_articles_holds_only_the_text_that_is_open(show):
    page = show(made(200, filler=100).to_html())
    assert page.locator(".text p").count() <= 102
    page.locator(".sentence .words").first.click()
    assert page.locator(".text p").count() == page.locator("mark").count() == 100
    page.locator(".sentence .cite").nth(5).click()
    assert in_view(page.locator(".source[data-source='6'] mark"))


def test_the_index_leads_to_briefs_that_each_have_their_own_sources(show):
    page = show(digest_of(("One", made(), "new", 3), ("Two", made(5), "continuing", 2)).to_html())
    assert page.locator(".index :is(.badge, .count)").all_text_contents() == [
        *("new", "3 sources", "continuing", "2 sources, 5 articles")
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


def pasted(page):
    """The clipboard's plain text, and its HTML as Chromium pastes it into a white mail."""
    page.evaluate(
        """() => {
            document.body.innerHTML = '<textarea></textarea><div id="mail" contenteditable>';
        }"""
    )
    for field in ("textarea", "#mail"):
        page.focus(field)
        page.keyboard.press("Control+V")
    return page.input_value("textarea"), page.inner_html("#mail")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_copy_button_gives_the_text_format_with_links_and_no_colours(show, scheme):
    documents = [
        mg.Document(each.text, each.id, each.headline, each.date, each.source, f"https://news.example/{n}")
        for n, each in enumerate(mg.read(EXAMPLES / "monday"))
    ]
    brief = mg.summarize(documents, title="The <b>crash</b>")
    page = show(brief.to_html(), color_scheme=scheme)
    page.get_by_role("button", name="Copy").click()
    assert page.locator(".copy").text_content() == "Copied"
    text, html = pasted(page)
    assert text == f"The <b>crash</b>\n\n{as_text(brief)}"
    assert "The &lt;b&gt;crash" in html and '<a href="https://news.example/0">' in html
    assert "color" not in html


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("part", [".sentence", ".sentence .words"])
def test_a_copied_selection_has_bracketed_numbers_and_their_sources(show, scheme, part):
    page = show(made().to_html(), color_scheme=scheme)
    page.locator(part).first.select_text()
    page.keyboard.press("Control+C")
    text, html = pasted(page)
    assert text == f"{TOLL} [1][2]\n\nSources\n[1] d0\n[2] d2\n"
    assert "[1][2]" in html and "color" not in html


def test_a_selection_in_a_source_is_copied_as_it_is(show):
    page = show(made().to_html(), color_scheme="dark")
    page.locator(".words").first.click()
    page.locator("mark").first.select_text()
    page.keyboard.press("Control+C")
    text, html = pasted(page)
    assert (text, "color" in html) == (TOLL, False)


def test_an_excerpts_page_holds_the_cited_passages_and_nothing_else(show):
    html = made().to_html(excerpts=True)
    assert "Crews" not in html and "Crews" in made().to_html()
    page = show(html)
    page.locator(".sentence .words").first.click()
    assert page.locator("mark").all_text_contents() == [TOLL, TOLL]
    page.locator(".sentence .words").last.click()
    assert page.locator("mark").all_text_contents() == ["Six", "say."]


def test_sources_have_the_numbers_that_the_text_gives_them(show):
    brief = made(20)
    page = show(brief.to_html())
    listed = as_text(brief).partition("Sources\n")[2].splitlines()
    assert page.locator(".source").evaluate_all("all => all.map(each => each.dataset.line)")[:7] == listed


def test_new_facts_come_first_and_known_ones_are_grey(show):
    brief = made()
    cited = brief.sentences[0].citations
    known = [mg.Fact(f"Known {n}", cited, new=False) for n in range(3)]
    facts = {
        "WHERE": tuple(known),
        "AFFECTED": (*known, *(mg.Fact(f"New {n}", cited, new=True) for n in range(3))),
    }
    page = show(replace(brief, facts=facts).with_context(brief.context).to_html())
    assert page.locator(".fact .words:visible").all_text_contents()[:4] == [
        "New 0",
        "New 1",
        "New 2",
        "Known 0",
    ]
    colours = page.locator(".fact .words:visible").evaluate_all(
        "all => all.map(each => getComputedStyle(each).color)"
    )
    assert colours[0] != colours[3]
    page.emulate_media(media="print")
    assert page.locator(".fact:visible").count() == 9


def test_print_has_every_citation(show):
    page = show(made(20).to_html())
    cites = page.locator(".sentence").first.locator(".cite:visible")
    assert cites.all_inner_texts() == [*"123456", "+4"]
    page.emulate_media(media="print")
    assert cites.count() == 10 and "+4" not in cites.all_inner_texts()


def test_page_down_scrolls_the_source_and_escape_returns_in_view(show):
    page = show(digest_of(*[(name, made(filler=80), "new", 3) for name in "ABC"]).to_html())
    words, pane = page.locator("#story-2 .sentence .words").last, page.locator("#story-2 .list")
    words.press("Enter")
    pane.evaluate("node => node.scrollTop = 0")
    before = page.evaluate("scrollY")
    page.keyboard.press("PageDown")
    page.wait_for_timeout(300)
    assert page.evaluate("scrollY") == before and pane.evaluate("node => node.scrollTop") > 0
    page.evaluate("scrollTo(0, 0)")
    page.keyboard.press("Escape")
    assert page.locator(":focus").text_content() == "Six say." and in_view(words)


@pytest.mark.parametrize("leave", ["history.back()", "scrollBy(0, 1500)"])
def test_on_a_phone_the_sheet_closes_when_its_story_is_left(show, leave):
    page = show(digest_of(*[(f"Story {n}", made(), "new", 3) for n in range(20)]).to_html(), phone=True)
    page.locator("#entry-15").click()
    page.locator("#story-15 .words").first.click()
    assert in_view(page.locator("mark").first)
    page.evaluate(leave)
    page.locator(".choosing").wait_for(state="detached")
    page.locator("#story-17 > header a").click()
    assert in_view(page.locator("#entry-17 .name"))


@pytest.mark.parametrize("phone", [False, True])
def test_a_long_headline_does_not_hide_the_highlight(show, phone):
    brief = made(filler=80)
    sources = {id: replace(each, headline="A very long headline " * 16) for id, each in brief.sources.items()}
    page = show(replace(brief, sources=sources).with_context(brief.context).to_html(), phone=phone)
    page.locator(".sentence .words").last.click()
    assert in_view(page.locator("mark").first)


def test_a_timelines_page_dates_each_sentence_and_shows_its_source(show):
    line = mg.timeline(mg.read(EXAMPLES / "monday", EXAMPLES / "tuesday"))
    page = show(line.to_html(), phone=True)
    assert page.locator("time").all_text_contents() == [str(each.date) for each in line.entries]
    page.locator(".words").first.click()
    assert " ".join(page.locator("mark").first.text_content().split()) == line.entries[0].text


def test_a_digests_page_has_the_story_so_far_and_the_single_reports(show):
    wednesday, thursday = (mg.read(EXAMPLES / "feed" / f"{day}.jsonl") for day in ("wednesday", "thursday"))
    assert show(mg.digest(wednesday).to_html()).locator("#singles li").count() == 2
    page = show(mg.digest(thursday, since=wednesday).to_html())
    assert page.locator(".so-far").count() == 1
    assert page.locator(".so-far time").all_text_contents()[-2:] == ["2024-05-15", "2024-05-16"]


def disputed():
    """Reports a month apart, which disagree."""
    brief, march, april = made(), dt.date(2024, 3, 4), dt.date(2024, 4, 4)
    (nine, six), (best, other) = brief.sentences, brief.facts["AFFECTED"]
    sides = mg.Side(TOLL, nine.citations, april), mg.Side("Six died, some say.", six.citations, march)
    return replace(
        brief,
        sentences=(replace(nine, date=april, disputed=True), replace(six, date=march)),
        facts={"AFFECTED": (best, replace(other, status="earlier", date=march))},
        sources={
            id: replace(each, date=march if id == "d1" else april) for id, each in brief.sources.items()
        },
        conflicts=(mg.Conflict(sides),),
    ).with_context(brief.context)


@pytest.mark.parametrize("excerpts", [False, True])
def test_dates_stand_beside_the_quotations_and_each_side_of_a_conflict_leads_to_its_source(show, excerpts):
    page = show(disputed().to_html(excerpts=excerpts), phone=True)
    assert page.locator(".sentence time").all_inner_texts() == ["4 April 2024", "4 March 2024"]
    assert page.locator(".sentence .bad").all_inner_texts() == ["reports disagree"]
    assert page.locator(".conflict time").all_inner_texts() == ["4 April 2024", "4 March 2024"]
    assert page.locator(".differing .caption, .missing dt").all_inner_texts() == [
        "Earlier figures",
        "No sure answer",
    ]
    page.locator(".conflict .words").last.click()
    assert page.locator("mark").all_text_contents() == ["Six died, some say."]
    assert "<time" not in made().to_html().partition("<main")[2].partition("</main>")[0]


def test_dates_and_conflicts_are_sent_on(show):
    page = show(disputed().to_html())
    page.locator(".sentence").first.select_text()
    page.keyboard.press("Control+C")
    assert pasted(page)[0].startswith(f"{TOLL} [1][2] (4 April 2024) (reports disagree)\n")
    page = show(disputed().to_html())
    page.get_by_role("button", name="Copy").click()
    word = "\n".join(each.text for each in docx.Document(io.BytesIO(as_docx(disputed()))).paragraphs)
    for text in (pasted(page)[0], word):
        assert f"{TOLL} [1][2] (4 April 2024; reports disagree)" in text
        assert '"Six died, some say." (4 March 2024) [3]' in text and "No sure answer: WHY" in text
