"""Whether a topic and its summaries hold what a metric needs."""

from collections.abc import Sequence

from multigist.metrics.metric import Metric
from multigist.metrics.rouge_metric import Rouge
from multigist.records.errors import InputError
from multigist.records.topic import Summary, Topic


def check_needs(metric: Metric, topic: Topic, summaries: Sequence[Summary]) -> None:
    has = {
        # ROUGE gives a blank reference 0 and a note, so that one blank line does not stop a batch.
        "references": topic.references
        if isinstance(metric, Rouge)
        else any(map(str.strip, topic.references)),
        "documents": any(document.text.strip() for document in topic.documents),
        "units": topic.units,
    }
    for need in metric.needs:
        if need != "unit labels" and not has[need]:
            raise InputError(f"{metric.name} needs {need}, and topic {topic.id!r} has none")
    for row in summaries if "unit labels" in metric.needs else ():
        if row.units_present is None and row.summary.strip():
            raise InputError(
                f'{metric.name} needs "units_present", and the summary of topic {topic.id!r} '
                f"by system {row.system!r} has none"
            )
