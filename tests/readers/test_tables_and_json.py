import csv
import datetime as dt
import io
import json
import random

import pytest

import multigist as mg
from multigist.readers.tables import delimited_rows

ROWS = [
    ["headline", "date", "text", "desk"],
    ["Dam fails", "2024-03-05", 'A dam failed; "run," they said.\n\nNobody died.', "news"],
    ["Town floods", "5 March 2024", "The town, already wet, flooded.", "city"],
]
ARTICLES = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
EXPECTED = [(row[0], dt.date(2024, 3, 5), row[2], {"desk": row[3]}) for row in ROWS[1:]]


def written(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def fields(documents):
    return [(document.headline, document.date, document.text, document.meta) for document in documents]


def texts(path, **options):
    return [document.text for document in mg.read(path, **options)]


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [["Flood reports, March"], [], *ROWS],
        [["Text", "", "", ""], ["Exported", "Monday", "", ""], *ROWS],
        [ROWS[0], [], ROWS[1], ["", "", "", ""], ROWS[2], []],
        [[" Title", "Published At", "Body ", "desk"], *ROWS[1:]],
        [["HEADLINE", "Date", "content", "desk"], *ROWS[1:]],
        [[*row, ""] for row in ROWS],
        [*ROWS[:2], ROWS[0], ROWS[2]],
    ],
    ids=["clean", "title", "padded title", "empty rows", "names", "content", "empty column", "joined"],
)
def test_tables_as_people_save_them_give_the_same_documents(save, rows, delimiter):
    assert fields(mg.read(save("a.csv", written(rows, delimiter=delimiter)))) == EXPECTED


def test_excels_separator_line_is_obeyed(save):
    assert fields(mg.read(save("a.csv", "sep=;\r\n" + written(ROWS, delimiter=";")))) == EXPECTED


def test_a_markdown_fence_and_a_stray_zero_byte_change_nothing(save):
    assert (
        fields(mg.read(save("a.csv", "```csv\n" + written(ROWS).replace("died.", "died.\0") + "```\n")))
        == EXPECTED
    )
    assert fields(mg.read(save("a.json", f"```json\n{json.dumps(ARTICLES)}\n```"))) == EXPECTED


def test_a_lone_column_keeps_its_commas(save):
    assert texts(save("a.csv", 'text\nOne, two.\n"Three, four."\n')) == ["One, two.", "Three, four."]


@pytest.mark.parametrize("cells", [['"Run," he said.', "Two."], ['"Run, he said.', 'It was 6"', "Three."]])
def test_tsv_without_quoting_may_open_a_cell_with_a_quotation_mark(save, cells):
    assert (
        texts(save("a.tsv", "id\ttext\n" + "".join(f"{n}\t{cell}\n" for n, cell in enumerate(cells))))
        == cells
    )


def test_a_long_cell_is_read(save):
    assert len(texts(save("a.csv", "id,text\n1," + "a" * 200_000))[0]) == 200_000


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,text\n1,fine\n2,one, two\n", "line 3: has 3 cells where the header has 2"),
        ('id,text\n1,"fine\nfine"\n2,"open\n3,more\n', "line 4: a quoted cell is not closed"),
        ("name,remarks\na,b\n", "--text-field. The columns are 'name', 'remarks'"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(save, content, cause):
    with pytest.raises(mg.InputError, match=cause):
        mg.read(save("a.csv", content))


def test_text_field_names_the_column_and_may_be_absent_from_other_files(save):
    path = save("a.csv", "text,Remarks\na,b\n")
    assert texts([path, save("b.json", '{"remarks": "c"}')], text_field="remarks") == ["b", "c"]
    with pytest.raises(mg.InputError, match="has no column 'notes'"):
        mg.read(path, text_field="notes")


def test_columns_of_one_name_are_all_kept(save):
    assert mg.read(save("a.csv", "text,tag,tag\na,b,c"))[0].meta == {"tag": "b", "tag (3)": "c"}


def test_random_tables_survive_being_written_out():
    rng = random.Random(0)
    for _ in range(200):
        cells = [["a" + "".join(rng.choices('x ,;|"\t\n', k=6)) + "z" for _ in "ab"] for _ in range(4)]
        text = written([["id", "text"], *cells], delimiter=rng.choice(",;\t"), lineterminator="\n")
        assert [list(row.values()) for _, row in delimited_rows(text, "a", "text".__eq__)] == cells


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "no-extension"])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps(ARTICLES),
        json.dumps(ARTICLES, indent=2),
        "\n".join(map(json.dumps, ARTICLES)),
        json.dumps({"id": "topic", "title": "Dam", "documents": ARTICLES, "references": ["r"]}),
        json.dumps([{"id": n, "documents": [article]} for n, article in enumerate(ARTICLES)]),
        json.dumps({"status": "ok", "response": {"results": ARTICLES}}),
        json.dumps([{**article, "url": None} for article in ARTICLES]),
    ],
    ids=["list", "indented", "lines", "topic", "topics", "wrapped", "nulls"],
)
def test_every_shape_of_json_gives_the_same_documents(save, name, content):
    assert fields(mg.read(save(name, content))) == EXPECTED


def test_a_news_apis_fields_are_recognised(save):
    row = {
        "title": "Dam",
        "source": {"name": "Wire"},
        "publishedAt": 1709649000,
        "link": "https://example.org",
        "content": "<p>One &amp; <b>two</b>.</p><p>Three.</p>",
    }
    (document,) = mg.read(save("a.json", json.dumps({"articles": [row]})))
    assert (document.text, document.source, document.url) == ("One & two.\n\nThree.", "Wire", row["link"])
    assert document.date == dt.datetime(2024, 3, 5, 14, 30, tzinfo=dt.UTC)


def test_texts_may_be_bare_or_in_paragraphs_or_keyed_by_id(save):
    assert texts(save("a.json", '["One.", {"text": ["Two.", "Three."]}]')) == ["One.", "Two.\n\nThree."]
    assert [doc.id for doc in mg.read(save("a.json", '{"x": {"text": "a"}, "y": {"text": "b"}}'))] == [
        "x",
        "y",
    ]


def test_a_script_in_a_cell_stays_text(save):
    text = "He typed <b>this</b>, <br>, <script>alert(1)</script> and =SUM(A1)."
    assert texts(save("a.json", json.dumps({"text": text}))) == [text]


def test_rows_with_no_text_are_counted(save):
    notes = []
    assert texts(save("a.jsonl", '{"text": "a"}\n{"text": null}\n{"txt": "c"}'), on_note=notes.append) == [
        "a"
    ]
    assert notes == [mg.Note("no-text", "passed over 2 rows with no text, starting at a.jsonl, line 2")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", '{"text": "a"}\n{"text": "b"\n{"text": "c"}', "a.jsonl, line 2: not valid JSON"),
        ("a.json", '[\n{"text": "a"},\n{text: "b"}]', "a.json, line 3: not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n{"text": 5}', "line 2: 'text' must be text, not a number"),
        ("a.json", '[{"text": "a"}, 5]', "item 2: a document must be an object or text"),
        ("a.json", '{"name": "x"}', "The fields are 'name'"),
        ("a.json", '{"text": "a", "x": ' + "[" * 200 + "]" * 200 + "}", "nested past the limit of 64"),
    ],
    ids=["line", "syntax", "number", "item", "no text", "deep"],
)
def test_bad_json_is_refused_with_its_place(save, name, content, cause):
    with pytest.raises(mg.InputError, match=cause):
        mg.read(save(name, content))
