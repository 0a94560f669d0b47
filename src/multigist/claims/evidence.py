"""What the differences of an alignment weigh, and the features that the fitted comparison sees."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log1p
from typing import get_args

import numpy as np

from multigist.claims.alignment import DIFFERENCES, LIGHT_VERBS, Alignment, Difference
from multigist.claims.graph import Kind
from multigist.claims.precise import Entailment
from multigist.grammar.stance import stances
from multigist.grammar.terms import terms
from multigist.grammar.tree import SUBJECTS, Tree
from multigist.text.scorer import Features

_PARTICULARS = ("number", "unit", "day", "name")
_COUNTED = (
    *DIFFERENCES,
    "synonyms",
    "added above",
    "added below",
    "gravity 1",
    "gravity 2",
    "gravity 3",
    *(f"unmatched {kind}" for kind in get_args(Kind)),
)


def gravity(alignment: Alignment, difference: Difference) -> int:
    """3 rules out support; 2 does unless an entailment model vouches; 1 is a detail that is left out."""
    how, node, other = difference
    kind, framing = alignment.ours.kinds[node], node in alignment.ours.framing
    if how in ("opposite", "swapped", "negation") or (how == "replaced" and kind in _PARTICULARS):
        return 3
    if (
        how == "missing"
        and kind == "unit"
        and any(alignment.theirs.kinds[each] == "unit" for each in alignment.unused)
    ):
        return 3
    if how == "missing" and kind == "number" and alignment.claim.words[node] != "one":
        return 1 if alignment.claim.labels[node] == "appos" or alignment.claim.entities[node] == "DATE" else 3
    essential = how == "missing" and not framing and _is_essential(alignment.claim, node, kind)
    if essential or (how == "displaced" and kind in _PARTICULARS):
        return 2
    if how == "missing" and kind in ("day", "name"):
        return int(
            alignment.claim.heads[node] not in alignment.partner or alignment.claim.labels[node] != "compound"
        )
    if framing or how in ("moved", "loose"):
        return 0
    if kind == "pronoun":
        return 2 * (
            how == "replaced"
            and {alignment.claim.words[node], alignment.evidence.words[other or 0]}
            in ({"he", "she"}, {"his", "her"})
        )
    if how == "missing" and alignment.ours.keys[node] in LIGHT_VERBS:  # "received a ban" is in "was banned"
        partners = (
            alignment.partner[each] for each in alignment.ours.neighbours[node] if each in alignment.partner
        )
        return 2 * (node == alignment.claim.root and not any(map(alignment.evidence.is_verb, partners)))
    if how != "missing" or (kind == "verb" and alignment.claim.is_finite(node)):
        return 2
    return int(
        kind in ("noun", "number", "quality")
        and alignment.claim.labels[node] not in ("compound", "advmod", "det", "poss", "quantmod")
    )


def _is_essential(tree: Tree, token: int, kind: Kind) -> bool:
    """As "Italy" is in "Italy qualified", and "down" in "shares were down"."""
    if kind == "name":
        return tree.labels[token] in SUBJECTS
    head = tree.heads[token]
    return (
        kind == "quality"
        and terms(tree)[head] == "be"
        and token == head + 1
        and tree.child(head, "attr", "acomp") in (None, token)
    )


def features(aligned: Sequence[Alignment], entailment: Entailment | None = None) -> Features:
    found = Features.of([_row(each) for each in aligned])
    if entailment:
        judged = entailment(
            [(each.evidence.quote(0, len(each.evidence) - 1), _hypothesis(each)) for each in aligned]
        )
        found.numbers |= dict(zip(("entailed", "contradicted"), np.clip(judged, -8, 8).T, strict=True))
    return found


def _hypothesis(alignment: Alignment) -> str:
    tree = alignment.claim
    kept = sorted(alignment.tokens)
    return "".join(
        " " * (n - 1 not in alignment.tokens or tree.starts[n] > tree.ends[n - 1]) + tree.quote(n, n)
        for n in kept
    ).strip()


def _row(alignment: Alignment) -> tuple[dict[str, float], list[str]]:
    ours, theirs, partner = alignment.ours, alignment.theirs, alignment.partner
    counts: Counter[str] = Counter()
    flags: set[str] = set()
    for difference in alignment.differences:
        how, node, _ = difference
        flags.update(_of_difference(alignment, difference))
        if node not in ours.framing:
            counts.update(
                [
                    how,
                    f"gravity {gravity(alignment, difference)}",
                    *[f"unmatched {ours.kinds[node]}"] * (node not in partner),
                ]
            )
    synonyms = [(node, other) for node, other in partner.items() if ours.keys[node] != theirs.keys[other]]
    counts["synonyms"] = len(synonyms)
    flags.update(f"synonym by {alignment.relation(*pair)}" for pair in synonyms)
    for (governor, dependent), role in ours.roles.items():
        if (
            their_role := theirs.roles.get((partner.get(governor, -1), partner.get(dependent, -1)), role)
        ) != role:
            flags.add(f"role {' '.join(sorted((role, their_role)))}")
    added = alignment.unused - theirs.framing
    for other in added:
        if used := [each for each in theirs.neighbours[other] if each not in alignment.unused]:
            above = any((other, each) in theirs.roles for each in used)
            counts["added above" if above else "added below"] += 1
            flags |= {f"added word={theirs.keys[other]}", f"added {theirs.kinds[other]} {above}"}
    content = [each for each in alignment.nodes if each not in ours.framing] or alignment.nodes
    return {name: log1p(counts[name]) for name in _COUNTED} | {
        "size": log1p(len(content)),
        "matched": sum(each in partner for each in content) / max(len(content), 1),
        "evidence used": 1 - len(added) / max(len(theirs.keys.keys() - theirs.framing), 1),
        "main word matched": next(filter({*content}.__contains__, alignment.claim.top_down), None) in partner,
        "opposite and negation": bool(counts["opposite"] and counts["negation"]),
    }, sorted(flags)


def _of_difference(alignment: Alignment, difference: Difference) -> Iterator[str]:
    (how, node, other), ours, theirs = difference, alignment.ours, alignment.theirs
    if node in ours.framing:
        yield f"framing {how} {ours.kinds[node]}"
        return
    yield from (f"{how} {ours.kinds[node]}", f"{how} {alignment.claim.labels[node]}")
    if other is None:
        spare = any(theirs.kinds[each] == ours.kinds[node] for each in alignment.unused)
        yield from (f"missing word={ours.keys[node]}", f"missing {ours.kinds[node]}, with another {spare}")
    elif how == "mood":
        moods = stances(alignment.claim)[node].mood, stances(alignment.evidence)[other].mood
        yield f"mood {moods[0].name} {moods[1].name}"
    elif how in ("opposite", "replaced", "loose"):
        yield f"{how} by {alignment.relation(node, other)}"
        yield from (f"substitute={theirs.keys[other]}", f"substituted={ours.keys[node]}")
