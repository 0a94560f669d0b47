"""Sentences that may disagree, found with no tree: rival figures, and like sentences that differ."""

import re
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from multigist.claims.toll_ranking import APPROXIMATE, ranked_tolls
from multigist.grammar.days import report_days
from multigist.grammar.terms import term_of
from multigist.grammar.thesaurus import Relation, related
from multigist.text import words
from multigist.text.arrays import Floats, Ints, ranges, ranges_with_rows
from multigist.text.corpus import Corpus
from multigist.text.prominence import agreement_of_leads, company, prominence
from multigist.text.scorer import Features
from multigist.text.similarity import overlaps, shared_weight

_EXAMINED, _MOST_FIGURES = 120, 80  # sentences, those that matter most, and the figures in them
_MOST_RIVALS = 16  # pairs of figures that are scored
_NEAR_ENOUGH = 0.2  # the cosine of two figures' surroundings
_REACH = 4.0  # tokens, over which a neighbour's weight falls by e
_ALIKE = (0.35, 0.7)  # of the lighter sentence's words: among few sentences, and among many
_FEW, _MOST_ALIKE = 35, 3  # sentences; and how many like pairs are parsed
_LARGEST = 1e15
_LEADING_NUMBER = re.compile(r"\d{1,15}(?:\.\d{1,15})?")


class Figures(NamedTuple):
    """The numbers in some sentences. "Two million" is one."""

    first: Ints  # tokens
    last: Ints
    value: Floats
    sentence: Ints
    document: Ints


class Rivals(NamedTuple):
    """Pairs of unequal figures, from two reports, that may count one thing."""

    tokens: Ints  # a row a pair
    features: Features


def examined(corpus: Corpus, matters: Floats) -> Ints:
    usable = corpus.sentences.whole & (corpus.original == np.arange(len(matters)))
    return np.argsort(-matters * usable, kind="stable")[: min(_EXAMINED, usable.sum())]


def rival_figures(corpus: Corpus, matters: Floats) -> Rivals | None:
    figures = _figures(corpus, examined(corpus, matters))
    if len(figures.first) < 2:
        return None
    shared = _surroundings(corpus, figures)
    cosine = {
        name: each / np.sqrt(np.outer(each.diagonal(), each.diagonal()) + 1) for name, each in shared.items()
    }
    near, equal = cosine["near"], figures.value[:, None] == figures.value
    in_report = figures.document[:, None] == np.unique(figures.document)
    # For each figure and each other one: whether the other's report, or its sentence, has this figure too.
    also_in_report = (equal.astype(float) @ in_report @ in_report.T) > 0
    also_in_sentence = equal.astype(float) @ (figures.sentence[:, None] == figures.sentence) > 0
    possible = (figures.document[:, None] < figures.document) & ~also_in_sentence & ~also_in_sentence.T
    best = np.argsort(-(near * possible).ravel(), kind="stable")[:_MOST_RIVALS]
    one, other = np.divmod(best[(near * possible).ravel()[best] >= _NEAR_ENOUGH], len(near))
    if not len(one):
        return None
    abroad = near * (figures.document[:, None] != figures.document)
    confirmed = (abroad * equal).max(axis=1)
    ratio = np.log((figures.value[other] + 0.1) / (figures.value[one] + 0.1))
    numbers: dict[str, ArrayLike] = {
        **{name: each[one, other] for name, each in cosine.items()},
        **{f"shared {name}": np.log1p(each[one, other]) for name, each in shared.items()},
        **{
            f"unshared {name}": np.log1p(_least(each.diagonal(), one, other)) - np.log1p(each[one, other])
            for name, each in shared.items()
        },
        "behind the nearest": np.maximum(abroad.max(axis=1)[one], abroad.max(axis=1)[other])
        - near[one, other],
        "best confirmed": np.maximum(confirmed[one], confirmed[other]),
        "least confirmed": _least(confirmed, one, other),
        "also in the other report": also_in_report[one, other] * 1 + also_in_report[other, one],
        "apart": np.log(abs(ratio) + 0.02),
        "size": np.log1p(_least(figures.value, one, other)).clip(max=12),
        **circumstances(corpus, matters, figures.sentence[one], figures.sentence[other]),
    }
    numbers["rose later"] = np.sign(ratio) * (np.asarray(numbers["days apart"]) > 0)
    wording = {each: _wording(corpus, figures, each) for each in {*one.tolist(), *other.tolist()}}
    flags = [
        [
            *(f"both {each}" for each in ours if each in theirs),
            *(f"one {each}" for each in sorted({*ours} ^ {*theirs})),
        ]
        for ours, theirs in (
            (wording[a], wording[b]) for a, b in zip(one.tolist(), other.tolist(), strict=True)
        )
    ]
    for step in (-2, -1, 1, 2):
        beside = corpus.tokens.term.take((figures.first if step < 0 else figures.last) + step, mode="clip")
        numbers[f"same word at {step}"] = beside[one] == beside[other]
    return Rivals(np.column_stack([figures.first[one], figures.first[other]]), Features(numbers, flags))


