"""XML, parsed so that no entity is expanded and nothing is fetched."""

import io
import re
import zipfile
import zlib

from lxml import etree

from multigist.readers import files
from multigist.records.errors import MAX_FILE_BYTES, InputError, LimitError

Element = etree._Element

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>")
# Characters that XML forbids and that pasted text holds all the same.
CONTROL = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_BARE_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)", re.S
)
_BARE_HTML = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|<((?:br|hr|img)\b[^<>]*+)(?<!/)>(?!</(?:br|hr|img))|<(?=[\s\d=])", re.S
)
# A prefix that was never declared, and text after the root element.
_HARMLESS = ("NS_ERR_UNDEFINED_NAMESPACE", "ERR_DOCUMENT_END")


def read_xml(path: files.PathLike) -> Element:
    """The root element of an XML file."""
    return parse_xml(files.read_text(path), files.name_of(path))


def parse_xml(text: str, name: str, *, lenient: bool = False) -> Element:
    """The root element, without comments. Each element knows its `sourceline`. A bare & is text.

    `lenient` also admits the faults of feeds that lose no text, such as HTML's <br>.
    """
    files.refuse_entities(text, name)
    # The text is decoded already, so a declared encoding no longer holds.
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", CONTROL.sub(" ", text))
    if lenient:
        text = _BARE_HTML.sub(lambda found: found[1] or (f"<{found[2]}/>" if found[2] else "&lt;"), text)
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
        recover=True,  # every error is in the log, and is judged below
    )
    root = etree.fromstring(text.encode(errors="replace") or b" ", parser)
    for error in parser.error_log.filter_from_errors():
        place, cause = f"{name}, line {error.line or 1}", " ".join(error.message.split())
        if "Excessive depth" in cause:
            raise LimitError(f"{place}: the XML is nested past the limit of 256 levels")
        if not (lenient and error.type_name in _HARMLESS):
            raise InputError(f"{place}: not valid XML: {cause}")
    return root


def unzipped(data: bytes, name: str) -> dict[str, bytes]:
    """The XML parts of an Office file, by their names."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = [each for each in archive.infolist() if "/media/" not in each.filename]
            if sum(each.file_size for each in entries) > MAX_FILE_BYTES:
                raise files.too_large(name)
            if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in entries):
                raise zipfile.BadZipFile  # Office knows no others, and they inflate without bound
            parts = {each.filename: archive.open(each).read(each.file_size) for each in entries}
    except InputError:  # a ValueError too
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise InputError(f"{name}: is corrupt or cut short") from None
    for part, content in parts.items():
        files.refuse_entities(content.replace(b"\0", b"").decode("latin-1"), f"{name}: {part[:80]!r}")
    return parts


def error_at(element: Element, name: str, cause: str) -> InputError:
    return InputError(f"{name}, line {element.sourceline}: {cause}")


def local_name(element: Element) -> str:
    """The tag without its namespace, or a prefix that was never declared."""
    return re.split("[}:]", element.tag)[-1]


def text_of(element: Element | None) -> str:
    """All the text inside an element, with whitespace folded."""
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())
