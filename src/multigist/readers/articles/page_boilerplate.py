"""What stands inside and around an article on a web page without being part of it."""

import re

from multigist.readers.articles.html_text import NEVER_PROSE, drop, is_code
from multigist.readers.markup import Element, text_of

_ROLES = {"navigation", "complementary", "contentinfo", "dialog", "alertdialog", "tooltip", "search"}
_CLASS_WORDS = re.compile(
    r"(?<![a-z])(?:cookies?|consent|newsletter|subscribe|signup|share|sharing|related|recommended|trending"
    r"|popular|promo|advert|advertisement|sponsored|caption|credit|byline|comments?|breadcrumbs?|pullquote"
    r"|sidebar|menu|navbar|masthead|footer)(?![a-z])"
)
_NOT_DISPLAYED = re.compile(r"display: *none|visibility: *hidden|line-through", re.I)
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


def remove(root: Element) -> None:
    for element in list(root.iter()):
        if _is_never_prose(element):
            drop(element)
    prose, letters = _prose_length(root), len(text_of(root))
    for element in list(root.iterfind("*//*")):
        if _is_pop_up(element) or _is_teaser(element) or _is_box(element, prose, letters):
            drop(element)


def _is_never_prose(element: Element) -> bool:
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
