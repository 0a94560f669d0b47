"""How widely, how early and how lately the reports use each term. The fitted models share these measures."""

import re
from dataclasses import dataclass

import numpy as np

from multigist.text import words
from multigist.text.arrays import Bags, Bools, Floats, numbered, rows_in, sums
from multigist.text.corpus import Corpus, cached

_TOP = 6  # sentences, in which a report names its subject
_ALONE, _LEAST_COMPANY = 0.35, 0.1  # of the usual company; and the least that shows a common subject
_TELLING = (50, 150)  # words; short reports of one event often share none, so that tells little
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Prominence:
    """Syndicated copies share one vote. Each share is of the votes."""

    vote: Floats  # of each document
    reports: float  # all the votes
    share: Floats  # for each term, as the next three: of the documents that have it
    early: Floats  # its uses in a report, each weighed by 1 / (1 + position)
    in_leads: Floats
    in_headlines: Floats
    centrality: Floats  # for each sentence: how widespread here, and how rare in general, its words are


@cached
def prominence(corpus: Corpus) -> Prominence:
    tokens, sentences, size = corpus.tokens, corpus.sentences, len(corpus.vocabulary.terms)
    vote = 1 / np.bincount(corpus.syndication_group)[corpus.syndication_group]
    weight, document = vote / vote.sum(), sentences.document[tokens.sentence]
    held = Bags.of(document, tokens.term, len(vote))
    share = sums(held.item, weight[held.row], size)
    leading = (sentences.position == 0)[tokens.sentence]
    leads = Bags.of(document[leading], tokens.term[leading], len(vote))
    content = corpus.terms
    salience = share * corpus.idf * (sums(tokens.term, vote[document], size) > 1.01)
    return Prominence(
        vote,
        float(vote.sum()),
        share,
        sums(tokens.term, (weight[sentences.document] / (1 + sentences.position))[tokens.sentence], size),
        sums(leads.item, weight[leads.row], size),
        _in_headlines(corpus, weight),
        content.total(salience) / np.diff(content.offsets).clip(1),
    )


@cached
def agreement_of_leads(corpus: Corpus) -> float:
    """High when the reports open with the same rare words, as those of one event do."""
    return float(np.sort(prominence(corpus).in_leads * corpus.idf)[-10:].mean())


@cached
def company(corpus: Corpus) -> tuple[Floats, Floats]:
    """For each document, how far the others have its rare words, and its names and figures.

    Both are low for a report of another event, and for all the reports of a theme.
    """
    tokens, used, document = corpus.tokens, prominence(corpus), corpus.sentences.document
    own, size = min(1 / used.reports, 0.99), len(corpus.documents)
    early = corpus.content & (corpus.sentences.position < _TOP)[tokens.sentence]
    found = []
    for which in (early, early & (tokens.flags & (words.CAPITAL | words.NUMBER) > 0)):
        held = Bags.of(document[tokens.sentence[which]], tokens.term[which], size)
        weight = held.total(corpus.idf**2)
        found.append((held.total(used.share * corpus.idf**2) - own * weight) / (1 - own) / (weight + 1))
    return found[0], found[1]


@cached
def strays(corpus: Corpus) -> Bools:
    """For each document, whether it is on another subject than most. Of two reports, neither is."""
    if prominence(corpus).reports < 2.5:
        return np.zeros(len(corpus.documents), bool)
    shared: Floats = np.add(*company(corpus))
    usual = float(np.median(shared))
    size = sums(corpus.sentences.document, corpus.sentences.length, len(shared))
    evidence = np.interp(np.minimum(size, np.median(size)), _TELLING, (0, 1))
    found: Bools = (shared.clip(0) < _ALONE * usual * evidence) & (usual >= _LEAST_COMPANY)
    return found


def _in_headlines(corpus: Corpus, weight: Floats) -> Floats:
    found = [
        {corpus.language.look_up(word)[0] for word in _WORD.findall(each.headline or "")}
        for each in corpus.documents
    ]
    if not any(found):
        return np.zeros(len(corpus.vocabulary.terms))
    rows = rows_in(numbered(corpus.vocabulary.terms), [term for each in found for term in each])
    return sums(rows, weight.repeat([len(each) for each in found]), len(corpus.vocabulary.terms) + 1)[1:]
