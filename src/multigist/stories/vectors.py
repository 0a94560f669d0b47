"""Articles as TF-IDF vectors of their headline and opening, which is where a report says what it is about."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from multigist.text import words
from multigist.text.arrays import Floats, Ints, ranges, sums
from multigist.text.background import load_background
from multigist.text.corpus import FIRST_TERM_SENSE
from multigist.text.language import SENSE_GROUPS, Language
from multigist.text.scan import Scan, scan

# Set by pair F1 on the web and ECB+ clusters mixed together; nearby values score about the same.
OPENING = 1000  # characters
_HALFWAY = 300  # a word this many characters in counts half
_HEADLINE = 2.0  # a word of the headline counts this much
_KEPT = 80  # the heaviest senses of an article
# Jargon that is rare in general news may be everywhere in a trade feed, and a word that is everywhere in a
# feed may be the name of its one big story. So rarity is partly the feed's own, once the feed is large.
_FEED_SHARE, _LARGE_FEED = 0.4, 500
_RAREST, _SYNONYM_RARITY = 8.0, 4.0
_AT_A_TIME = 2500  # texts
HASHED = 1 << 20  # columns


class Counts(NamedTuple):
    """Columns are senses, numbered as in a Corpus."""

    rows: csr_array
    terms: list[str]
    name_share: Floats  # for each sense: 1, or less for a part of a longer name


def count(texts: Sequence[str], language: Language, known_terms: Sequence[str] = ()) -> Counts:
    parts, terms, senses, shares = [], list(known_terms), [], []
    for start in range(0, len(texts), _AT_A_TIME):
        scanned = scan(texts[start : start + _AT_A_TIME], language, terms)
        vocabulary, terms = scanned.vocabulary, scanned.vocabulary.terms
        telling = (scanned.flags & (words.STOP | words.LIGHT) == 0).nonzero()[0]
        group, offset = vocabulary.word_group, scanned.start[telling]
        sense = np.where(group, group, vocabulary.word_term + FIRST_TERM_SENSE)[scanned.word[telling]]
        row = scanned.document_at(offset)
        weight = _HALFWAY / (_HALFWAY + offset - scanned.document_start[row])
        shape = len(scanned.document_start), len(terms) + FIRST_TERM_SENSE
        parts.append(csr_array((weight.astype(np.float32), (row, sense)), shape))
        senses.append(sense)
        shares.append(_name_shares(scanned, telling))
    width, sense = len(terms) + FIRST_TERM_SENSE, np.concatenate(senses)
    uses = np.bincount(sense, minlength=width)
    share = np.where(uses, sums(sense, np.concatenate(shares), width) / uses.clip(1), 1)
    return Counts(vstack([widened(part, width) for part in parts], "csr"), terms, share)


def _name_shares(scanned: Scan, telling: Ints) -> Floats:
    """A name such as "Costa Rica" is one thing in common, so its words together weigh as much as one."""
    named = scanned.flags[telling] & (words.CAPITAL | words.UPPER) == words.CAPITAL
    starts = np.ones(len(telling), bool)
    starts[1:] = ~(named[1:] & named[:-1] & (scanned.start[telling[1:]] - scanned.end[telling[:-1]] == 1))
    name = starts.cumsum()
    shares: Floats = np.bincount(name)[name] ** -0.5
    return shares


def joined(openings: Counts, headlines: Counts) -> Counts:
    """`headlines` were counted second. Their capitals tell nothing of names."""
    width = headlines.rows.shape[1]
    share = np.append(openings.name_share, np.ones(width - len(openings.name_share)))
    return Counts(widened(openings.rows, width) + _HEADLINE * headlines.rows, headlines.terms, share)


def weigh(counts: Counts, language: Language, model: Path | None) -> tuple[csr_array, Floats]:
    """A vector for each article, and the weight of each sense."""
    rows, general = counts.rows.copy(), rarity(counts.terms, language, model)
    holders = np.bincount(rows.indices, minlength=len(general))
    here = -np.log((holders + _LARGE_FEED * np.exp(-general)) / (rows.shape[0] + _LARGE_FEED))
    weight = (_FEED_SHARE * here + (1 - _FEED_SHARE) * general) * counts.name_share
    rows.data = (np.log1p(rows.data) * weight[rows.indices]).astype(np.float32)
    return unit(heaviest(rows, _KEPT)), weight


def rarity(terms: Sequence[str], language: Language, model: Path | None) -> Floats:
    """For each sense. With no background in the language, a term's length stands in."""
    background = load_background(model)
    if background.language == language.code:
        idf = background.idf(background.rows(terms))
    else:
        idf = np.fromiter(map(len, terms), np.float64, len(terms))
    return np.append(np.full(FIRST_TERM_SENSE, _SYNONYM_RARITY), idf.clip(0.1, _RAREST))


