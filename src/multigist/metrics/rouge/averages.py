"""The official script's "Average" and its interval, from a bootstrap whose seeds are fixed."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# drand48, as POSIX defines it.
_MULTIPLIER, _INCREMENT, _SEED_LOW_BITS, _MODULUS = 0x5DEECE66D, 0xB, 0x330E, 2**48


class Average(NamedTuple):
    mean: float
    low: float
    high: float


def resampled_sums(values: Floats, resamples: int) -> Floats:
    """For each resample, the sum of as many rows as `values` has. Resample i seeds drand48 with i."""
    state = np.arange(resamples, dtype=np.uint64) << 16 | _SEED_LOW_BITS
    sums = np.zeros((resamples, *values.shape[1:]))
    for _ in values:
        state = (state * _MULTIPLIER + _INCREMENT) & (_MODULUS - 1)
        sums += values.take((state / _MODULUS * len(values)).astype(np.intp), axis=0)
    return sums


def average(samples: Floats, confidence: float) -> Average:
    """Both ends move towards the next entry by the upper end's fraction, as the script's do."""
    ordered = np.append(np.sort(samples), [0.0, 0.0])  # past the end, the script reads zeros
    outside = len(samples) * ((100 - confidence) / 2) / 100
    upper = len(samples) - outside - 1
    low, high = (
        float(ordered[at] + (ordered[at + 1] - ordered[at]) * (upper - int(upper)))
        for at in (int(outside), int(upper))
    )
    # cumsum adds in order, as the script does; the last bit decides how a tie is printed.
    return Average(float(ordered.cumsum()[-1]) / len(samples), low, high)
