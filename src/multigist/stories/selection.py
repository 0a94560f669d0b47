"""Which stories a digest shows: those on the subject that was asked for, if they are reports."""

import re

import numpy as np

from multigist.records.errors import OptionError
from multigist.records.note import Note
from multigist.stories.feed import Feed
from multigist.stories.vectors import OPENING, count, rarity, widened
from multigist.text import english, words
from multigist.text.analyse import analyse
from multigist.text.arrays import Bools, Ints, sums
from multigist.text.cleaning.screening import junk, unspaced
from multigist.text.semantic import Semantic, load_embedder

_HELD = 0.62  # of the subject's weight: both of two words, or the rarer two of three
_ARTICLES = 1 / 3  # of a story's articles must be on the subject, so that a passing mention is not enough
_RELATED = 0.3  # the embedding cosine below which a sentence is unrelated to a query
_ASKING = re.compile(rf"\b(?:{'|'.join(english.ASKING.split())}|stories)(?:s|ed|ing)?\b", re.IGNORECASE)
_ALTERNATIVES = re.compile(r"[,;]\s|\bor\b|[,;](?!\d)", re.IGNORECASE)

_NAMED = 3  # articles named in a note
_TRIED = 24  # of a story's articles
_NOTICE_WORDS = 80  # at most


def select(
    feed: Feed, ranked: Ints, briefed: Bools, top: int | None, query: str | None, semantic: Semantic
) -> tuple[Ints, list[Note]]:
    """The stories to show, those with a brief first."""
    notes = []
    if query:
        ranked = ranked[_on_subject(feed, query, semantic)[ranked]]
        if not len(ranked):
            notes.append(Note("query-unmatched", f"no story matches the query {query!r}"))
    ranked = ranked[np.argsort(~briefed[ranked], kind="stable")]
    kept = _reports(feed, ranked, top or int(briefed.sum()))
    if ids := [feed.documents[each].id for story in ranked[~kept].tolist() for each in feed.members[story]]:
        others = f" and {len(ids) - _NAMED:,} more" if ids[_NAMED:] else ""
        notes.append(Note("left-out", f"left out as no reports: {', '.join(ids[:_NAMED])}{others}"))
    if top is not None and kept.sum() > top:
        notes.append(Note("top", f"showing the top {top:,} of {kept.sum():,} stories"))
    return ranked[kept][:top], notes


def _on_subject(feed: Feed, query: str, semantic: Semantic) -> Bools:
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
    if semantic:
        embedder = load_embedder(semantic)
        central = [members[0] for members in feed.members]
        leads = [f"{feed.documents[each].headline or ''} {feed.openings[each][:200]}" for each in central]
        named = [subject for subject in subjects if subject.strip()]
        found |= (embedder(leads) @ embedder(named).T).max(axis=1) >= _RELATED
    return found


def _reports(feed: Feed, ranked: Ints, briefed: int) -> Bools:
    """Which stories are reports: an error page that a crawler saved forty times must not lead the digest.

    Past the first `briefed`, only a headline is shown, so those are looked at only if they have none.
    """
    kept, bare = np.ones(len(ranked), bool), {}
    for place, story in enumerate(ranked.tolist()):
        if briefed:
            kept[place] = _is_report(feed, story)
            briefed -= int(kept[place])
        elif not (first := feed.documents[feed.members[story][0]]).headline and len(first.text) < OPENING:
            bare[place] = first.text
    if bare:
        kept[list(bare)] = ~_notices(list(bare.values()), feed.language.code)
    return kept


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
        if not flawed and (fitting or len(text) >= OPENING or not _notices([text], feed.language.code)[0]):
            return True
    return False


def _notices(texts: list[str], language: str) -> Bools:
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
