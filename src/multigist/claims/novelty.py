"""Which sentences tell a reader nothing that earlier documents did not."""

from functools import cache

import numpy as np

from multigist.grammar.figures import figures
from multigist.text import english, words
from multigist.text.arrays import Bags, Bools, Floats, Ints, padded, sums
from multigist.text.corpus import FIRST_TERM_SENSE, Corpus
from multigist.text.keys import Index, string_keys
from multigist.text.language import Language
from multigist.text.semantic import Embedder
from multigist.text.similarity import REPEAT_COSINE, closest

# A sentence was told when its closest earlier sentences hold this much of it on average with the earlier
# documents as a whole. Set by reading reworded and fresh sentences of split clusters.
_TOLD = 0.62
_MEANT = 2  # senses in common; one is chance
_SOURCES = 2  # a rewrite often merges two sentences


def told(corpus: Corpus, earlier: Corpus, embedder: Embedder | None = None) -> Bools:
    """A changed figure or name, a new development or a lifted negation is news; other wording is not."""
    size, senses, weight = len(corpus.sentences), corpus.senses, earlier.sense_weight
    if not len(earlier.sentences):
        return np.zeros(size, bool)
    seen = np.bincount(earlier.senses.item, minlength=len(weight)) > 0
    total = senses.total(weight)
    nearest, rest = _less_closest(senses, earlier.senses, weight)
    repeated = (total - rest.total(weight) + senses.total(weight * seen)) / 2 >= _TOLD * total
    if embedder:
        ours, theirs = (
            embedder(list(map(each.sentence_text, range(len(each.sentences))))) for each in (corpus, earlier)
        )
        repeated |= np.array([(theirs @ vector).max() > REPEAT_COSINE for vector in ours])

    developments = np.arange(len(weight)) <= len(english.EVENTS)
    turns = _turns(corpus.language)
    developments[FIRST_TERM_SENSE:] = (turns[earlier.vocabulary.term_keys] > 0) & ~seen[FIRST_TERM_SENSE:]
    negated, was_negated = (each.sentences.flags & words.NEGATION > 0 for each in (corpus, earlier))
    news = (rest.total(developments) > 0) | (nearest >= 0) & (negated != was_negated[nearest])
    news |= _other_names(corpus, earlier, nearest, seen)
    news[_new_figures(corpus, earlier, nearest)] = True
    known: Bools = repeated & ~news | np.isin(corpus.fingerprint, earlier.fingerprint)
    return known


@cache
def _turns(language: Language) -> Index:
    return Index(string_keys([language.stem(word) for word in english.TURNS.split()]))


def _less_closest(senses: Bags, earlier: Bags, weight: Floats) -> tuple[Ints, Bags]:
    """Each row's closest earlier row, and the senses that neither that one nor the next closest holds."""
    keys, found, asked = earlier.row << 32 | earlier.item, [], senses
    for _ in range(_SOURCES):
        found.append(closest(senses, earlier, weight))
        there = np.isin(found[-1][senses.row] << 32 | senses.item, keys)
        shared = sums(asked.row, np.isin(found[-1][asked.row] << 32 | asked.item, keys), asked.size)
        there &= shared[senses.row] >= np.minimum(np.diff(asked.offsets), _MEANT)[senses.row]
        senses = Bags(senses.row[~there], senses.item[~there], senses.count[~there], senses.size)
    return found[0], senses


def _other_names(corpus: Corpus, earlier: Corpus, nearest: Ints, seen: Bools) -> Bools:
    """The sentences that have a new name where their closest earlier one has a name that they lack."""
    ours, theirs = _names(corpus), _names(earlier).take(np.maximum(nearest, 0))
    dropped = ~np.isin(theirs.row << 32 | theirs.item, corpus.senses.row << 32 | corpus.senses.item)
    return (ours.total(~seen) > 0) & (sums(theirs.row, dropped, theirs.size) > 0)


def _names(corpus: Corpus) -> Bags:
    named = (corpus.tokens.flags & (words.CAPITAL | words.CALENDAR) == words.CAPITAL) & (
        corpus.token_sense > 0
    )
    named[corpus.sentences.first] = False
    return Bags.of(corpus.tokens.sentence[named], corpus.token_sense[named], len(corpus.sentences))


def _new_figures(corpus: Corpus, earlier: Corpus, nearest: Ints) -> list[int]:
    """The sentences with a figure that was given neither of the same thing nor in the closest sentence."""
    told = set(_counted(earlier))
    of_things, in_sentences = {each[1:] for each in told}, {each[:2] for each in told}
    tolls = {thing for _, _, thing in told if thing < 0}
    return [
        sentence
        for sentence, value, thing in _counted(corpus)
        if (value, thing) not in of_things
        and (thing in tolls or (nearest[sentence], value) not in in_sentences)
    ]


def _counted(corpus: Corpus) -> list[tuple[int, float, int]]:
    """Each figure's sentence, value and thing: its kind of toll, negated, or the sense of the next word."""
    found = figures(corpus)
    thing = np.where(found.kind, -found.kind, padded(corpus.token_sense, 0)[found.after])
    real = (found.value > 1) | (found.kind > 0) | (found.value % 1 > 0)  # "one of them" is no figure
    return list(
        zip(found.sentence[real].tolist(), found.value[real].tolist(), thing[real].tolist(), strict=True)
    )
