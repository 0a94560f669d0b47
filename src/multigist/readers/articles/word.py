"""DOCX, read as it stands with all tracked changes accepted."""

import io
import zipfile
import zlib
from collections.abc import Iterator

from lxml import etree

from multigist.readers import files
from multigist.readers.articles.drafts import Draft, File, paragraphs, raised
from multigist.readers.markup import Element, parse_xml, text_of
from multigist.records.errors import MAX_FILE_BYTES, InputError

_ENCRYPTED_OR_OLD = b"\xd0\xcf\x11\xe0"
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_NOT_PROSE_STYLES = ("caption", "toc ", "header", "footer", "source code", "html preformatted")


def drafts(file: File) -> list[Draft]:
    if file.data.startswith(_ENCRYPTED_OR_OLD):
        raise InputError(f"{file.name}: is encrypted, or in Word's old format; save it as a plain .docx")
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            body, styles, about = _parts(archive, file.name)
    except InputError:  # a ValueError too
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise InputError(f"{file.name}: the DOCX file is corrupt or cut short") from None
    blocks = list(_blocks(body, {_value(style, "styleId"): _setting(style, "{*}name") for style in styles}))
    headline = text_of(about.find("{*}title")) or None
    if blocks[1:] and blocks[0][0] in ("title", "heading 1"):
        headline = " ".join(blocks.pop(0)[1].split())
    # The day that a file, or its template, was made is not the day that its report came out.
    names = {"author": "creator", "subject": "subject", "created": "created"}
    meta = {key: value for key, name in names.items() if (value := text_of(about.find(f"{{*}}{name}")))}
    return [Draft(file.name, paragraphs(text for _, text in blocks), headline=headline, meta=meta)]


def _parts(archive: zipfile.ZipFile, name: str) -> list[Element]:
    """The document, its styles and its properties."""
    sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
    main = next((part for part in sizes if part.startswith("word/document") and part.endswith(".xml")), None)
    if not main:
        raise files.OtherTypeError(
            f"{name}: is a zip file but not a DOCX; unpack it, or save it as CSV or text"
        )
    parts = (main, "word/styles.xml", "docProps/core.xml")
    if sum(sizes.get(part, 0) for part in parts) > MAX_FILE_BYTES:
        raise files.too_large(name)
    return [
        parse_xml(files.decode(archive.read(part), name) if part in sizes else "<none/>", f"{name}: {part}")
        for part in parts
    ]


def _blocks(body: Element, style_names: dict[str, str]) -> Iterator[tuple[str, str]]:
    """The style and the text of each paragraph."""
    # Fallback repeats a text box for old readers.
    etree.strip_elements(body, "{*}Fallback", "{*}del", "{*}moveFrom")
    for paragraph in list(body.iter("{*}p")):
        style = style_names.get(_setting(paragraph, "{*}pPr/{*}pStyle"), "").lower()
        runs = (run for run in paragraph.iter("{*}r") if next(run.iterancestors("{*}p")) is paragraph)
        text = "".join(_run_text(run) for run in runs if not _is_hidden(run))
        if text.strip() and not style.startswith(_NOT_PROSE_STYLES):
            yield style, text


def _run_text(run: Element) -> str:
    text = "".join(map(_character, run))
    return raised(text) if _setting(run, "{*}rPr/{*}vertAlign") == "superscript" else text


def _character(part: Element) -> str:
    kind = part.tag.rpartition("}")[2]
    return part.text or "" if kind == "t" else _CHARACTERS.get(kind, "")


def _is_hidden(run: Element) -> bool:
    vanish = run.find("{*}rPr/{*}vanish")
    return vanish is not None and _value(vanish) not in ("0", "false", "off")


def _setting(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else _value(found)


def _value(element: Element, attribute: str = "val") -> str:
    """Attributes share their element's namespace, of which Word has two."""
    return element.get(element.tag[: element.tag.find("}") + 1] + attribute, "")
