"""The days that matter in a dated story, with a sentence each.

Date-wise, after Gholipour Ghalandari and Ifrim (2020), "Examining the state-of-the-art in news timeline
summarization": days are ranked by the reports that name them, and each is told by its most central sentence.
"""

import datetime as dt
import os
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from multigist.grammar.days import DAY, day_of
from multigist.records import __version__
from multigist.records.brief import PageContext, Source
from multigist.records.citation import Citation
from multigist.records.digest import Entry, Story, Timeline
from multigist.records.document import Document
from multigist.records.errors import InputError, check_count, check_text
from multigist.records.models import folder_digest
from multigist.records.note import Note, counted
from multigist.text import words
from multigist.text.arrays import Bools, Floats, Ints, sums
from multigist.text.corpus import Corpus
from multigist.text.intake import Documents, as_documents, take_in
from multigist.text.relevance import focus

# What a report adds to a day: it names it, it still names it two days on or later, or it came out on it.
_NAMED, _RECALLED, _PUBLISHED = 1.0, 2.0, 0.5
_OPENING = 3  # sentences; those of them that name no day are taken to be about the day of their report
_SHORTEST, _LONGEST = 6, 60  # words; a longer sentence is mostly a list or several run together
_SO_FAR, _WEEK = 8, 7  # entries under a story of a digest; days before its first report at which it may begin
_READ = 1000  # characters of each of that story's reports, and the rest of the paragraph

_NEAR = ("yesterday", "today", "tonight", "tomorrow")
_AHEAD = re.compile(r"\b(?:will|would|next|until|due|scheduled|expected|set|plans?)\b(?:(?!\bsaid\b)[^,;])*$")
_OTHER_YEAR = re.compile(r",?\s+(?:of\s+)?(?:last|next)\s+year")
_NEARBY = 60  # characters before a day that show whether it is still to come


class Mentions(NamedTuple):
    sentence: Ints
    day: Ints  # ordinals


def timeline(
    docs: Documents,
    entries: int = 10,
    query: str | None = None,
    *,
    language: str = "en",
    model: str | os.PathLike[str] | None = None,
) -> Timeline:
    """The days that matter most in reports on one story, in order, each with a quoted and cited sentence.

    entries: at most this many days.
    query: only the days and sentences on this subject.
    """
    check_count("entries", entries)
    check_text("query", query)
    folder = None if model is None else Path(model)
    intake = take_in(as_documents(docs), language, folder)
    corpus, notes = intake.corpus, intake.notes
    published = np.array([each.date.toordinal() if each.date else 0 for each in corpus.documents])
    named = mentions(corpus, published)
    if not published.any() and not len(named.day):
        raise InputError("a timeline needs dates, and no document has one or names a day with its year")
    if undated := int((published == 0).sum()):
        message = f"{counted(undated, 'document')} with no date: only days named with their year are used"
        notes.append(Note("undated", message))
    asked = focus(corpus, query)
    wanted = asked.match > 0 if asked else np.ones(len(corpus.sentences), bool)
    if not wanted.any():
        notes.append(Note("query-unmatched", f"nothing in the documents matches the query {query!r}"))

    about, votes = _evidence(corpus, published, named, wanted)
    chosen = _sentences(corpus, published, about, _ranked_days(corpus, about, votes), int(entries))
    found = tuple(_entry(corpus, day, chosen[day], about) for day in sorted(chosen))
    cited = {citation.document for entry in found for citation in entry.citations}
    documents = tuple(each for each in corpus.documents if each.id in cited)
    settings = {"entries": entries, "language": corpus.language.code, "query": query and repr(query)}
    settings["model"] = f"#{folder_digest(folder)}" if folder else "shipped"
    line = Timeline(
        found,
        {
            each.id: Source(each.headline, each.date, each.source, each.url, dict(each.meta))
            for each in documents
        },
        tuple(notes),
        f"multigist {__version__}" + "".join(f"|{name}={value}" for name, value in settings.items() if value),
    )
    vars(line)["_context"] = PageContext(documents, corpus.language.code, query=query)
    return line


def so_far(story: Story, language: str) -> Timeline | None:
    """Of a continuing story whose reports came out on several days, the days since it began."""
    reports = [each for topic in (*story.earlier, story.topic) for each in topic.documents]
    dated = {each.text: each for each in reversed(reports) if each.date}.values()
    days = {each.date.toordinal() for each in dated if each.date}
    if not story.earlier or len(days) < 2:
        return None
    openings = []
    for number, each in enumerate(dated):  # the rows of different days' files may have the same ids
        text = each.text[:_READ] + each.text[_READ:].partition("\n\n")[0]
        openings.append(Document(text, number, each.headline, each.date, each.source, each.url))
    line = timeline(openings, _SO_FAR, language=language)
    entries = tuple(each for each in line.entries if each.date.toordinal() > min(days) - _WEEK)
    return replace(line, entries=entries) if len(entries) > 1 else None


