"""HTML to paragraphs of plain text, with or without a page's boilerplate."""

import re
from collections.abc import Iterator

from lxml import etree, html

from multigist.readers.articles.raw import paragraphs, split_paragraphs, superscript
from multigist.readers.markup import CONTROL, Element, text_of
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

_ROLES = {"navigation", "complementary", "contentinfo", "dialog", "alertdialog", "tooltip", "search"}
_CLASS_WORDS = re.compile(
    r"(?<![a-z])(?:cookies?|consent|newsletter|subscribe|signup|share|sharing|related|recommended|trending"
    r"|popular|promo|advert|advertisement|sponsored|caption|credit|byline|comments?|breadcrumbs?|pullquote"
    r"|sidebar|menu|navbar|masthead|footer)(?![a-z])"
)
_NOT_DISPLAYED = re.compile(r"display: *none|visibility: *hidden|line-through", re.I)
_FOR_SCREEN_READERS = re.compile(r"sr-only|visually-?hidden|screen-?reader", re.I)
_POP_UP = re.compile(r"rollover|hover-?card|tooltip|popover")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_POINTER = re.compile(r"\W*(?:(?:\w+ ){0,2}\w+ ?[:>»|]\W*)?")  # nothing, or a label such as "Read more:"
_READ_MORE = re.compile(
    r"[^:]{0,20}\b(?:read|related|more|also|see|watch|listen|video|next|previous(?:ly)?|earlier|miss|recommended)"
    r"\b[^:]{0,12}:",
    re.I,
)
# A wrapper with a class such as "has-comments" holds the article. A box beside it holds far less.
_LARGEST_SHARE = 0.4
# The word that opens a pop-up often has the pop-up's class too, but is shorter than this.
_POP_UP_WORDS = 8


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


def remove_boilerplate(root: Element) -> None:
    """Drop what stands inside and around an article on a web page without being part of it."""
    for element in list(root.iter()):
        if _is_never_prose(element):
            drop(element)
    prose, letters = _prose_length(root), len(text_of(root))
    for element in list(root.iterfind("*//*")):
        if _is_pop_up(element) or _is_teaser(element) or _is_box(element, prose, letters):
            drop(element)


def _is_never_prose(element: Element) -> bool:
    if element.tag == "span" and _FOR_SCREEN_READERS.search(element.get("class", "")):
        return True
    return element.tag in NEVER_PROSE or is_code(element) or element.get("role") in _ROLES


def _is_box(element: Element, prose: int, letters: int) -> bool:
    if element.tag == "header" and next(element.iterancestors("article", "main"), None) is None:
        return _prose_length(element) <= _LARGEST_SHARE * prose
    names = _CAMEL_HUMP.sub("-", f"{element.get('class', '')} {element.get('id', '')}").lower()
    is_hidden = element.get("hidden") is not None or _NOT_DISPLAYED.search(element.get("style", ""))
    if not is_hidden and (not _CLASS_WORDS.search(names) or _is_in_sentence(element)):
        return False
    # An article may have no <p> at all, so a wrapper is also known by its share of all the text.
    is_small = _prose_length(element) <= _LARGEST_SHARE * prose and len(text_of(element)) <= letters / 2
    return is_small and element.find(".//h1") is None


def _is_pop_up(element: Element) -> bool:
    return (
        element.tag == "span"
        and bool(_POP_UP.search(element.get("class", "")))
        and not any(_POP_UP.search(inner.get("class", "")) for inner in element.iterdescendants("span"))
        and len(text_of(element).split()) >= _POP_UP_WORDS
    )


def _is_teaser(element: Element) -> bool:
    """A link to another story, set between the paragraphs."""
    if element.tag == "a":
        neighbour = element.getprevious()
        between = neighbour is not None and neighbour.tag == "p" and not _is_in_sentence(element)
        return between and element.get("href") is not None
    if element.tag not in ("p", "li") or element.find(".//a[@href]") is None:
        return False
    text = text_of(element)
    is_sentence = text.rstrip('"”’)').endswith(".") or re.match(r"\w+( \w+)*: [a-z“\"]", text)
    if is_sentence and not _READ_MORE.match(text):  # it only links its source
        return False
    unlinked = element.xpath(".//text()[not(ancestor::a[@href])]")
    return bool(_POINTER.fullmatch(" ".join("".join(unlinked).split())[:100]))  # type: ignore[arg-type]


def _is_in_sentence(element: Element) -> bool:
    parent = element.getparent()
    inline = element.tag in ("a", "span", "em", "strong", "b", "i", "mark")
    return inline and parent is not None and bool((element.tail or "").strip() or (parent.text or "").strip())


def _prose_length(element: Element) -> int:
    return sum(len(text_of(paragraph)) for paragraph in element.iter("p"))
