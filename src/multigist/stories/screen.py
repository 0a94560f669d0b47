"""Stories that are no reports: an error page that a crawler saved forty times must not lead the digest."""

import numpy as np

from multigist.records.errors import InputError
from multigist.records.note import Note
from multigist.stories.feed import Feed
from multigist.stories.sample import MOST_READ
from multigist.text.analyse import analyse
from multigist.text.arrays import Ints
from multigist.text.cleaning.screening import junk, unspaced

_NAMED = 3  # articles named in a note


def reports(feed: Feed, ranked: Ints, wanted: int) -> tuple[Ints, list[Note]]:
    """The ranked stories, without those that would be among the first `wanted` and are no reports."""
    kept = np.ones(len(ranked), bool)
    for place, story in enumerate(ranked.tolist()):
        if not wanted:
            break
        kept[place] = _is_report(feed, story)
        wanted -= int(kept[place])
    if kept.all():
        return ranked, []
    if not kept.any() and len(ranked) == len(feed):
        raise InputError(
            "the feed holds no reports: only boilerplate, or a script without spaces between words"
        )
    ids = [feed.documents[each].id for story in ranked[~kept].tolist() for each in feed.members[story]]
    others = f" and {len(ids) - _NAMED:,} more" if ids[_NAMED:] else ""
    return ranked[kept], [Note("left-out", f"left out as no reports: {', '.join(ids[:_NAMED])}{others}")]


def _is_report(feed: Feed, story: int) -> bool:
    """Most stories show it in the opening of their first article."""
    members = feed.members[story][:MOST_READ].tolist()
    for text in dict.fromkeys([feed.openings[members[0]], *(feed.documents[each].text for each in members)]):
        corpus = analyse([text], feed.language.code, feed.model)
        if len(corpus.sentences) and not (junk(corpus) | unspaced(corpus))[0]:
            return True
    return False
