"""A mixed feed to Topics."""

import os
from pathlib import Path

from multigist.records.topic import Topic
from multigist.stories.feed import sort_feed
from multigist.stories.topics import topics
from multigist.text.intake import Documents, as_documents
from multigist.text.language import language_of


def group(
    docs: Documents, *, language: str = "en", model: str | os.PathLike[str] | None = None
) -> list[Topic]:
    """The stories in a feed, the one with most independent sources first. Every article is in one.

    A lone article is a Topic of its own. A Topic's title is its most central headline, and its
    documents come with the most central first.
    """
    feed = sort_feed(as_documents(docs), language_of(language), None if model is None else Path(model))
    return topics(feed, feed.ranked(feed.sources()))
