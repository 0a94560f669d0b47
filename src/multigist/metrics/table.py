"""Every metric, by name. To add one, write its file and list it in METRICS."""

from collections.abc import Sequence

from multigist.metrics import (
    aesop,
    aspect_coverage,
    content,
    divergence,
    pyramid,
    pyramid_auto,
    rouge_metric,
    simetrix,
)
from multigist.metrics.metric import Metric, Options
from multigist.metrics.rouge import settings as variants
from multigist.metrics.rouge.settings import Settings
from multigist.records.errors import OptionError

METRICS: tuple[Metric, ...] = (
    content.METRIC,
    *aesop.METRICS,
    *pyramid.METRICS,
    pyramid_auto.METRIC,
    *simetrix.FEATURES,
    simetrix.METRIC,
    divergence.FRESA,
    aspect_coverage.METRIC,
)

_BY_NAME = {metric.name: metric for metric in METRICS}


def find(names: Sequence[str]) -> list[Metric]:
    """In the order given, with ROUGE's variants joined into one metric."""
    if not names:
        raise OptionError("name at least one metric")
    rouge = rouge_metric.Rouge(tuple(filter(variants.is_variant, names)))
    for name in names:
        if name not in _BY_NAME and name not in rouge.variants:
            raise OptionError(
                f"there is no metric {name!r}; choose from {', '.join([variants.NAMES, *_BY_NAME])}"
            )
    return [_BY_NAME.get(name, rouge) for name in names if name not in rouge.variants[1:]]


def usual(options: Options) -> Sequence[str]:
    """The metrics to use when none is named."""
    return Settings(preset=options.get("preset")).variants


def option_names() -> set[str]:
    return {"semantic", "model", "language", *rouge_metric.OPTIONS}.union(
        *(metric.options for metric in METRICS)
    )


def lower_is_better(name: str) -> bool:
    """False for a name that is not ours."""
    return name in _BY_NAME and not _BY_NAME[name].higher_is_better
