"""`faithfulness`: the mean, over a summary's sentences, of the support that `attribute` finds for each."""

from statistics import fmean

from multigist.metrics.metric import Case, Detailed, TopicMetric
from multigist.metrics.texts import TEXT_OPTIONS
from multigist.records.citation import Attribution
from multigist.records.errors import InputError
from multigist.records.topic import Summary

OPTIONS = {**TEXT_OPTIONS, "semantic": False, "precise": False}


def faithfulness(case: Case) -> Detailed:
    found = [_attributions(case, row) for row in case.summaries]
    return Detailed(
        [fmean([each.support for each in sentences] or [0]) for sentences in found],
        [list(map(_detail, sentences)) for sentences in found],
    )


def _attributions(case: Case, row: Summary) -> list[Attribution]:
    from multigist import attribute  # the parser is slow to load

    if not any(map(str.isalnum, row.summary)):
        return []
    try:
        return attribute(row.summary, case.topic.documents, **{name: case.options[name] for name in OPTIONS})
    except InputError as error:
        raise type(error)(f"faithfulness of {row.system} on {row.topic}: {error}") from None


def _detail(sentence: Attribution) -> dict[str, object]:
    return {name: getattr(sentence, name) for name in ("text", "support", "verdict", "reason")}


METRIC = TopicMetric("faithfulness", faithfulness, ("documents",), options=OPTIONS)
