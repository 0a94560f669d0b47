"""The Pyramid scores. Original: Nenkova and Passonneau 2004. Modified: Passonneau et al. 2005.

Those two count the units that a person found in a summary. `pyramid-auto` is the modified score, with a
fitted chance that each unit is present.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from multigist.metrics.content import word_recalls
from multigist.metrics.fitted import load_weights, model_name, pieces, roots, salience, similarities
from multigist.metrics.metric import Case, Detailed, Need, TopicMetric
from multigist.metrics.texts import TEXT_OPTIONS, Texts, texts_of
from multigist.records.errors import InputError, LimitError
from multigist.records.note import Note
from multigist.records.topic import Summary, Topic, Unit
from multigist.text.arrays import Bags, Bools, Floats, Ints, sums
from multigist.text.scorer import sigmoid

PRESENT = 0.5  # the chance from which a unit is listed as present
MOST_COMPARISONS = 50_000_000  # words of the units times words of a summary or terms of the topic
_SHOWN = 0.5  # the likeness from which a word is listed as matched
# Rounded from a fit to REALSumm's unit labels. A word that many units share tells none of them apart,
# and one that no reference holds is the labeller's own wording.
_SHARED_POWER, _NOT_IN_REFERENCES = -0.8, 0.2
_NONE_UNMATCHED = Note(
    "no-unmatched-units",
    'pyramid takes a missing "units_unmatched" for 0, which flatters; pyramid-modified does not need it',
)


def original(topic: Topic, summary: Summary) -> float:
    """Against the best summary with as many units as this one, those outside the pyramid included."""
    size = len(set(summary.units_present or ())) + (summary.units_unmatched or 0)
    return _share(topic, summary, _best_total(topic, size))


def modified(topic: Topic, summary: Summary, round_up: bool = False) -> float:
    return _share(topic, summary, ideal_total(topic, round_up))


def ideal_total(topic: Topic, round_up: bool) -> float:
    """The best total for the references' mean number of units: the nearest as at DUC, or up as at TAC."""
    weights = [unit.weight for unit in topic.units]
    # A unit of weight 4 proves four references, whether or not the topic holds their texts.
    references = max(1, len(topic.references), ceil(max(weights, default=0)))
    mean = round(sum(weights) / references, 9)
    return _best_total(topic, max(1, ceil(mean) if round_up else floor(mean + 0.5)))


def _best_total(topic: Topic, size: int) -> float:
    return sum(sorted((unit.weight for unit in topic.units), reverse=True)[:size])


def _share(topic: Topic, summary: Summary, best: float) -> float:
    return sum(topic.units[unit].weight for unit in set(summary.units_present or ())) / best if best else 0.0


def _original_scores(case: Case) -> Sequence[float]:
    if any(row.units_present and row.units_unmatched is None for row in case.summaries):
        case.notes.append(_NONE_UNMATCHED)
    return [original(case.topic, row) for row in case.summaries]


def _modified_scores(case: Case) -> Sequence[float]:
    return [modified(case.topic, row, case.options["round_up"]) for row in case.summaries]


class Units(NamedTuple):
    """The units' tokens in order: those of unit u start at `first[u]`, and their weights sum to 1."""

    rows: Ints  # of the units among the texts
    first: Ints
    weight: Floats
    likeness: Floats  # of each token to each term of the topic
    log_size: Floats


class Evidence(NamedTuple):
    """For one summary."""

    features: Floats  # a row a unit
    matched: Bools  # units by tokens: the words that match, in the sentence that holds most of the unit


def feature_names(semantic: object) -> tuple[str, ...]:
    words = ["words anywhere", "words in one sentence"]
    meanings = ["meanings anywhere", "meanings in one sentence"] if semantic else []
    return ("size", "recall", "recall squared", *words, *meanings, "bigrams")


def evidence(case: Case) -> Iterator[Evidence | None]:
    """For each summary; None where it has no words."""
    texts, units = texts_of(case), _units(case)
    tokens, sentences = texts.corpus.tokens, texts.corpus.sentences
    ones = np.ones(len(units.rows))
    recalls = word_recalls(case, texts.rows(case.topic.references) if case.topic.references else units.rows)
    for row, recall in zip(texts.summaries(case).tolist(), recalls[:, :3].mean(axis=1).tolist(), strict=True):
        start, end = texts.token_start[row : row + 2]
        if start == end:
            yield None
            continue
        _check_size(case, len(units.weight) * (end - start))
        likeness = units.likeness[:, tokens.term[start:end]]
        own = slice(*texts.sentence_start[row : row + 2])
        matches = [np.maximum.reduceat(likeness, sentences.first[own] - start, axis=1)]
        if case.options["semantic"]:
            matches.append(similarities(case, units.rows.tolist(), row).astype(np.float64))
        columns = [units.log_size, ones * recall, ones * recall**2]
        for match in matches:
            weighted = match * units.weight[:, None]
            held = np.add.reduceat(weighted, units.first)
            columns += [np.add.reduceat(weighted.max(axis=1), units.first), held.max(axis=1)]
        in_order = (likeness[:-1, :-1] * likeness[1:, 1:]).max(axis=1, initial=0)
        in_order[units.first[1:] - 1] = 0  # from one unit into the next
        columns.append(np.log1p(np.add.reduceat(np.append(in_order, 0), units.first)))
        best = held.argmax(axis=1) + own.start
        shown = np.maximum.reduceat(likeness, units.first) >= _SHOWN
        shown &= (tokens.sentence[start:end] == best[:, None]) & texts.corpus.content[start:end]
        yield Evidence(np.array(columns).T, shown)


