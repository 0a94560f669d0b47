"""Stories that are no reports: an error page that a crawler saved forty times must not lead the digest."""

import numpy as np

from multigist.records.errors import InputError
from multigist.records.note import Note
from multigist.stories.feed import Feed
from multigist.text.analyse import analyse
from multigist.text.arrays import Ints
from multigist.text.screening import junk, unspaced

_NAMED = 3  # articles named in a note


def reports(feed: Feed, ranked: Ints, wanted: int) -> tuple[Ints, list[Note]]:
    """The ranked stories, without those that would be among the first `wanted` and are no reports."""
    kept, at = np.ones(len(ranked), bool), 0
    while at < len(ranked) and kept[:at].sum() < wanted:
        kept[at] = _is_report(feed, int(ranked[at]))
        at += 1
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
    central = feed.members[story][0]
    for text in (feed.openings[central], feed.documents[central].text):
        corpus = analyse([text], feed.language.code, feed.model)
        if len(corpus.sentences):
            return not (junk(corpus) | unspaced(corpus))[0]
    return False
