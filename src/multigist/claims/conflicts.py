"""Where the reports disagree on a figure, a name, a day, or yes against no."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from multigist.claims.alignment import Alignment, Difference
from multigist.claims.compare import Claim, alignments, compare
from multigist.claims.precise import Entailment
from multigist.claims.suspects import Suspect, likeness_of_reports, suspects
from multigist.claims.toll_ranking import APPROXIMATE
from multigist.grammar.days import report_days
from multigist.grammar.numbers import Number, numbers_in
from multigist.grammar.phrases import phrases
from multigist.grammar.stance import stances
from multigist.grammar.tree import Tree
from multigist.records.citation import Conflict, Side
from multigist.text import words
from multigist.text.arrays import Floats
from multigist.text.corpus import Corpus
from multigist.text.prominence import agreement_of_leads, prominence
from multigist.text.scorer import Features, load_scorer

NAME = "conflicts"
REAL = 0.5  # the probability from which a conflict is listed

_MOST_LISTED = 4
_DECISIVE = ("negation", "opposite", "replaced", "swapped")


class Version(NamedTuple):
    """What one sentence has at a point in dispute."""

    value: object
    sentence: int
    tree: Tree
    token: int


class Dispute(NamedTuple):
    suspect: Suspect
    aligned: Alignment
    point: object  # equal for the disputes that are one conflict
    versions: tuple[Version, Version]


def find_conflicts(corpus: Corpus, matters: Floats, entailment: Entailment | None) -> tuple[Conflict, ...]:
    if not corpus.language.is_english or not (found := disputes(corpus, matters)):
        return ()
    chances = load_scorer(NAME, corpus.model).chance(features(corpus, matters, found, entailment))
    points: dict[object, dict[object, list[Version]]] = defaultdict(lambda: defaultdict(list))
    for row in np.argsort(-chances, kind="stable")[: (chances >= REAL).sum()]:
        for version in found[row].versions:
            points[found[row].point][version.value].append(version)
    conflicts = [
        Conflict(tuple(_side(corpus, each) for each in versions.values())) for versions in points.values()
    ]
    return tuple({frozenset(side.text for side in each.sides): each for each in conflicts}.values())[
        :_MOST_LISTED
    ]


def disputes(corpus: Corpus, matters: Floats) -> list[Dispute]:
    """The suspects that do differ at some point: in their figures' values, or in a decisive word."""
    suspected, found = suspects(corpus, matters), []
    for suspect, aligned in zip(
        suspected,
        alignments([(Claim(corpus, each.one), Claim(corpus, each.other)) for each in suspected]),
        strict=True,
    ):
        sides = (suspect.one, aligned.claim), (suspect.other, aligned.evidence)
        if suspect.figures:
            one, other = (
                _number(tree, corpus.tokens.start[token])
                for (_, tree), token in zip(sides, suspect.figures, strict=True)
            )
            if one and other and one.value != other.value and one.unit == other.unit:
                found.append(
                    Dispute(
                        suspect,
                        aligned,
                        suspect.thing,
                        (
                            Version(one.value, *sides[0], one.last),
                            Version(other.value, *sides[1], other.last),
                        ),
                    )
                )
        elif decisive := _decisive(aligned):
            _how, node, rival = decisive[0]
            assert rival is not None
            values = [
                (graph.keys[n], stances(tree)[n].negated)
                for graph, tree, n in (
                    (aligned.ours, aligned.claim, node),
                    (aligned.theirs, aligned.evidence, rival),
                )
            ]
            same_time = _foretells(aligned.claim, node) == _foretells(aligned.evidence, rival)
            if values[0] != values[1] and same_time:
                found.append(
                    Dispute(
                        suspect,
                        aligned,
                        frozenset(values),
                        (Version(values[0], *sides[0], node), Version(values[1], *sides[1], rival)),
                    )
                )
    return found


def _foretells(tree: Tree, token: int) -> bool:
    """A "will not go" and a later "has gone" may both be true reports."""
    return any(tree.tags[each] == "MD" for above in tree.upwards(token) for each in tree.children[above])


def _number(tree: Tree, offset: int) -> Number | None:
    return next(
        (each for each in numbers_in(tree) if tree.starts[each.first] <= offset < tree.ends[each.last]), None
    )


