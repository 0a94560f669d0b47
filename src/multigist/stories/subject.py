"""Which stories are on a subject."""

import re

import numpy as np

from multigist.records.errors import OptionError
from multigist.stories.feed import Feed
from multigist.stories.vectors import count, rarity, widened
from multigist.text import english
from multigist.text.arrays import Bools, sums
from multigist.text.semantic import Embedder

_HELD = 0.62  # of the subject's weight: both of two words, or the rarer two of three
_ARTICLES = 1 / 3  # of a story's articles must be on the subject, so that a passing mention is not enough
_RELATED = 0.3  # the embedding cosine below which a sentence is unrelated to a query
_ASKING = re.compile(rf"\b(?:{'|'.join(english.ASKING.split())}|stories)(?:s|ed|ing)?\b", re.IGNORECASE)
_ALTERNATIVES = re.compile(r"[,;]\s|\bor\b|[,;](?!\d)", re.IGNORECASE)


def on_subject(feed: Feed, query: str, embedder: Embedder | None = None) -> Bools:
    """For each story. Commas and "or" part subjects, of which any will do."""
    subjects = _ALTERNATIVES.split(_ASKING.sub(" ", query))
    asked = count(subjects, feed.language, feed.terms)
    if not asked.rows.nnz:
        raise OptionError(f"the query {query!r} names no subject")
    weight = np.sqrt(rarity(asked.terms, feed.language, feed.model))
    shares = asked.rows.sign().multiply(weight).tocsr()
    held = (widened(feed.counts.sign(), len(weight)) @ shares.T).tocoo()
    about = np.zeros(len(feed.documents), bool)
    about[held.row[held.data >= _HELD * shares.sum(axis=1)[held.col]]] = True
    found: Bools = sums(feed.story, about, 0) >= _ARTICLES * np.bincount(feed.story)
    if embedder:
        central = [members[0] for members in feed.members]
        leads = [f"{feed.documents[each].headline or ''} {feed.openings[each][:200]}" for each in central]
        named = [subject for subject in subjects if subject.strip()]
        found |= (embedder(leads) @ embedder(named).T).max(axis=1) >= _RELATED
    return found
