"""Text that a feed holds more than once: syndicated copies, and an outlet's standing notices."""

from collections.abc import Sequence
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from multigist.text.arrays import Bools, Ints, intern, run_starts, sums

_COMPARED = 3000  # characters of each article
_COPIED_SHARE = 0.6  # as within a brief: outlets add a paragraph or two to a wire story
_SHORTEST = 25  # letters; shorter pieces, such as "said Mr" or "U", recur by chance
_STANDING = 3  # articles that a notice is in, at least
# What changes when an article is reprinted: spaces, line ends, and the style of quotation marks and dashes.
_STYLE = " \t\r\n\u00a0\"'`,-“”‘’–—".encode()


class Reprints(NamedTuple):
    original: Ints  # for each article, the first of its copies
    own_text: list[str]  # its first part, without standing notices


def reprints(texts: Sequence[str]) -> Reprints:
    """Compares the pieces between full stops, which is far quicker than finding sentences."""
    size, texts = len(texts), [text[:_COMPARED] for text in texts]
    split = [text.encode(errors="replace").translate(None, _STYLE).lower().split(b".") for text in texts]
    counts = np.fromiter(map(len, split), np.int64, size)
    piece, distinct = intern(list(chain.from_iterable(split)))  # type: ignore[arg-type]
    article = np.arange(size).repeat(counts)
    length = np.fromiter(map(len, distinct), np.int64, len(distinct))[piece]
    short = length < _SHORTEST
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