def _decisive(aligned: Alignment) -> list[Difference]:
    found = [
        each
        for each in aligned.differences
        if each.kind in _DECISIVE
        and each.ours not in aligned.ours.framing
        and (each.kind != "replaced" or aligned.ours.kinds[each.ours] in ("name", "day"))
    ]
    return sorted(
        found, key=lambda each: (_DECISIVE.index(each.kind), aligned.ours.kinds[each.ours] != "verb")
    )


def _side(corpus: Corpus, versions: list[Version]) -> Side:
    spans = [_clause(each.tree, each.token) for each in versions]
    cited = [corpus.cite(*each) for each in spans]
    first = {each.document: each for each in reversed(cited)}
    day = report_days(corpus)[corpus.sentences.document[versions[0].sentence]]
    return Side(
        corpus.quote(*spans[0]),
        tuple(first[id] for id in dict.fromkeys(each.document for each in cited)),
        day,
    )


def _clause(tree: Tree, token: int) -> tuple[int, int]:
    """The shortest clause that holds a token with all that qualifies it, or else the sentence."""
    needed = [token, *stances(tree)[token].cues, *([] if tree.is_verb(token) else [tree.heads[token]])]
    holding = [
        each[:2]
        for each in phrases(tree)
        if each.form == "clause" and each.first <= min(needed) and max(needed) <= each.last
    ]
    first, last = min(holding, key=lambda pair: pair[1] - pair[0], default=(0, len(tree) - 1))
    return tree.starts[first], tree.ends[last]


def features(
    corpus: Corpus, matters: Floats, found: list[Dispute], entailment: Entailment | None
) -> Features:
    sentences, used, days = corpus.sentences, prominence(corpus), report_days(corpus)
    pairs = [(Claim(corpus, each.suspect.one), Claim(corpus, each.suspect.other)) for each in found]
    compared = compare([*pairs, *(pair[::-1] for pair in pairs)], entailment)
    rows = []
    for dispute, *both in zip(found, compared, compared[len(found) :], strict=False):
        one, other, figures, _, likeness = dispute.suspect
        a, b = sentences.document[[one, other]].tolist()
        gap = abs((x - y).days) if (x := days[a]) and (y := days[b]) else None
        low, high = sorted(np.log(each.contradiction + 0.02) for each in both)
        values = {
            "figures alike": likeness if figures else 0,
            "sentences alike": 0 if figures else likeness,
            "reports alike": likeness_of_reports(corpus)[a, b],
            "agreement of leads": agreement_of_leads(corpus),
            "few reports": 1 / used.reports,
            "days apart": np.log1p(gap or 0),
            "matters": min(matters[one], matters[other]),
            "contradicts": high,
            "contradicts both ways": low,
            "supports": max(each.support + each.restatement for each in both),
            "other differences": np.log1p(len(_decisive(dispute.aligned))),
        }
        flags = [
            f"dated={gap is not None}",
            *["tense"] * bool((sentences.flags[one] ^ sentences.flags[other]) & words.FUTURE),
        ]
        rows.append((values, flags + (_figure_flags(dispute) if figures else _word_flags(dispute))))
    return Features.of(rows)


def _figure_flags(dispute: Dispute) -> list[str]:
    ours, theirs = dispute.versions
    verbs = [
        next((n for n in each.tree.upwards(each.token) if each.tree.is_verb(n)), each.token)
        for each in dispute.versions
    ]
    low, high = sorted(each.value if isinstance(each.value, float | int) else 0 for each in dispute.versions)
    loose = sum(
        any(each.tree.word(each.token - step) in APPROXIMATE for step in (1, 2, 3))
        for each in dispute.versions
    )
    apart = int(np.digitize((high + 0.1) / (low + 0.1), [1.05, 1.2, 1.7, 3]))
    return [
        f"same slot={any(each[1:] == (ours.token, theirs.token) for each in dispute.aligned.differences)}",
        f"same verb={dispute.aligned.partner.get(verbs[0]) == verbs[1]}",
        f"same stance={stances(ours.tree)[ours.token][:2] == stances(theirs.tree)[theirs.token][:2]}",
        f"entity={ours.tree.entities[ours.token]}",
        f"label={ours.tree.labels[ours.token]}",
        f"loose={loose} {apart > 1}",
        f"apart={apart}",
        f"small={low <= 2}",
        f"thing={dispute.suspect.thing}",
    ]


def _word_flags(dispute: Dispute) -> list[str]:
    how, node, _ = _decisive(dispute.aligned)[0]
    return [how, f"{how} {dispute.aligned.ours.kinds[node]}"]
