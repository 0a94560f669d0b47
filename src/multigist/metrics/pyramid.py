"""The Pyramid scores, from the units that a person found in a summary.

Original: Nenkova and Passonneau 2004. Modified: Passonneau et al. 2005.
"""

from collections.abc import Sequence
from math import ceil, floor

from multigist.metrics.metric import Case, TopicMetric
from multigist.records.note import Note
from multigist.records.topic import Summary, Topic


def original(topic: Topic, summary: Summary) -> float:
    """Against the best summary with as many units as this one, those outside the pyramid included."""
    size = len(set(summary.units_present or ())) + (summary.units_unmatched or 0)
    return _share(topic, summary, _best_total(topic, size))


def modified(topic: Topic, summary: Summary, round_up: bool = False) -> float:
    return _share(topic, summary, ideal_total(topic, round_up))


def ideal_total(topic: Topic, round_up: bool) -> float:
    """The best total for the references' mean number of units: the nearest as at DUC, or up as at TAC."""
    weights = [unit.weight for unit in topic.units]
    # A unit of weight 4 proves four references, whether or not the topic holds their texts.
    references = max(1, len(topic.references), ceil(max(weights, default=0)))
    mean = round(sum(weights) / references, 9)
    return _best_total(topic, max(1, ceil(mean) if round_up else floor(mean + 0.5)))


def _best_total(topic: Topic, size: int) -> float:
    return sum(sorted((unit.weight for unit in topic.units), reverse=True)[:size])


def _share(topic: Topic, summary: Summary, best: float) -> float:
    return sum(topic.units[unit].weight for unit in set(summary.units_present or ())) / best if best else 0.0


_NONE_UNMATCHED = Note(
    "no-unmatched-units",
    'pyramid takes a missing "units_unmatched" for 0, which flatters; pyramid-modified does not need it',
)


def _originals(case: Case) -> Sequence[float]:
    if any(row.units_present and row.units_unmatched is None for row in case.summaries):
        case.notes.append(_NONE_UNMATCHED)
    return [original(case.topic, row) for row in case.summaries]


def _modifieds(case: Case) -> Sequence[float]:
    return [modified(case.topic, row, case.options["round_up"]) for row in case.summaries]


METRICS = (
    TopicMetric("pyramid", _originals, ("units", "unit labels")),
    TopicMetric("pyramid-modified", _modifieds, ("units", "unit labels"), options={"round_up": False}),
)
