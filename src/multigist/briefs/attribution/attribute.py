"""Citations for a summary that someone else wrote."""

import os
from collections import Counter
from pathlib import Path

from multigist.briefs.attribution.marks import without_marks
from multigist.briefs.attribution.match import match
from multigist.briefs.attribution.verdict import attributions
from multigist.claims.precise import Precise, load_entailment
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
    precise: Precise = False,
    model: str | os.PathLike[str] | None = None,
) -> list[Attribution]:
    """For each sentence of a summary, the source passages that match it, and whether they support it.

    precise: judge with an entailment model, the default one or a folder's. Needs the `precise` extra.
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
        raise InputError("the summary holds no words" if text.strip() else "the summary is empty or blank")
    if written.all():
        raise InputError("the sources are empty or blank")
    if unspaced(corpus)[-1]:
        raise InputError("the summary is in a script without spaces between words, which cannot be matched")
    matches = match(corpus, load_embedder(semantic) if semantic else None)
    return attributions(corpus, matches, load_entailment(precise))
