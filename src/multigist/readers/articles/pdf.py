"""PDF: the lines of each page, with where they stand."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium
from pypdfium2 import raw

from multigist.readers import files
from multigist.readers.articles import layout
from multigist.readers.articles.drafts import Draft, File
from multigist.records.errors import MAX_FILE_BYTES, InputError
from multigist.records.note import Note, counted

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe
# PDFium writes a hyphen at the end of a line as U+FFFE or U+0002, with no line break after it.
_LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_PLAIN = str.maketrans(
    {"\ufffe": "-", "\x02": "-", "\0": "", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_NO_TITLE = re.compile(r"untitled|unknown|\(?anonymous|about:blank|microsoft word|.*\.\w{3,4}$", re.I)


def drafts(file: File) -> list[Draft]:
    try:
        with _ONE_AT_A_TIME, closing(pdfium.PdfDocument(file.data)) as document:
            about = {key: _about(document, key) for key in ("Title", "Author", "Subject", "CreationDate")}
            pages, scanned = _pages(document, file.name)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(f"{file.name}: the PDF is encrypted; save a copy without a password") from None
        raise InputError(f"{file.name}: the PDF is corrupt or cut short") from None
    heading, text = layout.article(pages)
    if not text or len(scanned) == len(pages):
        raise InputError(f"{file.name}: the PDF has no text; if it is scanned, run OCR on it first")
    if scanned:
        pages_lost = f"{counted(len(scanned), 'page')} with a picture and no text, from page {scanned[0]}"
        file.on_note(Note("scanned-pages", f"{file.name}: passed over {pages_lost}"))
    title = about.pop("Title")
    headline = heading or (None if _NO_TITLE.match(title) else title or None)
    # The day that a file was made is not the day that its report came out, so it is not the date.
    meta = {key.lower().replace("creationdate", "created"): value for key, value in about.items() if value}
    return [Draft(file.name, text, headline=headline, meta=meta)]


def _about(document: pdfium.PdfDocument, key: str) -> str:
    try:
        return " ".join(document.get_metadata_value(key).split())
    except UnicodeDecodeError:
        return ""


def _pages(document: pdfium.PdfDocument, name: str) -> tuple[list[layout.Page], list[int]]:
    """The pages, and the numbers of those that are only a picture."""
    pages, scanned, size = [], [], 0
    for number, page in enumerate(document, 1):
        with closing(page), closing(page.get_textpage()) as characters:
            size += characters.count_chars()
            if size > MAX_FILE_BYTES:
                raise files.too_large(name)
            lines = list(_lines(characters))
            if not lines and any(page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])):
                scanned.append(number)
            _, bottom, _, top = page.get_bbox()
            pages.append(layout.Page(lines, bottom, top))
    return pages, scanned


def _lines(characters: pdfium.PdfTextPage) -> Iterator[layout.Line]:
    text = characters.get_text_range()
    at = units = 0
    for found in _LINE.finditer(text):
        line = found[0].rstrip()
        units += _utf16_length(text[at : found.start()])
        at = found.start()
        first, last = (
            characters.get_charbox(
                max(0, raw.FPDFText_GetCharIndexFromTextIndex(characters, unit)), loose=True
            )
            for unit in (units, units + _utf16_length(line[:-1]))
        )
        size = max(1.0, min(first[3] - first[1], last[3] - last[1]))  # the smaller, in case of a drop capital
        yield layout.Line(line.translate(_PLAIN), left=first[0], right=last[2], y=last[1], size=size)


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
