"""Stories that are no reports: an error page that a crawler saved forty times must not lead the digest."""

import numpy as np

from multigist.records.note import Note
from multigist.stories.feed import Feed
from multigist.stories.vectors import OPENING
from multigist.text import words
from multigist.text.analyse import analyse
from multigist.text.arrays import Bools, Ints, sums
from multigist.text.cleaning.screening import junk, unspaced

_NAMED = 3  # articles named in a note
_TRIED = 24  # of a story's articles
_NOTICE_WORDS = 80  # at most


def reports(feed: Feed, ranked: Ints, briefed: int) -> tuple[Ints, list[Note]]:
    """The ranked stories, without those among the first `briefed` that are no reports.

    Of the rest only a headline is shown, so those are looked at only if they have none.
    """
    kept, bare = np.ones(len(ranked), bool), {}
    for place, story in enumerate(ranked.tolist()):
        if briefed:
            kept[place] = _is_report(feed, story)
            briefed -= int(kept[place])
        elif not (first := feed.documents[feed.members[story][0]]).headline and len(first.text) < OPENING:
            bare[place] = first.text
    if bare:
        kept[list(bare)] = ~notices(list(bare.values()), feed.language.code)
    if kept.all():
        return ranked, []
    ids = [feed.documents[each].id for story in ranked[~kept].tolist() for each in feed.members[story]]
    others = f" and {len(ids) - _NAMED:,} more" if ids[_NAMED:] else ""
    return ranked[kept], [Note("left-out", f"left out as no reports: {', '.join(ids[:_NAMED])}{others}")]


def _is_report(feed: Feed, story: int) -> bool:
    """Most stories show it in the opening of their first article."""
    members = feed.members[story][:_TRIED]
    documents = [feed.documents[each] for each in members.tolist()]
    fitting, headlines = feed.fits_headline[members].any(), {each.headline for each in documents} - {None}
    # One text under headlines that have nothing to do with it stands where the articles should.
    if not fitting and len(headlines) > len(set(feed.original[members].tolist())):
        return False
    for text in dict.fromkeys([feed.openings[members[0]], *(each.text for each in documents)]):
        corpus = analyse([text], feed.language.code, feed.model)
        flawed = not len(corpus.sentences) or (junk(corpus) | unspaced(corpus))[0]
        if not flawed and (fitting or len(text) >= OPENING or not notices([text], feed.language.code)[0]):
            return True
    return False


def notices(texts: list[str], language: str) -> Bools:
    """Short texts that speak to the reader, or of "this" page, and otherwise have no name, day or figure."""
    corpus = analyse(texts, language, clean=False)  # cleaning would take out the words that give one away
    tokens, sentences, size = corpus.tokens, corpus.sentences, len(corpus.documents)
    please = np.array([word.lower() == "please" for word in corpus.vocabulary.words], bool)[tokens.word]
    speaks = (
        sums(tokens.sentence, ((tokens.flags & words.SPEAKER > 0) | please) & ~tokens.quoted, len(sentences))
        > 0
    )
    points = (tokens.flags[sentences.first] & words.POINTER > 0) & (sentences.position == 0)
    particular = tokens.flags & (words.NUMBER | words.CALENDAR | words.CAPITAL) > 0
    particular[sentences.first] &= tokens.flags[sentences.first] & (words.NUMBER | words.CALENDAR) > 0
    yours = tokens.flags & (words.SPEAKER | words.SITE) == words.SPEAKER | words.SITE
    of_the_site = speaks & (sums(tokens.sentence, yours, len(sentences)) > 0)  # "JavaScript in your browser"
    reporting = (sums(tokens.sentence, particular, len(sentences)) > 0) & ~of_the_site
    addressing, reported, length = (
        sums(sentences.document, each, size) for each in (speaks | points, reporting, sentences.length)
    )
    found: Bools = (addressing > 0) & (reported == 0) & (length <= _NOTICE_WORDS)
    return found
