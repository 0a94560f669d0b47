import io
import zipfile

import pytest

import multigist as mg
from multigist.readers.articles import word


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
    monkeypatch.setattr(word, "MAX_FILE_BYTES", 1000)
    with pytest.raises(mg.InputError, match=f"^a.docx: .*{cause}"):
        mg.read(save("a.docx", content))
