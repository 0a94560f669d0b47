"""Citations for a summary that someone else wrote."""

import os
from collections import Counter
from pathlib import Path

from multigist.briefs.attribution.marks import without_marks
from multigist.briefs.attribution.match import match
from multigist.records.citation import Attribution
from multigist.records.document import Document
from multigist.records.errors import InputError, LimitError
from multigist.text.analyse import analyse
from multigist.text.cleaning.screening import unspaced
from multigist.text.intake import Documents, as_documents, in_order
from multigist.text.semantic import Semantic, load_embedder

MAX_SUMMARY_CHARACTERS = 100_000


def attribute(
    text: str,
    docs: Documents,
    *,
    language: str = "en",
    semantic: Semantic = False,
    model: str | os.PathLike[str] | None = None,
) -> list[Attribution]:
    """For each sentence of a summary, the source passages that match it best, and what they do not hold.

    This is matching, not verification: a sentence with nothing unmatched may still be wrong.
    semantic: also match by sentence embeddings, which finds paraphrase. Needs the `semantic` extra.
    """
    if not isinstance(text, str):
        raise InputError(f"the summary must be a string, not {type(text).__name__}")
    if len(text) > MAX_SUMMARY_CHARACTERS:
        raise LimitError(f"the summary is past the limit of {MAX_SUMMARY_CHARACTERS:,} characters")
    documents = in_order(as_documents(docs))
    if not documents:
        raise InputError("no documents were given")
    id, uses = Counter(each.id for each in documents).most_common(1)[0]
    if uses > 1:
        raise InputError(f"{uses} different documents have the id {id!r}; citations need one each")
    summary = Document(without_marks(text))
    corpus = analyse([*documents, summary], language, None if model is None else Path(model), clean=False)
    written = corpus.sentences.document == len(documents)
    if not written.any():
        raise InputError("the summary is empty or blank")
    if written.all():
        raise InputError("the sources are empty or blank")
    if unspaced(corpus)[-1]:
        raise InputError("the summary is in a script without spaces between words, which cannot be matched")
    return match(corpus, load_embedder(semantic) if semantic else None)
