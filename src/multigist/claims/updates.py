"""What the reader of an update already knows."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np

from multigist.claims.compare import Claim, compare
from multigist.claims.precise import Entailment
from multigist.claims.support import PARAPHRASE, senses_of, verify
from multigist.claims.tolls import Toll, read_tolls, tolls_in
from multigist.grammar.numbers import numbers
from multigist.grammar.parser import tree_of
from multigist.grammar.tokens import spelling, token_spans
from multigist.text import words
from multigist.text.arrays import Bags, Bools, Floats, Ints
from multigist.text.corpus import Corpus, cached
from multigist.text.english import HARMS
from multigist.text.prominence import prominence
from multigist.text.scorer import Features, load_scorer
from multigist.text.semantic import Embedder
from multigist.text.similarity import closest, held_share

NAME = "familiar"

# The share of a sentence's words that its nearest earlier ones must hold for it to be compared with them.
# In real updates, about one in 100 of the sentences between the two is supported whole.
_LIKELY, _POSSIBLE = 0.8, 0.4
_ENOUGH_NEWS = 40  # words in plainly new sentences; with fewer, an update would quote the possible ones
_QUOTABLE = 4  # of those, the least familiar, are then compared too: about as many as a brief has
_TELLING = 5  # senses; a scrap with fewer is like some earlier sentence by chance, and is seldom quoted
_COMPARED = 3  # earlier sentences for one fact
_RECENT_REPORTS, _OPENING = 4, 15  # and sentences of each: as much as is read in the labelled examples
_NEW_TOLL = 0.3  # what is left of the familiarity of a sentence with a new toll


class Known(NamedTuple):
    reported: Bools  # for each sentence, whether the earlier documents support all of it
    familiarity: Floats  # the probability that it is old news all the same


class Nearest(NamedTuple):
    """For each sentence, earlier ones that share its words, or -1. A rewrite often merges two."""

    first: Ints
    second: Ints  # the nearest to what the first lacks
    in_first: Floats  # the share of its words that the first holds
    in_both: Floats


def already_known(
    corpus: Corpus, earlier: Corpus, entailment: Entailment | None, embedder: Embedder | None
) -> Known:
    size = len(corpus.sentences)
    if not len(earlier.sentences):
        return Known(np.zeros(size, bool), np.zeros(size))
    near = nearest(corpus, earlier)
    familiarity = load_scorer(NAME, corpus.model).chance(features(corpus, earlier, near))
    if embedder:
        ours, theirs = (
            embedder(list(map(each.sentence_text, range(len(each.sentences))))) for each in (corpus, earlier)
        )
        familiarity = np.maximum(
            familiarity, [PARAPHRASE * ((theirs @ vector).max() > PARAPHRASE) for vector in ours]
        )
    asked = _to_compare(corpus, earlier, near)
    evidence = [[Claim(earlier, each) for each in own] for own in asked.values()]
    verdicts = verify([Claim(corpus, sentence) for sentence in asked], evidence, entailment)
    reported = np.zeros(size, bool)
    for sentence, (overall, *_) in zip(asked, verdicts, strict=True):
        reported[sentence] = overall.complete
        familiarity[sentence] = max(
            familiarity[sentence] * (1 - overall.contradiction), overall.support + overall.restatement / 2
        )
    familiarity[[each.sentence for each in new_tolls(corpus, earlier)]] *= _NEW_TOLL
    return Known(reported[corpus.original], familiarity[corpus.original])


def new_tolls(corpus: Corpus, earlier: Corpus) -> list[Toll]:
    tolls = read_tolls(corpus)
    new = {each for each in {(toll.kind, toll.value) for toll in tolls} if not is_known_toll(*each, earlier)}
    return [each for each in tolls if (each.kind, each.value) in new]


def _to_compare(corpus: Corpus, earlier: Corpus, near: Nearest) -> dict[int, list[int]]:
    """Sentences, each with the earlier ones that may support it. Comparing is most of an update's cost."""
    sentences = corpus.sentences
    distinct = corpus.original == np.arange(len(sentences))
    scarce = sentences.length[sentences.whole & (near.in_both < _POSSIBLE)].sum() < _ENOUGH_NEWS
    telling = scarce | (np.diff(corpus.senses.offsets) >= _TELLING)
    likely = (distinct & telling & sentences.whole & (near.in_first >= _LIKELY)).nonzero()[0]
    asked = {sentence: [int(near.first[sentence])] for sentence in likely.tolist()}
    if scarce:
        runner_up = closest(corpus.senses, earlier.senses, earlier.sense_weight, rank=1)
        sources = np.column_stack([near.first, near.second, runner_up])
        possible = (distinct & (near.in_both >= _POSSIBLE)).nonzero()[0]
        for sentence in possible[np.argsort(near.in_both[possible], kind="stable")[:_QUOTABLE]].tolist():
            asked[sentence] = [each for each in dict.fromkeys(sources[sentence].tolist()) if each >= 0]
    _, ours, theirs = np.intersect1d(corpus.fingerprint, earlier.fingerprint, return_indices=True)
    return asked | {sentence: [copy] for sentence, copy in zip(ours.tolist(), theirs.tolist(), strict=True)}


