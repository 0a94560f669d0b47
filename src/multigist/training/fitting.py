"""What the trainers share: PyTorch's optimiser, and the fit of a `Scorer`."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from multigist.records.errors import InputError, MissingExtraError
from multigist.text.arrays import Ints, ranges
from multigist.text.scorer import Features, Scorer

Batch = TypeVar("Batch")

_WARM_UP = 0.04  # of the steps
_BATCH, _RATE = 256, 0.02


def require_torch() -> Any:
    """PyTorch, seeded so that training gives the same model again."""
    try:
        import torch
    except ImportError as error:
        raise MissingExtraError.for_extra("train") from error
    torch.manual_seed(0)
    torch.set_flush_denormal(True)  # the averages of rare words' gradients fade into them, and they are slow
    return torch


def logistic_regression(**options: Any) -> Any:
    """scikit-learn's, with a solver for few features."""
    try:
        from sklearn.linear_model import LogisticRegression
    except ImportError as error:
        raise MissingExtraError.for_extra("train") from error
    return LogisticRegression(solver="newton-cholesky", **options)


def optimise(
    weights: Iterable[Any],
    loss: Callable[[Batch], Any],
    batches: Sequence[Batch],
    rounds: int,
    rate: float,
    decay: float,
) -> None:
    """AdamW over shuffled batches, at a rate that rises quickly and falls to nothing."""
    optimiser = require_torch().optim.AdamW(weights, betas=(0.9, 0.98), weight_decay=decay, fused=True)
    chance = random.Random(0)
    steps = [batch for _ in range(rounds) for batch in chance.sample(batches, len(batches))]
    for number, batch in enumerate(steps):
        done = (number + 0.5) / len(steps)
        optimiser.param_groups[0]["lr"] = rate * min(done / _WARM_UP, 1 - done)
        optimiser.zero_grad()
        loss(batch).backward()
        optimiser.step()


class Examples(NamedTuple):
    """`answers` has each one's probability of yes, or a row of probabilities, one for each class.

    With `sizes`, an example has that many rows of features, and its class is the highest of theirs.
    """

    features: Features
    answers: ArrayLike
    sizes: ArrayLike | None = None


class Recipe(NamedTuple):
    hidden: int = 0  # units; with none, this is logistic regression
    penalty: float = 1.0  # on the squares of the weights, beside the summed loss
    dropout: float = 0.0
    steps: int = 1500
    fewest_uses: int = 4  # of a flag that is learnt


def fit_scorer(parts: Sequence[Examples], recipe: Recipe) -> Scorer:
    torch = require_torch()
    parts = [each for each in parts if np.size(each.answers)]
    answers = np.concatenate(
        [np.asarray(each.answers, np.float32) for each in parts] or [np.zeros(0, np.float32)]
    )
    if not len(answers) or not np.ptp(answers, axis=0).any():
        raise InputError("there is too little to learn from: the examples must not all have one answer")
    names = list(parts[0].features.numbers)
    numbers = np.concatenate([each.features.matrix(names) for each in parts])
    mean, spread = numbers.mean(0, np.float64), numbers.std(0, np.float64).clip(min=0.05)
    flags, rows = _flag_rows(
        [row for each in parts for row in each.features.flag_lists()], len(numbers), recipe.fewest_uses
    )
    if answers.ndim == 1:
        answers = np.column_stack([1 - answers, answers])
    hidden, outputs = recipe.hidden, answers.shape[1] - 1
    dense, sparse, second = (
        (torch.randn(shape) * 0.05).requires_grad_()
        for shape in ((len(names), hidden + outputs), (len(flags) + 1, hidden + outputs), (hidden, outputs))
    )
    constant = torch.zeros(hidden + outputs, requires_grad=True)
    values, held, right = map(
        torch.from_numpy, (((numbers - mean) / spread).astype(np.float32), rows, answers)
    )
    sizes = np.concatenate(
        [np.broadcast_to(1 if n is None else n, len(np.asarray(own))) for _, own, n in parts]
    )
    ends, functions = sizes.cumsum(), torch.nn.functional

    def loss(batch: Ints) -> Any:
        own = ranges(ends[batch] - sizes[batch], ends[batch])
        summed = values[own] @ dense + constant
        summed = summed + functions.embedding_bag(held[own], sparse, mode="sum", padding_idx=0)
        logits = summed[:, hidden:] + functions.dropout(summed[:, :hidden].relu(), recipe.dropout) @ second
        logs = functions.pad(logits, (1, 0)).log_softmax(1)
        if len(own) > len(batch):
            logs = _logs_of_highest(torch, logs, sizes[batch])
        size = sum(each.square().sum() for each in (dense, sparse, second))
        return -(logs * right[batch]).sum(1).mean() + recipe.penalty * size / len(answers)

    order = torch.randperm(len(answers)).numpy()
    batches = np.array_split(order, -(-len(answers) // max(_BATCH, len(answers) // 500)))
    optimise(
        [dense, sparse, second, constant], loss, batches, -(-recipe.steps // len(batches)), _RATE, decay=0
    )
    dense, sparse, second, constant = (each.detach().numpy() for each in (dense, sparse, second, constant))
    dense[np.ptp(numbers, axis=0) == 0] = 0  # nothing was learnt of a feature that never varied
    first = np.vstack([dense / spread[:, None], constant - mean / spread @ dense, sparse[1:]])
    return Scorer(names, flags, first.astype(np.float32), second)


def _logs_of_highest(torch: Any, logs: Any, sizes: Ints) -> Any:
    """The log-probability that each class is the highest among an example's rows."""
    owner = torch.from_numpy(np.arange(len(sizes)).repeat(sizes))
    at_most = torch.zeros(len(sizes), logs.shape[1]).index_add(0, owner, logs.logcumsumexp(1))
    steps = at_most.diff(dim=1).clip(min=1e-6)
    return at_most + torch.nn.functional.pad((-torch.expm1(-steps)).log(), (1, 0))


def _flag_rows(held: list[Sequence[str]], size: int, fewest_uses: int) -> tuple[list[str], Ints]:
    """The flags that are common enough to learn, and each example's numbers among them, padded with 0."""
    counts = Counter(chain.from_iterable(held))
    flags = sorted(flag for flag, count in counts.items() if count >= fewest_uses)
    number = {flag: place for place, flag in enumerate(flags, 1)}
    rows = np.zeros((size, max(map(len, held), default=0) + 1), np.int64)
    for row, own in zip(rows, held, strict=False):
        row[: len(own)] = [number.get(flag, 0) for flag in own]
    return flags, rows