def circumstances(corpus: Corpus, matters: Floats, one: Ints, other: Ints) -> dict[str, ArrayLike]:
    """For pairs of sentences, what tells whether they are of one event and one moment."""
    sentences, (by_words, by_names) = corpus.sentences, company(corpus)
    ours, theirs = sentences.document[one], sentences.document[other]
    day = np.array([each.toordinal() if each else np.nan for each in report_days(corpus)])
    gap = abs(day[ours] - day[theirs])
    return {
        "reports' words": _least(by_words, ours, theirs),
        "reports' names": _least(by_names, ours, theirs),
        "agreement of leads": np.full(len(one), agreement_of_leads(corpus)),
        "few reports": np.full(len(one), 1 / prominence(corpus).reports),
        "dated": ~np.isnan(gap),
        "days apart": np.log1p(np.nan_to_num(gap)),
        "matters": _least(matters, one, other),
        "openings": (sentences.position[one] == 0) * 1 + (sentences.position[other] == 0),
        "one foretells": (sentences.flags[one] ^ sentences.flags[other]) & words.FUTURE > 0,
    }


def _least(values: Floats, one: Ints, other: Ints) -> Floats:
    return np.minimum(values[one], values[other])


def _figures(corpus: Corpus, sentences: Ints) -> Figures:
    """A toll that has been overtaken is left out."""
    tokens = corpus.tokens
    token = ranges(corpus.sentences.first[sentences], corpus.sentences.after[sentences])
    token = np.sort(token[tokens.flags[token] & words.NUMBER > 0][:_MOST_FIGURES])
    overtaken = [
        toll.tree.starts[toll.tokens[0]]
        for ranked in ranked_tolls(corpus).values()
        for figure in ranked
        for toll in figure.tolls
        if figure.status == "earlier"
    ]
    first: list[int] = []
    last: list[int] = []
    values: list[float] = []
    for each, term, start in zip(
        token.tolist(), tokens.term[token].tolist(), tokens.start[token].tolist(), strict=True
    ):
        value = _value(corpus.vocabulary.terms[term])
        if last and last[-1] == each - 1 and start - tokens.end[each - 1] == 1:
            last[-1], values[-1] = (
                each,
                min(values[-1] * value if value >= 100 else values[-1] + value, _LARGEST),
            )
        elif start not in overtaken:
            first.append(each)
            last.append(each)
            values.append(value)
    sentence = tokens.sentence[first]
    return Figures(
        np.array(first, int),
        np.array(last, int),
        np.array(values),
        sentence,
        corpus.sentences.document[sentence],
    )


def _value(term: str) -> float:
    """Near enough to tell figures apart. The exact value and the unit are read off the tree later."""
    found = _LEADING_NUMBER.match(term.replace(":", "."))
    return float(found[0]) if found else 0


