"""Nested and rival fields, workbooks, Parquet, and the objects of other libraries."""

import datetime as dt
import io
import json
import sys
import zipfile
from types import SimpleNamespace

import openpyxl
import pytest

import multigist as mg
from multigist.readers.articles.rows import as_documents

TEXT, URL, DAY = "A dam failed on Monday. Two farmers died.", "https://post.example/1", dt.date(2024, 3, 5)
EXPECTED = [(TEXT, "Dam fails", DAY, "Post", URL)]
ROW = {"title": "Dam fails", "date": "2024-03-05", "source": "Post", "url": URL}


def fields(documents):
    return [(each.text, each.headline, each.date, each.source, each.url) for each in documents]


def read(value, **options):
    return mg.read(io.BytesIO(json.dumps(value).encode()), **options)


@pytest.mark.parametrize(
    "value",
    [
        {
            "items": [
                {
                    "title": "Dam fails",
                    "published": "2024-03-05",
                    "origin": {"title": "Post"},
                    "alternate": [{"href": URL}],
                    "summary": {"content": "A teaser."},
                    "content": {"direction": "ltr", "content": f"<p>{TEXT}</p>"},
                }
            ]
        },
        {
            "response": {
                "results": [
                    {
                        "webTitle": "Dam fails",
                        "webUrl": URL,
                        "webPublicationDate": "2024-03-05",
                        "fields": {"body": f"<p>{TEXT}</p>", "bodyText": TEXT, "publication": "Post"},
                    }
                ]
            }
        },
        {"hits": {"total": 1, "hits": [{"_source": {**ROW, "text": TEXT}}]}},
        {"status": "ok", "article": {**ROW, "body": TEXT}},
        {"page_content": TEXT, "metadata": ROW},
        {**ROW, "title": {"rendered": "Dam fails"}, "content": {"rendered": f"<p>{TEXT}</p>"}},
        {**ROW, "content": [{"type": "image"}, {"type": "text", "text": TEXT}]},
        {**ROW, "text": TEXT, "comments": [{"text": "First!"}], "quoted": {"text": "Another. " * 20}},
        {**ROW, "content": "A dam failed on Mon… [+2143 chars]", "full_text": TEXT},
        {**ROW, "text": "A dam failed on Monday.", "body": TEXT},
        {**ROW, "text": "A dam failed on…", "extended": {"full_text": TEXT}},
        {**ROW, "text": "", "body": TEXT, "published": "2024-03-05T23:00:00-05:00"},
        {key: {"0": value} for key, value in {**ROW, "text": TEXT}.items()},
    ],
)
def test_the_full_text_and_its_fields_are_found_wherever_an_api_puts_them(value):
    assert fields(read(value)) == EXPECTED


def test_text_field_may_be_a_path():
    assert fields(read([{**ROW, "a": {"b": TEXT}, "text": "Other."}], text_field="a.b")) == EXPECTED
    with pytest.raises(mg.InputError, match=r"The fields are 'a\.b'"):
        read([{"a": {"b": TEXT * 9}, "summary": "A teaser is not taken for it."}])


@pytest.mark.parametrize(
    ("row", "text"),
    [
        (
            {"description": "Two died.", "content": "A dam failed. It was bui… [+9 chars]"},
            "Two died.\n\nA dam failed.",
        ),
        ({"description": "A dam fai...", "content": "A dam failed. It was... [9 chars]"}, "A dam failed."),
        ({"description": "Two died.", "content": None}, "Two died."),
        ({"title": "Dam fails", "content": "A dam failed, killing two peo… [+9 chars]"}, "Dam fails"),
    ],
)
def test_a_stub_gives_its_whole_sentences_and_a_note(row, text):
    notes = []
    assert read([row], on_note=notes.append)[0].text == text
    assert [note.code for note in notes] == ["excerpts"]


def test_a_writers_own_dots_are_no_stub():
    assert read([{"text": "It was fine. I suppose..."}])[0].text == "It was fine. I suppose..."


def test_two_fields_that_could_be_meant_stop_the_reading(save):
    with pytest.raises(mg.InputError, match="both 'text' and 'body' could be the text; name one with"):
        read([{"text": TEXT, "body": "Teachers ended their strike."}])
    with pytest.raises(mg.InputError, match="both 'date' and 'published' could be the date"):
        read([{"text": TEXT, "date": "2024-04-01", "published": "2024-03-05"}])
    with pytest.raises(mg.InputError, match="line 2: both 'summary' and 'prediction' could be the summary"):
        mg.read_summaries(save("a.csv", "id,summary,prediction\nt1,Gold.,Ours.\n"))


def workbook(*sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def test_a_workbook_reads_as_its_csv_would(save):
    header, row = ["Title", "DATE", "Source", "URL", "Text"], ["Dam fails", DAY, "Post", URL, TEXT]
    content = workbook([["Notes"], ["Made on Monday"]], [["Cuttings"], [], header, [None], row])
    assert fields(mg.read(save("a.xlsx", content))) == fields(mg.read(io.BytesIO(content))) == EXPECTED
    scores = workbook([["topic", "system", "bleu"], [7, "a", 0.5]])
    assert mg.read_scores(save("s.xlsx", scores)) == [mg.Score("7", "a", {"bleu": 0.5})]


def changed(content, part, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return out.getvalue()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: b'<!DOCTYPE a [<!ENTITY e "x">]>' + xml, "entity"),
        (lambda xml: xml + b" " * 100_000, "more than the limit"),
        (lambda xml: xml.replace(b'r="A2"', b'r="XFD2"'), "more than the limit"),
        (lambda xml: xml[:-40], "corrupt"),
    ],
    ids=["entity", "large", "wide", "cut"],
)
def test_a_bad_workbook_is_refused_with_the_cause(save, monkeypatch, change, cause):
    for module in ("markup", "tables"):
        monkeypatch.setattr(f"multigist.readers.{module}.MAX_FILE_BYTES", 100_000)
    with pytest.raises(mg.InputError, match=f"^a.xlsx.*{cause}"):
        mg.read(save("a.xlsx", changed(workbook([["text"], [TEXT]]), "sheet2.xml", change)))


