"""Sentences that may disagree, found with no tree: rival figures, and like sentences that differ."""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import numpy as np

from multigist.claims.toll_ranking import ranked_tolls
from multigist.grammar.thesaurus import Relation, related
from multigist.text import words
from multigist.text.arrays import Bags, Floats, Ints
from multigist.text.corpus import Corpus, cached
from multigist.text.scorer import Features, load_scorer
from multigist.text.similarity import overlaps

NAME = "rival-figures"

_EXAMINED = 150  # sentences, those that matter most
_ALIKE = 0.7  # of the lighter sentence's words, for a pair with no rival figures
_SAME_THING = 1.0  # the logit from which two figures are taken to count one thing
_MOST_FIGURES, _MOST_SENTENCES = 6, 2  # pairs of each kind that are parsed
_MOST_MENTIONS = 12  # of figures for one thing; more are a table
_NEAR = 4  # tokens on either side of a figure


class Suspect(NamedTuple):
    one: int  # sentences of two reports
    other: int
    figures: tuple[int, int] | None = None  # into Corpus.tokens
    thing: str = ""  # what both figures stand beside
    likeness: float = 0.0


def suspects(corpus: Corpus, matters: Floats) -> list[Suspect]:
    sentences = corpus.sentences
    usable = sentences.whole & (corpus.original == np.arange(len(sentences)))
    examined = np.sort(np.argsort(-matters * usable, kind="stable")[: min(_EXAMINED, usable.sum())])
    return [*_rival_figures(corpus, set(examined.tolist())), *_like_sentences(corpus, examined)]


def _rival_figures(corpus: Corpus, examined: set[int]) -> list[Suspect]:
    if not (pairs := figure_pairs(corpus, examined, equal=False)):
        return []
    logits = load_scorer(NAME, corpus.model).logits(context_features(corpus, pairs))[:, 0]
    best = np.argsort(-logits, kind="stable")[:_MOST_FIGURES]
    return [
        pairs[each]._replace(likeness=float(logits[each])) for each in best if logits[each] >= _SAME_THING
    ]


def _like_sentences(corpus: Corpus, examined: Ints) -> list[Suspect]:
    senses, document = corpus.senses.take(examined), corpus.sentences.document[examined]
    shared = overlaps(senses, senses, corpus.sense_weight)
    alike = np.triu(
        shared
        / (np.minimum.outer(shared.diagonal(), shared.diagonal()) + 1)
        * (document[:, None] != document),
        1,
    )
    found = [
        Suspect(int(examined[n]), int(examined[m]), likeness=float(alike[n, m]))
        for n, m in zip(*(alike >= _ALIKE).nonzero(), strict=True)
    ]
    found.sort(key=lambda each: -each.likeness)
    return [each for each in found[: 10 * _MOST_SENTENCES] if _differ(corpus, each.one, each.other)][
        :_MOST_SENTENCES
    ]


def _differ(corpus: Corpus, one: int, other: int) -> bool:
    """Whether just one is negated, each has a day or a name that the other lacks, or they have opposites."""
    if (corpus.sentences.flags[one] ^ corpus.sentences.flags[other]) & words.NEGATION:
        return True
    ours, theirs = _flags_by_term(corpus, one), _flags_by_term(corpus, other)
    only = [
        {term: flags for term, flags in own.items() if term not in rest and not flags & words.LIGHT}
        for own, rest in ((ours, theirs), (theirs, ours))
    ]
    if any(related(term).get(rival, 0) & Relation.OPPOSITE for term in only[0] for rival in only[1]):
        return True
    return all(len(own) <= 3 and any(flags & words.CAPITAL for flags in own.values()) for own in only)


def _flags_by_term(corpus: Corpus, sentence: int) -> dict[str, int]:
    own = slice(corpus.sentences.first[sentence], corpus.sentences.after[sentence])
    pairs = zip(corpus.tokens.term[own].tolist(), corpus.tokens.flags[own].tolist(), strict=True)
    return {corpus.vocabulary.terms[term]: flags for term, flags in pairs if not flags & words.STOP}


def figure_pairs(corpus: Corpus, examined: set[int], *, equal: bool) -> list[Suspect]:
    """Equal figures of two reports beside one word, or unequal ones that the other's sentence lacks.

    A toll that has been overtaken is in no pair.
    """
    tokens, document = corpus.tokens, corpus.sentences.document
    numeric = (tokens.flags & words.NUMBER > 0).nonzero()[0]
    numeric = numeric[
        np.isin(numeric - 1, numeric, invert=True) | (tokens.start[numeric] - tokens.end[numeric - 1] > 2)
    ]
    mentions = list(
        zip(numeric.tolist(), tokens.sentence[numeric].tolist(), tokens.term[numeric].tolist(), strict=True)
    )
    tolls = {
        int(tokens.end.searchsorted(toll.tree.starts[toll.tokens[0]], "right")): (kind, figure.status)
        for kind, figures in ranked_tolls(corpus).items()
        for figure in figures
        for toll in figure.tolls
    }
    things = defaultdict(list)
    for token, sentence, term in mentions:
        kind, status = tolls.get(token, ("", ""))
        if sentence in examined and status != "earlier" and (thing := kind or _beside(corpus, token)):
            things[thing].append((token, sentence, int(document[sentence]), term))
    found = []
    for thing, own in things.items():
        given = {(report, value) for _, _, report, value in own}
        for (a, one, ours, value), (b, other, theirs, rival) in combinations(own[:_MOST_MENTIONS], 2):
            if ours != theirs and (
                value == rival if equal else (ours, rival) not in given and (theirs, value) not in given
            ):
                found.append(Suspect(one, other, (a, b), thing))
    return found


