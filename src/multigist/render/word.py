"""A result as a Word document, made from its Markdown so that the two say the same."""

import io
import re
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from markdown_it import MarkdownIt
from msgspec.structs import replace

from multigist.records.brief import Brief
from multigist.records.digest import Digest, Story, Timeline
from multigist.records.document import Document
from multigist.render import brief, digest, escape, timeline
from multigist.render.sharing import origin, without_paths
from multigist.stories.headlines import heading

_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def as_docx(result: Brief | Digest | Timeline) -> bytes:
    if isinstance(result, Brief):
        title = escape.markdown(result.context.title or heading(result) or "Brief")
        return _converted(
            f"# {title}\n\n{brief.as_markdown(without_paths(result)) or 'This brief is empty.'}"
        )
    if isinstance(result, Timeline):
        line = replace(result, sources=without_paths(timeline.as_brief(result)).sources)
        return _converted(f"# Timeline\n\n{timeline.render(line, 'markdown')}")
    stories, singles = (tuple(map(_without_paths, each)) for each in (result.stories, result.singles))
    return _converted(
        digest.render(replace(result, stories=stories, singles=singles), "markdown") or "Nothing to show."
    )


def _without_paths(story: Story) -> Story:
    named = tuple(
        Document("", origin(each.id, each.url), source=each.source) for each in story.topic.documents
    )
    return replace(
        story, topic=replace(story.topic, documents=named), brief=story.brief and without_paths(story.brief)
    )


def _converted(markdown: str) -> bytes:
    """Of our own Markdown: headings, paragraphs, lists, bold, italics and links."""
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    style, number = None, ""
    for token in MarkdownIt().parse(_NOT_IN_XML.sub("\ufffd", markdown)):
        if token.type == "heading_open":
            style = f"Heading {token.tag[1]}"
        elif token.type == "list_item_open":
            # A source's number is written out, since Word would number a digest's lists straight through.
            style, number = (None, f"[{token.info}] ") if token.info else ("List Bullet", "")
        elif token.type == "inline":
            paragraph, within = document.add_paragraph(number, style), dict[str, Any]()
            for part in token.children or ():
                if part.nesting:
                    within[part.tag] = part.nesting > 0 and part.attrs.get("href", True)
                elif part.type == "softbreak":
                    paragraph = document.add_paragraph(style=style)
                elif part.content:
                    _add_run(paragraph, part.content, within)
            style, number = None, ""
    document.save(content := io.BytesIO())
    return content.getvalue()


def _add_run(paragraph: Any, text: str, within: dict[str, Any]) -> None:
    run = paragraph.add_run(text)
    run.bold, run.italic, run.underline = (bool(within.get(tag)) or None for tag in ("strong", "em", "a"))
    if address := within.get("a"):  # python-docx has no call that adds a link
        target = paragraph.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        link = OxmlElement("w:hyperlink", {qn("r:id"): target})
        run.element.addprevious(link)
        link.append(run.element)