def heaviest(rows: csr_array, most: int) -> csr_array:
    """Each row with only its `most` heaviest entries. All are positive."""
    sizes = np.diff(rows.indptr)
    long = (sizes > most).nonzero()[0]
    entries = ranges(rows.indptr[long], rows.indptr[long + 1])
    # One sort of plain integers: the row, the weight in 16 bits, and the place in the row.
    place = entries - rows.indptr[long].repeat(sizes[long])
    lightness = 0xFFFF - (rows.data[entries].astype(np.float32).view(np.int32) >> 15).astype(np.int64)
    keys = np.sort(np.arange(len(long)).repeat(sizes[long]) << 40 | lightness << 24 | place)
    kept = np.ones(rows.nnz, bool)
    kept[(entries - place + (keys & 0xFFFFFF))[place >= most]] = False
    bounds = np.append(0, sizes.clip(0, most).cumsum()).astype(rows.indptr.dtype)
    return csr_array((rows.data[kept], rows.indices[kept], bounds), rows.shape)


def row_of_entries(rows: csr_array) -> Ints:
    return np.arange(rows.shape[0]).repeat(np.diff(rows.indptr))


def squares(rows: csr_array) -> Floats:
    return sums(row_of_entries(rows), rows.data**2, rows.shape[0])


def unit(rows: csr_array) -> csr_array:
    data = rows.data / np.sqrt(squares(rows))[row_of_entries(rows)]
    return csr_array((data.astype(np.float32), rows.indices, rows.indptr), rows.shape)


def cosines(ours: csr_array, theirs: csr_array) -> Floats:
    """For a few rows of each, with no array as long as the hashed columns."""
    used, column = np.unique(np.append(ours.indices, theirs.indices), return_inverse=True)
    one, other = (
        unit(csr_array((rows.data, columns, rows.indptr), (rows.shape[0], len(used))))
        for rows, columns in ((ours, column[: ours.nnz]), (theirs, column[ours.nnz :]))
    )
    found: Floats = (one @ other.T).toarray()
    return found


def summed(rows: csr_array, label: Ints, weight: Floats | None = None) -> csr_array:
    """A row for each label: the sum of the rows that have it."""
    weight = np.ones(len(label)) if weight is None else weight
    total = csr_array((weight.astype(np.float32), (label, np.arange(len(label))))) @ rows
    return total.tocsc().tocsr()  # the quickest way to sorted rows, on which later steps are quicker


def hashed(rows: csr_array, terms: Sequence[str]) -> csr_array:
    """With columns that are the same for every feed, so that another day's rows can be compared."""
    names = ["", *(group.split()[0] for group in SENSE_GROUPS), *terms]
    column = np.array([zlib.crc32(name.encode(errors="replace")) % HASHED for name in names])
    return csr_array((rows.data, (row_of_entries(rows), column[rows.indices])), (rows.shape[0], HASHED))


def widened(rows: csr_array, width: int) -> csr_array:
    return csr_array((rows.data, rows.indices, rows.indptr), (rows.shape[0], width))