def test_parquet_is_read_within_the_limit_or_asks_for_its_extra(save, monkeypatch):
    pandas = pytest.importorskip("pandas")
    pytest.importorskip("pyarrow")
    row = {**ROW, "date": pandas.Timestamp(DAY), "source": {"name": "Post"}, "text": TEXT}
    assert fields(mg.read(save("a.parquet", pandas.DataFrame([row]).to_parquet()))) == EXPECTED
    monkeypatch.setattr("multigist.readers.tables.MAX_FILE_BYTES", 100_000)
    with pytest.raises(mg.LimitError):
        mg.read(save("b.parquet", pandas.DataFrame({"text": ["word " * 2000] * 100}).to_parquet()))
    with pytest.raises(mg.InputError, match="corrupt"):
        mg.read(save("c.parquet", pandas.DataFrame([row]).to_parquet()[:-20]))
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(mg.MissingExtraError, match=r'pip install "multigist\[parquet\]"'):
        mg.read("a.parquet")


@pytest.mark.parametrize(
    "given",
    [
        {**ROW, "text": TEXT},
        iter([{**ROW, "body": TEXT}]),
        {key: [value] for key, value in {**ROW, "text": TEXT}.items()},
        SimpleNamespace(page_content=TEXT, metadata=ROW, id=None),
        [SimpleNamespace(text=TEXT, metadata=ROW | {"content": "news"}, id_="n1")],
    ],
    ids=["dict", "stream", "columns", "LangChain", "LlamaIndex"],
)
def test_dicts_and_other_libraries_documents_are_documents(given):
    assert fields(as_documents(given)) == EXPECTED


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_gives_its_rows_and_its_gaps_are_absent(library):
    rows = [
        {**ROW, "date": dt.datetime(2024, 3, 5), "text": TEXT, "id": 7},
        {"text": "Repairs began."},
        {"id": 9},
    ]
    frame = pytest.importorskip(library).DataFrame(rows)
    frames = [frame, frame.convert_dtypes(), frame.set_index("id")] if library == "pandas" else [frame]
    for each in frames:
        found = as_documents(each)
        assert fields(found[:2]) == [*EXPECTED, ("Repairs began.", None, None, None, None)]
        assert (found[0].id, found[1].meta) == ("7", {})
    if library == "pandas":
        assert fields(as_documents(frame.iloc[0])) == fields(as_documents([frame.iloc[0]])) == EXPECTED
    assert "A dam failed on Monday." in mg.summarize(frame, method="lead").text
    assert [each.text for each in as_documents(frame["text"])] == [TEXT, "Repairs began.", ""]
    with pytest.raises(mg.InputError, match=r"call the right one 'text'\. The fields are 'title'"):
        mg.summarize(frame[["title"]])


def test_too_many_documents_are_refused_before_the_rest_are_read(save):
    with pytest.raises(mg.LimitError, match="line 4: past the limit of 2 documents"):
        mg.read(save("a.csv", 'text\na\nb\nc\n"unclosed'), limit=2)
    with pytest.raises(mg.LimitError, match="past the limit of 2"):
        as_documents(iter(lambda: "Endless.", None), limit=2)


@pytest.mark.parametrize(
    ("given", "text"),
    [
        (
            "The mayor&#39;s dam &amp; mill fell. AT&T &notes; it.",
            "The mayor's dam & mill fell. AT&T &notes; it.",
        ),
        ('A <b>dam</b> fell, <a href="/1">he</a> said.\n\nTwo died.', "A dam fell, he said.\n\nTwo died."),
        ("Use <b> for bold, and <a href> for links.", "Use <b> for bold, and <a href> for links."),
    ],
)
def test_markup_that_an_api_left_in_a_field_is_not_quoted(given, text):
    (found,) = read([{"title": {"rendered": "Mayor&#8217;s dam"}, "text": given}])
    assert (found.headline, found.text) == ("Mayor’s dam", text)


def test_a_programs_own_text_is_kept_so_that_offsets_hold_in_it():
    text = "Smith &amp; Sons built it.\r\n\r\nThe dam failed on Monday."
    (sentence,) = mg.summarize([{"text": text}], query="failed", method="guided", sentences=1).sentences
    assert text[sentence.citations[0].start : sentence.citations[0].end] == "The dam failed on Monday."


def test_a_notice_in_place_of_the_text_gives_way_to_the_teaser():
    rows = [
        {"content": text, "description": f"{TEXT} {TEXT} {TEXT}"} for text in ("PAID PLANS ONLY", "It fell.")
    ]
    assert [each.text for each in read(rows)] == [rows[0]["description"], "It fell."]


def test_a_frame_saved_as_names_and_rows_is_read():
    value = {"columns": [*ROW, "text"], "index": [0], "data": [[*ROW.values(), TEXT]]}
    assert fields(read(value)) == EXPECTED
