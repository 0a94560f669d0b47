"""A digest as text, Markdown or JSON, and its stories as topic rows."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from multigist.records.digest import Digest, Story
from multigist.records.document import Document
from multigist.records.note import counted
from multigist.render.brief import Escape, as_markdown, as_text
from multigist.render.escape import as_json, as_row, markdown, plain


def render_digest(digest: Digest, format: str) -> str:
    if format == "json":
        stories = {name: list(map(_fields, getattr(digest, name))) for name in ("stories", "singles")}
        return as_json(asdict(digest) | stories)
    if not digest.stories and not digest.singles:
        return ""
    return _digest_markdown(digest) if format == "markdown" else _digest_text(digest)


def topic_rows(stories: Iterable[Story]) -> str:
    """The earlier stories that these continue come first, since `since` names rows of the same file."""
    stories = list(stories)
    topics = [*(topic for story in stories for topic in story.earlier), *(story.topic for story in stories)]
    rows: dict[str, dict[str, Any]] = {}
    for topic in topics:
        documents = [{**each.meta, **_described(each), "text": each.text} for each in topic.documents]
        since = [id for id in topic.since if id != topic.id]  # a story with no new article is its own past
        rows.setdefault(
            topic.id, {"id": topic.id, "title": topic.title, "since": since, "documents": documents}
        )
    return "".join(map(as_row, rows.values()))


def _digest_text(digest: Digest) -> str:
    blocks = [f"{about(digest)}\n"]
    for number, story in enumerate(digest.stories, 1):
        heading = f"{number}. {plain(story.title)}"
        body = (story.brief and as_text(story.brief)) or why_empty(story)
        blocks.append(f"\n{heading}\n{'=' * min(len(heading), 100)}\n{_status(story)}\n\n{body}")
    if digest.singles:
        blocks.append(f"\nSingle reports\n==============\n{_singles(digest, plain)}")
    return "\n".join(blocks)


def _digest_markdown(digest: Digest) -> str:
    blocks = [f"# Digest\n\n{about(digest)}\n"]
    for number, story in enumerate(digest.stories, 1):
        body = (story.brief and as_markdown(story.brief)) or why_empty(story)
        blocks.append(f"## {number}. {markdown(story.title)}\n\n*{_status(story)}*\n\n{body}")
    if digest.singles:
        blocks.append(f"## Single reports\n\n{_singles(digest, markdown)}")
    return "\n".join(blocks)


def about(digest: Digest) -> str:
    told = counted(len(digest.stories), "story", "stories")
    if digest.singles:
        told += f" and {counted(len(digest.singles), 'single report')}"
    return f"{told} from {counted(digest.articles, 'article')}"


def source_counts(story: Story) -> str:
    """Copies and one outlet's articles are one source, so where the two counts differ both are given."""
    size = len(story.topic.documents)
    parts = [counted(story.sources, "source")]
    parts += [f"{story.new_sources} with new articles"] * (story.new_sources not in (None, 0, story.sources))
    return ", ".join([*parts, *[counted(size, "article")] * (size != story.sources)])


def _status(story: Story) -> str:
    return f"{story.status.title()}: {source_counts(story)}" if story.status else source_counts(story)


def why_empty(story: Story) -> str:
    for note in story.brief.notes if story.brief else ():
        if note.code == "no-development":
            return f"{note.message.capitalize()}.\n"
    return "Nothing new.\n" if story.earlier else "Nothing fits the budget.\n"


def _singles(digest: Digest, escape: Escape) -> str:
    lines = []
    for story in digest.singles:
        (each,) = story.topic.documents
        remarks = [each.source, each.url or each.id, "continuing" * (story.status == "continuing")]
        lines.append(f"- {escape(story.title)} ({', '.join(escape(part) for part in remarks if part)})\n")
    return "".join(lines)


def _fields(story: Story) -> dict[str, Any]:
    return {
        "id": story.topic.id,
        "title": story.topic.title,
        "sources": story.sources,
        "status": story.status,
        "new_sources": story.new_sources,
        "continues": [{"id": topic.id, "title": topic.title} for topic in story.earlier],
        "documents": [_described(each) for each in story.topic.documents],
        "brief": story.brief,
    }


def _described(document: Document) -> dict[str, Any]:
    return {name: getattr(document, name) for name in ("id", "headline", "date", "source", "url")}
