"""A mixed feed to titled Topics."""

import hashlib
import os
import re
from pathlib import Path

import numpy as np

from multigist.records.topic import Topic
from multigist.stories.feed import Feed, sort_feed
from multigist.stories.headlines import shortened
from multigist.text.analyse import analyse
from multigist.text.arrays import Bools, Ints
from multigist.text.intake import Documents, as_documents
from multigist.text.language import language_of

_FIRST_LINES = 300  # characters searched for a title
# A headline of fewer telling words, such as "North Korea" or "Live updates", is a label, however central.
_TELLING = 4
# One that is cut off, asks, runs on or points at pictures loses to one that is nearly as central.
_NO_TITLE, _UNFIT = re.compile(r"(?:\.\.\.|…|\?)\s*$|^.{100}|^Watch\b|(?i:\((?:photos?|videos?)\b)"), 0.7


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


def group(
    docs: Documents, *, language: str = "en", model: str | os.PathLike[str] | None = None
) -> list[Topic]:
    """The stories in a feed, the one with most independent sources first. Every article is in one.

    A lone article is a Topic of its own. A Topic's title is its most central headline, and its
    documents come with the most central first.
    """
    feed = sort_feed(as_documents(docs), language_of(language), None if model is None else Path(model))
    return topics(feed, feed.ranked(feed.sources()))
