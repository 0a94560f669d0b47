"""DOCX, read as Word shows it with all tracked changes accepted."""

from collections.abc import Iterator
from contextlib import suppress

from lxml import etree

from multigist.readers.articles.raw import SYMBOL_FONT, File, RawArticle, paragraphs, superscript
from multigist.readers.articles.text import exported_articles
from multigist.readers.files import OtherTypeError, decode
from multigist.readers.markup import Element, local_name, parse_xml, text_of, unzipped

_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_NOT_PROSE_STYLES = ("caption", "toc ", "header", "footer", "source code", "html preformatted")
_HIDING = ("vanish", "strike", "dstrike")
_OFF = ("0", "false", "off")
_LONGEST_CHAIN = 20  # of styles based on each other, which may form a loop
# Fallback repeats a text box for old readers, and rt is the pronunciation above a word.
_NOT_SHOWN = ("{*}Fallback", "{*}del", "{*}moveFrom", "{*}rt")
# Text that is set in the Symbol font may have its signs at the ordinary code points too.
_TYPED_IN_SYMBOL = SYMBOL_FONT | {code & 0xFF: sign for code, sign in SYMBOL_FONT.items()}

Properties = dict[str, str]


def read(file: File) -> list[RawArticle]:
    parts = unzipped(file.data, file.name)
    main = next((part for part in parts if part.startswith("word/document") and part.endswith(".xml")), None)
    if not main:
        raise OtherTypeError(f"{file.name}: is a zip file but not a DOCX; unpack it, or save it as text")
    body, styles, about, relations = (
        parse_xml(decode(parts.get(part, b"<none/>"), file.name), f"{file.name}: {part}")
        for part in (main, "word/styles.xml", "docProps/core.xml", f"word/_rels/{main[5:]}.rels")
    )
    blocks = list(_blocks(body, _Styles(styles)))
    if found := exported_articles(paragraphs(text for _, text in blocks), file.name, _links(body, relations)):
        return found
    headline = text_of(about.find("{*}title")) or None
    if blocks[1:] and blocks[0][0] in ("title", "heading 1"):
        headline = " ".join(blocks.pop(0)[1].split())
    # The day that a file, or its template, was made is not the day that its report came out.
    names = {"author": "creator", "subject": "subject", "created": "created"}
    meta = {key: value for key, name in names.items() if (value := text_of(about.find(f"{{*}}{name}")))}
    return [RawArticle(file.name, paragraphs(text for _, text in blocks), headline=headline, meta=meta)]


class _Styles:
    """Each style's name, and the properties of text in it, with those that it inherits."""

    def __init__(self, root: Element) -> None:
        styles = {_value(style, "styleId"): style for style in root.iterfind("{*}style")}
        self.names = {id: _setting(style, "{*}name").lower() for id, style in styles.items()}
        self.properties: dict[str, Properties] = {}
        for id in styles:
            found, parent = self.properties.setdefault(id, {}), id
            for _ in range(_LONGEST_CHAIN):
                if parent in styles:
                    found |= _properties(styles[parent]) | found
                    parent = _setting(styles[parent], "{*}basedOn") or "\0"
            if _value(styles[id], "default") in ("1", "true") and _value(styles[id], "type") == "paragraph":
                self.properties[""] = found

    def of(self, holder: Element | None, paragraph_style: str) -> Properties:
        """Of a run or a paragraph mark. A character style cannot show what its paragraph's style hides."""
        own, outer = _properties(holder), self.properties.get(paragraph_style, {})
        inner = self.properties.get(own["rStyle"], {}) if "rStyle" in own else {}
        return outer | {key: value for key, value in inner.items() if value not in _OFF} | own


