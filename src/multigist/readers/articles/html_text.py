"""HTML to paragraphs of plain text."""

import re
from collections.abc import Iterator

from lxml import etree, html

from multigist.readers.articles.drafts import paragraphs, split_paragraphs, superscript
from multigist.readers.markup import CONTROL, Element
from multigist.records.errors import LimitError

NEVER_PROSE = {
    "title", "script", "style", "template", "svg", "math", "iframe", "object", "video", "audio", "canvas",
    "select", "textarea", "button", "nav", "aside", "footer", "figcaption", "caption", "dialog", "rt",
    "noscript", "del", "s", "strike",
}  # fmt: skip
_BLOCKS = {
    "p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "ul", "ol", "dl", "dt", "dd", "blockquote",
    "section", "article", "header", "main", "table", "tr", "td", "th", "hr", "pre", "figure", "address",
    "details", "summary", "center",
}  # fmt: skip
_BREAK = "\0"  # cannot occur in parsed HTML
_EMPTY_LINE = re.compile(r"\u2028\s*\u2028")


def parse_html(text: str, place: str) -> Element:
    # Bytes, since lxml refuses a string that declares an encoding.
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    root = etree.fromstring(text.encode(errors="replace"), parser)
    if root is None:  # nothing but blanks and comments
        root = etree.fromstring(b"<html></html>", parser)
    if root.xpath("boolean(" + "*/" * 255 + "*)"):
        raise LimitError(f"{place}: the HTML is nested past the limit of 256 levels")
    for mark in list(root.iter("sup")):
        if mark.find(".//a") is not None or (mark.text or "").startswith("["):  # a footnote's number
            drop(mark)
        elif mark.text:
            mark.text = superscript(CONTROL.sub(" ", mark.text))
    for block in root.iter("pre"):
        if not len(block):
            _split_at_empty_lines(block)
    return root


def html_text(text: str, place: str) -> str:
    """The text of a piece of HTML that is all article."""
    return element_text(parse_html(text, place))


def element_text(root: Element) -> str:
    return paragraphs(_EMPTY_LINE.sub(_BREAK, "".join(_pieces(root))).split(_BREAK))


def drop(element: Element) -> None:
    """Empty an element, and keep the text that follows it."""
    element.clear(keep_tail=True)  # type: ignore[call-arg]
    if element.tag not in _BLOCKS:
        element.tag = "span"  # trafilatura loses the text after an empty <del>


def is_code(element: Element) -> bool:
    return element.tag == "pre" and element.find("code") is not None


def _split_at_empty_lines(block: Element) -> None:
    """Preformatted prose becomes ordinary paragraphs."""
    text, block.tag, block.text = block.text or "", "div", None
    for paragraph in split_paragraphs(text):
        etree.SubElement(block, "p").text = CONTROL.sub(" ", paragraph)


def _pieces(root: Element) -> Iterator[str]:
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        if element.tag in _BLOCKS:
            yield _BREAK
        if event == "end":
            yield "" if element is root else element.tail or ""
        elif element.tag in NEVER_PROSE or is_code(element):
            walker.skip_subtree()
        elif element.tag == "br":  # one wraps a line; two end a paragraph
            yield "\u2028"
        else:
            yield (element.text or "").replace("\n", "\u2028" if element.tag == "pre" else " ")
