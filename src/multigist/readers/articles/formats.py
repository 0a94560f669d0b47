"""Which reader a file needs. A new format is one module with `drafts(file)` and one line here."""

import re
from collections.abc import Iterable
from importlib import import_module

from multigist.readers.articles.drafts import Draft, File
from multigist.readers.files import OtherTypeError, names_a_type, suffix_of

_SUFFIXES = {
    "text": ".txt .text .rtf",
    "markdown": ".md .markdown",
    "webpage": ".html .htm .xhtml",
    "pdf": ".pdf",
    "word": ".docx",
    "rows": ".json .jsonl .ndjson .csv .tsv .xlsx .xlsm .parquet",
    "feeds": ".rss .atom",
    "mail": ".eml .mbox .mbx .mht .mhtml",
    "nist": ".sgml .sgm .xml .rdf",
}
READERS = {suffix: reader for reader, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}

_SNIFFED_BYTES = 1 << 15
_SIGNATURES = {"pdf": rb"\s*%PDF-", "rows": rb"PAR1\x15"}
_NOT_READ = {
    "an encrypted Office file, or one in an old format (.doc, .xls, .msg)": rb"\xd0\xcf\x11\xe0",
    "an OpenDocument or EPUB file": rb"PK\x03\x04.{26}mimetype",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP",
    "a recording": rb"ID3[\x02-\x04]|OggS\0|RIFF....(?:WAVE|AVI)|\0...ftyp",
    "an archive": rb"7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]",
    "a database or an Outlook store": rb"SQLite format 3\0|!BDN",
    "a calendar or a contact card": rb"BEGIN:V(?:CALENDAR|CARD)",
    "PostScript": rb"%!PS",
    "a web archive": rb"WARC/\d|bplist00",
    "a message of Apple Mail": rb"\d+ *\n(?:Return-Path|Delivered-To|Received|From|Content-Type): ",
}
# How each format opens, past any declarations and comments.
_PROLOGUE = r"\s*(?:(?:<\?[^>]*>|<!--(?s:.*?)-->|<!doctype\s+(?!html)[^>\[]*(?:\[[^\]]*\]\s*)?>)\s*)*+"
_HEADERS = r"(?:[\w-]+:.*\n(?:[ \t].*\n)*+)*?"
_OPENINGS = {
    "rtf": r"\s*\{\\rtf",
    "news_xml": _PROLOGUE + r"(?=<(?!!doctype|html)\w)(?s:.*?)<(?:\w+:)?(?:ppsarticle|articleDoc|nitf)[\s>]",
    "feeds": _PROLOGUE + r"<(?:(?:\w+:)?(?:rss|feed)[\s>]|rdf:RDF\s(?s:.*?)<(?:\w+:)?channel[\s>])",
    "mail": rf"\s*+(?:From \S.*\d\d:\d\d.*\n[\w-]+:|(?={_HEADERS}From:){_HEADERS}"
    r"(?:Message-ID|MIME-Version|Received|Content-Type|Subject):"
    rf"|{_HEADERS}From: .*@.*\n[\w-]+: )",
    "webpage": _PROLOGUE + r"<(?:!doctype\s+html|(?:html|head|body|meta|title|main|div|h1|p)[\s>])",
    "nist": _PROLOGUE + r"(?:<\w[^>]*>\s*)?<doc[\s>]",
    # JSON, or a line of bare names of which one names the text.
    "rows": r'\s*(?:\[\s*)?\{\s*"|\s*\[\s*"[^\n]*"\s*[,\]]|'
    r'(?=(?:[^\n]*[,;\t])?"?(?:text|body|content)"?[,;\t\n])'
    r'(?:(?:[\w"][\w "]{0,30})?[,;\t])+[\w"][\w "]{0,30}\n',
}
_ROOT = re.compile(_PROLOGUE + r"<([a-z][\w:.-]{0,60})[\s/>]", re.I)
_HTML_ROOTS = frozenset(
    "article section span a b i em strong h2 h3 ul ol table blockquote pre font center".split()
)


def _reader_for(file: File) -> str:
    """By how the content opens, where that leaves no doubt; or else by the extension."""
    if reader := _by_signature(file):
        return reader
    head = _ascii(file.data[:_SNIFFED_BYTES])
    found = next((reader for reader, opening in _OPENINGS.items() if re.match(opening, head, re.I)), None)
    by_suffix = READERS.get(suffix_of(file.name))
    if by_suffix and by_suffix not in ("text", "nist") and found not in ("rtf", "feeds", "news_xml"):
        return by_suffix
    if found and not (found == "rows" and by_suffix and head.lstrip()[0] not in "[{"):
        return found
    if not (root := _ROOT.match(head)):
        return by_suffix or "text"
    if re.search(rb"(?i)<doc[\s>]", file.data):
        return "nist"
    if (
        root[1].lower() in _HTML_ROOTS
        and re.search(r"<(?:p|br|h\d|li|td)[\s/>]|\A\s*<article[^>]*>\s*[^<\s]", head, re.I)
        and by_suffix != "nist"
    ):
        return "webpage"
    is_closed = _ascii(file.data[-400:]).rstrip().endswith((f"</{root[1]}>", "/>"))
    if is_closed or by_suffix == "nist" or head.lstrip()[1] in "?!":
        raise OtherTypeError(f"{file.name}: is XML of a kind that is not read, with the root <{root[1]}>")
    return "text"


def _by_signature(file: File) -> str | None:
    for kind, signature in _NOT_READ.items():
        if re.match(signature, file.data[:1000], re.S):
            raise OtherTypeError(f"{file.name}: is {kind}, which is not read; export it in another format")
    if file.data.startswith(b"PK\x03\x04"):
        return "rows" if b"xl/workbook" in file.data and b"word/document" not in file.data else "word"
    return next((reader for reader, signature in _SIGNATURES.items() if re.match(signature, file.data)), None)


def _ascii(data: bytes) -> str:
    """The openings are ASCII, so dropping zero bytes and byte-order marks serves for every encoding."""
    return re.sub(r"\r\n?", "\n", data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1"))


def may_be_sgml(path: str) -> bool:
    suffix = suffix_of(path)
    return READERS.get(suffix) == "nist" or not names_a_type(suffix)


def drafts(file: File) -> Iterable[Draft]:
    found: Iterable[Draft] = import_module(f"multigist.readers.articles.{_reader_for(file)}").drafts(file)
    return found
