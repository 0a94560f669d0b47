"""For each sentence of a summary, which is the last document of its corpus, the passages that match it."""

from typing import NamedTuple

import numpy as np

from multigist.briefs.attribution.details import Detail, details, figures
from multigist.claims.compare import Claim
from multigist.claims.support import supporters
from multigist.text import words
from multigist.text.arrays import Bags, Floats, Ints
from multigist.text.corpus import Corpus
from multigist.text.semantic import Embedder
from multigist.text.similarity import cosines, held_share

# Shares of a sentence's weight. Set on SummEval's references, against their own and other articles.
_MATCH = 0.2  # that the best passage holds, at least
_ONE_WORD = 0.4  # that a passage with a single word in common holds, or it is passed over
_ADDS = 0.15  # that a further one adds, at least
_BEARS = {"number": 0.2, "name": 0.05, "quotation": 0}  # that one holds beside the detail it is cited for
_OVERRULES = 0.25  # the same, when the best passage has another name or number in its place
_MERGED = 3  # passages that a sentence is taken to merge
_CANDIDATES = 40
_MOST_SOUGHT = 30  # details of one sentence that further passages are searched for, which keeps it linear
_UNRELATED, _CLOSE = 0.45, 0.95  # embedding cosines that count as holding nothing and everything


class Match(NamedTuple):
    sentence: int
    passages: list[int]  # the best first
    unmatched: list[Detail]
    overlap: float


def match(corpus: Corpus, embedder: Embedder | None) -> list[Match]:
    first = int(corpus.sentences.start.searchsorted(corpus.document_start[-1]))
    return [_match(corpus, sentence, first, embedder) for sentence in range(first, len(corpus.sentences))]


def _match(corpus: Corpus, sentence: int, passages: int, embedder: Embedder | None) -> Match:
    senses = corpus.senses[sentence]
    asked = corpus.senses.take(np.array([sentence]))
    share = held_share(asked, corpus.senses, corpus.sense_weight)[0]
    same = supporters([Claim(corpus, sentence)], None, embedder)[0]
    shared = held_share(asked, corpus.senses, np.ones(len(corpus.sense_weight)))[0] * len(senses)
    merit = (share * ((shared > 1.5) | (share >= _ONE_WORD)))[:passages]
    if embedder:
        close = cosines(corpus, np.array([sentence]), np.arange(passages), embedder)[0]
        merit = np.maximum(merit, (merit + 3 * (close - _UNRELATED) / (_CLOSE - _UNRELATED)) / 4)
    merit[same] += 1
    # Of passages that hold as much, the shorter says less besides.
    order = np.lexsort((corpus.sentences.length[:passages], -merit.round(6)))[:_CANDIDATES]
    order = order[merit[order] > 0]
    weight = corpus.sense_weight[senses] / corpus.sense_weight[senses].sum()
    held = _held(corpus.senses.take(order), senses)

    found = details(corpus, sentence)
    # A wrong name must not find a passage for itself, so the rest of the sentence chooses.
    plain = ~np.isin(senses, [sense for detail in found for sense in detail.senses])
    cited = _cover(order, held, weight * plain, merit)
    cited += [each for each in same if each not in cited]
    unmatched = []
    for place, detail in enumerate(found):
        holders = next(filter(None, map(detail.held_by, cited)), None)
        if not holders and cited and place < _MOST_SOUGHT:
            others = ~np.isin(senses, list(detail.senses))
            if _has_rival(corpus, sentence, cited[0], detail):
                further = order[held @ (weight * others) >= _OVERRULES].tolist()
            else:
                further = order[held @ (weight * others) >= _BEARS[detail.kind]].tolist()
                further += [] if detail.kind == "number" else _before(corpus, cited[:_MERGED])
            holders = next(filter(None, map(detail.held_by, further)), None)
        cited += [each for each in holders or () if each not in cited and each < passages]
        if not holders:
            unmatched.append(detail)
    overlap = weight @ _held(corpus.senses.take(np.array(cited, np.int64)), senses).max(axis=0, initial=0)
    return Match(sentence, cited, unmatched, round(float(overlap), 3) if len(senses) else float(bool(cited)))


def _held(passages: Bags, senses: Ints) -> Floats:
    """A 0/1 matrix of the passages by these senses."""
    held, ours = np.zeros((passages.size, len(senses))), np.isin(passages.item, senses)
    held[passages.row[ours], senses.searchsorted(passages.item[ours])] = 1
    return held


def _cover(order: Ints, held: Floats, weight: Floats, merit: Floats) -> list[int]:
    """The best passage, then those that add most to it."""
    if not len(order) or merit[order[0]] < _MATCH:
        return []
    chosen, left = [0], weight * (1 - held[0])
    while len(chosen) < _MERGED:
        adds = (held @ left) * (held.sum(axis=1) > 1)  # one word in common is chance
        if adds.max() < _ADDS:
            break
        chosen.append(int(adds.argmax()))
        left = left * (1 - held[chosen[-1]])
    return order[chosen].tolist()  # type: ignore[no-any-return]


def _has_rival(corpus: Corpus, sentence: int, passage: int, detail: Detail) -> bool:
    """Whether the passage has a name or a number that the sentence lacks."""
    if detail.kind == "number":
        ours = {each.value for each in figures(corpus, sentence)}
        return any(each.value not in ours for each in figures(corpus, passage))
    return detail.kind == "name" and bool(
        _terms(corpus, passage, words.CAPITAL) - _terms(corpus, sentence, -1)
    )


def _terms(corpus: Corpus, sentence: int, flag: int) -> set[int]:
    """Those with this flag, after the first word."""
    own = slice(corpus.sentences.first[sentence] + (flag > 0), corpus.sentences.after[sentence])
    flags = corpus.tokens.flags[own]
    return set(
        corpus.tokens.term[own][(flags & flag != 0) & (flags & (words.STOP | words.CALENDAR) == 0)].tolist()
    )


def _before(corpus: Corpus, cited: list[int]) -> list[int]:
    """The passages that a "he" in these may lean on."""
    document = corpus.sentences.document
    steps = [(each, each - back) for back in (1, 2) for each in cited]
    return [before for each, before in steps if before >= 0 and document[before] == document[each]]
