"""The facts of a corpus."""

from multigist.aspects.recognise import ACCEPT, Recognition
from multigist.brief.facts.answer import Answer
from multigist.brief.facts.merge import merge
from multigist.brief.facts.reports import Reports
from multigist.brief.facts.wording import standing
from multigist.records.fact import Fact
from multigist.text.corpus import Corpus
from multigist.text.semantic import Embedder


def find_facts(
    corpus: Corpus, recognition: Recognition, earlier: Corpus | None = None, embedder: Embedder | None = None
) -> dict[str, tuple[Fact, ...]]:
    """For each aspect that has an answer, in the template's order, its facts, the best first."""
    reports = Reports(corpus)
    spans = recognition.spans((recognition.scores >= ACCEPT).any(1).nonzero()[0])
    facts = {}
    for index, aspect in enumerate(recognition.template.aspects):
        answers = [
            Answer(
                int(spans.sentence[row]),
                int(spans.start[row]),
                int(spans.end[row]),
                spans.score[row],
                senses=frozenset(corpus.token_sense[spans.first[row] : spans.after[row]].tolist()) - {0},
            )
            for row in (spans.aspect == index).nonzero()[0]
        ]
        if answers:
            facts[aspect.name] = tuple(
                Fact(
                    corpus.quote(group.answers[0].start, group.answers[0].end),
                    tuple(reports.cite(each.sentence, each.start, each.end) for each in group.answers),
                    *standing(reports, group.answers[0], aspect.kind == "clause"),
                )
                for group in merge(reports, answers, corpus.sense_weight.tolist())
            )
    return facts
