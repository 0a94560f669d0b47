import datetime as dt
import json

import pytest

import multigist as mg

BODY = [
    "A dam above the town of Kelderby failed on Monday, flooding about 300 homes, officials said.",
    "Nobody died.",
    "Engineers had warned last year that the spillway was cracked & needed urgent repairs, records show.",
    "The regional government promised an inquiry and sent soldiers to help with the clean-up of the valley.",
]
P = [f"<p>{text.replace('&', '&amp;')}</p>" for text in BODY]
TEXT = "\n\n".join(BODY)


def page(save, body, head=""):
    return mg.read(save("a.html", f"<html><head>{head}</head><body>{body}</body></html>"))[0]


@pytest.mark.parametrize(
    "furniture",
    [
        "<script>alert('A script is not prose.')</script><!-- Nor is a comment. -->",
        "<nav><p>Go to the front page for the rest of the news of the day.</p></nav>",
        "<figure><img src=x><figcaption>Two people died in the flood on Monday.</figcaption></figure>",
        "<div class='wp-caption'><p>Two people died in the flood on Monday.</p></div>",
        "<div id='cookieNotice'><p>We use cookies to give you the best experience.</p></div>",
        "<div class='comments'><p>I always said that the dam would fail one day.</p></div>",
        "<p hidden>This paragraph is never shown to anybody at all.</p>",
        "<p>Read more: <a href='/b'>Ten other dams that could fail this winter</a></p>",
        "<a href='/b'><span>Also today: ten other dams that could fail this winter</span></a>",
        "<pre><code>print('A code block is not prose.')</code></pre>",
    ],
)
def test_furniture_inside_an_article_is_left_out(save, furniture):
    assert (
        page(save, f"<article><h1>Dam fails</h1>{P[0]}{P[1]}{furniture}{P[2]}{P[3]}</article>").text == TEXT
    )


@pytest.mark.parametrize(
    "content",
    [
        "".join(P),
        "<title>Dam</title><article>" + "".join(P),
        "<body>" + "<br><br>".join(BODY),
        "<body>" + "".join(f"<div>{text}</div>" for text in BODY),
        "<div class='has-sidebar'>" + "<br><br>".join(BODY),
        f"<pre>{TEXT}</pre>",
        f"<form><div class='post has-comments'>{''.join(P)}</div></form>",
        f"<table><tr><td>{''.join(P)}</td></tr></table>",
        f"<article>{P[0]}<ul><li>{BODY[1]}</li><li>{BODY[2]}</li></ul><blockquote>{P[3]}</blockquote></article>",
        "".join(P)
        .replace("dam above", "<b>dam</b>\n  <a href='/x'>above</a>")
        .replace("the town", "the<br>town"),
        f"<article>{''.join(P)}<p>Updated at 4:10 p.m.</p><p>Like this story? Pass it on!</p></article>",
        f"<article>{P[0]}{P[1]}</article><article>{P[2]}{P[3]}</article>",
    ],
    ids=[
        "bare",
        "no body",
        "breaks",
        "divs",
        "no p",
        "pre",
        "wrapper",
        "table",
        "list",
        "inline",
        "sign-off",
        "live blog",
    ],
)
def test_every_way_of_marking_up_paragraphs_gives_the_same_text(save, content):
    assert mg.read(save("a.html", content))[0].text == TEXT


def test_a_pop_up_inside_a_sentence_is_left_out(save):
    card = "<span class='tooltip-text'>A town of 9,000 people on the River Senn</span>"
    card = f"<span class='tooltip'>Kelderby{card}</span>"
    assert page(save, f"<article>{''.join(P).replace('Kelderby', card)}</article>").text == TEXT


def test_raised_and_struck_figures_keep_their_meaning(save):
    body = "<p>Some 10<sup>6</sup> litres<sup><a href='#n'>1</a></sup> killed <del>six</del> nine.</p>"
    assert page(save, body).text == "Some 10⁶ litres killed nine."


