"""What the trainers share: PyTorch and its optimiser."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from multigist.records.errors import MissingExtraError

Batch = TypeVar("Batch")

_WARM_UP = 0.04  # of the steps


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
