"""Sentences to trees, with a small network that was distilled from spaCy's parser."""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from multigist.grammar import network
from multigist.grammar.tokens import spelling, token_spans
from multigist.grammar.tree import Tree
from multigist.records.models import Model, Table, load_model
from multigist.text.arrays import Floats, Ints, rows_in
from multigist.text.corpus import Corpus, cached

NAME = "grammar"
OUTPUTS = ("tags", "labels", "entities")

_LONGEST = 150  # tokens; a longer sentence is parsed in pieces, since attention takes quadratic time
_BATCH_TOKENS = 500  # with padding: enough to spread numpy's overhead, and within the processor's cache


class Parser(NamedTuple):
    rows: dict[str, int]
    words: Table
    weights: dict[str, Any]
    names: list[Any]  # of the tags, labels and entities, each as an array of strings

    @classmethod
    def from_model(cls, model: Model) -> "Parser":
        return cls(
            {word: row for row, word in enumerate(model.header["words"], 1)},
            Table.stored(model, "words"),
            {
                name: each.astype(np.float32)
                for name, each in model.arrays.items()
                if not name.startswith("words")
            },
            [np.array(model.header[name], object) for name in OUTPUTS],
        )

    def parse(self, text: str, sentences: list[list[tuple[int, int]]]) -> list[Tree]:
        """A tree for each list of token spans."""
        pieces = [spans[at : at + _LONGEST] for spans in sentences for at in range(0, len(spans), _LONGEST)]
        waiting = sorted(range(len(pieces)), key=lambda each: len(pieces[each]))
        parsed: dict[int, Tree] = {}
        while waiting:
            size = max(_BATCH_TOKENS // len(pieces[waiting[-1]]), 1)
            parsed.update(
                zip(waiting[-size:], self._batch(text, [pieces[n] for n in waiting[-size:]]), strict=True)
            )
            del waiting[-size:]
        edges = accumulate((-(-len(spans) // _LONGEST) for spans in sentences), initial=0)
        return [_joined([parsed[each] for each in range(*pair)]) for pair in pairwise(edges)]

    def _batch(self, text: str, sentences: list[list[tuple[int, int]]]) -> list[Tree]:
        words, *hashed = zip(*[spelling(text[a:b]) for spans in sentences for a, b in spans], strict=True)
        sizes = np.array([len(spans) for spans in sentences])
        layout = network.Layout.of(np, sizes)
        is_real = layout.is_token
        embedded = self.words[rows_in(self.rows, [*words, ""])]
        for rows in hashed:
            embedded[:-1] += self.weights["spellings"].take(rows, 0)
        hidden = network.encode(np, self.weights, embedded, layout)
        heads, sureness = _best_trees(network.head_scores(self.weights, hidden, layout), is_real)
        scores = network.output_scores(np, self.weights, hidden, heads, layout)
        edges = accumulate(map(len, self.names), initial=0)
        tags, labels, entities = (scores[:, start:end] for start, end in pairwise(edges))
        is_root = (heads == np.arange(heads.shape[1]))[is_real]
        labels[:, (self.names[1] == "ROOT").argmax()] = np.where(is_root, np.inf, -np.inf)
        columns = [
            list(words),
            *(
                names[each.argmax(1)].tolist()
                for names, each in zip(self.names, (tags, labels, entities), strict=True)
            ),
            heads[is_real].tolist(),
            sureness[is_real].tolist(),
        ]
        return [
            Tree(
                text,
                *map(list, zip(*spans, strict=True)),
                *[each[end - len(spans) : end] for each in columns],
            )
            for spans, end in zip(sentences, sizes.cumsum().tolist(), strict=True)
        ]


def _best_trees(scores: Floats, is_real: Any) -> tuple[Ints, Floats]:
    """Each token's likeliest head, with one root a sentence and no cycle, and its probability."""
    chances = np.exp((scores - scores.max(2, keepdims=True)).clip(min=-30))
    chances /= chances.sum(2, keepdims=True)
    row, place = np.arange(len(scores))[:, None], np.arange(scores.shape[1])
    own = chances[:, place, place] * is_real
    root = own.argmax(1)[:, None]
    chances[:, place, place] = np.where(place == root, 2, 0)
    heads = chances.argmax(2)
    while True:
        top = heads
        for _ in range(len(place).bit_length()):
            top = top[row, top]
        stray = (top != root) & is_real
        if not stray.any():
            return heads, np.where(place == root, own, chances[row, place, heads])
        for each in stray.any(1).nonzero()[0]:  # a cycle is broken where the best way out of it is
            cycle, attached = np.unique(top[each, stray[each]]), (~stray[each] & is_real[each]).nonzero()[0]
            token, head = divmod(chances[each, cycle][:, attached].argmax(), len(attached))
            heads[each, cycle[token]] = attached[head]


def _joined(pieces: list[Tree]) -> Tree:
    whole, *rest = pieces
    for piece in rest:
        root, piece.heads = piece.root, [head + len(whole) for head in piece.heads]
        piece.heads[root], piece.labels[root], piece.sureness[root] = whole.root, "dep", 0
        for name in ("starts", "ends", "words", "tags", "labels", "entities", "heads", "sureness"):
            getattr(whole, name).extend(getattr(piece, name))
    return whole


@cached
def _parsed(corpus: Corpus) -> dict[int, Tree]:
    return {}


def trees(corpus: Corpus, sentences: Iterable[int]) -> list[Tree]:
    """Each sentence is parsed once. Ask for many together: that is several times as quick as one by one."""
    wanted, parsed = [int(each) for each in sentences], _parsed(corpus)
    if new := sorted({*wanted} - parsed.keys()):
        starts, ends = corpus.sentences.start[new].tolist(), corpus.sentences.end[new].tolist()
        spans = [token_spans(corpus.text, *pair) for pair in zip(starts, ends, strict=True)]
        parser = load_model(NAME, corpus.model, Parser.from_model)
        parsed.update(zip(new, parser.parse(corpus.text, spans), strict=True))
    return [parsed[each] for each in wanted]


def tree_of(corpus: Corpus, sentence: int) -> Tree:
    return trees(corpus, [sentence])[0]
