"""Articles in the XML of Factiva and Nexis, and in NITF, on which that of Nexis is built."""

from collections.abc import Iterator

from multigist.readers.articles.drafts import Draft, File, paragraphs
from multigist.readers.markup import Element, parse_xml, text_of


def drafts(file: File) -> Iterator[Draft]:
    for article in parse_xml(file.text(), file.name).iter("{*}ppsarticle", "{*}articleDoc", "{*}nitf"):
        parts = _all(article, "leadParagraph tailParagraphs bodyText") or _all(article, "body.content")
        blocks = [block for part in parts for block in _all(part, "paragraph p") or [part]]
        author = _first(article, "byline")
        yield Draft(
            f"{file.name}, line {article.sourceline}",
            paragraphs(
                text_of(each) for each in blocks if not any(True for _ in each.iterancestors("{*}media"))
            ),
            id=_first(article, "accessionNo"),
            headline=_first(article, "headline hl1"),
            date=_first(article, "dateText publicationDate story.date date.issue"),
            source=_first(article, "sourceName publicationName distributor"),
            meta={"author": author} if author else {},
        )


def _all(parent: Element, names: str) -> list[Element]:
    return [found for name in names.split() for found in parent.iterdescendants(f"{{*}}{name}")]


def _first(article: Element, names: str) -> str | None:
    return next(filter(None, (each.get("norm") or text_of(each) for each in _all(article, names))), None)