def test_a_page_that_needs_scripts_to_show_its_article_is_an_error(save):
    with pytest.raises(mg.InputError, match="no article text"):
        page(save, "<div id=root></div><noscript>You need to enable JavaScript.</noscript>")


@pytest.mark.parametrize("tag", ["button", "svg", "script", "del", "noscript", "iframe"])
def test_the_words_after_something_left_out_are_kept(save, tag):
    assert page(save, "".join(P).replace("on Monday", f"<{tag}>x</{tag}>on Monday")).text == TEXT


@pytest.mark.parametrize("icon", ["<i class=icon></i>", "<span><img src=x></span>"])
def test_the_words_after_an_icon_are_kept(save, icon):
    assert page(save, "".join(P).replace("on Monday", f"{icon}on Monday")).text == TEXT


def test_a_very_short_article_keeps_its_paragraphs_and_loses_its_headline(save):
    top = "<header><p>The best news</p></header><div id=menu>Home</div>"
    found = page(save, f"{top}<div><h1>Dam fails</h1>{P[0]}{P[1]}</div><p class=sidebar>Hear from us.</p>")
    assert (found.headline, found.text) == ("Dam fails", f"{BODY[0]}\n\n{BODY[1]}")


def test_a_subheading_is_no_part_of_the_text(save):
    dek = "Why a dam that passed its inspection last spring gave way in a single night of rain."
    body = f"<div class='entry-summary p-dek'>{dek}</div><div class='article-body'>{''.join(P)}</div>"
    assert page(save, body, f"<meta name=description content='{dek}'>").text == TEXT


def test_a_standfirst_that_the_description_confirms_opens_the_text(save):
    body = f"<div class='summary'>{BODY[0]}</div><div class='article-body'>{''.join(P[1:])}</div>"
    assert page(save, body, f"<meta name=description content='{BODY[0]}'>").text == TEXT


@pytest.mark.parametrize(
    "head",
    [
        "<title>Dam fails | Wire</title><meta property='og:site_name' content='Wire'>"
        "<meta property='article:published_time' content='2024-03-05T14:30:00Z'>"
        "<link rel=canonical href='https://example.org/dam'>",
        '<script type="application/ld+json">{"@graph": [{"@type": "NewsArticle",'
        ' "headline": "Dam fails", "url": "https://example.org/dam",'
        ' "datePublished": "2024-03-05T14:30:00Z", "publisher": {"name": "Wire"}}]}</script>',
    ],
)
def test_a_pages_fields_are_kept(save, head):
    found = page(save, "".join(P), head)
    assert (found.headline, found.source, found.url) == ("Dam fails", "Wire", "https://example.org/dam")
    assert found.date == dt.datetime(2024, 3, 5, 14, 30, tzinfo=dt.UTC)


def test_a_placeholder_date_and_an_address_that_is_no_link_are_not_kept(save):
    head = "<meta name=date content=0001-01-01T00:00:00Z><link rel=canonical href='javascript:x()'>"
    found = page(save, "".join(P), head)
    assert (found.date, found.url) == (None, None)


def test_deep_nesting_is_refused(save):
    with pytest.raises(mg.LimitError, match="nested"):
        page(save, "<div>" * 5000 + P[0])
    with pytest.raises(mg.LimitError, match="nested"):
        mg.read(save("a.md", "One.\n\n" + "> " * 100 + "Two."))


def test_markdown_is_reduced_to_its_text(save):
    content = """---
date: "5 March 2024"
source: Wire
tags:
  - floods
---
# Dam *fails*

A **dam** [failed](https://example.org/a_(b)) on
Monday[^1], said `the_mayor` ~~not~~ ![at noon](x.png).

![Two people died.](photo.png)

```python
print("code")
```

<!-- a comment -->

- One &amp; 2 * 3.
- Two.

> Quoted.

    Indented.

[^1]: A footnote.
"""
    (found,) = mg.read(save("a.md", content))
    paragraphs = [
        "A dam failed on Monday, said the_mayor at noon.",
        "One & 2 * 3.",
        "Two.",
        "Quoted.",
        "Indented.",
    ]
    assert found.text.split("\n\n") == paragraphs
    assert (found.headline, found.date, found.source) == ("Dam fails", dt.date(2024, 3, 5), "Wire")
    assert "floods" in found.meta["tags"]


