"""Results as they are sent on: with no path of this machine, and as Word documents."""

import io
import re
from typing import Any

from msgspec.structs import replace

from multigist.records.brief import Brief
from multigist.records.digest import Digest, Story, Timeline
from multigist.records.document import Document
from multigist.records.note import Note
from multigist.render import escape
from multigist.render.brief import as_brief, is_web
from multigist.render.results import render
from multigist.stories.headlines import heading

_FOLDERS = re.compile(r"(?s).*[/\\](?=.)")
_MODEL_FOLDER = re.compile(r"(\|(?:semantic|precise)=)[^|]*[/\\](?=[^|])")

_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def origin(id: str, url: str | None) -> str:
    """Where a document is from: its web address, or else the name of its file without the folders."""
    named = url or id
    return named if is_web(named) else _FOLDERS.sub("", named)


def without_paths(brief: Brief) -> Brief:
    """Each source's `url` becomes its origin, which is shown in place of its id."""
    return replace(
        brief,
        sources={id: replace(each, url=origin(id, each.url)) for id, each in brief.sources.items()},
        notes=tuple(note_without_paths(note, list(brief.sources)) for note in brief.notes),
        signature=_MODEL_FOLDER.sub(r"\1", brief.signature),
    ).with_context(brief.context)


def note_without_paths(note: Note, ids: list[str]) -> Note:
    """Documents that were left out are not among `ids`, so a list of them that holds a path is dropped."""
    message = note.message
    if note.code == "left-out" and _FOLDERS.match(message):
        return Note(note.code, f"some documents were {message.partition(': ')[0]}")
    if note.code == "language":  # it starts with an id
        message = origin(message, None)
    for id in sorted((id for id in ids if id in message), key=len, reverse=True):
        message = message.replace(id, origin(id, None))
    return Note(note.code, message)


def as_docx(result: Brief | Digest | Timeline) -> bytes:
    """A Word document, made from the Markdown so that the two say the same."""
    if isinstance(result, Brief):
        title = escape.markdown(result.context.title or heading(result) or "Brief")
        return _converted(
            f"# {title}\n\n{render(without_paths(result), 'markdown') or 'This brief is empty.'}"
        )
    if isinstance(result, Timeline):
        line = replace(result, sources=without_paths(as_brief(result)).sources)
        return _converted(f"# Timeline\n\n{render(line, 'markdown')}")
    stories, singles = (tuple(map(_story_without_paths, each)) for each in (result.stories, result.singles))
    return _converted(
        render(replace(result, stories=stories, singles=singles), "markdown") or "Nothing to show."
    )


def _story_without_paths(story: Story) -> Story:
    named = tuple(
        Document("", origin(each.id, each.url), source=each.source) for each in story.topic.documents
    )
    return replace(
        story, topic=replace(story.topic, documents=named), brief=story.brief and without_paths(story.brief)
    )


def _converted(markdown: str) -> bytes:
    """Of our own Markdown: headings, paragraphs, lists, bold, italics and links."""
    import docx  # slow to import, and pages do not need it
    from markdown_it import MarkdownIt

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
    from docx.opc.constants import RELATIONSHIP_TYPE
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    run = paragraph.add_run(text)
    run.bold, run.italic, run.underline = (bool(within.get(tag)) or None for tag in ("strong", "em", "a"))
    if address := within.get("a"):  # python-docx has no call that adds a link
        target = paragraph.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        link = OxmlElement("w:hyperlink", {qn("r:id"): target})
        run.element.addprevious(link)
        link.append(run.element)
