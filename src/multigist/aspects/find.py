"""Documents to the spans that answer aspects."""

import os
from pathlib import Path

from multigist.aspects.recognise import Aspects, recognise
from multigist.records.citation import Span
from multigist.records.errors import OptionError
from multigist.text.intake import Documents, as_documents, take_in
from multigist.text.semantic import Semantic


def find_aspects(
    docs: Documents,
    aspects: Aspects = "auto",
    *,
    language: str = "en",
    semantic: Semantic = False,
    model: str | os.PathLike[str] | None = None,
) -> list[Span]:
    """The accepted spans of documents on one subject, in the order of the documents and of their text.

    aspects: "auto", a template's name, a TOML file or a `Template`. "auto" finds nothing in what is not news.
    semantic: use sentence embeddings for untrained aspects. Needs the `semantic` extra.
    model: a folder made by `multigist train`.
    """
    documents = as_documents(docs)
    corpus = take_in(documents, language, None if model is None else Path(model)).corpus
    recognition = recognise(corpus, aspects, semantic=semantic)
    if recognition is None:
        if aspects != "none" and not corpus.language.is_english:
            raise OptionError(f"the aspect models are for English; give a template in {corpus.language.name}")
        return []
    template, spans, found = recognition.template, recognition.spans(), []
    for start, end, aspect, score in zip(
        spans.start.tolist(), spans.end.tolist(), spans.aspect.tolist(), spans.score.tolist(), strict=True
    ):
        cited, name = corpus.cite(start, end), template.aspects[aspect].name
        found.append(
            Span(cited.document, cited.start, cited.end, name, score, corpus.quote(start, end), template.name)
        )
    place = {document.id: number for number, document in reversed(list(enumerate(documents)))}
    return sorted(found, key=lambda span: (place[span.document], span.start))
