"""PDF: the words of each page, with where they stand."""

import base64
import math
import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from ctypes import c_double
from statistics import mode
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from multigist.readers import files
from multigist.readers.articles import pdf_layout
from multigist.readers.articles.pdf_layout import Line, Page
from multigist.readers.articles.raw import File, RawArticle, given, superscript, whole_characters
from multigist.records.errors import MAX_FILE_BYTES, InputError
from multigist.records.note import Note, counted

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe
# PDFium writes a hyphen at the end of a line as U+FFFE or U+0002, with no line break after it.
_WORD = re.compile(r"(\s*)([^\s\ufffe\x02]+[\ufffe\x02]?)")
_PLAIN = str.maketrans(
    {"\ufffe": "-", "\x02": "-", "\0": "", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_MAY_HOLD_MARK = re.compile(r"[\d*†‡]")
_LETTER_OR_SIGN_MARK = re.compile(r"[*∗†‡§]+|[a-df-np-z]")  # a raised e or o makes an ordinal
_NO_TITLE = re.compile(r"untitled|unknown|\(?anonymous|about:blank|microsoft word|.*\.\w{3,4}$", re.I)
_STREAM = re.compile(rb"(?<!end)stream[ \t]*(?:\r\n?|\n)")
_PROPERTIES = ("Title", "Author", "Subject", "CreationDate")
_CHUNK = 1 << 14
# As multiples of the type size.
_WIDEST_SPACE = 0.8  # a wider gap may be one between columns
_SUPERSCRIPT_RISE = 0.15
_DROP_CAPITAL = 1.8


class _Run(NamedTuple):
    """Characters with no space between them, in one size on one baseline."""

    text: str
    space: str  # what stands before it
    left: float
    right: float
    y: float
    size: float
    angle: int


def read(file: File) -> list[RawArticle]:
    _refuse_inflating(file)
    try:
        with _ONE_AT_A_TIME, closing(pdfium.PdfDocument(file.data)) as document:
            title, author, subject, created = (_about(document, key) for key in _PROPERTIES)
            pages, scanned = _pages(document, file.name)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(f"{file.name}: the PDF is encrypted; save a copy without a password") from None
        raise InputError(f"{file.name}: the PDF is corrupt or cut short") from None
    heading, text, page_starts = pdf_layout.flowed(pages)
    if not text or len(scanned) == len(pages):
        raise InputError(f"{file.name}: the PDF has no text; if it is scanned, run OCR on it first")
    if scanned:
        pages_lost = f"{counted(len(scanned), 'page')} with a picture and no text, from page {scanned[0]}"
        file.on_note(Note("scanned-pages", f"{file.name}: passed over {pages_lost}"))
    headline = heading or (None if _NO_TITLE.match(title) else title or None)
    # The day that a file was made is not the day that its report came out, so it is not the date.
    meta = given(author=author, subject=subject, created=created, page_starts=page_starts)
    return [RawArticle(file.name, text, headline=headline, meta=meta)]


def _refuse_inflating(file: File) -> None:
    """PDFium has no limit of its own. It leaves pictures packed, so they count only one at a time."""
    total, data = 0, memoryview(file.data)
    starts = [found.end() for found in _STREAM.finditer(file.data)]
    for start, end in zip(starts, [*starts[1:], len(data)], strict=False):
        about = file.data[max(0, start - 500) : start].rpartition(b"obj")[2]
        content = data[start:end]
        with suppress(ValueError):
            if re.search(rb"/A(?:SCII)?85", about):
                content = memoryview(base64.a85decode(bytes(content).partition(b"~")[0]))
            elif re.search(rb"/ASCIIHex|/AHx", about):
                content = memoryview(bytes.fromhex(bytes(content).partition(b">")[0].decode()))
        size = 0
        pieces: Iterator[bytes | memoryview] = iter([content])
        for _ in range(max(1, about.count(b"/Fl"))):
            pieces = _inflated(pieces)
        for piece in pieces:
            size += len(piece)
            if total + size > MAX_FILE_BYTES:
                raise files.too_large(file.name)
        total += 0 if re.search(rb"/Subtype\s*/Image", about) else size


def _inflated(pieces: Iterator[bytes | memoryview]) -> Iterator[bytes]:
    stream = zlib.decompressobj()
    with suppress(zlib.error):
        for chunk in (piece[at : at + _CHUNK] for piece in pieces for at in range(0, len(piece), _CHUNK)):
            yield stream.decompress(chunk)
            if stream.eof:
                return


def _about(document: pdfium.PdfDocument, key: str) -> str:
    try:
        return " ".join(document.get_metadata_value(key).split())
    except UnicodeDecodeError:
        return ""


def _pages(document: pdfium.PdfDocument, name: str) -> tuple[list[Page], list[int]]:
    """The pages, and the numbers of those that are only a picture."""
    pages, scanned, size = [], [], 0
    for number, page in enumerate(document, 1):
        with closing(page), closing(page.get_textpage()) as characters:
            size += characters.count_chars()
            if size > MAX_FILE_BYTES:
                raise files.too_large(name)
            runs = list(_Characters(characters).runs())
            if not runs and any(page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])):
                scanned.append(number)
            # Text at another angle than the page's is a stamp or a watermark.
            angle = mode([run.angle for run in runs] or [0])
            left, bottom, right, top = page.get_bbox()
            across, up = zip(_turned(left, bottom, angle), _turned(right, top, angle), strict=True)
            lines = _lines([run for run in runs if run.angle == angle], number)
            pages.append(Page(lines, min(across), max(across), min(up), max(up)))
    return pages, scanned