def _blocks(body: Element, styles: _Styles) -> Iterator[tuple[str, str]]:
    """The style and the text of each paragraph."""
    unended = {  # with its mark deleted, a paragraph runs on into the next, as a drop capital does
        paragraph
        for paragraph in body.iter("{*}p")
        if {"del", "moveFrom"} & _properties(paragraph.find("{*}pPr")).keys()
        or _setting(paragraph, "{*}pPr/{*}framePr", "dropCap") in ("drop", "margin")
    }
    for path in (".//{*}trPr/{*}del", ".//{*}tcPr/{*}cellDel", ".//{*}sdtPr/{*}showingPlcHdr"):
        for mark in body.findall(path):  # deleted rows and cells, and "Click here to enter text"
            if _value(mark) not in _OFF:
                list(mark.iterancestors())[1].tag = "del"
    etree.strip_elements(body, *_NOT_SHOWN)
    pending: dict[Element | None, list[str]] = {}  # by the text box or cell
    for paragraph in list(body.iter("{*}p")):
        style = _setting(paragraph, "{*}pPr/{*}pStyle")
        box = next(paragraph.iterancestors("{*}txbxContent", "{*}tc"), None)
        runs = (run for run in paragraph.iter("{*}r") if next(run.iterancestors("{*}p")) is paragraph)
        pending.setdefault(box, []).extend(_run_text(run, styles.of(run, style)) for run in runs)
        is_hidden = styles.of(paragraph.find("{*}pPr"), style).get("vanish", "0") not in _OFF
        following = next(paragraph.itersiblings("{*}p", "{*}tbl", "{*}sdt"), None)
        can_run_on = following is not None and not following.tag.endswith("tbl")
        if can_run_on and (is_hidden or paragraph in unended):
            continue
        text, name = "".join(pending.pop(box)), styles.names.get(style, "")
        if text.strip() and not name.startswith(_NOT_PROSE_STYLES):
            yield name, text


def _run_text(run: Element, properties: Properties) -> str:
    parts = [(local_name(part), part) for part in run]
    is_note_mark = any(kind in ("footnoteReference", "endnoteReference") for kind, _ in parts)
    if is_note_mark or any(properties.get(key, "0") not in _OFF for key in _HIDING):
        return ""
    text = "".join(
        part.text or "" if kind == "t" else _symbol(part) if kind == "sym" else _CHARACTERS.get(kind, "")
        for kind, part in parts
    )
    if properties.get("rFonts") == "Symbol":
        text = text.translate(_TYPED_IN_SYMBOL)
    return superscript(text) if properties.get("vertAlign") == "superscript" else text


def _symbol(element: Element) -> str:
    """A sign picked from a font. That of a picture font, such as Wingdings, only parts its neighbours."""
    with suppress(ValueError, OverflowError):
        code, font = int(_value(element, "char"), 16), _value(element, "font")
        if font == "Symbol":
            return SYMBOL_FONT.get(code | 0xF000, " ")
        if "dings" not in font and (sign := chr(code & 0xFF if code >> 8 == 0xF0 else code)).isprintable():
            return sign
    return " "


def _links(body: Element, relations: Element) -> dict[str, list[str]]:
    """The web addresses under each text that is a link, in order."""
    targets = {each.get("Id"): each.get("Target", "") for each in relations}
    links: dict[str, list[str]] = {}
    for link in body.iter("{*}hyperlink"):
        id = next((str(value) for key, value in link.items() if str(key).endswith("}id")), "")
        if (target := targets.get(id, "")).startswith("http"):
            links.setdefault(text_of(link), []).append(target)
    return links


def _properties(holder: Element | None) -> Properties:
    found = None if holder is None else holder.find("{*}rPr")
    named = ((local_name(each), each) for each in (() if found is None else found))
    return {name: _value(each, "ascii" if name == "rFonts" else "val") for name, each in named}


def _setting(element: Element, path: str, attribute: str = "val") -> str:
    found = element.find(path)
    return "" if found is None else _value(found, attribute)


def _value(element: Element, attribute: str = "val") -> str:
    """Attributes share their element's namespace, of which Word has two."""
    return element.get(element.tag[: element.tag.find("}") + 1] + attribute, "")
