"""Which reader a file needs. A new format is one module with `drafts(file)` and one line here."""

import re
from collections.abc import Iterable
from importlib import import_module

from multigist.readers.articles.drafts import Draft, File
from multigist.readers.files import OtherTypeError, suffix_of

_SUFFIXES = {
    "text": ".txt .text",
    "markdown": ".md .markdown",
    "webpage": ".html .htm .xhtml",
    "pdf": ".pdf",
    "word": ".docx",
    "rows": ".json .jsonl .ndjson .csv .tsv .xlsx .xlsm .parquet",
    "feeds": ".rss .atom",
    "nist": ".sgml .sgm .xml .rdf",
}
READERS = {suffix: reader for reader, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}

# An extension that names a type of file, unlike the end of APW19990421.0284 or of "Report no. 4".
_TYPE_SUFFIX = re.compile(r"\.(?:[a-z][a-z\d]{0,9}|7z)")
_SIGNATURES = {b"%PDF-": "pdf", b"PAR1\x15": "rows"}
_SNIFFED_BYTES = 1 << 15
# How each format opens, past any declarations and comments.
_PROLOGUE = r"\s*(?:(?:<\?[^>]*>|<!--(?s:.*?)-->|<!doctype\s+(?!html)[^>\[]*(?:\[[^\]]*\]\s*)?>)\s*)*+"
_OPENINGS = {
    "feeds": _PROLOGUE + r"<(?:(?:\w+:)?(?:rss|feed)[\s>]|rdf:RDF\s(?s:.*?)<(?:\w+:)?channel[\s>])",
    "webpage": _PROLOGUE + r"<(?:!doctype\s+html|(?:html|head|body|meta|title|article|main|div|h1|p)[\s>])",
    "nist": _PROLOGUE + r"(?:<\w[^>]*>\s*)?<doc[\s>]|\s*<(?:\?xml|!doctype)",
    # JSON, or a line of bare names of which one names the text.
    "rows": r'\s*(?:\[\s*)?\{\s*"|\s*\[\s*"[^\n]*"\s*[,\]]|'
    r'(?=(?:[^\n]*[,;\t])?"?(?:text|body|content)"?[,;\t\r\n])'
    r'(?:(?:[\w"][\w "]{0,30})?[,;\t])+[\w"][\w "]{0,30}\r?\n',
}


def _reader_for(file: File) -> str:
    """By the extension, or else by how the content opens."""
    for signature, reader in _SIGNATURES.items():
        if file.data.startswith(signature):
            return reader
    if file.data.startswith(b"PK\x03\x04"):
        return "rows" if b"xl/workbook" in file.data and b"word/document" not in file.data else "word"
    if file.data.startswith(b"{\\rtf"):
        raise OtherTypeError(f"{file.name}: is RTF; save it as DOCX or plain text")
    # The openings are ASCII, so dropping zero bytes and byte-order marks serves for every encoding.
    head = file.data[:_SNIFFED_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1")
    found = next((reader for reader, opening in _OPENINGS.items() if re.match(opening, head, re.I)), "text")
    by_suffix = READERS.get(suffix_of(file.name), found)
    return found if found == "feeds" or (by_suffix, found) == ("text", "nist") else by_suffix


def names_a_type(suffix: str) -> bool:
    return bool(_TYPE_SUFFIX.fullmatch(suffix))


def may_be_sgml(path: str) -> bool:
    suffix = suffix_of(path)
    return READERS.get(suffix) == "nist" or not names_a_type(suffix)


def drafts(file: File) -> Iterable[Draft]:
    found: Iterable[Draft] = import_module(f"multigist.readers.articles.{_reader_for(file)}").drafts(file)
    return found
