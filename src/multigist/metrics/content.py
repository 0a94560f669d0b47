"""`content`: the Pyramid score, predicted from the references alone.

A fitted mix of recalls. Each pools the references, so a word or a pair counts once for every reference
that holds it, as a unit does in a pyramid.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np

from multigist.metrics.fitted import load_weights, model_name, pieces, roots, salience, similarities
from multigist.metrics.metric import Case, TopicMetric
from multigist.metrics.texts import TEXT_OPTIONS, Texts, pairs, texts_of
from multigist.text.arrays import Floats, Ints, intern, ranges, run_starts, sums

# Content words. A summary may part what a reference says in one phrase.
_CLOSE, _PHRASE, _SENTENCE = 2, 5, 16
_AT_THE_END = 1 / 6  # of the weight at a reference's start: writers put what matters most first


class Items(NamedTuple):
    """Text `row[k]` holds `key[k]`, which is worth `weight[k]` there."""

    row: Ints
    key: Ints
    weight: Floats


def feature_names(semantic: object) -> tuple[str, ...]:
    return ("words", "spellings", "pairs", "early phrases", *(["meanings"] if semantic else []))


def features(case: Case) -> Floats:
    """A row of recalls for each summary."""
    texts = texts_of(case)
    references, summaries = texts.rows(case.topic.references), texts.summaries(case)
    recalls = word_recalls(case, references)
    if case.options["semantic"]:
        return np.column_stack([recalls, _meanings(case, references, summaries)])
    return recalls


def word_recalls(case: Case, references: Ints) -> Floats:
    texts = texts_of(case)
    copies = np.bincount(references, minlength=len(texts.row))
    recalls = [_recall(wanted, held, copies) for wanted, held in case.shared(_items, texts)]
    return np.stack(recalls, axis=1)[texts.summaries(case)]


def content(case: Case) -> Floats:
    semantic = case.options["semantic"]
    mix = load_weights(model_name("content", semantic), feature_names(semantic), case.options)
    recall: Floats = mix(features(case)).clip(0, 1)
    return recall * (2 - recall)  # the more a summary matches, the more of its further matches are chance


def _recall(wanted: Items, held: Items, copies: Ints) -> Floats:
    """For each text, its share of what the references hold. `copies` counts each text among them."""
    times = copies[wanted.row]
    keys, place = np.unique(wanted.key[times > 0], return_inverse=True)
    if not len(keys):  # references of one word have no pairs
        return np.zeros(len(copies))
    worth = sums(place, (wanted.weight * times)[times > 0], 0)
    found = keys.searchsorted(held.key).clip(max=len(keys) - 1)
    share: Floats = sums(held.row, worth[found] * (keys[found] == held.key), len(copies)) / worth.sum()
    return share


def _items(texts: Texts) -> list[tuple[Items, Items]]:
    """For each lexical feature, what each text asks for as a reference, and what it holds as a summary."""
    corpus = texts.corpus
    tokens = Items(texts.owner, roots(corpus)[corpus.tokens.term], salience(corpus))
    words, spellings = _first_two_mentions(tokens), _distinct(_spellings(texts, tokens.weight))
    near, far = (_distinct(_pairs(texts, tokens, reach)) for reach in (_PHRASE, _SENTENCE))
    start, size = texts.token_start[tokens.row], np.diff(texts.token_start)[tokens.row]
    place = (np.arange(len(start)) - start) / size
    early = tokens._replace(weight=np.sqrt(tokens.weight * (1 - (1 - _AT_THE_END) * place)))
    early_phrases = _distinct(_pairs(texts, early, _CLOSE))
    return [(words, words), (spellings, spellings), (near, far), (early_phrases, far)]


def _first_two_mentions(tokens: Items) -> Items:
    """A word's second mention tells something new, and is an item of its own. Later ones are not."""
    again = np.ones(len(tokens.key), np.int64)
    again[_firsts(tokens)] = 0
    return _distinct(tokens._replace(key=2 * tokens.key + again))


def _spellings(texts: Texts, weight: Floats) -> Items:
    split = list(map(pieces, texts.corpus.vocabulary.terms))
    sizes, term = np.array(list(map(len, split)), np.int64), texts.corpus.tokens.term
    keys, ends, size = intern(list(chain.from_iterable(split)))[0], sizes.cumsum()[term], sizes[term]
    return Items(texts.owner.repeat(size), keys[ranges(ends - size, ends)], (weight / size).repeat(size))


def _pairs(texts: Texts, tokens: Items, reach: int) -> Items:
    """Two different content words of one sentence, in either order."""
    row, key, weight = (each[texts.corpus.content] for each in tokens)
    first, second = pairs(texts.corpus.tokens.sentence[texts.corpus.content], reach)
    differ = key[first] != key[second]
    first, second = first[differ], second[differ]
    low, high = np.minimum(key[first], key[second]), np.maximum(key[first], key[second])
    return Items(row[first], high * (high - 1) // 2 + low, weight[first] * weight[second])


def _distinct(items: Items) -> Items:
    kept = _firsts(items)
    return Items(items.row[kept], items.key[kept], items.weight[kept])


def _firsts(items: Items) -> Ints:
    keys = items.key * (items.row.max(initial=0) + 1) + items.row
    order = keys.argsort(kind="stable")
    firsts: Ints = order[run_starts(keys[order])]
    return firsts


def _meanings(case: Case, references: Ints, summaries: Ints) -> Floats:
    texts = texts_of(case)
    weight = salience(texts.corpus)[texts.tokens(references)]
    sizes, recalls = np.diff(texts.token_start), np.zeros(len(summaries))
    for at, row in enumerate(summaries.tolist()):
        if sizes[row] and len(weight):
            recalls[at] = np.average(similarities(case, references.tolist(), row).max(axis=1), weights=weight)
    return recalls


METRIC = TopicMetric("content", content, needs=("references",), options={**TEXT_OPTIONS, "semantic": False})
