"""Every metric, by name. To add one, write its formula and list it in METRICS."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from multigist.metrics import aesop, content, extractive, meaning, pyramid, simetrix, standard
from multigist.metrics.function import Function
from multigist.metrics.metric import PARTS, Metric, Options
from multigist.metrics.rouge.settings import NAMES, Settings, is_variant
from multigist.records.errors import OptionError

METRICS: tuple[Metric, ...] = (
    content.METRIC,
    *aesop.METRICS,
    pyramid.ORIGINAL,
    pyramid.MODIFIED,
    pyramid.AUTO,
    standard.CHRF,
    standard.BLEU,
    standard.BERTSCORE,
    *simetrix.FEATURES,
    simetrix.METRIC,
    simetrix.FRESA,
    meaning.ASPECT_COVERAGE,
    meaning.FAITHFULNESS,
    *extractive.METRICS,
)

_BY_NAME = {metric.name: metric for metric in METRICS}
_DESCRIPTIVE = {metric.name for metric in extractive.METRICS}
_RECALLS = {metric.name for metric in (content.METRIC, pyramid.AUTO, *aesop.METRICS)}
_RECALLS |= {"pyramid-modified", "topic-coverage", "aspect-coverage", "simetrix"}
_UNSCALED = {"length", "density", "bleu", "chrf", "kl-summary-input", "kl-input-summary"}


def find(
    chosen: Mapping[str, Callable[..., Any] | None], lower_is_better: Collection[str] = ()
) -> list[Metric]:
    """The metrics behind these names and functions, in order. ROUGE's variants are joined into one."""
    if not chosen:
        raise OptionError("name at least one metric")
    variants = [
        without_part(name)
        for name, function in chosen.items()
        if not function and is_variant(without_part(name))
    ]
    rouge = standard.Rouge.of(variants)
    found: dict[str, Metric] = {}
    for name, function in chosen.items():
        ours = rouge if is_variant(without_part(name)) else _BY_NAME.get(without_part(name))
        metric = Function.of(name, function, name not in lower_is_better) if function else ours
        if metric is None:
            raise OptionError(f"there is no metric {name!r}; choose from {', '.join([NAMES, *_BY_NAME])}")
        if function and ours:
            raise OptionError(f'{name!r} is a metric of ours; name the function as {{"my-{name}": function}}')
        found[metric.name] = metric
    return list(found.values())


def without_part(name: str) -> str:
    """`rouge1` for `rouge1-f`."""
    metric, _, part = name.rpartition("-")
    return metric if part in PARTS and (is_variant(metric) or metric == standard.BERTSCORE.name) else name


def default_names(options: Options) -> tuple[str, ...]:
    """The metrics to use when none is named."""
    return Settings(preset=options.get("preset")).variants


def option_names() -> set[str]:
    return set(standard.ROUGE_OPTIONS).union(*(metric.options for metric in METRICS))


def lower_is_better(name: str) -> bool:
    """False for a name that is not ours."""
    return name in _BY_NAME and not _BY_NAME[name].higher_is_better


def is_descriptive(name: str) -> bool:
    """Whether neither more nor less of it is better."""
    return name in _DESCRIPTIVE


def is_recall(name: str) -> bool:
    """Whether a summary gains by saying more, whatever it says."""
    return name in _RECALLS or name == f"{without_part(name)}-recall"


def has_own_scale(name: str) -> bool:
    """Whether it is not a share, even if its values lie between 0 and 1."""
    return name in _UNSCALED