def _beside(corpus: Corpus, token: int) -> str:
    """The term that a figure stands before, or else after: "4,000 jobs", "Ruiz, 41", "Route 9"."""
    tokens, terms = corpus.tokens, corpus.vocabulary.terms
    if corpus.text[tokens.end[token]] == "%":
        return "percent"
    joined = token + 1 < len(tokens.term) and tokens.start[token + 1] - tokens.end[token] == 1
    before = token - 1 - bool(tokens.flags[token - 1] & words.STOP)
    if before >= 0 and terms[tokens.term[before]] == "magnitud":
        return "magnitud"
    if joined and not tokens.flags[token + 1] & words.STOP:
        return terms[int(tokens.term[token + 1])]
    return (
        terms[tokens.term[before]]
        if before >= 0 and tokens.sentence[before] == tokens.sentence[token]
        else ""
    )


@cached
def likeness_of_reports(corpus: Corpus) -> dict[tuple[int, int], float]:
    return _Likeness(corpus)


class _Likeness(dict[tuple[int, int], float]):
    """The share of the rare words of the shorter report that the other has, worked out on demand."""

    def __init__(self, corpus: Corpus) -> None:
        self._idf = corpus.idf
        self._held = Bags.of(
            corpus.sentences.document[corpus.terms.row], corpus.terms.item, len(corpus.documents)
        )

    def __missing__(self, pair: tuple[int, int]) -> float:
        ours, theirs = self._held[pair[0]], self._held[pair[1]]
        common = np.intersect1d(ours, theirs, assume_unique=True)
        self[pair] = self._idf[common].sum() / (min(self._idf[ours].sum(), self._idf[theirs].sum()) + 1)
        return self[pair]


def context_features(corpus: Corpus, pairs: list[Suspect]) -> Features:
    """How alike the surroundings of two figures are. Their values are hidden, so equal pairs can teach it."""
    weight = corpus.sense_weight.tolist()
    around = {
        token: _Context(corpus, token) for token in {token for each in pairs for token in each.figures or ()}
    }
    rows = []
    for pair in pairs:
        ours, theirs = (around[token] for token in pair.figures or ())
        both, one, other, near = (
            sum(weight[each] for each in own)
            for own in (ours.senses & theirs.senses, ours.senses, theirs.senses, ours.near & theirs.near)
        )
        values = {
            "shared": np.log1p(both),
            "share of the lighter": both / (min(one, other) + 1),
            "share of the heavier": both / (max(one, other) + 1),
            "shared nearby": np.log1p(near),
            "reports alike": likeness_of_reports(corpus)[ours.document, theirs.document],
            **{
                f"same word at {step}": a == b
                for step, a, b in zip((-2, -1, 1, 2, 3), ours.beside, theirs.beside, strict=True)
            },
        }
        for name, a, b in (
            ("figures", ours.figures, theirs.figures),
            ("days", ours.days, theirs.days),
            ("names", ours.names, theirs.names),
        ):
            values |= {f"same {name}": min(len(a & b), 3), f"other {name}": min(len(a - b), len(b - a), 3)}
        rows.append((values, [f"thing={pair.thing}"]))
    return Features.of(rows)


class _Context:
    def __init__(self, corpus: Corpus, token: int) -> None:
        tokens, sentence = corpus.tokens, corpus.tokens.sentence[token]
        first, after = int(corpus.sentences.first[sentence]), int(corpus.sentences.after[sentence])
        senses, flags, terms = (
            each[first:after].tolist() for each in (corpus.token_sense, tokens.flags, tokens.term)
        )
        at, own = token - first, senses[token - first]
        self.document = int(corpus.sentences.document[sentence])
        self.senses, self.near = (
            set(senses) - {0, own},
            set(senses[max(at - _NEAR, 0) : at + _NEAR + 1]) - {0, own},
        )
        self.beside = [
            terms[at + step] if 0 <= at + step < len(terms) else -token - 1 for step in (-2, -1, 1, 2, 3)
        ]
        self.figures, self.days, self.names = (
            {sense for sense, held in zip(senses, flags, strict=True) if held & flag} - {0, own}
            for flag in (words.NUMBER, words.CALENDAR, words.CAPITAL)
        )
