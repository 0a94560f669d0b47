"""A mixed feed sorted into titled stories, with its copies and its independent sources."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from multigist.records.document import Document
from multigist.records.errors import InputError, LimitError
from multigist.records.topic import Topic
from multigist.stories import vectors
from multigist.stories.headlines import shortened
from multigist.stories.linkage import HORIZON, UNDATED, Groups, groups_of, link, spanning
from multigist.text.analyse import analyse
from multigist.text.arrays import Bools, Floats, Ints, intern, run_starts, sums
from multigist.text.intake import Documents, as_documents
from multigist.text.language import Language, language_of

MAX_ARTICLES = 100_000
_LONGEST_HEADLINE = 300  # characters read

_FIRST_LINES = 300  # characters searched for a title
# A headline of fewer telling words, such as "North Korea" or "Live updates", is a label, however central.
_TELLING = 4
# One that is cut off, asks, runs on or points at pictures loses to one that is nearly as central.
_NO_TITLE, _UNFIT = re.compile(r"(?:\.\.\.|…|\?)\s*$|^.{100}|^Watch\b|(?i:\((?:photos?|videos?)\b)"), 0.7

_COMPARED_CHARACTERS = 3000  # of each article, to find copies
_COPIED_SHARE = 0.6  # as within a brief: outlets add a paragraph or two to a wire story
_SHORTEST_PIECE = 25  # letters; shorter pieces, such as "said Mr" or "U", recur by chance
_STANDING = 3  # articles that a notice is in, at least
# What changes when an article is reprinted: spaces, line ends, and the style of quotation marks and dashes.
_STYLE = " \t\r\n\u00a0\"'`,-“”‘’–—".encode()


def group(
    docs: Documents, *, language: str = "en", model: str | os.PathLike[str] | None = None
) -> list[Topic]:
    """The stories in a feed, the one with most independent sources first. Every article is in one.

    A lone article is a Topic of its own. A Topic's title is its most central headline, and its
    documents come with the most central first.
    """
    feed = sort_feed(as_documents(docs), language_of(language), None if model is None else Path(model))
    return topics(feed, feed.ranked(feed.sources()))


@dataclass(frozen=True)
class Feed:
    """Arrays and matrices have a row for each document, unless they say otherwise."""

    documents: list[Document]
    language: Language
    model: Path | None
    openings: list[str]
    terms: list[str]
    counts: csr_array  # of the senses in the headline and the opening
    rows: csr_array  # the vectors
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
        return self.groups._replace(mean=vectors.hashed(self.groups.mean, self.terms))

    @cached_property
    def members(self) -> list[Ints]:
        """For each story, its documents, the most central first."""
        order = np.lexsort((-self.nearness(self.rows), self.story))
        return np.split(order, np.bincount(self.story).cumsum()[:-1])

    def nearness(self, rows: csr_array) -> Floats:
        """How near each document's row is to the middle of its story."""
        mean, row = self.groups.mean, vectors.row_of_entries(rows)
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
    openings = [text.lstrip()[: vectors.OPENING] for text in texts]
    bodies = vectors.count(openings, language)
    heads = vectors.count(
        [(each.headline or "")[:_LONGEST_HEADLINE] for each in documents], language, bodies.terms
    )
    counts = vectors.joined(bodies, heads)
    rows, weight = vectors.weigh(counts, language, model)
    headlines = vectors.unit(heads.rows.multiply(weight).tocsr())
    fitting = vectors.widened(bodies.rows, len(weight)).multiply(heads.rows).sum(axis=1) > 0
    days = np.array([(each.date.toordinal(),) * 2 if each.date else UNDATED for each in documents])
    # Copies are grouped as one article, so that they neither outvote the rest nor make a story look tight.
    # But a form of words that is used again a year on is no copy.
    era = (days[:, 0] - spanning(days, first)[first, 0]).clip(0) // HORIZON
    original = np.unique(first << 32 | era, return_inverse=True)[1]
    distinct = vectors.unit(vectors.summed(rows, original)), spanning(days, original)
    return Feed(
        documents,
        language,
        model,
        openings,
        counts.terms,
        counts.rows,
        rows,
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


def topics(feed: Feed, stories: Ints, unseen: Bools | None = None) -> list[Topic]:
    """The title is the most central headline, of an `unseen` article if there is one."""
    merit = (feed.nearness(feed.headlines) + 1e-6) * (np.diff(feed.headlines.indptr) / _TELLING).clip(0.1, 1)
    merit *= [_UNFIT if _NO_TITLE.search(each.headline or "") else 1 for each in feed.documents]
    merit += 0 if unseen is None else unseen
    merit *= [bool(each.headline and each.headline.strip()) for each in feed.documents]
    members = [feed.members[story] for story in stories.tolist()]
    best = [int(each[merit[each].argmax()]) for each in members]
    openings = _first_sentences(feed, [each for each in best if not merit[each]])
    return [
        Topic(
            id=_id(feed, each),
            documents=tuple(map(feed.documents.__getitem__, each.tolist())),
            title=" ".join((feed.documents[one].headline or "").split()) or openings.get(one),
        )
        for each, one in zip(members, best, strict=True)
    ]


def _id(feed: Feed, members: Ints) -> str:
    """Made from the articles, so that `batch` never takes another day's story for one that it has done."""
    named = sorted(f"{feed.documents[each].id}\0{feed.documents[each].text}" for each in members.tolist())
    digest = hashlib.blake2b("\0".join(named).encode(errors="surrogatepass"), digest_size=6)
    return f"story-{digest.hexdigest()}"


def _first_sentences(feed: Feed, documents: list[int]) -> dict[int, str]:
    if not documents:
        return {}
    corpus = analyse([feed.openings[each][:_FIRST_LINES] for each in documents], feed.language.code)
    worded = (corpus.sentences.length > _TELLING).nonzero()[0]
    some = np.append(worded, np.arange(len(corpus.sentences)))
    which, first = np.unique(corpus.sentences.document[some], return_index=True)
    return {
        documents[each]: shortened(corpus.sentence_text(sentence))
        for each, sentence in zip(which.tolist(), some[first].tolist(), strict=True)
    }


class Reprints(NamedTuple):
    original: Ints  # for each article, the first of its copies
    own_text: list[str]  # its first part, without standing notices


def reprints(texts: Sequence[str]) -> Reprints:
    """Compares the pieces between full stops, which is far quicker than finding sentences."""
    size, texts = len(texts), [text[:_COMPARED_CHARACTERS] for text in texts]
    split = [text.encode(errors="replace").translate(None, _STYLE).lower().split(b".") for text in texts]
    counts = np.fromiter(map(len, split), np.int64, size)
    piece, distinct = intern(list(chain.from_iterable(split)))  # type: ignore[arg-type]
    article = np.arange(size).repeat(counts)
    length = np.fromiter(map(len, distinct), np.int64, len(distinct))[piece]
    short = length < _SHORTEST_PIECE
    length[short & (sums(article, ~short, size) > 0)[article]] = 0
    standing = _standing(article, piece, length)
    first = counts.cumsum() - counts
    for each in np.unique(article[standing]).tolist():
        own = ~standing[first[each] : first[each] + counts[each]]
        texts[each] = ".".join(compress(texts[each].split("."), own.tolist()))
    return Reprints(_originals(article, piece, length * ~standing), texts)


def _standing(article: Ints, piece: Ints, length: Ints) -> Bools:
    """Pieces that recur in articles which otherwise have little in common."""
    holders = np.bincount(np.unique(piece << 32 | article) >> 32)
    recurring = holders[piece] >= _STANDING
    alike = sums(article, length * recurring, 0) > _COPIED_SHARE * sums(article, length, 0)
    among_unlike = sums(piece, ~alike[article], 0)
    found: Bools = ((among_unlike >= _STANDING) & (2 * among_unlike > holders))[piece] & (length > 0)
    return found


def _originals(article: Ints, piece: Ints, length: Ints) -> Ints:
    """An article is a copy of an earlier one when they share most of the shorter."""
    total = sums(article, length, 0)
    source = article[np.unique(piece, return_index=True)[1]][piece]
    taken = (source != article) & (length > 0)
    pairs, pair = np.unique(article[taken] << 32 | source[taken], return_inverse=True)
    shared = sums(pair, length[taken], len(pairs))
    order = np.lexsort((-shared, pairs >> 32))
    best = order[run_starts(pairs[order] >> 32)]
    copy, first = pairs[best] >> 32, pairs[best] & 0xFFFFFFFF
    # A one-line item that a roundup quotes does not make the roundup its copy.
    shorter = np.minimum(total[copy], np.maximum(total[first], total[copy] / 2))
    mostly = shared[best] > _COPIED_SHARE * shorter
    original = np.arange(len(total))
    for later, earlier in zip(copy[mostly].tolist(), first[mostly].tolist(), strict=True):
        original[later] = original[earlier]
    return original


def outlets(documents: Sequence[Document]) -> Ints:
    """A number for each article's outlet: its source, or else its site. One with neither stands alone."""
    names = ["".join((each.source or "").casefold().removeprefix("the ").split()) for each in documents]
    sites = [_site(each.url) if each.url else "" for each in documents]
    named = {site: name for site, name in zip(sites, names, strict=True) if site and name}
    pairs = enumerate(zip(names, sites, strict=True))
    return intern([name or named.get(site, site) or f" {index}" for index, (name, site) in pairs])[0]


def independent(story: Ints, outlet: Ints, original: Ints, stories: int) -> Ints:
    """For each story, the most articles of which no two share an outlet or are copies of one text."""
    if not len(story):
        return np.zeros(stories, np.int64)
    desks, desk = np.unique(story << 32 | outlet, return_inverse=True)
    text = maximum_bipartite_matching(csr_array((np.ones(len(desk)), (desk, original))), perm_type="column")
    return np.bincount(desks[text >= 0] >> 32, minlength=stories)


def _site(url: str) -> str:
    try:
        host = urlsplit(url).hostname or ""
    except ValueError:
        return ""
    first, _, rest = host.partition(".")
    return rest if first in ("www", "m", "amp", "mobile", "edition") and "." in rest else host
