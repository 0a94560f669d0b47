"""The articles that a story's brief is made from."""

import numpy as np

from multigist.records.dates import instant
from multigist.records.document import Document
from multigist.stories.feed import Feed
from multigist.text.arrays import Bools

MOST_READ = 24  # more would slow the digest, and seldom change a brief of 100 words
_LATEST = 8  # of those, chosen by date, since the last word on a toll is in the last reports


def sample(feed: Feed, story: int, unseen: Bools | None = None) -> list[Document]:
    """The latest and the most central articles. Copies only fill the room that is left."""
    members = feed.members[story]
    if unseen is not None and unseen[members].any():
        members = members[unseen[members]]
    documents = [feed.documents[each] for each in members.tolist()]
    if len(documents) <= MOST_READ:
        return documents
    dated = [(instant(each.date), -place) for place, each in enumerate(documents) if each.date]
    newest = np.array([-place for _, place in sorted(dated, reverse=True)], np.int64)
    text = feed.original[members]
    latest = newest[np.sort(np.unique(text[newest], return_index=True)[1])][:_LATEST]
    central = np.sort(np.unique(text, return_index=True)[1])
    places = dict.fromkeys([*latest, *central[~np.isin(text[central], text[latest])], *range(MOST_READ)])
    return [documents[place] for place in list(places)[:MOST_READ]]
