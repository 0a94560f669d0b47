import base64
import io
import random
import zipfile
import zlib

import pytest

import multigist as mg
from multigist.readers import markup
from multigist.render.brief import as_text


def pdf(*pages, trailer=""):
    """A PDF whose pages are lists of (x, y, size, text), or content streams. Readers rebuild the index."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        shown = (f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET" for x, y, size, text in page)
        stream = page if isinstance(page, str) else "\n".join(shown)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources{font}"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode("cp1252")


def column(*lines, x=70, top=680):
    return [(x, top - 14 * row, 11, text) for row, text in enumerate(lines) if text]


PICTURE = "q 100 0 0 100 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def test_running_heads_page_numbers_and_hyphenation_are_undone(save):
    first = column(
        "A dam above the café failed on Monday, and the govern-",
        "ment sent soldiers to help a well-",
        "known village and its 61-year-",
        "old mayor.",
        "",
        "Engineers had warned that the old spillway was cracked and",
    )
    second = column("needed repairs in 2019.", "", "Nobody died.")
    pages = [
        [(70, 770, 9, f"The Courier, page {number}"), *lines, (300, 30, 9, f"- {number} -")]
        for number, lines in enumerate([[(70, 720, 20, "Dam fails"), *first], second], 1)
    ]
    (found,) = mg.read(save("a.pdf", pdf(*pages)))
    assert found.headline == "Dam fails"
    assert found.text.split("\n\n") == [
        "A dam above the café failed on Monday, and the government sent soldiers to help a well-known "
        "village and its 61-year-old mayor.",
        "Engineers had warned that the old spillway was cracked and needed repairs in 2019.",
        "Nobody died.",
    ]


def test_a_sentence_runs_on_into_the_next_column_and_an_indent_starts_a_paragraph(save):
    left = column("A dam failed on Monday above", "the town, and water reached the")
    right = [*column("Kelderby square within an hour.", x=320), *column("Nobody died.", x=335, top=666)]
    expected = "A dam failed on Monday above the town, and water reached the Kelderby square within an hour."
    assert mg.read(save("a.pdf", pdf(left + right)))[0].text == f"{expected}\n\nNobody died."


def test_a_footnote_that_is_drawn_before_the_text_is_left_out(save):
    note = (70, 110, 8, "1 Counted by the watch.")
    body = [
        *column("A dam failed on Monday above", "the town and its old mill."),
        (320, 680, 11, "Two died."),
    ]
    assert "Counted" not in mg.read(save("a.pdf", pdf([note, *body])))[0].text


def test_a_large_page_number_is_no_headline(save):
    (found,) = mg.read(save("a.pdf", pdf([(70, 760, 16, "47698"), *column("A dam failed on Monday.")])))
    assert (found.headline, found.text) == (None, "A dam failed on Monday.")


def test_a_scanned_page_among_others_gets_a_note(save):
    notes = []
    assert (
        mg.read(save("a.pdf", pdf(column("Nobody died."), PICTURE)), on_note=notes.append)[0].text
        == "Nobody died."
    )
    assert [note.code for note in notes] == ["scanned-pages"]


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(PICTURE), "scanned"),
        (pdf(column("Secret."), trailer=LOCK), "encrypted"),
        (pdf(column("Cut."))[:60], "corrupt"),
        (b"not a PDF", "corrupt"),
    ],
    ids=["scanned", "encrypted", "cut", "other"],
)
def test_a_bad_pdf_is_named_with_the_cause(save, content, cause):
    save("news/a.pdf", content)
    with pytest.raises(mg.InputError, match=f"^news/a.pdf: .*{cause}"):
        mg.read("news")


def zipped(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


def docx(body, prologue=""):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return zipped(
        "word/document.xml", f'{prologue}<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
    )


def test_a_docx_gives_its_paragraphs_and_tables_without_captions_or_heads(save):
    document = pytest.importorskip("docx", reason="python-docx writes this test's file").Document()
    document.sections[0].header.paragraphs[0].text = "Running head"
    document.add_heading("Dam fails", 0)
    document.add_paragraph("A dam ").add_run("failed\tat the café.").bold = True
    document.add_paragraph("Two died, said a caption.", style="Caption")
    document.add_table(1, 1).cell(0, 0).text = "Nobody died."
    document.core_properties.author = "A. Writer"
    document.save(save("a.docx", b""))
    (found,) = mg.read("a.docx")
    assert (found.headline, found.text) == ("Dam fails", "A dam failed at the café.\n\nNobody died.")
    assert (found.meta["author"], found.date) == ("A. Writer", None)


def test_tracked_changes_count_as_accepted(save):
    runs = (
        "<w:del><w:r><w:delText>Six</w:delText></w:r></w:del><w:ins><w:r><w:t>Nine</w:t></w:r></w:ins>"
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:instrText>PAGE</w:instrText></w:r>"
        "<w:hyperlink><w:r><w:t> died.</w:t></w:r></w:hyperlink>"
        '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>2</w:t></w:r>'
    )
    assert mg.read(save("a.docx", docx(f"<w:p>{runs}</w:p>")))[0].text == "Nine died.²"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (docx("<w:p/>")[:50], "corrupt"),
        (docx("<w:p/>")[:50] + docx("<w:p/>")[60:], "corrupt"),
        (b"\xd0\xcf\x11\xe0\0\0", "encrypted"),
        (zipped("ppt/presentation.xml", ""), "not a DOCX"),
        (docx("", '<!DOCTYPE a [<!ENTITY e "x">]>'), "entity"),
        (docx("<w:p/>" * 1000), "more than the limit"),
    ],
    ids=["cut", "gap", "encrypted", "slides", "entity", "large"],
)
def test_a_bad_docx_is_named_with_the_cause(save, monkeypatch, content, cause):
    monkeypatch.setattr(markup, "MAX_FILE_BYTES", 1000)
    with pytest.raises(mg.InputError, match=f"^a.docx: .*{cause}"):
        mg.read(save("a.docx", content))


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(runs)}</w:p>"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (
            paragraph(
                run("Six", "<w:strike/>"), run("Ten", "<w:dstrike/>"), run("Two.", '<w:strike w:val="0"/>')
            ),
            "Two.",
        ),
        *(
            (
                paragraph(run("It denied that "), properties=f"<w:rPr><w:{mark}/></w:rPr>")
                + paragraph(run("two died.")),
                "It denied that two died.",
            )
            for mark in ("del", "moveFrom", "vanish")
        ),
        (
            paragraph(run("S"), properties='<w:framePr w:dropCap="margin"/>') + paragraph(run("even.")),
            "Seven.",
        ),
        (paragraph(run("Last."), properties="<w:rPr><w:del/></w:rPr>"), "Last."),
        (
            paragraph(
                '<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>',
                run("15 "),
                run("\uf0b1 2 m", '<w:rFonts w:ascii="Symbol"/>'),
                run("m"),
            ),
            "-15 ± 2 μm",
        ),
        (
            paragraph(
                run("12"),
                "<w:r><w:ptab/></w:r>",
                run("40"),
                '<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>',
                run("9"),
            ),
            "12 40 9",
        ),
        (paragraph(run("14"), "<w:r><w:footnoteReference/><w:t>2</w:t></w:r>", run(" died.")), "14 died."),
        (
            f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph(run('Six.'))}</w:tc></w:tr></w:tbl>"
            + paragraph(run("Two.")),
            "Two.",
        ),
    ],
    ids=range(10),
)
def test_a_docx_reads_as_word_shows_it(save, body, text):
    assert mg.read(save("a.docx", docx(body)))[0].text == text


def test_what_a_style_hides_or_strikes_is_left_out(save):
    document = pytest.importorskip("docx").Document()
    document.styles.add_style("Note", 1).font.hidden = True
    document.styles.add_style("Aside", 1).base_style = document.styles["Note"]
    document.styles.add_style("Struck", 2).font.strike = True
    document.add_paragraph("Our source is Ann.", "Aside")
    document.add_paragraph("Two died.").add_run(" Or twenty.", "Struck")
    document.add_paragraph("Secret. ", "Note").add_run("Shown.").font.hidden = False
    document.save(save("a.docx", b""))
    assert mg.read("a.docx")[0].text == "Two died.\n\nShown."


LEFT = [
    "A bus overturned on the coast road near",
    "Tarn Head on Monday and killed four",
    "people, the police said. The mayor of",
]
RIGHT = ["Tarn Head visited the injured in hospital", "and praised the crews who rescued them."]


def texts(save, *pages):
    return mg.read(save("a.pdf", pdf(*pages)))[0].text.split("\n\n")


@pytest.mark.parametrize("seed", range(5))
def test_columns_are_read_in_turn_whatever_order_they_were_drawn_in(save, seed):
    wide = "This opening line is set across both of the columns that follow it on the page below."
    lines = (
        column(wide, top=700) + column(*LEFT) + column(*RIGHT, x=320, top=680 - seed) + column(wide, top=630)
    )
    random.Random(seed).shuffle(lines)
    assert " ".join(texts(save, lines)) == " ".join([wide, *LEFT, *RIGHT, wide])


def test_a_head_in_a_deep_margin_goes_but_a_number_in_the_last_line_stays(save):
    last = [*column("The toll rose to", top=74), (70, 60, 11, "12"), (100, 60, 11, "on Monday.")]
    pages = [
        [(70, 690, 11, "The Courier"), (500, 690, 11, str(n)), *lines]
        for n, lines in enumerate([last, column("Yes.", top=660)])
    ]
    assert texts(save, *pages) == ["The toll rose to 12 on Monday.", "Yes."]


def test_a_table_is_read_across(save):
    rows = zip(column("Tarn", "Orvan"), column("14 dead.", "2 dead.", x=200), strict=True)
    assert " ".join(texts(save, [cell for row in rows for cell in row])) == "Tarn 14 dead. Orvan 2 dead."


@pytest.mark.parametrize(
    ("before", "mark", "after", "text"),
    [
        ("It rose to 14", "2", " today.", "It rose to 14 today."),
        ("It rose to 1,400", "7,8", ", they said.", "It rose to 1,400, they said."),
        ("It rose to 10", "2", ".", "It rose to 10."),
        ("It rose to 14.", "*", " So it did.", "It rose to 14. So it did."),
        ("It flooded 14 km", "2", " today.", "It flooded 14 km² today."),
        ("It held 10", "6", " litres.", "It held 10⁶ litres."),
        ("It was the 14", "th", " flood.", "It was the 14th flood."),
    ],
)
def test_a_footnote_and_its_mark_go_but_a_power_stays(save, before, mark, after, text):
    page = (
        f"BT /F 11 Tf 70 600 Td ({before}) Tj /F 7 Tf 4 Ts ({mark}) Tj /F 11 Tf 0 Ts ({after}) Tj ET "
        "BT /F 8 Tf 70 90 Td (2 A bulletin.) Tj ET"
    )
    assert texts(save, page) == [text]


@pytest.mark.parametrize(
    ("intruder", "kept"),
    [
        ("BT /F 9 Tf 70 100 Td (1 The operator was fined) Tj 0 -11 Td (In 2019.) Tj ET", []),
        ("BT /F 9 Tf 70 100 Td (fell asleep on watch.) Tj ET", []),
        ("BT /F 11 Tf 0 1 -1 0 30 300 Tm (Received on Monday by the office) Tj ET", []),
        ("BT /F 40 Tf .7 .7 -.7 .7 200 300 Tm (DRAFT) Tj ET", []),
        ("BT /F 11 Tf 30 666 Td (25) Tj ET", []),
        ("BT /F 9 Tf 70 400 Td (The bus after the crash.) Tj ET", ["The bus after the crash."]),
        ("BT /F 11 Tf 70 40 Td (Annual Report) Tj ET", ["Annual Report"]),
    ],
    ids=["footnote", "continued", "stamp", "watermark", "line number", "caption", "foot"],
)
def test_a_sentence_is_whole_across_pages_and_is_cited_by_page(save, intruder, kept):
    first = "".join(f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n" for x, y, size, text in column(*LEFT))
    assert texts(save, first + intruder, column(*RIGHT, "", "Nobody else was hurt.")) == [
        " ".join(LEFT + RIGHT),
        *kept,
        "Nobody else was hurt.",
    ]
    brief = mg.summarize(mg.read("a.pdf"), method="lead")
    pages = {each.text.split()[0]: each.citations[0].page for each in brief.sentences}
    assert (pages["A"], pages["Nobody"]) == (1, 2)
    assert "[1, p. 2]" in as_text(brief)


@pytest.mark.parametrize(
    ("filters", "packed"),
    [
        ("/FlateDecode", zlib.compress(b" " * 200_000)),
        ("[/FlateDecode/FlateDecode]", zlib.compress(zlib.compress(b" " * 200_000))),
        ("[/ASCII85Decode/FlateDecode]", base64.a85encode(zlib.compress(b" " * 200_000)) + b"~>"),
    ],
    ids=["once", "twice", "as text"],
)
def test_a_pdf_that_inflates_past_the_limit_is_refused(save, monkeypatch, filters, packed):
    monkeypatch.setattr("multigist.readers.articles.pdf.MAX_FILE_BYTES", 100_000)
    content = pdf("@").replace(b"/Length 1", f"/Filter{filters}".encode()).replace(b"@", packed)
    with pytest.raises(mg.LimitError):
        mg.read(save("a.pdf", content))
