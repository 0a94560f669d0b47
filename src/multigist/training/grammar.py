"""The parser, distilled from spaCy's `en_core_web_md`."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from multigist.grammar import network
from multigist.grammar.parser import OUTPUTS
from multigist.grammar.tokens import HASHED_ROWS, spelling, token_spans
from multigist.records.document import Document
from multigist.records.errors import InputError, MissingExtraError
from multigist.records.models import Model, Table
from multigist.training.fitting import optimise, require_torch
from multigist.training.plain_articles import in_parts

TEACHER = "en_core_web_md"

_LONGEST = 90  # tokens in a sentence that is learnt from
_WIDTH, _WORDS, _BATCH_TOKENS, _RATE = 64, 24_000, 1500, 0.005
_UNKNOWN, _UNCASED = 0.04, 0.04  # the shares of words shown as unknown, and of sentences shown in one case


class Parsed(NamedTuple):
    words: list[str]
    heads: list[int]
    tags: list[str]
    labels: list[str]
    entities: list[str]


def teacher_parses(documents: Sequence[Document]) -> Iterator[Parsed]:
    """spaCy's reading of our own sentences and tokens."""
    try:
        import spacy

        teacher = spacy.load(TEACHER, exclude=["lemmatizer", "attribute_ruler"])
    except (ImportError, OSError) as error:
        raise MissingExtraError(
            f"this needs spaCy and its model: see spacy.io/models/en#{TEACHER}"
        ) from error

    def sentences() -> Iterator[Any]:
        for corpus in in_parts(documents):
            for start, end in zip(corpus.sentences.start, corpus.sentences.end, strict=True):
                words = [corpus.text[a:b] for a, b in token_spans(corpus.text, start, end)]
                if 3 <= len(words) <= _LONGEST:
                    yield spacy.tokens.Doc(teacher.vocab, words, sent_starts=[1] + [-1] * (len(words) - 1))

    for tokens in teacher.pipe(sentences(), batch_size=64):
        columns = ((each.text, each.head.i, each.tag_, each.dep_, each.ent_type_) for each in tokens)
        yield Parsed(*map(list, zip(*columns, strict=True)))


def train_grammar(parses: Iterable[Parsed], rounds: int) -> Model:
    torch = require_torch()
    if not (sentences := list(parses)):
        raise InputError("there are no sentences to learn from")
    counts = Counter(spelling(word)[0] for each in sentences for word in each.words)
    header = {name: sorted({one for each in sentences for one in getattr(each, name)}) for name in OUTPUTS}
    header["words"] = [word for word, _ in counts.most_common(_WORDS)]
    sizes = [len(header[name]) for name in OUTPUTS]
    weights = _initial_weights(torch, len(header["words"]) + 1, sum(sizes))
    batches = list(_batches(sentences, header))

    def loss(batch: Any) -> Any:
        real = batch[..., 4] >= 0
        layout, tokens = network.Layout.of(torch, real.sum(1)), torch.from_numpy(batch[real]).long()
        known = tokens[:, 0] * (torch.rand(len(tokens)) > _UNKNOWN)
        functions = torch.nn.functional
        embedded = functions.embedding(known, weights["words"])
        embedded = embedded + functions.embedding(tokens[:, 1:4], weights["spellings"]).sum(1)
        hidden = network.encode(torch, weights, functions.pad(embedded, (0, 0, 0, 1)), layout)
        scores = network.output_scores(torch, weights, hidden, batch[..., 4], layout).split(sizes, 1)
        of_heads = functions.cross_entropy(network.head_scores(weights, hidden, layout)[real], tokens[:, 4])
        return of_heads + sum(map(functions.cross_entropy, scores, tokens[:, 5:].T)) / 2

    optimise(weights.values(), loss, batches, rounds, _RATE, decay=0.02)
    arrays = {name: each.detach().numpy().astype(np.float16) for name, each in weights.items()}
    return Model(header, Table.of(arrays.pop("words").astype(np.float32)).arrays("words") | arrays)


def _initial_weights(torch: Any, words: int, outputs: int) -> dict[str, Any]:
    shapes = {"dependent": (1, 1), "head": (1, 1), "joined": (2, 2)}
    weights = {"head.distance": torch.zeros(2 * network.FARTHEST + 1)}
    for number, dilation in enumerate(network.LAYERS):
        shapes |= {
            f"{number}.in": (1, 3) if dilation == network.ATTENTION else (3, 1),
            f"{number}.out": (1, 1),
        }
        if dilation == network.ATTENTION:
            weights[f"{number}.distance"] = torch.zeros(network.HEADS, 2 * network.FARTHEST + 1)
    matrices = {name: (rows * _WIDTH, columns * _WIDTH) for name, (rows, columns) in shapes.items()}
    for name, shape in (matrices | {"output": (2 * _WIDTH, outputs)}).items():
        weights |= {name: torch.randn(shape) * 0.4 / shape[0] ** 0.5, f"{name}.bias": torch.zeros(shape[1])}
    weights |= {
        "words": torch.randn(words, _WIDTH) * 0.1,
        "spellings": torch.randn(HASHED_ROWS, _WIDTH) * 0.1,
    }
    return {name: each.requires_grad_() for name, each in weights.items()}


def _batches(sentences: list[Parsed], header: dict[str, list[str]]) -> Iterator[Any]:
    """Sentences of like length. A token is its four rows, its head and its three answers; padding has -1."""
    chance = random.Random(0)
    numbers = {name: {each: n for n, each in enumerate(names)} for name, names in header.items()}
    ordered = sorted(sentences, key=lambda each: (len(each.words), chance.random()))
    while ordered:
        length = len(ordered[-1].words)
        some = [ordered.pop() for _ in range(min(len(ordered), _BATCH_TOKENS // length))]
        batch = np.full((len(some), length, 8), [0] * 4 + [-1] * 4, np.int16)
        for row, each in zip(batch, some, strict=True):
            case = chance.choice([str.lower, str.lower, str.upper]) if chance.random() < _UNCASED else str
            spelled = [spelling(case(word)) for word in each.words]
            row[: len(spelled), :4] = [
                (numbers["words"].get(lower, -1) + 1, *rest) for lower, *rest in spelled
            ]
            answers = ([numbers[name][one] for one in getattr(each, name)] for name in OUTPUTS)
            row[: len(spelled), 4:] = np.transpose([each.heads, *answers])
        yield batch
