"""A mixed feed to its stories, each with a brief."""

import os
from collections import Counter, defaultdict
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from multigist.briefs import settings as options
from multigist.records.dates import instant
from multigist.records.digest import Digest, Story
from multigist.records.document import Document
from multigist.records.errors import InputError, check_count, check_text
from multigist.records.note import Note, counted
from multigist.stories.briefing import with_brief
from multigist.stories.feed import Feed, checked, reprints, sort_feed, topics
from multigist.stories.linkage import Groups, matches
from multigist.stories.memory import Database, Memory, opened
from multigist.stories.selection import select
from multigist.text.arrays import Bools
from multigist.text.intake import Documents, as_documents
from multigist.text.language import language_of

# Of a new story's articles. More would slow the digest, and seldom change a brief of 100 words.
MOST_READ = 24
_LATEST = 8  # of those, chosen by date, since the last word on a toll is in the last reports


class Plan(NamedTuple):
    """A digest before its briefs are written."""

    stories: list[Story]
    read: list[list[Document]]  # for each story, what its brief is made from
    singles: list[Story]
    articles: int
    notes: list[Note]
    groups: Groups | None = None  # for a memory: a row for each of `stories` and `singles`


def digest(
    docs: Documents,
    words: int | None = None,
    *,
    top: int | None = None,
    query: str | None = None,
    since: Documents | None = None,
    memory: str | os.PathLike[str] | None = None,
    **others: Any,
) -> Digest:
    """The stories in a mixed feed, the one with most independent sources first, each with a brief.

    top: this many stories and no more. Without it, every story of several articles has a brief, and
        lone articles are listed as `singles`.
    query: keep the stories on this subject.
    since: earlier exports. Each story is marked as new or continuing, and only what is new is told.
    memory: a file, made if need be. What earlier digests showed counts as read, and this one is added.
    Other arguments are those of `summarize`, and apply to each brief.
    """
    chosen = options.settings(words=words, **others)
    earlier = None if since is None else as_documents(since)
    with opened(memory) as database:
        return make_digest(as_documents(docs), chosen, top, query, earlier, database)


def make_digest(
    documents: list[Document],
    chosen: options.Settings,
    top: int | None,
    query: str | None,
    since: list[Document] | None,
    database: Database | None,
) -> Digest:
    """What it shows is added to the database, for the caller to commit once the digest is safe."""
    memory = Memory(database) if database else None
    planned = plan(documents, chosen, top, query, since, memory)
    briefed, notes = _briefed(planned, chosen)
    if memory and planned.groups:
        shown = briefed | dict(enumerate(planned.singles, len(planned.stories)))
        memory.remember(list(shown.values()), planned.groups.take(np.array(list(shown), np.int64)))
    stories = sorted(briefed.values(), key=lambda story: not (story.brief and story.brief.sentences))
    # What holds for every brief, such as that aspects are off, is said once.
    told = Counter(note for story in stories if story.brief for note in story.brief.notes)
    notes += [note for note, times in told.items() if times == len(stories)]
    asked = {"top": top, "query": query and repr(query), "memory": memory and "yes"}
    asked["since"] = f"#{options.digest(*sorted({each.text for each in since}))}" if since else None
    signature = chosen.signature + "".join(f"|{name}={value}" for name, value in asked.items() if value)
    return Digest(tuple(stories), tuple(planned.singles), planned.articles, tuple(notes), signature)


def _briefed(planned: Plan, chosen: options.Settings) -> tuple[dict[int, Story], list[Note]]:
    """By place in the plan. One story that cannot be summarized does not cost the reader the others."""
    stories, notes, errors = {}, list(planned.notes), []
    for place, (story, read) in enumerate(zip(planned.stories, planned.read, strict=True)):
        try:
            stories[place] = with_brief(story, read, chosen)
        except InputError as error:
            errors.append(error)
            notes.append(Note("left-out", f"left out with their story: {read[0].id} and others ({error})"))
    if errors and not stories:
        raise errors[0]
    return stories, notes


