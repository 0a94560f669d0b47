"""What the LangChain and LlamaIndex classes share: retrieved texts, cut down to a brief's sentences."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from multigist.briefs.settings import Settings
from multigist.briefs.summarize import make_brief
from multigist.readers.articles.rows import as_documents, metadata_row
from multigist.records.document import Document
from multigist.records.errors import InputError, NoSentencesError

SPANS = "multigist_spans"  # the key that is added to the metadata


class Extract(NamedTuple):
    text: str
    spans: list[list[int]]  # the start and end of each stretch, in the retrieved text


def extracts(
    retrieved: Sequence[tuple[str, Mapping[str, Any]]], query: str | None, chosen: Settings
) -> dict[int, Extract]:
    """By place in `retrieved`, in that order. A text that gives the brief nothing is left out."""
    if not retrieved:
        return {}
    documents = [_document(*each, id=place) for place, each in enumerate(retrieved)]
    try:
        brief = make_brief(documents, chosen, None, query, [])
    except NoSentencesError:
        return {}
    if not brief.sentences:  # a retriever may have matched by meaning, where no word is shared
        brief = make_brief(documents, chosen, None, None, [])
    in_order = sorted(brief.sentences, key=lambda each: each.citations[0].start)
    found = {}
    for place, document in enumerate(documents):
        if own := [each for each in in_order if each.citations[0].document == document.id]:
            spans = [[part.start, part.end] for each in own for part in each.kept or each.citations[:1]]
            found[place] = Extract(" ".join(each.text for each in own), spans)
    return found


def _document(text: str, metadata: Mapping[str, Any], id: int) -> Document:
    """The metadata was not written for us, so what cannot be understood in it is no error."""
    with suppress(InputError):
        (read,) = as_documents([metadata_row(text, metadata)])
        return replace(read, text=text, id=str(id), meta={})
    return Document(text, id)
