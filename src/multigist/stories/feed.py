"""A feed, sorted into stories."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from multigist.records.document import Document
from multigist.records.errors import InputError, LimitError
from multigist.stories.linkage import Groups, groups_of, link
from multigist.stories.reprints import reprints
from multigist.stories.sources import independent, outlets
from multigist.stories.vectors import OPENING, count, joined, row_of_entries, summed, unit, weigh
from multigist.text.arrays import Bools, Floats, Ints, sums
from multigist.text.language import Language

MAX_ARTICLES = 100_000
_LONGEST_HEADLINE = 300  # characters read


@dataclass(frozen=True)
class Feed:
    """Arrays and matrices have a row for each document, unless they say otherwise."""

    documents: list[Document]
    language: Language
    model: Path | None
    openings: list[str]
    terms: list[str]
    counts: csr_array  # of the senses in the headline and the opening
    vectors: csr_array
    headlines: csr_array
    original: Ints  # the same for copies of one text
    story: Ints
    groups: Groups  # a row for each story

    def __len__(self) -> int:
        return len(self.groups.tightness)

    @cached_property
    def members(self) -> list[Ints]:
        """For each story, its documents, the most central first."""
        order = np.lexsort((-self.nearness(self.vectors), self.story))
        return np.split(order, np.bincount(self.story).cumsum()[:-1])

    def nearness(self, rows: csr_array) -> Floats:
        """How near each document's row is to the middle of its story."""
        mean, row = self.groups.mean, row_of_entries(rows)
        if not len(row):
            return np.zeros(len(self.documents))
        mean.sort_indices()  # so that an entry is found by bisection
        return sums(row, rows.data * mean[self.story[row], rows.indices], len(self.documents))

    @cached_property
    def _outlet(self) -> Ints:
        return outlets(self.documents)

    def sources(self, among: Bools | slice = slice(None)) -> Ints:
        """For each story, the number of independent sources."""
        return independent(self.story[among], self._outlet[among], self.original[among], len(self))

    def ranked(self, sources: Ints) -> Ints:
        """The stories by these counts, and then by how many texts and articles they have."""
        texts = np.bincount(self.story[np.unique(self.original, return_index=True)[1]])
        return np.lexsort((-self.groups.tightness, -np.bincount(self.story), -texts, -sources))


def sort_feed(
    documents: list[Document], language: Language, model: Path | None, known_terms: Sequence[str] = ()
) -> Feed:
    """`known_terms` keep their columns, so that two feeds can be compared."""
    documents = _distinct(documents)
    first, texts = reprints([each.text for each in documents])
    openings = [text.lstrip()[:OPENING] for text in texts]
    bodies = count(openings, language, known_terms)
    heads = count([(each.headline or "")[:_LONGEST_HEADLINE] for each in documents], language, bodies.terms)
    counts = joined(bodies, heads)
    vectors, weight = weigh(counts, language, model)
    headlines = unit(heads.rows.multiply(weight).tocsr())
    # Copies are grouped as one article, so that they neither outvote the rest nor make a story look tight.
    original = np.unique(first, return_inverse=True)[1]
    distinct = unit(summed(vectors, original))
    label = link(distinct)
    groups = groups_of(distinct, label)
    return Feed(
        documents,
        language,
        model,
        openings,
        counts.terms,
        counts.rows,
        vectors,
        headlines,
        original,
        label[original],
        groups,
    )


def _distinct(documents: list[Document]) -> list[Document]:
    """Each document once, by id, so that the order given changes nothing."""
    if not documents:
        raise InputError("no documents were given")
    if len(documents) > MAX_ARTICLES:
        raise LimitError(f"{len(documents):,} articles are past the limit of {MAX_ARTICLES:,} a feed")
    if all(not each.text or each.text.isspace() for each in documents):
        raise InputError("the text is empty or blank")
    distinct = {(each.id, each.text): each for each in documents}
    id, uses = Counter(id for id, _ in distinct).most_common(1)[0]
    if uses > 1:
        raise InputError(f"{uses} different documents have the id {id!r}; citations need one each")
    return sorted(distinct.values(), key=lambda each: each.id)