def plan(
    documents: list[Document],
    chosen: options.Settings,
    top: int | None,
    query: str | None,
    since: list[Document] | None,
    memory: Memory | None = None,
) -> Plan:
    if top is not None:
        check_count("top", top)
    check_text("query", query)
    given = checked(documents) if documents or not memory else []
    documents = memory.unseen(given) if memory else given
    # What `since` holds is never shown, so the memory does not know it.
    exported_texts = {each.text for each in since or ()} if memory else set()
    if not any(each.text.strip() and each.text not in exported_texts for each in documents):
        message = f"nothing new: {counted(len(given), 'article')}, and none that was not shown before"
        return Plan([], [], [], 0, [Note("nothing-new", message)])
    feed, remembered = sort_feed(documents, language_of(chosen.language), chosen.model), list[Story]()
    if memory:
        feed, remembered = memory.recall(feed)
    exported, unseen = _continued(feed, since) if since else ({}, None)
    earlier = [remembered[n : n + 1] + exported.get(n, []) for n in range(len(feed))]
    sources = feed.sources()
    fresh = sources if unseen is None else feed.sources(unseen)
    past = np.array([sum(each.sources for each in own) for own in earlier])
    past *= fresh > 0
    briefed = (np.bincount(feed.story) > 1) | (past > 0)
    if top is not None or query or not briefed.any():
        briefed[:] = True
    # A story's past adds to its rank, but slowly, or one new article on a long story would always lead.
    ranked = feed.ranked(fresh + np.log2(1 + past))
    ranked, notes = select(feed, ranked, briefed, top, query, chosen.semantic)
    if not len(ranked) and not query and len(documents) == len(given):
        raise InputError(
            "the feed holds no reports: only boilerplate, or a script without spaces between words"
        )

    stories, read, singles = {}, [], {}
    for number, topic in zip(ranked.tolist(), topics(feed, ranked, unseen), strict=True):
        story = Story(topic, int(sources[number]))
        if since is not None or memory:
            told = tuple(each.topic for each in earlier[number])
            id = told[0].id if number < len(remembered) else topic.id
            topic = replace(topic, id=id, since=tuple(each.id for each in told))
            story = Story(topic, story.sources, "continuing" if told else "new", int(fresh[number]), told)
        if briefed[number]:
            stories[number] = story
            read.append(_to_read(feed, number, unseen, every=bool(past[number])))
        elif fresh[number]:
            singles[number] = story
    groups = feed.comparable.take(np.array([*stories, *singles], np.int64)) if memory else None
    return Plan([*stories.values()], read, [*singles.values()], len(feed.documents), notes, groups)


def _continued(feed: Feed, since: list[Document]) -> tuple[dict[int, list[Story]], Bools]:
    """The earlier export's stories that each of today's continues, and which articles the export lacks."""
    before = sort_feed(since, feed.language, feed.model)
    pairs, size = set(matches(feed.comparable, before.comparable)), len(before.documents)
    original = reprints([each.text for each in (*before.documents, *feed.documents)]).original[size:]
    copied = original < size
    pairs.update(zip(feed.story[copied].tolist(), before.story[original[copied]].tolist(), strict=True))
    wanted, sources = np.array(sorted({other for _, other in pairs}), np.int64), before.sources()
    told, continued = dict(zip(wanted.tolist(), topics(before, wanted), strict=True)), defaultdict(list)
    for story, other in sorted(pairs):
        continued[story].append(Story(told[other], int(sources[other])))
    # A copy is not enough to count as seen: a wire story is often sent again with one figure changed.
    seen = {each.text for each in before.documents}
    return continued, np.array([each.text not in seen for each in feed.documents])


def _to_read(feed: Feed, story: int, unseen: Bools | None, every: bool) -> list[Document]:
    """The unread articles: `every` one, or the latest and the most central, with copies last."""
    members = feed.members[story]
    if unseen is not None and unseen[members].any():
        members = members[unseen[members]]
    documents = [feed.documents[each] for each in members.tolist()]
    if every or len(documents) <= MOST_READ:
        return documents
    dated = [(instant(each.date), -place) for place, each in enumerate(documents) if each.date]
    newest = np.array([-place for _, place in sorted(dated, reverse=True)], np.int64)
    text = feed.original[members]
    latest = newest[np.sort(np.unique(text[newest], return_index=True)[1])][:_LATEST]
    central = np.sort(np.unique(text, return_index=True)[1])
    places = dict.fromkeys([*latest, *central[~np.isin(text[central], text[latest])], *range(MOST_READ)])
    return [documents[place] for place in list(places)[:MOST_READ]]