def _surroundings(corpus: Corpus, figures: Figures) -> dict[str, Floats]:
    """For each pair of figures, the weight of the words of several kinds that their sentences share."""
    first, after = corpus.sentences.first[figures.sentence], corpus.sentences.after[figures.sentence]
    first, after = np.maximum(first, figures.first - 30), np.minimum(after, figures.last + 30)
    token, row = ranges_with_rows(first, after)
    distance = np.maximum(figures.first[row] - token, token - figures.last[row])
    sense, flags = corpus.token_sense[token], corpus.tokens.flags[token]
    weight = corpus.sense_weight[sense] * (sense > 0) * (distance > 0)
    kinds = {
        "near": weight**2 * np.exp((1 - distance) / _REACH),
        "sentence": weight,
        "verbs": weight * (flags & words.PAST > 0),
        "figures": weight * (flags & words.NUMBER > 0),
        "days": weight * (flags & words.CALENDAR > 0),
        "names": weight * (flags & words.CAPITAL > 0),
    }
    return {name: shared_weight(row, sense, each, len(first)) for name, each in kinds.items()}


def _wording(corpus: Corpus, figures: Figures, figure: int) -> list[str]:
    tokens, terms = corpus.tokens, corpus.vocabulary.terms
    first, last = int(figures.first[figure]), int(figures.last[figure])
    before, after = max(first - 1, 0), min(last + 1, len(tokens.term) - 1)
    start, end, around = (
        tokens.start[first],
        tokens.end[last],
        int(tokens.flags[before] | tokens.flags[after]),
    )
    previous = corpus.vocabulary.words[tokens.word[before]].lower()
    return [
        f"after {previous if tokens.flags[before] & words.LOWER else 'a name'}",
        f"before {terms[tokens.term[after]] if tokens.flags[after] & words.LOWER else 'a name'}",
        f"between {corpus.text[start - 1]} and {corpus.text[end]}",
        f"approximate={previous in APPROXIMATE}",
        f"calendar={around & words.CALENDAR > 0}",
        f"year={1900 < figures.value[figure] < 2100}",
        f"round={figures.value[figure] % 10 == 0}",
        f"one={figures.value[figure] == 1}",
    ]


def like_sentences(corpus: Corpus, matters: Floats) -> list[tuple[int, int]]:
    """A few pairs from two reports that share most of their words, and differ in one that may decide."""
    chosen = np.sort(examined(corpus, matters)[: _EXAMINED // 2])
    senses, document = corpus.senses.take(chosen), corpus.sentences.document[chosen]
    shared = overlaps(senses, senses, corpus.sense_weight)
    alike = shared / (np.minimum.outer(shared.diagonal(), shared.diagonal()) + 1)
    least = np.interp(len(chosen), (_FEW, _EXAMINED // 2), _ALIKE)  # among many, some are alike by chance
    one, other = ((alike >= least) & (document[:, None] < document)).nonzero()
    best = np.argsort(-alike[one, other], kind="stable")[: 10 * _MOST_ALIKE]
    pairs = zip(chosen[one[best]].tolist(), chosen[other[best]].tolist(), strict=True)
    return list(islice((each for each in pairs if _differ(corpus, *each)), _MOST_ALIKE))


def _differ(corpus: Corpus, one: int, other: int) -> bool:
    """Whether just one is negated, each has a day or a name that the other lacks, or they have opposites."""
    if (corpus.sentences.flags[one] ^ corpus.sentences.flags[other]) & words.NEGATION:
        return True
    ours, theirs = _flags_by_term(corpus, one), _flags_by_term(corpus, other)
    only = [
        {
            term: flags
            for term, flags in own.items()
            if term not in rest and flags & (words.LIGHT | words.CALENDAR) != words.LIGHT
        }
        for own, rest in ((ours, theirs), (theirs, ours))
    ]
    # The thesaurus has "fall", and not "fell".
    bases, rivals = ({*own, *(term_of(each, inflected=True) for each in own)} for own in only)
    if any(related(term).get(rival, 0) & Relation.OPPOSITE for term in bases for rival in rivals):
        return True
    if all(any(flags & words.CALENDAR for flags in own.values()) for own in only):
        return True
    return all(len(own) <= 3 and any(flags & words.CAPITAL for flags in own.values()) for own in only)


def _flags_by_term(corpus: Corpus, sentence: int) -> dict[str, int]:
    own = slice(corpus.sentences.first[sentence], corpus.sentences.after[sentence])
    pairs = zip(corpus.tokens.term[own].tolist(), corpus.tokens.flags[own].tolist(), strict=True)
    return {corpus.vocabulary.terms[term]: flags for term, flags in pairs if not flags & words.STOP}
