import gzip
import io
import sys

import pytest

import multigist as mg
from multigist.readers import files, jsonl, markup

TEXT = "The café’s roof fell in on Monday.\n\nRepairs will cost £40,000 – “a fortune”, said señor Ruiz.\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_encoding_and_line_end_gives_the_same_text_and_rows(save, encoding, line_end):
    assert files.read_text(save("a.txt", TEXT.replace("\n", line_end).encode(encoding))) == TEXT
    rows = '{"a": "the café’s roof"}\n\n  \n[2]'.replace("\n", line_end)
    assert list(jsonl.rows(save("a.jsonl", rows.encode(encoding)))) == [
        (1, {"a": "the café’s roof"}),
        (4, [2]),
    ]


def test_russian_in_windows_1251_is_read(save):
    text = "В понедельник в городе обрушился мост, сообщила полиция. Никто не пострадал."
    assert files.read_text(save("a.txt", text.encode("cp1251"))) == text


def test_plain_text_is_kept_as_it_is(save):
    text = "  Cafe\u0301\xa0fire <script>x</script> [x](y)\nwrapped \x1b[31mred\x1b[0m\n"
    assert mg.read(save("a.txt", text))[0].text == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_after_a_long_ascii_opening_is_read(save, encoding):
    text = "The river rose. " * 80_000 + TEXT
    assert files.read_text(save("a.txt", text.encode(encoding))).endswith(TEXT)


def test_a_stream_may_leave_ascii_after_its_head(save):
    path = save("a.jsonl", f'"{"a" * 1_100_000}"\n"é"\n')
    assert list(jsonl.rows(path))[1] == (2, "é")


def test_gzip_is_known_by_its_content_on_standard_input_too(save, monkeypatch):
    packed = gzip.compress(TEXT.encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(packed)))
    assert files.read_text("-") == files.read_text(save("a.txt.gz", packed)) == TEXT


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(TEXT.encode())[:-12], "damaged gzip"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is a picture"),
    ],
)
def test_an_unreadable_file_is_named_with_the_cause(save, content, cause):
    with pytest.raises(mg.InputError, match=f"^a.txt: .*{cause}"):
        mg.read(save("a.txt", content))


@pytest.mark.parametrize("name", ["absent.txt", "x" * 5000])
def test_a_missing_file_is_named(name):
    with pytest.raises(mg.InputError, match=f"^{name}: cannot be read"):
        mg.read(name)


def test_a_file_that_inflates_past_the_limit_is_refused(save):
    path = save("bomb.txt.gz", gzip.compress(b"a" * 1_000_000) * 2_000)
    with pytest.raises(mg.LimitError, match="200 MB"):
        mg.read(path)


def test_in_a_stream_the_limit_is_on_a_line(save, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 100)
    assert len(list(jsonl.rows(save("a.jsonl", "[1]\n" * 100)))) == 100
    with pytest.raises(mg.LimitError, match="line 2"):
        list(jsonl.rows(save("a.jsonl", "1\n" + " " * 200)))


def test_endless_blank_lines_are_refused(save, monkeypatch):
    monkeypatch.setattr(files, "MAX_BLANK_LINES", 10)
    with pytest.raises(mg.LimitError, match="blank lines"):
        list(jsonl.rows(save("a.jsonl", "\n" * 20)))
    with pytest.raises(mg.LimitError, match="blank lines"):
        mg.read(save("a.csv", "text" + "\n" * 20))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"a": 1', "not valid JSON"),
        ('{"a": 1} x', "extra text at column 10"),
        ('{"a": 1,}', "a comma has nothing after it"),
        ("// a remark", "allows no comment"),
        ("[" * 100_000, "nested past the limit"),
        ("9" * 5000, "limit on digits"),
    ],
    ids=["cut", "extra", "comma", "comment", "deep", "long"],
)
def test_a_bad_line_is_named_and_the_rest_can_go_on(save, line, cause):
    path, errors = save("a.jsonl", f"1\n{line}\n3\n"), []
    with pytest.raises(mg.InputError, match=f"^a.jsonl, line 2: .*{cause}"):
        list(jsonl.rows(path))
    assert list(jsonl.rows(path, errors.append)) == [(1, 1), (3, 3)]
    assert len(errors) == 1


def test_nan_is_absent_and_half_an_emoji_is_replaced(save):
    path = save("a.jsonl", '[NaN, "\\ud83d", "\\ud83d\\ude00", "a\u2028b"]')
    assert list(jsonl.rows(path)) == [(1, [None, "\ufffd", "😀", "a\u2028b"])]


def test_xml_may_have_a_dtd_a_stale_encoding_and_bare_ampersands():
    text = '<?xml version="1.0" encoding="ISO-8859-1"?>\n'
    text += "<!DOCTYPE a [<!ELEMENT a ANY>]>\n<a>é & &lt;<![CDATA[&]]></a>"
    root = markup.parse_xml(text, "a.xml")
    assert (root.text, root.sourceline) == ("é & <&", 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', "line 1: declares an XML entity"),
        ("<a>" * 1000 + "</a>" * 1000, "nested past the limit"),
        ("<a>\n<b></a>", "line 2: not valid XML"),
        ("", "not valid XML"),
    ],
    ids=["entity", "deep", "mismatched", "empty"],
)
def test_bad_xml_is_refused(text, cause):
    with pytest.raises(mg.InputError, match=cause):
        markup.parse_xml(text, "a.xml")


def test_an_outside_dtd_is_not_loaded(save):
    save("outside.dtd", '<!ENTITY e "leaked">')
    assert markup.read_xml(save("a.xml", '<!DOCTYPE a SYSTEM "outside.dtd"><a>&e;</a>')).text == "&e;"


@pytest.mark.parametrize(
    ("declared", "saved", "text"),
    [
        ("ISO-8859-2", "iso-8859-2", "The ferry left Łeba."),
        ("iso-8859-15", "iso-8859-15", "It cost €5 million."),
        ("iso-8859-2", "utf-8", "The ferry left Łeba."),
        ("iso-8859-1", "cp1252", TEXT),
    ],
)
@pytest.mark.parametrize("opening", ['<?xml version="1.0" encoding="{}"?>', "<meta charset={}>"])
def test_markup_is_read_in_the_encoding_that_it_declares_unless_saved_again(opening, declared, saved, text):
    assert files.decode((opening.format(declared) + text).encode(saved), "a").endswith(text)
