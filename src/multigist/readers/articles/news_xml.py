"""Articles in the XML of Factiva and Nexis, and in NITF, on which that of Nexis is built."""

from collections.abc import Iterator

from multigist.readers.articles.raw import File, RawArticle, given, paragraphs
from multigist.readers.markup import Element, parse_xml, text_of


def read(file: File) -> Iterator[RawArticle]:
    for element in parse_xml(file.text(), file.name).iter("{*}ppsarticle", "{*}articleDoc", "{*}nitf"):
        parts = _all(element, "leadParagraph tailParagraphs bodyText") or _all(element, "body.content")
        blocks = [block for part in parts for block in _all(part, "paragraph p") or [part]]
        prose = [each for each in blocks if next(each.iterancestors("{*}media"), None) is None]
        yield RawArticle(
            f"{file.name}, line {element.sourceline}",
            paragraphs(map(text_of, prose)),
            id=_first(element, "accessionNo"),
            headline=_first(element, "headline hl1"),
            date=_first(element, "dateText publicationDate story.date date.issue"),
            source=_first(element, "sourceName publicationName distributor"),
            meta=given(author=_first(element, "byline")),
        )


def _all(parent: Element, names: str) -> list[Element]:
    return [found for name in names.split() for found in parent.iterdescendants(f"{{*}}{name}")]


def _first(element: Element, names: str) -> str | None:
    return next(filter(None, (each.get("norm") or text_of(each) for each in _all(element, names))), None)
