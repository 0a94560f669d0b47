"""The main event's tolls as facts: for each kind the best figure, and then its rivals."""

from collections.abc import Iterator

import numpy as np

from multigist.briefs.facts.standing import standing
from multigist.claims.toll_ranking import Figure, ranked_tolls
from multigist.claims.tolls import Role, Toll, read_tolls
from multigist.claims.updates import is_known_toll
from multigist.grammar.days import report_days
from multigist.grammar.phrases import Phrase, shortest_clause
from multigist.grammar.stance import stances
from multigist.methods.guided.salience import Salience, salience_of
from multigist.methods.task import Task
from multigist.records.citation import Fact
from multigist.text.corpus import Corpus
from multigist.text.prominence import agreement_of_leads, company, prominence
from multigist.text.scorer import Features, load_scorer

NAME = "toll-confidence"

_SURE = 0.5
_LONGEST_CLAUSE = 16  # tokens; in a longer one, "killing six people" is quoted alone


def toll_facts(task: Task) -> Iterator[Fact]:
    if not (ranked := ranked_tolls(task.corpus)):
        return
    chances = load_scorer(NAME, task.corpus.model).chance(features(task.corpus, salience_of(task)))
    confidence = dict(zip(ranked, chances.tolist(), strict=True))
    # "No one was killed" is less news than "five were hurt".
    for kind in sorted(ranked, key=lambda kind: not ranked[kind][0].value and kind != "missing"):
        if confidence[kind] >= _SURE:
            yield from (_fact(task, each, confidence[kind], n > 0) for n, each in enumerate(ranked[kind]))


def features(corpus: Corpus, rated: Salience) -> Features:
    """For each kind's best figure: whether it is of the main event, and the last word on it."""
    rows, reports = [], prominence(corpus).reports
    for kind, (best, *rivals) in ranked_tolls(corpus).items():
        sentences, documents = [each.sentence for each in best.tolls], [each.document for each in best.tolls]
        others = [each for each in read_tolls(corpus) if each.kind == kind and each.value != best.value]
        totals = [each for each in others if each.role is Role.TOTAL]
        higher = [each for each in others if each.value > best.value]
        numbers = {
            "is a total": max(each.chance for each in best.tolls),
            "support": np.log1p(best.support),
            "share of support": best.support / reports,
            "few reports": 1 / reports,
            "dated": bool(best.days),
            "opens": np.log(rated.opens[sentences].max() / rated.opens.max() + 0.01),
            "matters": rated.matters[sentences].max(),
            "stale": rated.stale[sentences].min(),
            "position": np.log1p(corpus.sentences.position[sentences].min()),
            "report's words": company(corpus)[0][documents].max(),
            "report's names": company(corpus)[1][documents].max(),
            "agreement of leads": agreement_of_leads(corpus),
            "size": np.log1p(best.value),
            "none": not best.value,
            "of some": all(each.counted for each in best.tolls),
            "disputed": np.log1p(sum(each.status == "disputed" for each in rivals)),
            "earlier": np.log1p(sum(each.status == "earlier" for each in rivals)),
            "other totals": np.log1p(len({each.value for each in totals})),
            "other totals that open": max((rated.opens[each.sentence] for each in totals), default=0),
            "higher ones": np.log1p(len(higher)),
            "higher ones that matter": max((rated.matters[each.sentence] for each in higher), default=0),
        }
        rows.append((numbers, [kind]))
    return Features.of(rows)


def without_tolls(corpus: Corpus, sentence: int, phrase: Phrase, *, totals: bool) -> bool:
    """Whether a phrase has no stale toll, none of another event and, with `totals`, no total at all."""
    barred = [
        toll
        for figures in ranked_tolls(corpus).values()
        for each in figures[not totals :]
        for toll in each.tolls
    ]
    barred += [toll for toll in read_tolls(corpus) if toll.role is Role.OTHER_EVENT]
    return not any(
        toll.sentence == sentence and phrase.first <= toll.tokens[0] <= phrase.last for toll in barred
    )


def _fact(task: Task, figure: Figure, confidence: float, differs: bool) -> Fact:
    corpus, days = task.corpus, report_days(task.corpus)
    quoted = sorted(
        ((toll, _quotation(toll)) for toll in figure.tolls), key=lambda pair: _plainness(*pair), reverse=True
    )
    each_document = {toll.document: (toll, phrase) for toll, phrase in reversed(quoted)}
    toll, phrase = quoted[0]
    status, speaker = standing(corpus, toll.sentence, phrase)
    return Fact(
        text=toll.tree.quote(phrase.first, phrase.last),
        citations=tuple(
            corpus.cite(each.tree.starts[own.first], each.tree.ends[own.last])
            for each, own in sorted(
                each_document.values(), key=lambda pair: (pair[0] is not toll, pair[0].document)
            )
        ),
        status=status if figure.status == "stated" and status != "unknown" else figure.status,
        attribution=speaker,
        date=days[toll.document] if len(ranked_tolls(corpus)[toll.kind]) > 1 else None,
        counts=toll.kind,
        value=figure.value,
        differs=differs,
        new=None if task.earlier is None else not is_known_toll(toll.kind, figure.value, task.earlier),
        confidence=round(confidence / (1 + differs), 3),
    )


def _plainness(toll: Toll, phrase: Phrase) -> tuple[bool, bool, float]:
    """Best is a short clause that the model is sure of."""
    return toll.role is Role.TOTAL, phrase.form == "clause", toll.chance - (phrase.last - phrase.first) / 20


def _quotation(toll: Toll) -> Phrase:
    """The shortest clause with the figure, its harm, and whatever negates or hedges them."""
    tree = toll.tree
    needed = [*toll.tokens, *(cue for token in toll.tokens for cue in stances(tree)[token].cues)]
    counted = (
        tree.heads[toll.tokens[1]] if tree.labels[toll.tokens[1]] in ("nummod", "det") else toll.tokens[1]
    )
    first, last = min(*needed, tree.bounds[toll.tokens[1]][0]), max(*needed, counted)
    clause = shortest_clause(tree, first, last)
    harm = toll.tokens[-1]
    detached = (
        tree.labels[harm] in ("advcl", "conj", "relcl", "acl")
        and tree.is_verb(harm)
        and len(needed) == len(toll.tokens)
        and tree.bounds[harm][0] <= first
    )
    if clause and not (detached and clause.last - clause.first > _LONGEST_CLAUSE // 2 + last - first):
        return clause
    return Phrase(first, last, harm, "action")
