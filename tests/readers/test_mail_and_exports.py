import datetime as dt
import io
import mailbox
from email.message import EmailMessage

import pytest

import multigist as mg

BLOCKS = [
    "A dam failed at the café on Monday, and the town’s mayor called it “a dreadful day”.",
    "Nobody died.",
]
TEXT = "\n\n".join(BLOCKS)
HTML = "".join(f"<p>{block}</p>" for block in BLOCKS)
MOMENT = dt.datetime(2024, 3, 5, 14, 30, tzinfo=dt.UTC)


def message(text=TEXT, html=None, **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Café Post <desk@post.example>", "Fwd: Dam fails at café"
    mail["Date"], mail["Archived-At"] = "Tue, 05 Mar 2024 09:30:00 -0500", "<https://post.example/1>"
    mail.set_content(text, **options)
    if html:
        mail.add_alternative(html, subtype="html")
    return mail


MAIL = {
    "quoted-printable": message(cte="quoted-printable"),
    "base64": message(cte="base64", charset="windows-1252"),
    "8bit": message(cte="8bit"),
    "flowed": message(TEXT.replace("on ", "on \n"), params={"format": "flowed"}),
    "html": message("View it in a browser.", f'<div style="display: none">A teaser.</div>{HTML}'),
    "newsletter": message("", f'<div>{BLOCKS[0]}</div><div class="newsletter-item">{BLOCKS[1]}</div>'),
    "reply": message(f"{TEXT}\n\nOn Monday, Ann wrote:\n> Twenty died.\n> Or so.\n\n-- \nPat, at the desk"),
    "German reply": message(f"{TEXT}\n\nAm 04.03.24 schrieb Ann <ann@post.example>:\n> Twenty died."),
    "html reply": message(
        "", f'{HTML}<div class="gmail_attr">Ann wrote:</div><blockquote type="cite">Twenty died.'
    ),
    "forward": message(f"---------- Forwarded message ---------\nFrom: Ann\nDate: Monday\n\n{TEXT}"),
}


@pytest.mark.parametrize("kind", MAIL)
@pytest.mark.parametrize(("name", "line_end"), [("a.eml", b"\r\n"), ("a.txt", b"\n"), ("saved", b"\r")])
def test_a_mail_is_decoded_and_gives_its_fields(save, kind, name, line_end):
    (found,) = mg.read(save(name, MAIL[kind].as_bytes().replace(b"\n", line_end)))
    assert (found.text, found.headline, found.date) == (TEXT, "Dam fails at café", MOMENT)
    assert (found.source, found.url) == ("Café Post", "https://post.example/1")


HEADERS = "From: Ann <ann@post.example>\nSent: Monday, March 4, 2024 8:00 AM\nTo: Pat\nSubject: Dam\n\n"


@pytest.mark.parametrize(
    "earlier",
    [
        f"-----Original Message-----\n{HEADERS}",
        f"{'_' * 32}\n{HEADERS}",
        "Von: Ann\nGesendet: Montag, 4. März 2024 08:00\nAn: Pat\nBetreff: Dam\n\n",
    ],
)
@pytest.mark.parametrize("subtype", ["plain", "html"])
@pytest.mark.parametrize(("prefix", "kept"), [("RE", ""), ("AW", ""), ("FW", "\n\nTwenty died.")])
def test_an_unmarked_earlier_message_is_kept_only_when_forwarded(save, earlier, subtype, prefix, kept):
    text = f"{TEXT}\n\n{earlier}Twenty died."
    mail = message(
        text.replace("<", "&lt;").replace("\n", "<br>") if subtype == "html" else text, subtype=subtype
    )
    mail.replace_header("Subject", f"{prefix}: Dam")
    (found,) = mg.read(save("a.eml", mail.as_bytes()))
    assert (found.headline, found.text) == ("Dam", TEXT + kept)


def test_a_mailbox_gives_each_message_and_those_attached(save):
    outer = message("From the hills, water came.\n\nFrom 10:30 it rose.")
    outer.add_attachment(message())
    outer.add_attachment(b"%PDF-", "application", "pdf", filename="report.pdf")
    box, notes = mailbox.mbox(save("news.mbox", b"")), []
    for each in (outer, message("Repairs began.")):
        box.add(each)
    box.close()
    texts = [each.text for each in mg.read("news.mbox", on_note=notes.append)]
    assert texts == ["From the hills, water came.\n\nFrom 10:30 it rose.", TEXT, "Repairs began."]
    assert [note.code for note in notes] == ["attachments"]


def test_a_page_saved_as_mail_is_not_dated_by_its_saving(save):
    page = message(f"<html><h1>Dam</h1>{HTML}</html>", subtype="html")
    page["Snapshot-Content-Location"] = "https://post.example/2"
    (found,) = mg.read(save("a.mhtml", page.as_bytes()))
    assert (found.text, found.headline, found.date, found.url) == (
        TEXT,
        "Dam",
        None,
        "https://post.example/2",
    )


def classic(n):
    head = [f"{n} of 2 DOCUMENTS", "Post", "March 5, 2024 Tuesday 2:30 PM GMT\n   Late Edition", f"Dam {n}"]
    tail = ["URL: none", "LOAD-DATE: March 9, 2024", "GRAPHIC: The dam", "Copyright 2024 Post"]
    return [*head, "BYLINE: Pat", "LENGTH: 20 words", *BLOCKS, *tail]


def uni(n):
    head = [f"Dam {n}", "Post", "March 5, 2024 Tuesday 9:30 AM EST", "Copyright 2024 Post", "Byline:\xa0Pat"]
    return [*head, "Body", *BLOCKS, "Graphic", "The dam.", "Load-Date: March 9, 2024", "End of Document"]


def displayed(n):
    head = [
        "News",
        f"Dam {n}",
        "By Pat",
        "1,020 words",
        "5 March 2024",
        "14:30 GMT",
        "Post",
        "POST",
        "English",
    ]
    return [*head, "(c) 2024 Post", *BLOCKS, f"Document POST00002024030{n}"]


def coded(n):
    head = [
        "HD",
        f"Dam {n}",
        "BY Pat",
        "WC 20 mots",
        "PD 5 mars 2024",
        "ET 14:30 GMT",
        "SN",
        "Post",
        "CY © Post",
    ]
    return [*head, f"LP {BLOCKS[0]}", "TD", BLOCKS[1], "RE fra : France", f"AN Document POST00002024030{n}"]


def rtf(body):
    return b"{\\rtf1\\ansi\\deff0{\\fonttbl{\\f0\\fcharset0 Arial;}{\\f1\\fcharset204 Arial;}}" + body + b"}"


def carried(blocks, carrier):
    if carrier == "html":
        return ("<html><body>" + "".join(f"<div>{block}</div>" for block in blocks)).encode()
    if carrier == "rtf":
        text = "".join(block.replace("\n", "") + "\\par\n" for block in blocks)
        return rtf("".join(each if each.isascii() else f"\\u{ord(each)}?" for each in text).encode())
    if carrier == "docx":
        document, out = pytest.importorskip("docx").Document(), io.BytesIO()
        for block in blocks:
            document.add_paragraph(block)
        document.save(out)
        return out.getvalue()
    return "\r\n\r\n".join(blocks).encode(carrier)


@pytest.mark.parametrize("layout", [classic, uni, displayed, coded])
@pytest.mark.parametrize("carrier", ["utf-16", "cp1252", "html", "rtf", "docx"])
def test_an_export_gives_each_article_with_its_fields(layout, carrier):
    cover = ["Time of request: Monday, June 10, 2024", "Search terms: a dam and a mayor"] * (
        layout in (classic, uni)
    )
    found = mg.read(io.BytesIO(carried([*cover, *layout(1), *layout(2)], carrier)))
    assert [(each.headline, each.text, each.source, each.date) for each in found] == [
        (f"Dam {n}", TEXT, "Post", MOMENT) for n in (1, 2)
    ]
    assert found[0].meta["author"].endswith("Pat")


def test_a_text_that_only_has_an_exports_words_stays_whole(save):
    text = "Minutes\n\nBody\n\nThe board met.\n\nDocument A1234\n\nEnd of Document\n"
    assert mg.read(save("a.txt", text))[0].text == text


@pytest.mark.parametrize(
    "content",
    [
        '<PPSResponse><ppsarticle xmlns="urn:a"><headline><paragraph>Dam</paragraph></headline>'
        "<leadParagraph><paragraph>{}</paragraph></leadParagraph>"
        "<publicationDate><date>2024-03-05</date></publicationDate>"
        "<sourceName>Post</sourceName><tailParagraphs><paragraph>{}</paragraph></tailParagraphs></ppsarticle>"
        "</PPSResponse>",
        '<nitf><head><date.issue norm="20240305"/></head><body><hl1>Dam</hl1><distributor>Post</distributor>'
        "<body.content><p>{}</p><media><p>A caption.</p></media><p>{}</p></body.content></body></nitf>",
    ],
    ids=["Factiva", "NITF"],
)
def test_an_export_in_xml(save, content):
    (found,) = mg.read(save("a.xml", content.format(*BLOCKS)))
    assert (found.headline, found.text, found.source, found.date) == ("Dam", TEXT, "Post", MOMENT.date())


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (rb"Caf\'e9 {\f1\'c4\'e0}.\par Two \u-10179?\u-8704?", "Café Да.\n\nTwo 😀"),
        (rb"It killed {\strike twenty }three\v  secret\v0  {\deleted old\par }men.", "It killed three men."),
        (rb"\strike No.\plain Yes, 10{\super 6}{\footnote A note.}{\header Top}.", "Yes, 10⁶."),
        (
            rb'See {\field{\*\fldinst{HYPERLINK "https://a.example"}}{\fldrslt{\ul this}}} now.',
            "See this now.",
        ),
        (rb"12\cell 40\cell\row {\pict\bin2 }{ffff}\u-4051?5", "12\n\n40\n\n-5"),
    ],
)
def test_rtf_reads_as_a_word_processor_shows_it(save, source, text):
    assert mg.read(save("a.rtf", rtf(source)))[0].text == text


