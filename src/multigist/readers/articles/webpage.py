"""A saved web page: the article alone."""

import re
import warnings
from collections import Counter, defaultdict

from multigist.readers.articles import exports, page_boilerplate
from multigist.readers.articles.drafts import Draft, File, paragraphs
from multigist.readers.articles.html_text import element_text, parse_html
from multigist.readers.articles.page_fields import page_draft
from multigist.readers.markup import Element, text_of

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # its downloader, which we never call, warns of a missing proxy library
    import trafilatura

_HTML_TAGS = {"head": "h2", "item": "li", "cell": "td", "quote": "blockquote", "lb": "br", "list": "ul"}
_STANDFIRST = re.compile(r"summary|standfirst|lead|lede|intro", re.I)
_SUBHEADING = re.compile(r"\bdek\b|sub-?(?:title|head)", re.I)  # belongs to the headline, not the article
# Short lines that sites put under an article.
_SIGN_OFF = re.compile(
    r"(?:sources?|tags?|topics|filed under) ?:[^.]*$"
    r"|(?:last )?(?:updated|published)\b[^a-z]*(?:at |on )?[^a-z]*\d"
    r"|(?:like|share|enjoyed) this (?:story|article|post)|advertisement$",
    re.I,
)
_SIGN_OFF_WORDS = 12
_SENTENCE_END = re.compile(r"[.!?][\"”’)]*$")
_MAIN_SHARE = 0.2  # of the text that was taken


def drafts(file: File) -> list[Draft]:
    root = parse_html(markup := file.text(), file.name)
    if exports.MARK.search(markup) and (found := exports.articles(element_text(root), file.name)):
        return found
    draft = page_draft(root, file.name)
    page_boilerplate.remove(root)
    blocks = [
        block for block in _completed(_article_text(root).split("\n\n"), root) if block != draft.headline
    ]
    while len(blocks) > 1 and _SIGN_OFF.match(blocks[-1]) and len(blocks[-1].split()) <= _SIGN_OFF_WORDS:
        blocks.pop()
    standfirst = _standfirst(root, draft.meta.get("description", ""))
    if blocks and not any(standfirst[:60] in block for block in blocks):
        blocks.insert(0, standfirst)
    draft.text = paragraphs(blocks)
    return [draft]


def _article_text(root: Element) -> str:
    # Not favor_precision, which drops the words after any empty element, such as an icon.
    found = trafilatura.bare_extraction(root, include_comments=False, fast=True)
    if not isinstance(found, trafilatura.settings.Document):
        return element_text(root)  # too little markup to choose from
    for element in found.body.iter():
        element.tag = _HTML_TAGS.get(element.tag, element.tag)
    text = element_text(found.body)
    return text if "\n" in text else _in_paragraphs(text, root)


def _completed(blocks: list[str], root: Element) -> list[str]:
    """trafilatura takes one piece of a body that adverts split, and drops sentences that are mostly a link.

    A sentence that stands in the same kind of box of the same article as those it took is put back.
    """
    at = {block: index for index, block in enumerate(blocks)}
    found = [(element_text(each), _box(each)) for each in root.iter("p")]
    sizes: Counter[object] = Counter()
    for text, box in found:
        sizes[box] += len(text) * (text in at)
    whole, index = "\n\n".join(blocks), -1
    missing = defaultdict(list)
    for text, box in found:
        index = at.get(text, index)
        if (
            text not in at
            and sizes[box] > _MAIN_SHARE * len(whole)
            and _SENTENCE_END.search(text)
            and text[:80] not in whole
        ):
            missing[index].append(text)
    return [*missing[-1], *(text for index, block in enumerate(blocks) for text in (block, *missing[index]))]


def _box(paragraph: Element) -> object:
    parent, article = paragraph.getparent(), next(paragraph.iterancestors("article", "main"), None)
    kind = parent is not None and (parent.tag, *re.sub(r"\d", "", parent.get("class", "")).split()[:1])
    return (article, kind) if article is not None or (kind and kind[1:]) else parent


def _in_paragraphs(text: str, root: Element) -> str:
    """trafilatura gives a very short article as one run of words. The page still has the breaks."""
    run, at, blocks = text.replace(" ", ""), 0, []
    for block in element_text(root).split("\n\n"):
        if run.startswith(letters := block.replace(" ", ""), at):
            blocks.append(block)
            at += len(letters)
    return paragraphs(blocks) if at == len(run) else text


def _standfirst(root: Element, description: str) -> str:
    """The opening sentence that many sites set apart from the body. The page's description confirms it."""
    for element in root.iter("p", "div", "h2") if len(description) > 60 else ():
        kind = element.get("class", "")
        if _STANDFIRST.search(kind) and not _SUBHEADING.search(kind) and element.find(".//p[2]") is None:
            text = text_of(element)
            if text.startswith(description[:60]) and text.endswith(".") and len(text) < 3 * len(description):
                return text
    return ""