def nearest(corpus: Corpus, earlier: Corpus) -> Nearest:
    found, shares, rest, weight = [], [], corpus.senses, earlier.sense_weight
    total = rest.total(weight)
    for _ in range(2):
        found.append(closest(rest, earlier.senses, weight))
        left = ~_holds(earlier, found[-1][rest.row], rest.item)
        rest = Bags(rest.row[left], rest.item[left], rest.count[left], rest.size)
        shares.append((total - rest.total(weight)) / (total + 1e-9))
    return Nearest(found[0], found[1], shares[0], shares[1])


def _holds(corpus: Corpus, sentence: Ints, sense: Ints) -> Bools:
    """Whether each of these sentences holds the sense beside it."""
    keys, asked = np.append(corpus.senses.row << 32 | corpus.senses.item, 1 << 62), sentence << 32 | sense
    found: Bools = keys[keys.searchsorted(asked)] == asked
    return found


def features(corpus: Corpus, earlier: Corpus, near: Nearest) -> Features:
    """How much of each kind of a sentence's words the reader has met, and where."""
    tokens, sentences, sense = corpus.tokens, corpus.sentences, corpus.token_sense
    # A long story has used nearly every word somewhere, so single words count only in its latest openings.
    recent = (earlier.sentences.document >= len(earlier.documents) - _RECENT_REPORTS) & (
        earlier.sentences.position < _OPENING
    )
    in_first = _holds(earlier, near.first[tokens.sentence], sense)
    places = {
        "the nearest sentence": in_first,
        "the two nearest": in_first | _holds(earlier, near.second[tokens.sentence], sense),
        "recent openings": np.isin(sense, earlier.token_sense[recent[earlier.tokens.sentence]], kind="table"),
    }
    rarity = earlier.sense_weight[sense] * (sense > 0)
    kinds = {
        "words": rarity,
        "common words": rarity * (tokens.flags & (words.CAPITAL | words.NUMBER) == 0),
        "numbers": rarity * (tokens.flags & words.NUMBER > 0),
        "days": 1.0 * (tokens.flags & words.CALENDAR > 0),
        "headline words": rarity * prominence(corpus).in_headlines[tokens.term],
    }
    found = {
        "first": sentences.position == 0,
        "position": np.log1p(sentences.position.clip(max=_OPENING)),
    }
    met = np.column_stack(list(places.values()))
    for kind, weight in kinds.items():
        total = np.add.reduceat(weight, sentences.first)
        held = np.add.reduceat(weight[:, None] * met, sentences.first)
        for place, share in zip(places, held.T, strict=True):
            found[f"{kind} in {place}"] = share / (total + 1)
            found[f"{kind} not in {place}"] = np.log1p((total - share).clip(0))
    return Features(found)


def is_known(claim: Claim, earlier: Corpus, entailment: Entailment | None = None) -> bool:
    """Whether one of the earlier sentences that hold most of a claim supports all of it."""
    share = held_share(senses_of(claim), earlier.senses, earlier.sense_weight)[0]
    best = np.argsort(-share, kind="stable")[:_COMPARED].tolist()
    if claim.tokens and best and np.isclose(share[best[0]], 1):
        tree = tree_of(claim.corpus, claim.sentence)
        if not any(tree.is_verb(each) or tree.tags[each] in ("CD", "RB") for each in claim.tokens):
            return True  # a name or a place asserts nothing but its words
    return any(
        compare([(claim, Claim(earlier, other))], entailment)[0].complete
        for other in best
        if share[other] >= (_POSSIBLE if other == best[0] else _LIKELY)
    )


def is_known_toll(kind: str, value: int, earlier: Corpus) -> bool:
    """Parsing is slow, so only the earlier sentences that have the number and such a harm are read."""
    tolls = tolls_in(earlier, _possible_tolls(earlier).get((kind, value), []))
    return any((each.kind, each.value) == (kind, value) for each in tolls)


@cached
def _possible_tolls(corpus: Corpus) -> dict[tuple[str, float | str], list[int]]:
    """For each kind of harm and each value, the sentences that have both."""
    sentences, found = corpus.sentences, defaultdict(list)
    for sentence in (sentences.flags & words.HARM).nonzero()[0].tolist():
        spans = token_spans(corpus.text, sentences.start[sentence], sentences.end[sentence])
        tokens = [spelling(corpus.text[start:end])[0] for start, end in spans]
        values = {each.value for each in numbers(tokens)} | {0 for each in tokens if each in ("no", "nobody")}
        for toll in product({HARMS[each] for each in tokens if each in HARMS}, values):
            found[toll].append(sentence)
    return found
