"""Markdown, with or without front matter."""

import re
from html import escape
from typing import Any

from markdown_it import MarkdownIt

from multigist.readers.articles.html_text import drop, element_text, parse_html
from multigist.readers.articles.raw import File, RawArticle
from multigist.readers.articles.rows import with_metadata
from multigist.readers.markup import CONTROL, text_of
from multigist.records.errors import LimitError

# In an article, an indented paragraph is prose and not code.
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 40}).enable(["table", "strikethrough"]).disable("code")
_INLINE_TAG = re.compile(
    r"<!--|</?(?:a|abbr|b|br|code|em|font|i|img|mark|s|small|span|strong|sub|sup|u)[\s/>]", re.I
)
# Any other tag inside a sentence is being talked about, and a <script> would swallow all that follows.
_MARKDOWN.add_render_rule(
    "html_inline",
    lambda _, tokens, at, *__: tag if _INLINE_TAG.match(tag := tokens[at].content) else escape(tag),
)
_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=[\w-]+ *[:=]|#)(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.S
)
_FIELD = re.compile(r"^([\w-]+) *[:=](.*(?:\n[ \t-].*)*)", re.M)
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]{1,30}\]:.*|\[\^[^\]\s]{1,30}\]", re.M)
# In pasted text, the mark of a heading or an item may have a no-break space after it.
_MARK_AND_HARD_SPACE = re.compile(r"^(#{1,6}|[-*+]|\d{1,9}\.)\xa0", re.M)


def read(file: File) -> list[RawArticle]:
    text = file.text()
    front = _FRONT_MATTER.match(text)
    row = _front_fields(front[2]) if front else {}
    article = with_metadata(RawArticle(file.name, "", meta=dict(row)), row)
    root = parse_html(_rendered(text[front.end() if front else 0 :], file.name), file.name)
    for image in root.iter("img"):
        block = next(image.iterancestors("p", "li", "td", "h1", "h2", "h3"), None)
        # An image that stands alone is a figure, and its text a caption.
        image.text = CONTROL.sub(" ", image.get("alt", "")) if text_of(block) else None
    first = next((block for block in root.iterfind("body/*") if text_of(block)), None)
    if first is not None and first.tag in ("h1", "h2") and article.headline in (None, text_of(first)):
        article.headline = text_of(first)
        drop(first)
    article.text = element_text(root) or article.headline or ""
    return [article]


def _rendered(text: str, name: str) -> str:
    tokens = _MARKDOWN.parse(_MARK_AND_HARD_SPACE.sub(r"\1 ", _FOOTNOTE.sub("", text)))
    deepest = _MARKDOWN.options["maxNesting"]
    if any(token.level >= deepest - 1 for token in tokens):  # the parser drops what lies deeper
        raise LimitError(f"{name}: the Markdown is nested past the limit of {deepest} levels")
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _front_fields(block: str) -> dict[str, Any]:
    """The top-level keys of YAML or TOML, each value as its text."""
    row = {}
    for key, written in _FIELD.findall(block):
        value = " ".join(re.sub(r"\A\s*[>|][+-]?\s*\n", "", written).split())
        if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
            value = value[1:-1].replace('\\"', '"') if value[0] == '"' else value[1:-1].replace("''", "'")
        if value:
            row[key] = value
    return row
