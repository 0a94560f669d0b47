"""Files and folders to Documents, each file through the reader of its format."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from importlib import import_module

from msgspec import Struct

from multigist.readers import files
from multigist.readers.articles.raw import File, RawArticle, distinct, with_text
from multigist.readers.files import OtherTypeError, Readable
from multigist.records.document import Document
from multigist.records.errors import InputError, LimitError, OptionError
from multigist.records.note import Note, OnNote, counted

# By reader. A new format is one module in `articles` with `read(file)`, and one line here.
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
_READERS = {suffix: reader for reader, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}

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
_PROLOGUE = r"\s*(?>(?:(?:<\?[^>]*>|<!--(?s:.*?)-->|<!doctype\s+(?!html)[^>\[]*(?:\[[^\]]*\]\s*)?>)\s*)*)"
_HEADERS = r"(?:[\w-]+:.*\n(?>(?:[ \t].*\n)*))*?"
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


def read(
    *paths: Readable | Iterable[Readable],
    text_field: str | None = None,
    on_note: OnNote | None = None,
    limit: int | None = None,
) -> list[Document]:
    """The documents in files, folders and their subfolders, open binary files, or standard input (`-`).

    A document's id is its own (a row's `id`, a DOCNO) unless another document has the same. Otherwise it
    is the path as given, or an open file's `name`, with #1, #2 and so on where the file holds several.
    `text_field` names the column or key that holds the text. `on_note` is told what was passed over.
    Past `limit` documents, reading stops with a LimitError.
    """
    return read_all_but(_flattened(paths), (), text_field, on_note, limit)


def read_all_but(
    given: Iterable[Readable],
    left_out: Iterable[str],
    text_field: str | None,
    on_note: OnNote | None,
    limit: int | None = None,
    allows: files.Allows | None = None,
) -> list[Document]:
    """`allows` is asked about everything that is found inside a folder."""
    reading = _Reading(text_field, on_note or (lambda note: None), limit, {*map(os.path.realpath, left_out)})
    given = list(given)
    for path in given:
        if isinstance(path, str | os.PathLike) and files.is_folder(path):
            for inner in files.walk(path, reading.skip, allows):
                reading.add(inner, named=False)
        else:
            reading.add(path, named=True)
    if not reading.found:
        names = ", ".join(map(files.name_of, given[:3])) + (" and others" if given[3:] else "")
        if len(given) == 1 and not files.is_folder(given[0]):
            raise InputError(f"{names}: is empty, or holds no article text")
        raise InputError(f"{names}: no documents" + (f"; {reading.passed_over()}" if reading.skipped else ""))
    if reading.skipped:
        reading.on_note(Note("passed-over", reading.passed_over()))
    found = reading.found
    uses = Counter(each.id or position for position, each in found)
    ids = distinct(each.id if each.id and uses[each.id] == 1 else position for position, each in found)
    return [each.document(id) for id, (_, each) in zip(ids, found, strict=True)]


def _flattened(paths: Iterable[Readable | Iterable[Readable]]) -> list[Readable]:
    flat: list[Readable] = []
    for group in paths:
        is_several = isinstance(group, Iterable) and not isinstance(group, str | bytes)
        flat += group if is_several and not hasattr(group, "read") else [group]  # type: ignore[arg-type, list-item]
    if not flat:
        raise OptionError("no file or folder was given")
    for path in flat:
        is_path = isinstance(path, str | os.PathLike) and os.fspath(path) and "\0" not in os.fspath(path)
        if not is_path and not hasattr(path, "read"):
            raise OptionError(f"{str(path)[:80]!r} is neither a path nor an open file")
    return flat


class _Reading(Struct):
    """One call of `read`: what it has seen, found and passed over."""

    text_field: str | None
    on_note: OnNote
    limit: int | None
    seen: set[object]
    found: list[tuple[str, RawArticle]] = []  # each after the id that its position gives it
    skipped: dict[str, list[str]] = {}

    def skip(self, path: Readable, why: str) -> None:
        self.skipped.setdefault(why, []).append(files.name_of(path))

    def passed_over(self) -> str:
        kinds = ", ".join(
            f"{len(names):,} {why} ({names[0]}{', …' if names[1:] else ''})"
            for why, names in self.skipped.items()
        )
        return f"passed over {counted(sum(map(len, self.skipped.values())), 'file')}: {kinds}"

    def add(self, path: Readable, named: bool) -> None:
        real = os.path.realpath(path) if isinstance(path, str | os.PathLike) else id(path)
        if real in self.seen:
            return
        articles = self._articles(path, named)
        if articles is None:
            self.skip(path, "of another type")
            return
        self.seen.add(real)
        name, kept = files.name_of(path), with_text(articles, self.on_note)
        if not kept:
            self.skip(path, "with no text")
        self.found += [(name if len(articles) == 1 else f"{name}#{row}", each) for row, each in kept]

    def _articles(self, path: Readable, named: bool) -> list[RawArticle] | None:
        """None for a file in a folder that is of no type that we read."""
        suffix = files.suffix_of(path)
        if not named and suffix not in _READERS and files.names_a_type(suffix):
            return None
        file = File(files.name_of(path), files.read_bytes(path), self.text_field, self.on_note)
        articles, count = [], len(self.found)
        try:
            for article in import_module(f"multigist.readers.articles.{_reader_for(file)}").read(file):
                articles.append(article)
                count += bool(article.text)
                if self.limit is not None and count > self.limit:
                    raise LimitError(f"{article.place}: past the limit of {counted(self.limit, 'document')}")
        except OtherTypeError:
            if named or (suffix in _READERS and suffix not in (".xml", ".rdf")):
                raise
            return None
        return articles


def _reader_for(file: File) -> str:
    """By how the content opens, where that leaves no doubt; or else by the extension."""
    if reader := _by_signature(file):
        return reader
    head = _ascii(file.data[:_SNIFFED_BYTES])
    found = next((reader for reader, opening in _OPENINGS.items() if re.match(opening, head, re.I)), None)
    by_suffix = _READERS.get(files.suffix_of(file.name))
    if by_suffix and by_suffix not in ("text", "nist") and found not in ("rtf", "feeds", "news_xml"):
        return by_suffix
    if found and not (found == "rows" and by_suffix and head.lstrip()[0] not in "[{"):
        return found
    if not (root := _ROOT.match(head)):
        return by_suffix or "text"
    if re.search(rb"(?i)<doc[\s>]", file.data):
        return "nist"
    has_html_blocks = re.search(r"<(?:p|br|h\d|li|td)[\s/>]|\A\s*<article[^>]*>\s*[^<\s]", head, re.I)
    if root[1].lower() in _HTML_ROOTS and has_html_blocks and by_suffix != "nist":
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
    suffix = files.suffix_of(path)
    return _READERS.get(suffix) == "nist" or not files.names_a_type(suffix)
