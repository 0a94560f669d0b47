"""The main event's tolls as facts: for each kind the best figure, and then its rivals."""

from collections.abc import Iterator

from multigist.briefs.facts.standing import standing
from multigist.claims.toll_ranking import Figure, ranked_tolls
from multigist.claims.tolls import Role, Toll, read_tolls
from multigist.claims.updates import is_known_toll
from multigist.grammar.days import report_days
from multigist.grammar.phrases import Phrase, shortest_clause
from multigist.grammar.stance import stances
from multigist.methods.task import Task
from multigist.records.citation import Fact
from multigist.text.corpus import Corpus

_SURE = 0.5
_LONGEST_CLAUSE = 16  # tokens; in a longer one, "killing six people" is quoted alone


def toll_facts(task: Task) -> Iterator[Fact]:
    ranked = ranked_tolls(task.corpus)
    # "No one was killed" is less news than "five were hurt".
    for kind in sorted(ranked, key=lambda kind: not ranked[kind][0].value and kind != "missing"):
        if _confidence(ranked[kind][0]) >= _SURE:
            yield from (_fact(task, figure, place > 0) for place, figure in enumerate(ranked[kind]))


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


def _confidence(figure: Figure) -> float:
    return max(toll.chance for toll in figure.tolls)


def _fact(task: Task, figure: Figure, differs: bool) -> Fact:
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
        confidence=round(_confidence(figure) / (1 + differs), 3),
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
        tree.labels[harm] in ("advcl", "conj")
        and tree.is_verb(harm)
        and len(needed) == len(toll.tokens)
        and tree.bounds[harm][0] <= first
    )
    if clause and not (detached and clause.last - clause.first > _LONGEST_CLAUSE // 2 + last - first):
        return clause
    return Phrase(first, last, harm, "action")