NESTED = "".join(f"Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n" for n in range(2000))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.eml", f"From: a\n{NESTED}", "past the limit of 200 parts"),
        ("a.eml", "A dam failed.", "is no mail"),
        ("a.rtf", rtf(b"{" * 1500), "past the limit of 256 levels"),
        ("a.rtf", rtf(b"{A dam failed, killing two peo"), "cut short"),
        ("a", "<catalog><book>A dam failed.</book></catalog>\n", "XML .* with the root <catalog>"),
        ("a.txt", '<?xml version="1.0"?>\n<opml>', "XML .* with the root <opml>"),
        ("a.msg", b"\xd0\xcf\x11\xe0" + b"A dam failed. " * 50, r"old format \(.doc, .xls, .msg\)"),
        ("a.ics", "BEGIN:VCALENDAR\nSUMMARY:A dam failed.", "a calendar"),
        ("a.emlx", "120\nFrom: a\n\nA dam failed.", "Apple Mail"),
        ("a.bin", b"\x01\x02A dam\x03\x04\x05\x10failed" * 9, "binary data"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_is_refused_by_name(save, name, content, cause):
    with pytest.raises(mg.InputError, match=f"^{name}.*{cause}"):
        mg.read(save(name, content))


def test_spaces_after_a_header_do_not_hide_the_encoding(save):
    mail = "From: a@b.example\nContent-Transfer-Encoding: quoted-printable  \n\nA dam bro=\nke, =C3=A9h.\n"
    assert mg.read(save("a.eml", mail))[0].text == "A dam broke, éh."
