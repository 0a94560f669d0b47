"""A mixed feed to its stories, each with a brief."""

from collections import Counter
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from multigist.briefs import settings as checked
from multigist.briefs.summarize import make_brief
from multigist.records.digest import Digest, Story
from multigist.records.document import Document
from multigist.records.errors import InputError, OptionError
from multigist.records.note import Note
from multigist.stories.continuing import continuity
from multigist.stories.feed import sort_feed
from multigist.stories.sample import sample
from multigist.stories.screen import reports
from multigist.stories.subject import on_subject
from multigist.stories.topics import topics
from multigist.text.intake import Documents, as_documents
from multigist.text.language import language_of
from multigist.text.semantic import load_embedder


class Plan(NamedTuple):
    """A digest before its briefs are written."""

    stories: list[Story]
    read: list[list[Document]]  # for each story, what its brief is made from
    singles: list[Story]
    articles: int
    notes: list[Note]


def digest(
    docs: Documents,
    words: int | None = None,
    *,
    top: int | None = None,
    query: str | None = None,
    since: Documents | None = None,
    **options: Any,
) -> Digest:
    """The stories in a mixed feed, the one with most independent sources first, each with a brief.

    top: this many stories and no more. Without it, every story of several articles has a brief, and
        lone articles are listed as `singles`.
    query: keep the stories on this subject.
    since: earlier exports. Each story is marked as new or continuing, and only what is new is told.
    Other arguments are those of `summarize`, and apply to each brief.
    """
    chosen = checked.settings(words=words, **options)
    earlier = None if since is None else as_documents(since)
    return make_digest(as_documents(docs), chosen, top, query, earlier)


def make_digest(
    documents: list[Document],
    chosen: checked.Settings,
    top: int | None,
    query: str | None,
    since: list[Document] | None,
) -> Digest:
    planned = plan(documents, chosen, top, query, since)
    stories, notes = _briefed(planned, chosen)
    # What holds for every brief, such as that aspects are off, is said once.
    told = Counter(note for story in stories if story.brief for note in story.brief.notes)
    notes += [note for note, times in told.items() if times == len(stories)]
    asked = {"top": top, "query": query and repr(query)}
    asked["since"] = f"#{checked.digest(*sorted({each.text for each in since}))}" if since else None
    signature = chosen.signature + "".join(f"|{name}={value}" for name, value in asked.items() if value)
    return Digest(tuple(stories), tuple(planned.singles), planned.articles, tuple(notes), signature)


def _briefed(planned: Plan, chosen: checked.Settings) -> tuple[list[Story], list[Note]]:
    """One story that cannot be summarized does not cost the reader the others."""
    stories, notes, errors = [], list(planned.notes), []
    for story, read in zip(planned.stories, planned.read, strict=True):
        seen = [document for topic in story.earlier for document in topic.documents]
        try:
            stories.append(replace(story, brief=make_brief(read, chosen, story.topic.title, None, seen)))
        except InputError as error:
            errors.append(error)
            notes.append(Note("left-out", f"left out the story of {read[0].id}: {error}"))
    if errors and not stories:
        raise errors[0]
    return stories, notes


def plan(
    documents: list[Document],
    chosen: checked.Settings,
    top: int | None,
    query: str | None,
    since: list[Document] | None,
) -> Plan:
    _check(top, query)
    feed = sort_feed(documents, language_of(chosen.language), chosen.model)
    before = sort_feed(since, feed.language, chosen.model, feed.terms) if since else None
    continued, unseen = continuity(feed, before) if before else ({}, None)
    sources = feed.sources()
    fresh = sources if unseen is None else feed.sources(unseen)
    ranked, notes = feed.ranked(fresh), []
    if query:
        embedder = load_embedder(chosen.semantic) if chosen.semantic else None
        ranked = ranked[on_subject(feed, query, embedder)[ranked]]
        if not len(ranked):
            notes.append(Note("query-unmatched", f"no story matches the query {query!r}"))
    several = np.bincount(feed.story) > 1
    every = top is not None or bool(query) or not several.any()  # whether lone articles get briefs too
    if not every:
        ranked = ranked[np.argsort(~several[ranked], kind="stable")]
    ranked, more = reports(feed, ranked, top or (len(ranked) if every else int(several.sum())))
    notes += more
    if top is not None and len(ranked) > top:
        notes.append(Note("top", f"showing the top {top:,} of {len(ranked):,} stories"))
    ranked = ranked[:top]

    wanted = sorted({other for story in ranked.tolist() for other in continued.get(story, ())})
    earlier = dict(zip(wanted, topics(before, np.array(wanted, int)), strict=True)) if before else {}
    stories, read, singles = [], [], []
    for number, topic in zip(ranked.tolist(), topics(feed, ranked, unseen), strict=True):
        story = Story(topic, int(sources[number]))
        if since is not None:
            told = tuple(earlier[other] for other in continued.get(number, ()))
            story = Story(
                replace(topic, since=tuple(each.id for each in told)),
                story.sources,
                "continuing" if told else "new",
                int(fresh[number]),
                told,
            )
        if every or several[number]:
            stories.append(story)
            read.append(sample(feed, number, unseen))
        elif fresh[number]:
            singles.append(story)
    return Plan(stories, read, singles, len(feed.documents), notes)


def _check(top: object, query: object) -> None:
    if top is not None and (isinstance(top, bool) or not isinstance(top, Integral) or int(top) < 1):
        raise OptionError(f"top must be a whole number of 1 or more, not {top!r}")
    if not isinstance(query, str | None):
        raise OptionError(f"query must be a string, not {type(query).__name__}")
