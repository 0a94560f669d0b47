import datetime as dt
import gzip
import io

import pytest

import multigist as mg

BODY = "<p>A dam failed at the café &amp; mill.</p><p>Nobody died.</p>"
ESCAPED = BODY.replace("&", "&amp;").replace("<", "&lt;")
FIELDS = "<title>Dam fails</title><link>https://post.example/1</link>"
DATE = "<pubDate>Tue, 05 Mar 2024 09:30:00 -0500</pubDate>"


def rss(*items, title="Post"):
    items = "".join(f"<item>{item}</item>\n" for item in items)
    return (
        f'<?xml version="1.0"?>\n<rss version="2.0"><channel><title>{title}</title>\n{items}</channel></rss>'
    )


def atom(content):
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://post.example/"><title>Post</title>'
        '<entry><title type="html">Dam &lt;b>fails&lt;/b></title><link rel="enclosure" href="a.mp3"/>'
        '<link href="1"/><updated>2024-04-01T00:00:00Z</updated><published>2024-03-05T14:30:00Z</published>'
        f"<summary>A teaser.</summary>{content}</entry></feed>"
    )


FEEDS = {
    "cdata": rss(f"{FIELDS}{DATE}<description><![CDATA[{BODY}]]></description>"),
    "escaped": rss(f"{FIELDS}{DATE}<description>{ESCAPED}</description>"),
    "unescaped": rss(f"{FIELDS}{DATE}<description><img src='a'>{BODY}<br></description>") + "<b>Warning</b>",
    "full text": rss(
        f"<media:title>A photo</media:title>{FIELDS}{DATE}<description>A dam…</description>"
        f"<content:encoded>{ESCAPED}&lt;p>The post Dam fails appeared first on Post.</content:encoded>"
    ),
    "aggregator": rss(
        '<title>Dam fails - Post</title><guid>https://post.example/1</guid><source url="x">Post</source>'
        f"{DATE}<description>{ESCAPED}</description>",
        title="All the news",
    ),
    "atom": atom(f'<content type="html">{ESCAPED}</content>'),
    "xhtml": atom(f'<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">{BODY}</div></content>'),
    "text": atom('<content type="text">A dam failed at the\ncafé &amp; mill.\n\nNobody died.</content>'),
    "rdf": '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
    'xmlns="http://purl.org/rss/1.0/" '
    'xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>Post</title></channel>'
    f"<item>{FIELDS}<dc:date>2024-03-05T14:30:00Z</dc:date>"
    f"<description>{ESCAPED}</description></item></rdf:RDF>",
}


@pytest.mark.parametrize("kind", FEEDS)
@pytest.mark.parametrize(
    ("name", "encoding"),
    [("a.rss", "utf-8"), ("a.XML", "utf-16"), ("a.txt", "cp1252"), ("feed", "utf-8-sig")],
)
def test_every_kind_of_feed_gives_the_article_and_its_fields(save, kind, name, encoding):
    (found,) = mg.read(save(name, FEEDS[kind].replace("\n", "\r\n").encode(encoding)))
    assert found.text == "A dam failed at the café & mill.\n\nNobody died."
    assert (found.headline, found.source, found.url) == ("Dam fails", "Post", "https://post.example/1")
    assert found.date == dt.datetime(2024, 3, 5, 14, 30, tzinfo=dt.UTC)


@pytest.mark.parametrize(
    ("teaser", "text"),
    [
        ("A dam failed. It killed two peo…", "A dam failed."),
        ("A dam failed. It was built by Gov. Ames in [&amp;#8230;]", "A dam failed."),
        ("A dam failed in Iran. The mayor was n... Read more »", "A dam failed in Iran."),
        ("A dam failed. […]", "A dam failed."),
        ("A dam failed and killed two peo...", "Dam fails"),
    ],
)
def test_a_teaser_is_read_up_to_its_last_whole_sentence(save, teaser, text):
    notes = []
    (found,) = mg.read(
        save("a.rss", rss(f"{FIELDS}<description>{teaser}</description>")), on_note=notes.append
    )
    assert (found.text, [note.code for note in notes]) == (text, ["excerpts"])


def test_an_item_with_only_a_headline_is_a_document(save):
    assert [each.text for each in mg.read(save("a.rss", rss(FIELDS, "<title>a &lt; b</title>")))] == [
        "Dam fails",
        "a < b",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (rss(FIELDS, FIELDS)[:-30], "line 4: not valid XML"),
        ('<!DOCTYPE rss [<!ENTITY a SYSTEM "a.txt">]><rss><item><title>&a;</title></item></rss>', "entity"),
        (rss("<description>" + "<b>" * 5000), "limit of 256 levels"),
        (rss("<description>" + "&lt;div>" * 5000 + "</description>"), "limit of 256 levels"),
        (rss(), "is empty"),
    ],
    ids=["cut", "entity", "deep", "deep HTML", "empty"],
)
def test_a_bad_feed_is_refused_with_the_cause(save, content, cause):
    with pytest.raises(mg.InputError, match=cause):
        mg.read(save("a.xml", content))


def test_open_files_are_read_and_left_open(save):
    fetched = io.BytesIO(gzip.compress(rss("<title>One</title><link>/1</link>").encode()))
    fetched.name = "https://post.example/feed?page=1"
    with open(save("a.md", "# Dam\n\nTwo."), "rb") as file:  # noqa: PTH123
        found = mg.read(fetched, [file, io.BytesIO(b"Three.")])
        assert not file.closed
    assert [(each.id, each.text) for each in found] == [
        (fetched.name, "One"),
        ("a.md", "Two."),
        ("file", "Three."),
    ]
    assert found[0].url == "https://post.example/1"
    with pytest.raises(mg.InputError, match=r"a\.md: cannot be read: it is closed"):
        mg.read(file)
    with pytest.raises(mg.InputError, match="binary mode"):
        mg.read(io.StringIO("Four."))
