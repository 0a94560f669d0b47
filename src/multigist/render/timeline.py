"""A timeline as text, Markdown or JSON. It is laid out as a brief whose sentences start with their dates."""

from msgspec.structs import asdict

from multigist.records.brief import Brief, Sentence
from multigist.records.digest import Timeline
from multigist.render.brief import as_markdown, as_text
from multigist.render.rows import as_json


def render(line: Timeline, format: str) -> str:
    if format == "json":
        return as_json(asdict(line))
    if format == "text":
        return as_text(as_brief(line))
    entries, gap, sources = as_markdown(as_brief(line)).partition("\n\n")
    return "\n".join(f"- {entry}" for entry in entries.splitlines()) + gap + sources


def as_brief(line: Timeline) -> Brief:
    sentences = tuple(Sentence(f"{each.date}: {each.text}", 0, (), each.citations) for each in line.entries)
    brief = Brief("", sentences, {}, line.sources, None, (), line.notes, line.signature)
    return brief.with_context(line.context)