def pyramid_auto(case: Case) -> Detailed:
    semantic, texts, units = case.options["semantic"], texts_of(case), case.topic.units
    model = load_weights(model_name("pyramid-auto", semantic), feature_names(semantic), case.options)
    weights = np.array([unit.weight for unit in units])
    ideal = ideal_total(case.topic, case.options["round_up"])
    values, details = [], []
    for row, found in zip(texts.summaries(case).tolist(), evidence(case), strict=True):
        chances = sigmoid(model(found.features)) if found else np.zeros(len(weights))
        values.append((chances * weights).sum() / ideal if ideal else 0.0)
        words = texts.words[texts.token_start[row] : texts.token_start[row + 1]]
        details.append(list(_present(units, words, chances, found.matched)) if found else [])
    return Detailed(values, details)


def _present(units: Sequence[Unit], words: NDArray[Any], chances: Floats, matched: Bools) -> Iterator[Any]:
    for unit, chance in enumerate(chances.tolist()):
        if chance >= PRESENT:
            shown = list(dict.fromkeys(words[matched[unit]].tolist()))
            yield {"unit": unit, "text": units[unit].text, "chance": round(chance, 3), "words": shown}


def _units(case: Case) -> Units:
    texts = texts_of(case)
    corpus, rows = texts.corpus, texts.rows(unit.text for unit in case.topic.units)
    sizes, tokens = np.diff(texts.token_start)[rows], texts.tokens(rows)
    if not sizes.all():
        raise InputError(f"topic {case.topic.id!r}, unit {sizes.argmin() + 1}: holds no words to match")
    _check_size(case, len(tokens) * len(corpus.vocabulary.terms))
    unit, term_root = np.arange(len(rows)).repeat(sizes), roots(corpus)
    root = term_root[corpus.tokens.term[tokens]]
    holders = np.bincount(Bags.of(unit, root, len(rows)).item)[root]
    weight = salience(corpus)[tokens] * holders**_SHARED_POWER
    in_references = term_root[corpus.tokens.term[texts.tokens(texts.rows(case.topic.references))]]
    weight[~np.isin(root, in_references)] *= _NOT_IN_REFERENCES
    terms, place = np.unique(corpus.tokens.term[tokens], return_inverse=True)
    likeness = np.maximum(_spelled_alike(texts, terms), term_root[terms, None] == term_root)
    weight /= sums(unit, weight, 0)[unit]
    log_size = np.log1p(sums(unit, corpus.content[tokens], 0))
    return Units(rows, sizes.cumsum() - sizes, weight, likeness[place], log_size)


def _spelled_alike(texts: Texts, wanted: Ints) -> Floats:
    """For each wanted term and each term, the share of the first one's pieces that the second has."""
    split = list(map(pieces, texts.corpus.vocabulary.terms))
    holders = defaultdict(list)
    for row, term in enumerate(wanted.tolist()):
        for piece in split[term]:
            holders[piece].append(row * len(split))
    cells = [
        start + term for term, own in enumerate(split) for piece in own for start in holders.get(piece, ())
    ]
    shared = np.bincount(cells, minlength=len(wanted) * len(split)).reshape(len(wanted), -1)
    shares: Floats = shared / shared[np.arange(len(wanted)), wanted][:, None]
    return shares


def _check_size(case: Case, comparisons: int) -> None:
    if comparisons > MOST_COMPARISONS:
        raise LimitError(
            f"topic {case.topic.id!r}: pyramid-auto would compare more than {MOST_COMPARISONS:,} pairs of "
            "words at once; use fewer units or shorter summaries"
        )


_LABELLED: tuple[Need, ...] = ("units", "unit labels")
_AUTO_OPTIONS = {**TEXT_OPTIONS, "semantic": False, "round_up": False}
ORIGINAL = TopicMetric("pyramid", _original_scores, needs=_LABELLED)
MODIFIED = TopicMetric("pyramid-modified", _modified_scores, needs=_LABELLED, options={"round_up": False})
AUTO = TopicMetric("pyramid-auto", pyramid_auto, needs=("units",), options=_AUTO_OPTIONS)