def _turned(x: float, y: float, angle: int) -> tuple[float, float]:
    """A point as seen with text at this angle upright."""
    if not angle:
        return x, y
    cosine, sine = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cosine + y * sine, y * cosine - x * sine


class _Characters:
    def __init__(self, page: pdfium.PdfTextPage) -> None:
        self._page, self._handle = page, page.raw
        self._x, self._y, self._matrix, self._box = c_double(), c_double(), raw.FS_MATRIX(), raw.FS_RECTF()

    def runs(self) -> Iterator[_Run]:
        # PDFium counts in UTF-16, so other characters are kept in halves for now.
        text = re.sub("[\U00010000-\U0010ffff]", _halves, self._page.get_text_range())
        for word in _WORD.finditer(text.rstrip()):
            (start, end), space = word.span(2), word[1]
            places = [self._place(start), self._place(end - 1)]
            if places[0] == places[1] and not _MAY_HOLD_MARK.search(text, start + 1, end - 1):
                yield self._run(text, start, end, space, places[0])
                continue
            places = [self._place(at) for at in range(start, end)]
            first = start
            for at, place in enumerate([*places[1:], None], start + 1):
                if place != places[first - start]:
                    yield self._run(text, first, at, space, places[first - start])
                    first, space = at, ""

    def _place(self, at: int) -> tuple[float, float, int]:
        """A character's baseline, size and angle."""
        index, matrix = raw.FPDFText_GetCharIndexFromTextIndex(self._handle, at), self._matrix
        raw.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        size = raw.FPDFText_GetFontSize(self._handle, index)
        degrees = math.degrees(math.atan2(matrix.b * size, matrix.a * size))
        angle = round(degrees / 15) * 15 % 360 if degrees == degrees else 0  # a scan is a little askew
        size = abs(size) * math.hypot(matrix.c, matrix.d)
        return round(_turned(self._x.value, self._y.value, angle)[1], 1), max(1.0, round(size, 1)), angle

    def _run(self, text: str, start: int, end: int, space: str, place: tuple[float, float, int]) -> _Run:
        box, edges = self._box, []
        for at in (start, end - 1):
            index = raw.FPDFText_GetCharIndexFromTextIndex(self._handle, at)
            raw.FPDFText_GetLooseCharBox(self._handle, index, box)
            edges += [_turned(box.left, box.bottom, place[2])[0], _turned(box.right, box.top, place[2])[0]]
        return _Run(text[start:end], space, min(edges), max(edges), *place)


def _halves(character: re.Match[str]) -> str:
    high, low = divmod(ord(character[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)


def _lines(runs: list[_Run], page: int) -> list[Line]:
    """Runs that follow each other closely on one baseline, as lines."""
    groups: list[list[_Run]] = []
    for run in runs:
        last = groups[-1][-1] if groups else run
        size = max(run.size, last.size)
        gap = max(run.left - last.right, last.left - run.right)  # some scripts run from right to left
        is_capital = len(last.text) == 1 and last.text.isupper() and last.size > _DROP_CAPITAL * run.size
        is_level = abs(run.y - last.y) < (1.1 if is_capital else 0.6) * size
        if groups and is_level and gap < _WIDEST_SPACE * size:
            if is_capital:
                groups[-1][-1] = last._replace(y=run.y, size=run.size)
            is_spaced = " " in run.space or (bool(run.space) and gap > 0.1 * size and not is_capital)
            groups[-1].append(run._replace(space=" " * is_spaced))
        else:
            groups.append([run._replace(space="")])
    return [line for group in groups if (line := _line(group, page)).text]


def _line(runs: list[_Run], page: int) -> Line:
    size = pdf_layout.typical([(run.size, len(run.text)) for run in runs], share=0.2)
    y = pdf_layout.typical([(run.y, len(run.text)) for run in runs if run.size == size])
    pieces: list[str] = []
    for run in runs:
        rise = (run.y - y) / size
        is_raised = rise > _SUPERSCRIPT_RISE * (1 if run.size < size else 2)
        is_mark = is_raised and pieces and _LETTER_OR_SIGN_MARK.fullmatch(run.text)
        pieces.append("" if is_mark else run.space + (superscript(run.text) if is_raised else run.text))
    text = whole_characters("".join(pieces).translate(_PLAIN))
    return Line(text.strip(), min(run.left for run in runs), max(run.right for run in runs), y, size, page)
