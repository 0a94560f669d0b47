"""How likely each sentence of an update is to tell a development, and not comment, colour or background."""

import numpy as np

from multigist.claims.tolls import Role
from multigist.claims.updates import new_tolls
from multigist.grammar.anaphora import anaphora
from multigist.grammar.days import report_days
from multigist.methods.guided.salience import salience_of
from multigist.methods.task import Task
from multigist.text import words
from multigist.text.arrays import Bags, Bools, Floats, Ints, numbered, rows_in, sums
from multigist.text.corpus import Corpus, cached
from multigist.text.english import WEEKDAYS
from multigist.text.prominence import prominence
from multigist.text.scorer import Features, load_scorer

NAME = "news"
FILLER = 0.35  # of the labelled updates with no likelier sentence, 1 in 20 had a main development

_RECENT_REPORTS, _TOP = 6, 5  # and sentences of each, which hold what the reader takes to be the latest
_NEAR_DAY, _HAS, _YEAR = 8, 9, 10  # after the weekdays, from 1 for Monday as in an ordinal modulo 7
_LISTED = {
    **numbered(map(str.title, WEEKDAYS)),
    **dict.fromkeys(["today", "Today", "tonight", "yesterday", "Yesterday"], _NEAR_DAY),
    **dict.fromkeys(["has", "have"], _HAS),
    **dict.fromkeys(map(str, range(1900, 2100)), _YEAR),
}
_FLAGS = {"attributed": words.SPEECH, "harm": words.HARM, "outcome": words.OUTCOME, "speaker": words.SPEAKER}


def must_choose(task: Task) -> bool:
    """Whether an update has no room for all that it could say, and no query or benchmark decides instead."""
    if task.query or task.cut or task.budget.measure != "words" or not task.corpus.language.is_english:
        return False
    return bool(task.corpus.sentences.length[task.candidates].sum() > task.budget.limit)


@cached
def news_of(task: Task) -> Floats:
    """A new total of the harmed is always news, wherever a report buries it."""
    assert task.earlier
    chance = load_scorer(NAME, task.corpus.model).chance(features(task))
    chance[[each.sentence for each in new_tolls(task.corpus, task.earlier) if each.role is Role.TOTAL]] = 1
    return chance


def features(task: Task) -> Features:
    corpus, earlier, rated = task.corpus, task.earlier, salience_of(task)
    assert earlier and task.familiarity is not None
    tokens, sentences, document = corpus.tokens, corpus.sentences, corpus.sentences.document

    def share(which: Bools) -> Floats:
        return sums(tokens.sentence, which, len(sentences)) / (sentences.after - sentences.first)

    def of_report(values: Bools) -> Floats:
        return sums(document, values, 0)[document] / np.bincount(document)[document]

    best_opening = np.zeros(len(corpus.documents))
    np.maximum.at(best_opening, document, rated.opens)
    chances = {
        "matters": rated.matters,
        "opens": rated.opens,
        "stale": rated.stale,
        "familiar": task.familiarity,
        "report's best opening": best_opening[document],
    }
    before = earlier.sentences
    recent = (before.document >= len(earlier.documents) - _RECENT_REPORTS) & (before.position < _TOP)
    uses = np.bincount(earlier.tokens.term[recent[earlier.tokens.sentence]], minlength=len(corpus.idf))
    unmet = corpus.idf * (uses[: len(corpus.idf)] == 0)
    listed = rows_in(_LISTED, corpus.vocabulary.words)[tokens.word]
    weekday, new = _days(corpus, earlier, listed, unmet[tokens.term] > 0)
    new_day = share(new) > 0
    done = np.roll(tokens.flags & words.PAST > 0, -1)
    perfect = (
        share((listed == _HAS) & (done | np.roll(done, -1))) > 0
    )  # British reports have this instead of a day
    used, weight = prominence(corpus), corpus.terms.total(corpus.idf) + 1
    plain = tokens.flags & words.LOWER > 0
    return Features(
        {
            **{name: np.log((each + 0.002) / (1.002 - each)) for name, each in chances.items()},
            **{name: sentences.flags & flag > 0 for name, flag in _FLAGS.items()},
            "length": np.log(sentences.length.clip(1, 70)),
            "quoted": share(tokens.quoted),
            "capitals": share(tokens.flags & words.CAPITAL > 0),
            "needs context": anaphora(corpus).needs_context,
            "perfect": perfect,
            "perfect opening": perfect * rated.opens,
            "month": share(tokens.flags & words.CALENDAR > 0) > share(weekday),
            "year": share(listed == _YEAR) > 0,
            "weekday": share(weekday) > 0,
            "new day": new_day,
            "after a new day": np.roll(new_day, 1) & (sentences.position > 0),
            "report opens on a new day": of_report(new_day & (sentences.position < _TOP)) > 0,
            # Reporters name their sources; columnists, readers and captions do not.
            "report's attribution": np.sqrt(of_report(sentences.flags & words.SPEECH > 0)),
            "new words": corpus.terms.total(unmet) / weight,
            "new words in headlines": corpus.terms.total(unmet * used.in_headlines) / np.sqrt(weight),
            "new words in leads": corpus.terms.total(unmet * used.in_leads) / np.sqrt(weight),
        },
        terms=(corpus.vocabulary.terms, Bags.of(tokens.sentence[plain], tokens.term[plain], len(sentences))),
    )


def _days(corpus: Corpus, earlier: Corpus, listed: Ints, unmet: Bools) -> tuple[Bools, Bools]:
    """The tokens that name a weekday, and those that name a day since the reader's latest report."""
    last_read = max((each.date.toordinal() for each in earlier.documents if each.date), default=0)
    days = np.array([each.toordinal() if each else 0 for each in report_days(corpus)])
    today = days[corpus.sentences.document[corpus.tokens.sentence]]
    weekday = (listed > 0) & (listed < _NEAR_DAY)
    named = today + 1 - (today + 1 - listed) % 7  # tomorrow at the latest
    new = np.where(today * last_read > 0, named >= np.minimum(today, last_read + 1), unmet)
    return weekday, weekday & new | (listed == _NEAR_DAY)