def test_a_rule_at_the_top_of_markdown_is_not_front_matter(save):
    assert (
        mg.read(save("a.md", "---\nA dam failed.\n\n---\nNobody died."))[0].text
        == "A dam failed.\n\nNobody died."
    )


def test_an_unclosed_tag_named_in_markdown_does_not_swallow_the_rest(save):
    text = "The page had a <script> tag and a <title> too.\n\nNobody died."
    assert mg.read(save("a.md", text))[0].text == text


@pytest.mark.parametrize("kind", ["class='article__body'", "class='text part-{}'", ""])
@pytest.mark.parametrize("wrapper", ["article", "main"])
def test_a_body_in_several_pieces_is_whole(save, kind, wrapper):
    long = [f"<p>In week {n}, {BODY[2].replace('&', 'and')}</p>" for n in range(9)]
    pieces = ["".join(long[:1]), "".join(long[1:7]), "".join(long[7:])]
    body = "<div class=slot></div>".join(
        f"<div class=row><div {kind.format(n)}>{piece}</div></div>" for n, piece in enumerate(pieces)
    )
    other = f"<article><div {kind}><p>Teachers ended their strike on Tuesday.</p></div></article>"
    text = page(save, f"<{wrapper}><h1>Dam fails</h1>{body}</{wrapper}><aside>{other}</aside>").text
    assert text.split("\n\n") == [each[3:-4] for each in long]


@pytest.mark.parametrize(
    "sentence",
    [
        "Police said: <a href=/a>the dam was not inspected for ten years</a>.",
        "Correction: <a href=/a>Two farmers died, not twenty.</a>",
        "<a href=/a>The water authority has admitted that it knew of the crack.</a>",
    ],
)
def test_a_sentence_that_is_mostly_a_link_is_kept(save, sentence):
    text = page(save, f"<article>{P[0]}<p>{sentence}</p>{''.join(P[1:])}</article>").text
    assert text.split("\n\n") == [BODY[0], sentence.replace("<a href=/a>", "").replace("</a>", ""), *BODY[1:]]


@pytest.mark.parametrize("kind", ["WebPage", "Report", "Review", "VideoObject"])
def test_the_date_of_any_schema_type_is_the_pages(save, kind):
    items = [("ImageObject", "2001-01-01"), (kind, "2024-03-05")]
    graph = json.dumps({"@graph": [{"@type": kind, "datePublished": date} for kind, date in items]})
    assert page(save, "".join(P), f"<script type='application/ld+json'>{graph}</script>").date == dt.date(
        2024, 3, 5
    )


def test_a_no_break_space_after_a_markdown_mark_is_a_space(save):
    (document,) = mg.read(save("a.md", "# Dam fails\n\n- It broke.\n- Two died.\n".replace(" ", "\xa0")))
    assert (document.headline, document.text) == ("Dam fails", "It broke.\n\nTwo died.")


def test_words_for_screen_readers_are_left_out(save):
    marked = P[0].replace("300", '300<span class="sr-only">opens a map</span>')
    assert page(save, f"<article>{marked}{P[1]}{P[2]}{P[3]}</article>").text == TEXT


def test_a_page_that_a_script_fills_in_is_read_from_its_data(save):
    data = json.dumps({"@type": "NewsArticle", "articleBody": "\n".join(BODY)})
    head = f'<script type="application/ld+json">{data}</script>'
    assert page(save, "<div id=root></div>", head).text == TEXT
    assert page(save, P[0], head).text == BODY[0]