def _evidence(corpus: Corpus, published: Ints, named: Mentions, wanted: Bools) -> tuple[Mentions, Floats]:
    """Each wanted sentence beside a day that it speaks of, and what that adds to the day."""
    written = published[corpus.sentences.document]
    opens = (corpus.sentences.position < _OPENING) & (written > 0)
    opens[named.sentence] = False
    sentence = np.append(named.sentence, opens.nonzero()[0])
    day = np.append(named.day, written[opens])
    votes = np.where(written[sentence] > day + 1, _RECALLED, _NAMED)
    votes[len(named.day) :] = 0
    # A day after the last report has not come yet.
    kept = wanted[sentence] & ((day <= published.max()) | (written[sentence] == 0))
    return Mentions(sentence[kept], day[kept]), votes[kept]


def _ranked_days(corpus: Corpus, about: Mentions, votes: Floats) -> Ints:
    """A report counts once for a day, however often it names it and however many outlets carry it."""
    document = corpus.sentences.document[about.sentence]
    reports, report = np.unique(about.day << 32 | corpus.syndication_group[document], return_inverse=True)
    naming, opening = np.zeros((2, len(reports)))
    np.maximum.at(naming, report, votes)
    opening[report[votes == 0]] = _PUBLISHED
    days, day = np.unique(reports >> 32, return_inverse=True)
    ranked: Ints = days[np.lexsort((-days, -sums(day, naming + opening, len(days))))]
    return ranked


def _sentences(corpus: Corpus, published: Ints, about: Mentions, days: Ints, most: int) -> dict[int, int]:
    """For the first days that have one to spare, the sentence that shares most with the day's others."""
    sentences, chosen = corpus.sentences, dict[int, int]()
    opener = corpus.tokens.flags[sentences.first]
    flawed = ~sentences.whole | sentences.open_quote | corpus.tokens.quoted[sentences.first]
    flawed |= opener & (words.CONNECTIVE | words.PRONOUN | words.SPEAKER) > 0
    flawed |= (sentences.length < _SHORTEST) | (sentences.length > _LONGEST)
    flawed |= np.bincount(about.sentence, minlength=len(sentences)) > 1  # which day is it about?
    weight, used = corpus.sense_weight**2, np.zeros(len(sentences), bool)
    squares, order = weight**2, np.argsort(about.day, kind="stable")
    bounds = about.day[order].searchsorted([days, days + 1])
    for day, start, end in zip(days.tolist(), *bounds.tolist(), strict=True):
        pool = about.sentence[order[start:end]]
        pool = pool[np.unique(corpus.original[pool], return_index=True)[1]]
        pool = pool[~used[corpus.original[pool]]]
        if not len(pool):
            continue
        bags = corpus.senses.take(pool)
        values = weight[bags.item] / np.sqrt(bags.total(squares))[bags.row]
        middle = sums(bags.item, values, len(weight))
        # A cosine alone favours short sentences, and an entry has one sentence to tell its day in.
        central = sums(bags.row, values * middle[bags.item], len(pool)) * np.sqrt(sentences.length[pool])
        foretold = published[sentences.document[pool]] < day
        chosen[day] = best = int(pool[np.lexsort((-central, foretold, flawed[pool]))[0]])
        used[corpus.original[best]] = True
        if len(chosen) == most:
            break
    return chosen


def _entry(corpus: Corpus, day: int, sentence: int, about: Mentions) -> Entry:
    """The same words in a report of another week speak of another Monday, and are not cited."""
    text, others = corpus.sentence_text(sentence), about.sentence[about.day == day]
    cited: dict[str, Citation] = {}
    for each in (sentence, *others[corpus.original[others] == corpus.original[sentence]].tolist()):
        if corpus.sentence_text(each) == text:
            citation = corpus.cite_sentence(each)
            cited.setdefault(citation.document, citation)
    return Entry(dt.date.fromordinal(day), text, tuple(cited.values()))


def mentions(corpus: Corpus, published: Ints) -> Mentions:
    """The days that sentences name. Hundreds of articles are searched, so no sentence is parsed.

    `published` is each document's day as an ordinal, or 0. An undated one names only days with a year.
    """
    tokens, sentences, text, found = corpus.tokens, corpus.sentences, corpus.text, []
    near = np.array([word.lower() in _NEAR for word in corpus.vocabulary.words], bool)[tokens.word]
    named = np.unique(tokens.sentence[near | (tokens.flags & words.CALENDAR > 0)])
    columns = named, sentences.start[named], sentences.end[named], published[sentences.document[named]]
    for sentence, start, end, today in (
        np.column_stack(columns).tolist() if corpus.language.is_english else ()
    ):
        for each in DAY.finditer(text, start, end):
            in_a_name = each["near"] and each[0].istitle() and each.start() > start  # "USA Today"
            if in_a_name or _OTHER_YEAR.match(text, each.end()):
                continue
            ahead = bool(_AHEAD.search(text, max(start, each.start() - _NEARBY), each.start()))
            if day := day_of(each, dt.date.fromordinal(today) if today else None, ahead):
                found.append((sentence, day.toordinal()))
    return Mentions(*np.unique(np.array(found, np.int64).reshape(-1, 2), axis=0).T)
