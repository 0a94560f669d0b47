"""Documents to a Corpus."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from multigist.records.document import Document
from multigist.text import words
from multigist.text.arrays import Bools, Ints, padded, ranges, run_starts, sums
from multigist.text.boundaries import paragraphs, quotations, sentences
from multigist.text.cleaning.boilerplate import boilerplate, without_lead_ins
from multigist.text.corpus import Corpus, Sentences, Tokens
from multigist.text.language import language_of
from multigist.text.scan import SPACE, WORD, Scan, scan

_SHORTEST_ITEM = 5  # tokens; shorter items are a site's menu
_PUNCTUATED_SHARE = 0.35  # of a document's words; below it, a missing full stop says nothing


def analyse(
    documents: Iterable[Document | str],
    language: str = "en",
    model: Path | None = None,
    *,
    clean: bool = True,
    known_terms: Sequence[str] = (),
) -> Corpus:
    """The documents in the order given. `clean` sets datelines and boilerplate aside."""
    records = tuple(Document(each) if isinstance(each, str) else each for each in documents)
    scanned = scan([each.text for each in records], language_of(language), known_terms)
    tokens, found = _arrays(scanned, clean)
    return Corpus(
        records,
        scanned.language,
        model,
        scanned.text,
        np.where(scanned.kinds == SPACE, np.uint32(ord(" ")), scanned.characters),
        scanned.document_start,
        scanned.cased,
        scanned.vocabulary,
        tokens,
        found,
    )


def analyse_beside(corpus: Corpus, documents: Iterable[Document | str], *, clean: bool = False) -> Corpus:
    """Other texts, in which the terms and senses of `corpus` keep their ids."""
    return analyse(
        documents, corpus.language.code, corpus.model, clean=clean, known_terms=corpus.vocabulary.terms
    )


def _arrays(scanned: Scan, clean: bool) -> tuple[Tokens, Sentences]:
    if not len(scanned.start):
        none, no = np.zeros(0, np.int64), np.zeros(0, bool)
        return Tokens(*[none] * 6, quoted=no), Sentences(*[none] * 9, whole=no, open_quote=no)  # type: ignore[misc, arg-type]
    paragraph_start, paragraph_end = paragraphs(scanned)
    items = paragraph_start[:0]
    if clean:
        paragraph_start, paragraph_end, items = without_lead_ins(scanned, paragraph_start, paragraph_end)
    start, end, stopped = sentences(scanned, paragraph_start, paragraph_end)
    first, after = scanned.start.searchsorted(start), scanned.start.searchsorted(end)
    paragraph = paragraph_start.searchsorted(start, "right") - 1
    flags = np.bitwise_or.reduceat(padded(scanned.flags, 0), np.array([first, after]).T.ravel())[::2]
    stopped |= _needs_no_stop(scanned, start, end, paragraph, items) & (after - first >= _SHORTEST_ITEM)
    kept = after > first
    if clean:
        kept &= ~boilerplate(scanned, start, end, paragraph, flags)
    start, end, first, after, paragraph, flags = (
        each[kept] for each in (start, end, first, after, paragraph, flags)
    )

    document = scanned.document_at(start)
    length = scanned.field_start.searchsorted(end) - scanned.field_end.searchsorted(start, "right")
    whole = _whole(stopped[kept], document, length)
    before = whole.cumsum() - whole
    quote_start, quote_end = quotations(scanned, paragraph_start, paragraph_end)
    quoted = np.zeros(len(scanned.start), bool)
    quoted[ranges(scanned.start.searchsorted(quote_start), scanned.start.searchsorted(quote_end))] = True
    reach = padded(quote_end, 0)
    open_quote = (reach[quote_start.searchsorted(start) - 1] > start) | (
        reach[quote_start.searchsorted(end) - 1] >= end
    )

    token, sizes = ranges(first, after), after - first
    word = scanned.word[token]
    return Tokens(
        start=scanned.start[token],
        end=scanned.end[token],
        word=word,
        term=scanned.vocabulary.word_term[word],
        flags=scanned.flags[token],
        sentence=np.arange(len(start)).repeat(sizes),
        quoted=quoted[token],
    ), Sentences(
        start=start,
        end=end,
        first=sizes.cumsum() - sizes,
        after=sizes.cumsum(),
        document=document,
        paragraph=paragraph,
        position=before - before[document.searchsorted(document)],
        length=length,
        flags=flags,
        whole=whole,
        open_quote=open_quote,
    )


def _needs_no_stop(scanned: Scan, start: Ints, end: Ints, paragraph: Ints, items: Ints) -> Bools:
    """The items of a list, and a text's last sentence if it ends in a content word."""
    ends_text = padded(run_starts(scanned.document_at(start))[1:], True) & ~run_starts(paragraph)
    ending = scanned.flags_of(scanned.start.searchsorted(end) - 1)
    ends_text &= (ending & words.STOP == 0) & (scanned.kinds[end - 1] & WORD > 0)
    exempt: Bools = ends_text | (padded(items, -1)[items.searchsorted(start)] == start)
    return exempt


def _whole(stopped: Bools, document: Ints, length: Ints) -> Bools:
    punctuated = sums(document, length * stopped, 0) > _PUNCTUATED_SHARE * sums(document, length, 0)
    return stopped | ~punctuated[document]
