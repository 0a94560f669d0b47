"""Replaces `rouge_score.scoring`: scores, and their bootstrap intervals."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np


class Score(NamedTuple):
    precision: float
    recall: float
    fmeasure: float


class AggregateScore(NamedTuple):
    low: Any
    mid: Any
    high: Any


class BaseScorer(ABC):
    @abstractmethod
    def score(self, target: str, prediction: str) -> dict[str, Score]: ...


class BootstrapAggregator:
    """Draws from numpy's global generator as rouge-score does, so `np.random.seed` gives the same figures."""

    def __init__(self, confidence_interval: float = 0.95, n_samples: int = 1000) -> None:
        if not 0 <= confidence_interval <= 1:
            raise ValueError("confidence_interval must be in range [0, 1]")
        if n_samples <= 0:
            raise ValueError("n_samples must be positive")
        self._confidence_interval, self._n_samples = confidence_interval, n_samples
        self._scores: dict[str, list[Any]] = defaultdict(list)

    def add_scores(self, scores: Mapping[str, Any]) -> None:
        for name, score in scores.items():
            self._scores[name].append(score)

    def aggregate(self) -> dict[str, AggregateScore]:
        """For each name, the interval's ends and the median of the resampled means."""
        tail, result = (1 - self._confidence_interval) / 2, {}
        for name, scores in self._scores.items():
            values, size = np.array(scores, float), len(scores)
            draws = (np.random.randint(size, size=size) for _ in range(self._n_samples))  # noqa: NPY002
            means = [values.take(drawn, axis=0).mean(axis=0) for drawn in draws]
            ends = np.percentile(means, 100 * np.array([tail, 0.5, 1 - tail]), axis=0)
            result[name] = AggregateScore(*(type(scores[0])(*end) for end in ends))
        return result


def fmeasure(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall > 0 else 0.0
