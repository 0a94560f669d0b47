"""How likely it is that two sentences tell one fact. This likeness only lowers their worth side by side."""

from typing import Any

import numpy as np

from multigist.claims.tolls import read_tolls
from multigist.methods.guided.salience import Salience
from multigist.text import words
from multigist.text.arrays import Bags, Floats, Ints, ranges_with_rows
from multigist.text.corpus import Corpus, cached
from multigist.text.prominence import prominence
from multigist.text.scorer import Features, load_scorer
from multigist.text.similarity import held_share, shared_weight

NAME = "repeats"
REPEAT = 0.5  # from this probability, a brief takes only one of the two


def repeats(corpus: Corpus, rated: Salience, sentences: Ints) -> Floats:
    """For each pair of a few sentences, the probability that the first adds nothing to the second."""
    size = len(sentences)
    chances = load_scorer(NAME, corpus.model).chance(features(corpus, rated, sentences)).reshape(size, size)
    chances[corpus.original[sentences, None] == corpus.original[sentences]] = 1
    return chances


def features(corpus: Corpus, rated: Salience, sentences: Ints) -> Features:
    """A row for each ordered pair."""
    tokens, size, used = corpus.tokens, len(sentences), prominence(corpus)
    first, after = corpus.sentences.first[sentences], corpus.sentences.after[sentences]
    token, row = ranges_with_rows(first, after)
    sense, term, flags = corpus.token_sense[token], tokens.term[token], tokens.flags[token]
    rarity, telling = corpus.sense_weight[sense] * (sense > 0), sense > 0
    _, pair = np.unique(term << 32 | np.roll(term, 1), return_inverse=True)
    kinds = {
        "words": (sense, rarity),
        "common words": (sense, rarity * ((flags & (words.CAPITAL | words.NUMBER)) == 0)),
        "widespread words": (sense, rarity * used.share[term]),
        "narrow words": (sense, rarity * (1 - used.share[term])),
        "verbs": (sense, rarity * (flags & words.PAST > 0)),
        "numbers": (sense, telling * (flags & words.NUMBER > 0)),
        "pairs": (pair, telling | np.roll(telling, 1)),
    }
    numbers: dict[str, Any] = {}
    for name, (item, weight) in kinds.items():
        shared = shared_weight(row, item, weight, size)
        own = shared.diagonal()
        numbers |= {
            f"shared {name}": np.log1p(shared),
            f"share of {name}": shared / (own[:, None] + 1),
            f"their share of {name}": shared / (own + 1),
            f"further {name}": np.log1p((own[:, None] - shared).clip(0)),
        }
    tolls = [(n, each) for each in read_tolls(corpus) for n in (sentences == each.sentence).nonzero()[0]]
    same_toll = np.zeros((size, size))
    for n, one in tolls:
        same_toll[n, [m for m, other in tolls if (one.kind, one.value) == (other.kind, other.value)]] = 1
    document, position = corpus.sentences.document[sentences], corpus.sentences.position[sentences]
    opens = np.log(rated.opens[sentences] + 0.01)
    for name, own in (("opens", opens), ("matters", rated.matters[sentences]), ("place", np.log1p(position))):
        numbers |= {name: own.repeat(size), f"theirs {name}": np.tile(own, size)}
    tops = _report_tops(corpus).take(document)
    numbers |= {
        "same toll": same_toll,
        "same report": document[:, None] == document,
        "two openings": np.minimum.outer(opens, opens),
        "reports open alike": held_share(tops, tops, corpus.sense_weight**2),
    }
    return Features({name: each.ravel() for name, each in numbers.items()})


@cached
def _report_tops(corpus: Corpus) -> Bags:
    """The senses of each document's first three sentences."""
    senses, sentences = corpus.senses, corpus.sentences
    top = sentences.position[senses.row] < 3
    return Bags.of(sentences.document[senses.row[top]], senses.item[top], len(corpus.documents))
