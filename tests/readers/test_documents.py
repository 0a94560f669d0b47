import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import multigist as mg

EXAMPLES = Path(__file__).parents[2] / "examples"


def ids(*paths):
    return [document.id for document in mg.read(*paths)]


def test_a_folder_gives_its_documents_and_counts_the_rest(save):
    for name in (
        "10.txt",
        "2.TXT",
        "deep/er/a.md",
        "APW19990421.0284",
        ".hidden.txt",
        ".git/b.txt",
        "~$lock.docx",
    ):
        save(f"news/{name}", "A dam failed.")
    save("news/photo.jpg", b"\xff\xd8\xff")
    save("news/blob", bytes(range(256)) * 4)
    save("news/sitemap.xml", "<urlset/>")
    save("news/blank.txt", " \n")
    notes = []
    found = mg.read("./news/", on_note=notes.append)
    assert [doc.id for doc in found] == [
        f"./news/{n}" for n in ("2.TXT", "10.txt", "APW19990421.0284", "deep/er/a.md")
    ]
    assert [note.code for note in notes] == ["passed-over"]
    assert all(
        part in notes[0].message for part in ("7 files", "3 hidden", "3 of another type", "1 with no text")
    )


def test_the_assets_of_a_saved_page_are_not_documents(save):
    save("news/page_files/advert.html", "<p>Buy our boots today.</p>")
    save("news/page.html", "<p>A dam failed.</p>")
    assert ids("news") == ["news/page.html"]


def test_loops_of_links_and_pipes_do_not_stall_a_folder(save):
    save("news/a.txt", "A dam failed.")
    Path("news/loop").symlink_to(".")
    Path("news/broken.txt").symlink_to("nowhere")
    os.mkfifo("news/pipe.txt")
    assert ids("news") == ["news/a.txt"]


def test_paths_may_come_as_a_list_and_a_file_is_read_once(save):
    first, second = save("news/a.txt", "One."), save("news/b.txt", "Two.")
    assert ids([Path(second), first]) == ids(second, "news") == [second, first]


def test_an_id_is_the_rows_own_or_else_the_path_and_row(save):
    assert ids(save("a.csv", "id,text\n7,a\n,b\n")) == ["7", "a.csv#2"]


def test_ids_that_clash_fall_back_to_the_path_and_move_to_meta(save):
    found = mg.read(save("a.csv", "id,text\n1,a\n2,b\n"), save("b.csv", "id,text\n1,c\n3,d\n"))
    assert [(doc.id, doc.meta) for doc in found] == [
        ("a.csv#1", {"id": "1"}),
        ("2", {}),
        ("b.csv#1", {"id": "1"}),
        ("3", {}),
    ]


def test_an_id_that_looks_like_a_position_stays_distinct(save):
    assert len(set(ids(save("a.csv", "id,text\na.csv#2,a\n,b\n")))) == 2


@pytest.mark.parametrize(
    "content",
    [
        "A dam failed.",
        '{"text": "A dam failed."}\n',
        "<!DOCTYPE html><html><body><p>A dam failed.</p></body></html>",
        "<DOC>\n<TEXT>\nA dam failed.\n</TEXT>\n</DOC>",
        "date;text\n2024-03-05;A dam failed.\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_standard_input_is_known_by_its_opening(monkeypatch, content, encoding):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode(encoding))))
    assert [(doc.id, doc.text) for doc in mg.read("-")] == [("stdin", "A dam failed.")]


@pytest.mark.parametrize(
    "text", ["[Updated] A dam failed.", "{sic} A dam failed.", "<3 people hurt.", "Body, found\n"]
)
def test_prose_that_opens_like_markup_stays_prose(save, text):
    assert mg.read(save("report", text))[0].text == text


def test_nothing_to_read_is_an_error_that_says_which(save):
    with pytest.raises(mg.InputError, match=r"a.txt: is empty"):
        mg.read(save("a.txt", "\n"))
    save("photos/a.jpg", b"x")
    with pytest.raises(mg.InputError, match="photos: no documents; passed over 1 file"):
        mg.read("photos")
    for nothing in ([], "", None):
        with pytest.raises(mg.OptionError):
            mg.read(nothing)


def test_reading_text_and_tables_imports_no_heavy_library(save):
    paths = [save("a.txt", "One."), save("a.csv", "text,date\na,2024-03-05"), save("a.json", '{"text": "a"}')]
    script = f"import sys, multigist; multigist.read({paths}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"trafilatura", "lxml", "pypdfium2", "dateutil", "markdown_it"} & set(loaded.split())


def test_the_example_topics_hold_the_example_folders():
    monday, tuesday = mg.read_topics(EXAMPLES / "topics.jsonl")
    assert tuesday.since == (monday.id,)
    for topic in (monday, tuesday):
        assert [doc.text for doc in topic.documents] == [doc.text for doc in mg.read(EXAMPLES / topic.id)]


def test_no_pattern_repeats_a_group_possessively():
    """Before Python 3.11.5, and so on Debian 12, that matches wrongly. An atomic group does not."""
    sources = Path(mg.__file__).parent.rglob("*.py")
    assert [each.name for each in sources if re.search(r"(?<!\()\)[*+?]\+", each.read_text("utf-8"))] == []
