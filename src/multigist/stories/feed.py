"""A feed, sorted into stories."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from multigist.records.document import Document
from multigist.records.errors import InputError, LimitError
from multigist.stories.linkage import HORIZON, UNDATED, Groups, groups_of, link, spanning
from multigist.stories.sources import independent, outlets, reprints
from multigist.stories.vectors import (
    OPENING,
    count,
    hashed,
    joined,
    row_of_entries,
    summed,
    unit,
    weigh,
    widened,
)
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
    fits_headline: Bools  # whether the opening has a word of the headline
    original: Ints  # the same for copies of one text
    texts: tuple[csr_array, Ints]  # for each text, its vector and its days
    label: Ints  # for each text, its story

    def __len__(self) -> int:
        return int(self.label.max()) + 1

    @cached_property
    def story(self) -> Ints:
        return self.label[self.original]

    @cached_property
    def groups(self) -> Groups:
        """A row for each story."""
        return groups_of(*self.texts, self.label)

    @cached_property
    def comparable(self) -> Groups:
        """The groups, as another feed's can be compared with them."""
        return self.groups._replace(mean=hashed(self.groups.mean, self.terms))

    def merged(self, story: Ints) -> "Feed":
        """With a new number for each story."""
        return replace(self, label=story[self.label])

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

    def ranked(self, sources: Ints | Floats) -> Ints:
        """The stories by these counts, and then by how many texts and articles they have."""
        texts = np.bincount(self.story[np.unique(self.original, return_index=True)[1]])
        return np.lexsort((-self.groups.tightness, -np.bincount(self.story), -texts, -sources))


def sort_feed(documents: list[Document], language: Language, model: Path | None) -> Feed:
    documents = checked(documents)
    first, texts = reprints([each.text for each in documents])
    openings = [text.lstrip()[:OPENING] for text in texts]
    bodies = count(openings, language)
    heads = count([(each.headline or "")[:_LONGEST_HEADLINE] for each in documents], language, bodies.terms)
    counts = joined(bodies, heads)
    vectors, weight = weigh(counts, language, model)
    headlines = unit(heads.rows.multiply(weight).tocsr())
    fitting = widened(bodies.rows, len(weight)).multiply(heads.rows).sum(axis=1) > 0
    days = np.array([(each.date.toordinal(),) * 2 if each.date else UNDATED for each in documents])
    # Copies are grouped as one article, so that they neither outvote the rest nor make a story look tight.
    # But a form of words that is used again a year on is no copy.
    era = (days[:, 0] - spanning(days, first)[first, 0]).clip(0) // HORIZON
    original = np.unique(first << 32 | era, return_inverse=True)[1]
    distinct = unit(summed(vectors, original)), spanning(days, original)
    return Feed(
        documents,
        language,
        model,
        openings,
        counts.terms,
        counts.rows,
        vectors,
        headlines,
        fitting,
        original,
        distinct,
        link(*distinct),
    )


def checked(documents: list[Document]) -> list[Document]:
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
