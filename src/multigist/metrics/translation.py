"""chrF (Popović 2015) and BLEU (Papineni et al. 2002): sacrebleu's sentence scores, from 0 to 100."""

from functools import partial

from multigist.metrics.metric import Case, TopicMetric


def _scores(name: str, case: Case) -> list[float]:
    from sacrebleu import BLEU, CHRF

    # Given here, the references are counted once for all the summaries.
    references = [[text] for text in case.topic.references]
    metric = (
        BLEU(effective_order=True, references=references) if name == "bleu" else CHRF(references=references)
    )
    return [metric.corpus_score([row.summary], None).score for row in case.summaries]


METRICS = tuple(TopicMetric(name, partial(_scores, name), ("references",)) for name in ("chrf", "bleu"))
